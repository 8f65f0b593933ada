//! Presolve: passes from a model to a smaller one, and the way back from its solutions.
//!
//! Each pass is one file, and says what it keeps:
//! - *every solution*: [`Reduced::restore`] maps the new solutions one to one onto the old ones, so
//!   their number is kept too;
//! - *one optimum*: every new solution restores to an old one, and the best score is the same.
//!
//! Either way a solution keeps its score. Passes count their work rather than time it, so the result
//! depends on the model alone.

mod components;
mod dominance;
mod effort;
mod equivalences;
mod gates;
mod hints;
mod inline;
mod propagate;
mod reduced;
mod rewriter;
mod substitution;
mod subsume;
#[cfg(test)]
mod tests;
mod tighten;

pub use components::{Component, components};
pub use reduced::Reduced;

use self::{effort::Effort, rewriter::Rewriter};
use crate::{
    error::{Halt, Run},
    model::Model,
    run::Control,
};

/// Gives `None` if it finds nothing to change. It may decline, as over weights that are too large.
type Pass = fn(&Model, &Effort) -> Run<Option<Reduced>>;

/// What presolve must keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// Every solution, with its score and key, for counting and listing.
    Solutions,
    /// One solution with the best score.
    Optimum,
}

impl Keep {
    /// The cheap ones come first.
    fn passes(self) -> Vec<Pass> {
        let mut passes: Vec<Pass> =
            vec![propagate::everything, tighten::run, equivalences::run, gates::run, inline::run];
        if self == Self::Optimum {
            passes.push(dominance::run);
        }
        passes.push(subsume::run);
        passes
    }
}

/// Runs all passes that keep enough, until none finds anything or their share of work is spent.
pub fn presolve(model: &Model, keep: Keep, control: &Control) -> Run<Reduced> {
    repeat(&keep.passes(), model, &Effort::for_model(model, control))
}

/// Only takes out the variables that clauses fix or make equal. It keeps every solution, and leaves
/// no clause of one literal.
///
/// Shards that are counted by different releases merge only if these pick the same counter. So this is
/// what forecasts are made from, and it must not grow stronger.
pub fn simplify(model: &Model, control: &Control) -> Run<Reduced> {
    repeat(&[propagate::clauses, equivalences::run], model, &Effort::unlimited(control))
}

fn repeat(passes: &[Pass], original: &Model, effort: &Effort) -> Run<Reduced> {
    let mut current: Option<Reduced> = None;
    let mut fruitless = 0;
    for pass in passes.iter().cycle() {
        if fruitless == passes.len() || effort.is_spent() || current.as_ref().is_some_and(Reduced::is_infeasible) {
            break;
        }
        effort.control().check()?;
        match pass(current.as_ref().map_or(original, |reduced| &reduced.model), effort) {
            Ok(Some(next)) => (current, fruitless) = (Some(next.after(current)), 0),
            Ok(None) | Err(Halt::Declined(_)) => fruitless += 1,
            Err(halt) => return Err(halt),
        }
    }
    let mut reduced = current.map_or_else(|| Rewriter::copy(original, effort), Ok)?;
    reduced.inherit_hints(original, effort.control())?;
    Ok(reduced)
}
