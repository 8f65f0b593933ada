//! One reading of a puzzle, whatever its wording, for the compiler and the hand-written solvers.
//!
//! [`normal_form`] rewrites the puzzle so that most wordings of a rule come out alike. [`Facts`] lists
//! what its rules then say, and [`OneKind`] gathers the commonest facts. The verifier uses none of this.

mod blocking;
mod facts;
mod normal;
mod one_kind;
mod restate;
mod segments;
#[cfg(test)]
mod tests;
mod weights;

pub use self::{
    blocking::{ForbiddenAttacks, is_never_shielded},
    facts::{Fact, Facts},
    normal::normal_form,
    one_kind::OneKind,
    restate::as_armies,
    segments::{segments, steps_of},
    weights::{Weights, divide_range},
};
