//! Two armies of riders at peace, such as the peaceable queens of Ainley and Bosch.
//!
//! No line holds both colours, so the search colours the lines, and each army gets the cells whose
//! lines are all its own. There are far fewer lines than cells.

mod anneal;
mod battlefield;
mod camps;
mod exact;
mod goal;
mod list;
mod opening;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use self::battlefield::Battlefield;
use crate::{
    analysis::Facts,
    bits::with_width,
    engine::{Description, Engine, Job, Method, Scoreboard},
    error::{Run, decline},
    puzzle::Placement,
    run::Control,
};

/// The most positions for a complete search. Larger boards get local search alone.
const MOST_SEARCHED: usize = 1024;
/// Over these sides the complete search grows slow, so each further row doubles the annealing that precedes it.
const ANNEALED_SIDES: RangeInclusive<usize> = 8..=14;

pub struct Armies;

impl Engine<Facts, Placement> for Armies {
    fn describe(&self) -> Description {
        Description { name: "armies", method: Method::Tailored, jobs: &[Job::Search, Job::List], is_parallel: true }
    }

    fn search(&self, facts: &Facts, scoreboard: &dyn Scoreboard<Placement>, control: &Control) -> Run<()> {
        let field = Battlefield::of(facts, control)?;
        let ideal = field.as_ref().and_then(|field| field.goal.best_within(field.goal.room));
        let (Some(field), Some(ideal)) = (&field, ideal) else {
            scoreboard.prove_infeasible();
            return Ok(());
        };
        scoreboard.prove_at_most(field.goal.score(ideal));
        let rounds = 1
            << ((field.side() as usize).clamp(*ANNEALED_SIDES.start(), *ANNEALED_SIDES.end()) - ANNEALED_SIDES.start());
        anneal::improve(field, rounds, scoreboard, control)?;
        if scoreboard.is_settled() || field.positions() > MOST_SEARCHED {
            return Ok(());
        }
        with_width!(field.positions(), W in [1, 2, 4, 16] => exact::search::<W>(field, scoreboard, control))
    }

    fn enumerate(&self, facts: &Facts, visit: &mut dyn FnMut(&Placement) -> Run<()>, control: &Control) -> Run<()> {
        let Some(field) = Battlefield::of(facts, control)? else { return Ok(()) };
        if field.positions() > MOST_SEARCHED {
            return decline(format!("it lists on boards of up to {MOST_SEARCHED} positions"));
        }
        with_width!(field.positions(), W in [1, 2, 16] => list::list::<W>(&field, visit, control))
    }
}
