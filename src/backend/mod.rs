//! Engines over a [`Model`](crate::model::Model), one module each.

pub mod branch;
mod enumerate;
pub mod frontier;
pub mod ilp;
mod lists;
pub mod local;
mod reduction;
pub mod sat;
#[cfg(test)]
mod solver_tests;
