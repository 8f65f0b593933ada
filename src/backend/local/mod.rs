//! Local search over any model. It finds solutions, and proves nothing.

mod bounds;
mod graft;
pub(super) mod greedy;
mod heuristics;
mod islands;
mod meter;
mod neighbourhood;
mod patch;
mod penalty;
mod subset;
#[cfg(test)]
mod tests;
mod walk;

pub(super) use self::{
    bounds::{Bounds, Solution},
    heuristics::Heuristics,
    meter::Meter,
};
use crate::{
    engine::{Description, Engine, Job, Method, Scoreboard},
    error::Run,
    model::{
        Model,
        program::{Domain, Program},
    },
    run::Control,
};

/// The work between two offers, for each term and variable: enough to outweigh the verifier.
const ROUND_EFFORT: u64 = 150;
/// A burst lasts one round for every so many variables after its last improvement.
const VARIABLES_PER_ROUND: usize = 16;
const MOST_STALLED_ROUNDS: usize = 12;

pub struct Local;

impl Engine<Model, [bool]> for Local {
    fn describe(&self) -> Description {
        Description { name: "local", method: Method::LocalSearch, jobs: &[Job::Search], is_parallel: false }
    }

    fn search(&self, model: &Model, scoreboard: &dyn Scoreboard<[bool]>, control: &Control) -> Run<()> {
        let program = &Program::with_cuts(model, control)?;
        let Some(domain) = Domain::new(program) else { return Ok(()) };
        let (least, most) = program.value_range();
        let round = ROUND_EFFORT * (program.size() + 1) as u64;
        let patience = (program.variables() / VARIABLES_PER_ROUND).clamp(1, MOST_STALLED_ROUNDS);
        let (mut bounds, mut meter) = (Bounds::new(program), Meter::new(control));
        bounds.offer(greedy::by_gain(program, &domain, &mut meter)?);
        let (mut heuristics, mut stalled) = (Heuristics::new(program, None), 0);
        loop {
            bounds.exchange(program, scoreboard, model.primaries)?;
            bounds.prove(program.value_above(scoreboard.bound().clamp(program.score(least), program.score(most))) - 1);
            if scoreboard.is_settled() || bounds.is_settled() || !control.patient && stalled == patience {
                return Ok(());
            }
            let before = bounds.value();
            heuristics.advance(program, &mut bounds, round, &mut meter)?;
            stalled = if bounds.value() > before { 0 } else { stalled + 1 };
        }
    }
}
