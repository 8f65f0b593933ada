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
mod gauss;
mod hints;
mod inline;
mod parity;
mod probe;
mod propagate;
mod reduced;
mod rewriter;
mod substitution;
mod subsume;
#[cfg(test)]
mod tests;
mod tighten;

pub use components::{Component, components};
pub use reduced::{Reduced, Replacement};

use self::{effort::Effort, rewriter::Rewriter};
use crate::{
    error::{Halt, Run},
    model::Model,
    run::Control,
};

/// A dear pass runs again only once the model's size has changed by one part in so many.
const WORTHWHILE_CHANGE: usize = 32;

/// Gives `None` if it finds nothing to change. It may decline, as over weights that are too large.
type Reduce = fn(&Model, &Effort) -> Run<Option<Reduced>>;

struct Pass {
    reduce: Reduce,
    /// Whether it costs many readings of the model even when it finds nothing.
    is_dear: bool,
}

impl Pass {
    fn cheap(reduce: Reduce) -> Self {
        Self { reduce, is_dear: false }
    }

    fn dear(reduce: Reduce) -> Self {
        Self { reduce, is_dear: true }
    }
}

/// What presolve must keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// Every solution, with its score and key, for counting and listing.
    Solutions,
    /// One solution with the best score.
    Optimum,
}

impl Keep {
    /// Parity comes before its gates are changed, and propagation before all that it would spare.
    fn passes(self) -> Vec<Pass> {
        let passes = [
            Some(Pass::dear(parity::run)),
            Some(Pass::cheap(gates::run)),
            Some(Pass::cheap(gauss::run)),
            Some(Pass::cheap(propagate::everything)),
            Some(Pass::cheap(tighten::run)),
            Some(Pass::cheap(equivalences::run)),
            Some(Pass::cheap(inline::run)),
            (self == Self::Optimum).then_some(Pass::dear(dominance::run)),
            Some(Pass::dear(subsume::run)),
            Some(Pass::dear(probe::run)),
        ];
        passes.into_iter().flatten().collect()
    }
}

/// Runs all passes that keep enough, until none finds anything or their share of work is spent.
pub fn presolve(model: &Model, keep: Keep, control: &Control) -> Run<Reduced> {
    repeat(&keep.passes(), model, &Effort::for_model(model, control))
}

/// Whether some of the model's constraints are parities, however they are stated.
pub fn has_parity(model: &Model, control: &Control) -> Run<bool> {
    let is_stated = model.constraints.iter().any(|constraint| constraint.is_parity());
    Ok(is_stated || parity::run(model, &Effort::for_model(model, control))?.is_some())
}

/// Only takes out the variables that clauses fix or make equal. It keeps every solution, and leaves
/// no clause of one literal.
///
/// Shards that are counted by different releases merge only if these pick the same counter. So this is
/// what forecasts are made from, and it must not grow stronger.
pub fn simplify(model: &Model, control: &Control) -> Run<Reduced> {
    repeat(&[Pass::cheap(propagate::clauses), Pass::cheap(equivalences::run)], model, &Effort::unlimited(control))
}

/// A model as a pass last saw it.
#[derive(Clone, Copy)]
struct Version {
    changes: usize,
    size: usize,
}

fn repeat(passes: &[Pass], original: &Model, effort: &Effort) -> Run<Reduced> {
    let size = |model: &Model| model.variables() + model.size();
    let mut current: Option<Reduced> = None;
    let mut version = Version { changes: 0, size: size(original) };
    let (mut seen, mut skipped) = (vec![None; passes.len()], 0);
    for (index, pass) in passes.iter().enumerate().cycle() {
        if skipped == passes.len() || effort.is_spent() || current.as_ref().is_some_and(Reduced::is_infeasible) {
            break;
        }
        let has_news = |seen: Version| {
            let is_worthwhile = WORTHWHILE_CHANGE * seen.size.abs_diff(version.size) > seen.size;
            if pass.is_dear { is_worthwhile } else { seen.changes != version.changes }
        };
        if !seen[index].is_none_or(has_news) {
            skipped += 1;
            continue;
        }
        (seen[index], skipped) = (Some(version), 0);
        effort.control().check()?;
        match (pass.reduce)(current.as_ref().map_or(original, |reduced| &reduced.model), effort) {
            Ok(Some(next)) => {
                version = Version { changes: version.changes + 1, size: size(&next.model) };
                current = Some(next.after(current));
            }
            Ok(None) | Err(Halt::Declined(_)) => {}
            Err(halt) => return Err(halt),
        }
    }
    let mut reduced = current.map_or_else(|| Rewriter::copy(original, effort), Ok)?;
    reduced.inherit_hints(original, effort.control())?;
    Ok(reduced)
}
