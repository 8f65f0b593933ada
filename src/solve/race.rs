//! The scoreboard that engines share while they search one puzzle.

use std::sync::{
    Mutex, MutexGuard, PoisonError,
    atomic::{AtomicI64, Ordering::Relaxed},
};

use super::{solver::Solver, task::Task};
use crate::{
    analysis::Weights,
    engine::Scoreboard,
    error::{Error, ErrorKind, Halt, Run, Stop},
    puzzle::Placement,
    run::{CancelToken, Control, Progress},
    verify::{self, Verified},
};

/// The end of a search.
pub struct Found {
    pub best: Option<Verified>,
    /// No solution scores more.
    pub bound: Option<i64>,
    /// `None` if `best` is proved to be best, or proved not to exist.
    pub stop: Option<Stop>,
    pub engine: &'static str,
}

/// Whether the bounds of the puzzle that an engine is given hold for the race's own.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Whole,
    Narrowed,
}

pub struct Race<'a> {
    pub task: &'a Task<'a>,
    /// Also cancelled once the race is settled.
    pub control: Control,
    settled: CancelToken,
    /// `i64::MIN` while there is no solution. Both change only under the lock.
    best: AtomicI64,
    bound: AtomicI64,
    standing: Mutex<Standing>,
}

#[derive(Default)]
struct Standing {
    best: Option<Verified>,
    finder: Option<&'static str>,
    prover: Option<&'static str>,
    last_started: Option<&'static str>,
    /// Scores that engines are working on, and the tokens that tell them to move on.
    targets: Vec<(i64, CancelToken)>,
}

impl<'a> Race<'a> {
    pub fn new(task: &'a Task, control: &Control) -> Self {
        let settled = CancelToken::new();
        let heaviest = |score: &Weights| {
            score.offset + score.per_kind.iter().fold(0, |a, &b| b.max(a)) * task.puzzle.board.cell_count() as i64
        };
        let bound = match task.puzzle.objective {
            Some(_) => task.shape().ok().and_then(|shape| shape.score.as_ref()).map_or(i64::MAX, heaviest),
            None => 0,
        };
        Self {
            task,
            control: control.cancelled_by(&settled),
            settled,
            best: i64::MIN.into(),
            bound: bound.into(),
            standing: Mutex::default(),
        }
    }

    pub fn is_settled(&self) -> bool {
        self.best.load(Relaxed) >= self.bound.load(Relaxed)
    }

    pub fn has_solution(&self) -> bool {
        self.best.load(Relaxed) != i64::MIN
    }

    /// Lets `solver` search until it ends or the race is settled.
    pub fn run(&self, solver: &Solver, control: &Control) -> Run<()> {
        self.run_on(self.task, Scope::Whole, solver, control)
    }

    /// Like [`run`](Self::run). `task` may be another puzzle, with further kinds that are then dropped.
    pub fn run_on(&self, task: &Task, scope: Scope, solver: &Solver, control: &Control) -> Run<()> {
        let entrant =
            Entrant { race: self, name: solver.name(), narrowed: (scope == Scope::Narrowed).then(|| i64::MAX.into()) };
        let previous = self.standing().last_started.replace(solver.name());
        match solver.search(task, &entrant, control) {
            Err(Halt::Stopped(_)) if self.is_settled() => Ok(()),
            Err(Halt::Declined(reason)) => {
                self.standing().last_started = previous;
                Err(Halt::Declined(reason))
            }
            ended => ended,
        }
    }

    pub fn finish(self, stop: Option<Stop>) -> Result<Found, Error> {
        let (is_settled, bound) = (self.is_settled(), self.bound.into_inner());
        let Standing { best, finder, prover, last_started, .. } =
            self.standing.into_inner().unwrap_or_else(PoisonError::into_inner);
        if best.as_ref().is_some_and(|best| best.score() > bound) {
            let (finder, prover) = (finder.unwrap_or("an engine"), prover.unwrap_or("an engine"));
            return Err(Error::new(
                ErrorKind::Rejected,
                format!("`{finder}` found a solution that `{prover}` had ruled out"),
            ));
        }
        let engine = if is_settled { prover.or(finder) } else { finder };
        let stop = (!is_settled).then(|| stop.unwrap_or(Stop::Exhausted));
        Ok(Found {
            best,
            bound: (bound != i64::MAX && bound != i64::MIN).then_some(bound),
            stop,
            engine: engine.or(last_started).unwrap_or("auto"),
        })
    }

    fn standing(&self) -> MutexGuard<'_, Standing> {
        self.standing.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn release_decided(&self, standing: &mut Standing) {
        let is_decided = |score: i64| self.best.load(Relaxed) >= score || self.bound.load(Relaxed) < score;
        standing.targets.extract_if(.., |(score, _)| is_decided(*score)).for_each(|(_, token)| token.cancel());
    }

    fn announce(&self, standing: &mut Standing) {
        self.release_decided(standing);
        if self.is_settled() {
            self.settled.cancel();
        }
        let shown = |score: &AtomicI64| {
            Some(score.load(Relaxed))
                .filter(|&score| score != i64::MIN && score != i64::MAX)
                .and_then(|score| self.task.puzzle.objective_of(score))
        };
        self.control.report(|| Progress::Bounds { best: shown(&self.best), bound: shown(&self.bound) });
    }
}

/// One engine's view of the race.
struct Entrant<'a> {
    race: &'a Race<'a>,
    name: &'static str,
    /// The bound on a narrower puzzle, which only this engine may rely on.
    narrowed: Option<AtomicI64>,
}

/// A solution in the form that an engine has it in.
trait Described {
    fn placement(&self, task: &Task) -> Placement;
}

impl Described for Placement {
    fn placement(&self, task: &Task) -> Placement {
        self.without_kinds_from(task.puzzle.kinds.len())
    }
}

impl Described for [bool] {
    fn placement(&self, task: &Task) -> Placement {
        task.puzzle.placement_of(self)
    }
}

impl<S: Described + ?Sized> Scoreboard<S> for Entrant<'_> {
    fn offer(&self, solution: &S) -> Run<()> {
        let race = self.race;
        let verified = verify::accept(race.task.puzzle, solution.placement(race.task), self.name, &race.control)?;
        let mut standing = race.standing();
        if race.best.fetch_max(verified.score(), Relaxed) < verified.score() {
            (standing.best, standing.finder) = (Some(verified), Some(self.name));
            race.announce(&mut standing);
        }
        Ok(())
    }

    fn prove_at_most(&self, score: i64) {
        let mut standing = self.race.standing();
        if self.narrowed.as_ref().unwrap_or(&self.race.bound).fetch_min(score, Relaxed) > score
            && self.narrowed.is_none()
        {
            standing.prover = Some(self.name);
            self.race.announce(&mut standing);
        }
    }

    fn when_decided(&self, score: i64) -> CancelToken {
        let (mut standing, token) = (self.race.standing(), CancelToken::new());
        standing.targets.push((score, token.clone()));
        self.race.release_decided(&mut standing);
        token
    }

    fn best(&self) -> Option<i64> {
        Some(self.race.best.load(Relaxed)).filter(|&best| best != i64::MIN)
    }

    fn bound(&self) -> i64 {
        self.narrowed.iter().chain([&self.race.bound]).map(|bound| bound.load(Relaxed)).min().unwrap_or(i64::MAX)
    }
}
