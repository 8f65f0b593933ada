//! Hand-written solvers, one module each. They read a puzzle's [`Facts`](crate::analysis::Facts).

pub mod armies;
pub mod backtrack;
pub mod cover;
pub mod knights;
pub mod matching;
pub mod queens;
pub mod rooks;
#[cfg(test)]
mod tests;
