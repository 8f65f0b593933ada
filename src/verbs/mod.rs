//! The verbs that are built on solving and compiling: one file for each.

pub mod compare;
pub mod decode;
pub mod deduce;
pub mod explain;
pub mod export;
pub mod generate;
pub mod guess;
pub mod proof;
