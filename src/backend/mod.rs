//! Engines over a [`Model`](crate::model::Model), one module each.

pub mod branch;
pub mod components;
mod enumerate;
pub mod few;
pub mod flow;
pub mod frontier;
pub mod ilp;
pub mod local;
pub mod parity;
pub mod sat;
#[cfg(test)]
mod solver_tests;
