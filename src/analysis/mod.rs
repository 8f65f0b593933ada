//! One reading of a puzzle, whatever its wording.

mod facts;

pub use facts::{Fact, Facts, Weights};
