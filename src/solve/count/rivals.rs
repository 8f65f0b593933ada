//! The race within one unit of a stored count, where that is a sweep.
//!
//! A unit's number has to mean the same in every run, but any engine may count it. So a sweep with a wrong forecast has
//! the rivals here that it has in a count that is not stored.

use super::{cubes, subcount::Subcount};
use crate::{
    engine::Counter,
    error::Run,
    plan::count::{Forecast, Plan, Request, Role},
    run::{Control, race},
    solve::{list::Optimum, task::Task},
    tally::Tally,
    verify::Verified,
};

pub struct Rivals<'a> {
    pub sweep: Forecast,
    /// Only where the unit is the whole term.
    pub runner_up: Option<(Forecast, &'a dyn Counter)>,
}

impl Rivals<'_> {
    pub fn race(
        &self,
        term: &Subcount,
        cube: u64,
        sweep: impl Fn(&Control) -> Run<Tally> + Sync,
        control: &Control,
    ) -> Run<Tally> {
        let favourite = Forecast { seconds: self.sweep.seconds / self.sweep.cubes as f64, ..self.sweep };
        let runner_up = self.runner_up.map_or(favourite, |(forecast, _)| forecast);
        let plan =
            Plan::new(vec![favourite], vec![runner_up], Request { threads: control.threads, ..Request::default() });
        race(&plan.allotments(), control, |lane| match (plan.lanes[lane.index].0, self.runner_up) {
            (Role::RunnerUp { memory }, Some((_, counter))) => {
                counter.whole(&lane.control.silent().with_memory_share(memory))
            }
            (Role::Listing { most }, _) => listed(term, cube, most, &lane.control.silent()),
            _ => sweep(&lane.control),
        })
    }
}

/// It lists the whole term, since no hand-written solver knows a cube's rules.
fn listed(term: &Subcount, cube: u64, most: u64, control: &Control) -> Run<Tally> {
    let Task { puzzle, options, .. } = term.task;
    let is_in_cube = |solution: &Verified| cubes::containing(solution.placement(), &puzzle.board, term.cubes()) == cube;
    match Optimum::find(term.task, &term.engines, control)? {
        None => term.listed(term.task, 0, most, is_in_cube, control),
        Some(Optimum { score: None, .. }) => Ok(Tally::default()),
        Some(Optimum { pinned, score: Some(score), .. }) => {
            term.listed(&Task::new(&pinned, options), score, most, is_in_cube, control)
        }
    }
}
