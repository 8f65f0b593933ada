//! Optimisation by a priced sweep.
//!
//! The rules become decision diagrams, and the objective is shared out among them (`relaxation`). Then come rounds
//! of growing effort, each of which helps the next:
//!
//! 1. `filter` takes out what cannot beat the incumbent;
//! 2. `bundle` and `merge` join diagrams into broader strips;
//! 3. `pricing` moves the shares, which lowers the bound;
//! 4. `beam` sweeps the most promising states, for a better solution and a better bound.
//!
//! It ends when the bound meets the incumbent, at the latest with a sweep that cuts no state.

mod beam;
mod bundle;
mod expand;
mod filter;
mod gains;
mod merge;
mod messages;
mod pricing;
mod relaxation;
mod rounds;
#[cfg(test)]
mod tests;
mod totals;

use self::{relaxation::Relaxation, rounds::Rounds};
use super::diagram::{Limits, Rules, StepOrder};
use crate::{
    engine::Scoreboard,
    error::{Run, decline},
    model::Model,
    run::{Control, Pace},
};

/// The first bound takes a microsecond or two for each literal. Beside other engines, more than a second is too long.
const MOST_LITERALS: usize = 1 << 19;
const MOST_LITERALS_ALONE: usize = 1 << 23;

/// Beside other engines, the sweep gives up once the run has one part in so many of its memory.
const MEMORY_PARTS: u64 = 4;

/// How wide things may grow. Tests make them tiny, to reach on small models what large ones do.
#[derive(Clone, Copy, Debug)]
struct Widths {
    rules: Limits,
    /// The mean width of the strips in the first round.
    strip_width: usize,
    /// The states that the first round's sweep keeps. With both widths in this ratio, the phases take like times.
    beam_width: usize,
    /// Rules with more layers than this in all get a round before any are joined, for an early bound.
    many_layers: usize,
    /// So many states and their table fit in the cache.
    bucket_states: usize,
}

const WIDTHS: Widths =
    Widths { rules: Limits::USUAL, strip_width: 16, beam_width: 128, many_layers: 1 << 16, bucket_states: 1 << 11 };

pub fn search(model: &Model, scoreboard: &dyn Scoreboard<[bool]>, control: &Control) -> Run<()> {
    if model.size() + model.variables() > if control.patient { MOST_LITERALS_ALONE } else { MOST_LITERALS } {
        return decline("the model is too large to sweep");
    }
    let control = if control.patient { control } else { &control.with_memory(control.memory_limit() / MEMORY_PARTS) };
    search_with(WIDTHS, model, scoreboard, control)
}

fn search_with(widths: Widths, model: &Model, scoreboard: &dyn Scoreboard<[bool]>, control: &Control) -> Run<()> {
    let (pace, score) = (Pace::new(control), model.score.clone().unwrap_or_default());
    let order = StepOrder::of(model, &pace)?;
    let Some(rules) = Rules::of(model, &score.terms, &order, widths.rules, &pace)? else {
        scoreboard.prove_infeasible();
        return Ok(());
    };
    let relaxation = Relaxation::new(rules, &score, &order, &pace)?;
    Rounds::new(model, &order, relaxation, widths, scoreboard, control).run()
}
