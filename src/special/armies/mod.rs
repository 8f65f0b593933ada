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

use self::battlefield::Battlefield;
use crate::{
    analysis::Facts,
    engine::{Description, Engine, Job, Method, Scoreboard},
    error::{Run, decline},
    puzzle::Placement,
    run::Control,
};

/// The most positions for a complete search. Larger boards get local search alone.
const MOST_SEARCHED: usize = 1024;

pub struct Armies;

impl Engine<Facts, Placement> for Armies {
    fn describe(&self) -> Description {
        Description { name: "armies", method: Method::Tailored, jobs: &[Job::Search, Job::List], is_parallel: true }
    }

    fn search(&self, shape: &Facts, scoreboard: &dyn Scoreboard<Placement>, control: &Control) -> Run<()> {
        let field = Battlefield::of(shape)?;
        let ideal = field.as_ref().and_then(|field| field.goal.best_within(field.goal.room));
        let (Some(field), Some(ideal)) = (&field, ideal) else {
            scoreboard.prove_infeasible();
            return Ok(());
        };
        scoreboard.prove_at_most(field.goal.score(ideal));
        // The longer the complete search will take, the more a good start is worth.
        let rounds = 1 << (field.side() as usize).saturating_sub(8).min(6);
        anneal::improve(field, rounds, scoreboard, control)?;
        match field.positions() {
            _ if scoreboard.is_settled() => Ok(()),
            ..=64 => exact::search::<1>(field, scoreboard, control),
            65..=128 => exact::search::<2>(field, scoreboard, control),
            129..=256 => exact::search::<4>(field, scoreboard, control),
            257..=MOST_SEARCHED => exact::search::<{ MOST_SEARCHED / 64 }>(field, scoreboard, control),
            _ => Ok(()),
        }
    }

    fn enumerate(&self, shape: &Facts, visit: &mut dyn FnMut(&Placement) -> Run<()>, control: &Control) -> Run<()> {
        let Some(field) = Battlefield::of(shape)? else { return Ok(()) };
        match field.positions() {
            ..=64 => list::list::<1>(&field, visit, control),
            65..=128 => list::list::<2>(&field, visit, control),
            129..=MOST_SEARCHED => list::list::<{ MOST_SEARCHED / 64 }>(&field, visit, control),
            _ => decline(format!("it lists on boards of up to {MOST_SEARCHED} positions")),
        }
    }
}
