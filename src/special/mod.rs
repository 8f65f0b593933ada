//! Hand-written solvers, one module each. They read a puzzle's [`Facts`](crate::analysis::Facts).

pub mod armies;
pub mod backtrack;
mod by_pieces;
pub mod clusters;
pub mod cover;
pub mod knights;
pub mod lines;
pub mod matching;
pub mod queens;
pub mod rooks;
pub mod subsets;
#[cfg(test)]
mod tests;
