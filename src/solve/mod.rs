//! Picks and runs engines, and verifies what they return. The only place where they meet.

pub mod compare;
pub mod count;
pub mod decode;
pub mod engines;
pub mod explain;
pub mod export;
pub mod list;
mod options;
mod portfolio;
pub mod proof;
mod race;
mod restate;
pub mod solver;
pub mod task;
#[cfg(test)]
mod tests;

pub use self::{options::Options, race::Found};
use self::{race::Race, task::Task};
use crate::{
    error::{Error, Halt},
    puzzle::Puzzle,
    run::Control,
};

/// Finds a solution, the best one if there is an objective.
pub fn search(puzzle: &Puzzle, options: &Options, control: &Control) -> Result<Found, Error> {
    let task = Task::new(puzzle, options);
    let race = Race::new(&task, control);
    let ended = match engines::chosen(options)? {
        None => portfolio::run(&race),
        Some(choice) => choice.each_in_turn(|solver| {
            let patient = options.time_limit.is_some() || solver.describe().method.is_complete();
            race.run(solver, &race.control.with_patience(patient)).map(|()| race.is_settled())
        }),
    };
    match ended {
        Ok(()) => race.finish(None),
        Err(Halt::Stopped(stop)) => race.finish(Some(stop)),
        Err(halt) => Err(halt.into()),
    }
}
