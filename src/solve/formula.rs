//! An optimum that a formula gives, with no placement.

use super::{engines::Engines, options::Options, solver::Solver, task::Task};
use crate::{error::Error, puzzle::Puzzle};

/// The best score and the engine that knows it, if any of those that the run may use does.
pub fn optimum_by_formula(puzzle: &Puzzle, options: &Options) -> Result<Option<(i64, &'static str)>, Error> {
    let (task, engines) = (Task::new(puzzle, options), Engines::new(options)?);
    Ok(engines.choice.candidates.iter().find_map(|&candidate| match engines.get(candidate) {
        Solver::Special(engine) => Some((engine.optimum(task.facts().ok()?)?, candidate.about.name)),
        Solver::Generic(_) | Solver::Clausal(_) => None,
    }))
}
