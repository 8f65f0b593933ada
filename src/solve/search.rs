//! Carries out the plan for solving.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use itertools::Itertools;

use super::{
    achievements::Achievements,
    engines::Engines,
    options::Options,
    race::{Found, InLane, Race, Watcher},
    task::Task,
};
use crate::{
    analysis,
    error::{Error, Halt, Run, Stop, decline},
    plan::search::{self as plan, Contender, Portfolio, Request, Scope},
    puzzle::{Puzzle, Symmetry, Transform},
    run::{CancelToken, Control, execute},
    symmetry,
};

/// Finds a solution, the best one if there is an objective.
pub fn search(puzzle: &Puzzle, options: &Options, control: &Control) -> Result<Found, Error> {
    search_task(&Task::new(puzzle, options), &Engines::new(options)?, control)
}

/// Like [`search`], but it tells `watcher` of each better solution.
pub fn search_watched(puzzle: &Puzzle, options: &Options, watcher: Watcher, control: &Control) -> Result<Found, Error> {
    carry_out(&Task::new(puzzle, options), &Engines::new(options)?, watcher, control)
}

pub(super) fn search_task(task: &Task, engines: &Engines, control: &Control) -> Result<Found, Error> {
    carry_out(task, engines, &|_, _| {}, control)
}

fn carry_out(task: &Task, engines: &Engines, watcher: Watcher, control: &Control) -> Result<Found, Error> {
    let search = Searching { task, engines, race: Race::new(task.puzzle, task.obvious_bound(), watcher, control) };
    let mut last_engine = None;
    let ended = search.open(&mut last_engine).and_then(|()| search.run_portfolio());
    match ended {
        Ok(()) => search.race.finish(None, last_engine),
        Err(Halt::Stopped(stop)) => search.race.finish(Some(stop), last_engine),
        Err(halt) => Err(halt.into()),
    }
}

struct Searching<'a> {
    task: &'a Task<'a>,
    engines: &'a Engines,
    race: Race<'a>,
}

impl Searching<'_> {
    /// Runs the opening's engines until one settles the puzzle. It is an error if the user's all decline.
    fn open(&self, last_engine: &mut Option<&'static str>) -> Run<()> {
        let choice = &self.engines.choice;
        let contenders = plan::opening(choice, self.task.options.time_limit.is_some());
        self.race.control.explain(|| format!("plan: solve by {}", contenders.iter().format(", then ")));
        let mut reasons = Vec::new();
        for contender in &contenders {
            match self.run(contender, self.task, None, &self.race.control) {
                Err(Halt::Declined(reason)) => reasons.push((contender.engine.about.name, reason)),
                ended => {
                    *last_engine = Some(contender.engine.about.name);
                    ended?;
                }
            }
            if self.race.standing.is_settled() {
                return Ok(());
            }
        }
        if last_engine.is_none() && !choice.is_auto() { decline(choice.refusal(&reasons)) } else { Ok(()) }
    }

    fn run_portfolio(&self) -> Run<()> {
        if self.race.standing.is_settled() || !self.engines.choice.is_auto() {
            return Ok(());
        }
        let (Task { puzzle, options, .. }, control) = (self.task, &self.race.control);
        let restated = analysis::as_armies(puzzle);
        let request = Request {
            threads: control.threads,
            has_objective: puzzle.objective.is_some(),
            has_time_limit: options.time_limit.is_some(),
            rotations: if options.plain { Vec::new() } else { rotations_that_keep(puzzle) },
            can_be_restated: restated.is_some(),
        };
        let portfolio = Portfolio::new(&self.engines.choice, &request);
        control.explain(|| format!("plan: then {portfolio}"));

        let (contenders, allotments): (Vec<Contender>, Vec<_>) = portfolio.lanes.iter().copied().unzip();
        let restated = restated.as_ref().map(|puzzle| Task::new(puzzle, options));
        let provers = AtomicUsize::new(contenders.iter().filter(|contender| contender.can_prove()).count());
        let (give_up, achievements) = (CancelToken::new(), Achievements::new(&portfolio));
        let ends = execute(&allotments, &control.cancelled_by(&give_up), |lane| {
            let contender = &contenders[lane.index];
            let task = restated.as_ref().filter(|_| contender.scope == Scope::Restated).unwrap_or(self.task);
            let ended = self.run(contender, task, Some((lane, &achievements)), &lane.control);
            let is_over = !matches!(ended, Err(Halt::Stopped(Stop::Cancelled)));
            let was_last_prover = is_over && contender.can_prove() && provers.fetch_sub(1, Relaxed) == 1;
            if ended.as_ref().is_err_and(Halt::is_fault) || was_last_prover && !portfolio.outlasts_provers {
                give_up.cancel();
            }
            ended
        });
        self.conclude(ends.into_iter().filter_map(Result::err).collect())
    }

    fn run(&self, contender: &Contender, task: &Task, lane: Option<InLane>, control: &Control) -> Run<()> {
        let entrant =
            self.race.entrant(contender.engine.about.name, lane, matches!(contender.scope, Scope::Symmetric(_)));
        let ended = self.engines.get(contender.engine).search(
            task,
            contender.scope,
            entrant,
            &control.with_patience(contender.patient),
        );
        let is_settled = self.race.standing.is_settled();
        match &ended {
            Ok(()) if is_settled => control.explain(|| format!("{contender}: ran until the puzzle was settled")),
            Ok(()) => control.explain(|| format!("{contender}: did what it could")),
            Err(Halt::Declined(reason)) => control.explain(|| format!("{contender}: left out, since {reason}")),
            Err(Halt::Failed(error)) => control.explain(|| format!("{contender}: left out, since {}", error.message())),
            Err(Halt::Stopped(_)) if is_settled => return Ok(()),
            Err(Halt::Stopped(_)) => {}
        }
        ended
    }

    /// What the ways in which the lanes ended mean for the whole search.
    fn conclude(&self, halts: Vec<Halt>) -> Run<()> {
        let first = |test: fn(&Halt) -> bool| halts.iter().find(|halt| test(halt)).cloned().map_or(Ok(()), Err);
        first(Halt::is_fault)?;
        if self.race.standing.is_settled() {
            return Ok(());
        }
        // A model past the limit on size is the user's error, unless another engine has something to show.
        if self.race.standing.best().is_none() {
            first(|halt| matches!(halt, Halt::Failed(_)))?;
        }
        self.race.control.check()?;
        first(|halt| matches!(halt, Halt::Stopped(Stop::MemoryLimit)))
    }
}

fn rotations_that_keep(puzzle: &Puzzle) -> Vec<Transform> {
    let group = symmetry::of_puzzle(puzzle);
    let keeps = |rotation: &Transform| group.contains(&Symmetry::of(*rotation, puzzle.kinds.len()));
    plan::ROTATIONS.into_iter().filter(keeps).collect()
}
