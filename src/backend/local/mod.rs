//! Local search over any model. It finds solutions, and proves nothing.

mod graft;
mod penalty;
mod subset;
#[cfg(test)]
mod tests;
mod walk;

pub(super) use walk::{Solution, Walk};

use crate::{
    engine::{Description, Engine, Job, Method, Scoreboard},
    error::Run,
    model::{Model, program::Program},
    passes::{self, Keep},
    run::Control,
};

/// The work between two offers, for each term and variable: enough to outweigh the verifier.
const ROUND_EFFORT: u64 = 50;
/// A burst lasts one round for every so many variables after its last improvement.
const VARIABLES_PER_ROUND: usize = 16;
const MOST_STALLED_ROUNDS: usize = 12;

pub struct Local;

impl Engine<Model, [bool]> for Local {
    fn describe(&self) -> Description {
        Description { name: "local", method: Method::LocalSearch, jobs: &[Job::Search], is_parallel: false }
    }

    fn search(&self, model: &Model, scoreboard: &dyn Scoreboard<[bool]>, control: &Control) -> Run<()> {
        let reduced = passes::presolve(model, Keep::Optimum, control)?;
        if reduced.is_infeasible() {
            return Ok(());
        }
        let program = &Program::of(&reduced.model, control)?;
        let (least, most) = program.value_range();
        let round = ROUND_EFFORT * (program.rows.size() + program.variables() + 1) as u64;
        let patience = (program.variables() / VARIABLES_PER_ROUND).clamp(1, MOST_STALLED_ROUNDS);
        let mut walk = Walk::new(program, control.seed);
        let mut stalled = 0;
        while !scoreboard.is_settled() && (control.patient || stalled < patience) {
            let target = scoreboard.best().map_or(least, |best| program.value_above(best));
            if target > most {
                break;
            }
            let bound = scoreboard.bound().clamp(program.score(least), program.score(most));
            stalled += 1;
            control.check()?;
            if let Some(solution) = walk.run(target, program.value_above(bound) - 1, round, control)? {
                scoreboard.offer(&reduced.restore(&solution.values))?;
                stalled = 0;
            }
        }
        Ok(())
    }
}
