//! The scoreboard of a whole puzzle: it verifies what engines offer, and rewards those that close the gap.

use std::sync::{
    Mutex,
    atomic::{AtomicI64, Ordering::Relaxed},
};

use super::{achievements::Achievements, standing::Standing};
use crate::{
    engine::Scoreboard,
    error::{Error, ErrorKind, Run, Stop},
    plan::{AUTO, learning},
    puzzle::{Placement, Puzzle},
    run::{CancelToken, Control, Lane, Progress, threads::lock},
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

/// Hears of each better solution, and of the engine that found it.
pub type Watcher<'a> = &'a (dyn Fn(&Verified, &'static str) + Sync);

pub struct Race<'a> {
    puzzle: &'a Puzzle,
    /// Also cancelled once the race is settled.
    pub control: Control,
    /// The incumbent comes with the engine that found it.
    pub standing: Standing<(Verified, &'static str)>,
    /// The engine that proved the bound.
    prover: Mutex<Option<&'static str>>,
    watcher: Watcher<'a>,
}

impl<'a> Race<'a> {
    pub fn new(puzzle: &'a Puzzle, bound: i64, watcher: Watcher<'a>, control: &Control) -> Self {
        let standing = Standing::new(bound);
        Self { puzzle, control: control.cancelled_by(&standing.settled), standing, prover: Mutex::new(None), watcher }
    }

    /// The scoreboard for one engine. If it searches only some of the solutions, its bounds hold for itself alone.
    pub fn entrant(&'a self, name: &'static str, lane: Option<InLane<'a>>, is_narrowed: bool) -> Entrant<'a> {
        Entrant { race: self, name, lane, narrowed_bound: is_narrowed.then(|| i64::MAX.into()) }
    }

    /// `last_engine` is named if none has found or proved anything.
    pub fn finish(&self, stop: Option<Stop>, last_engine: Option<&'static str>) -> Result<Found, Error> {
        let (is_settled, bound, prover) = (self.standing.is_settled(), self.standing.bound(), *lock(&self.prover));
        let (best, finder) = self.standing.with_incumbent(Option::take).unzip();
        if self.standing.best() > Some(bound) {
            let (finder, prover) = (finder.unwrap_or("an engine"), prover.unwrap_or("an engine"));
            let message = format!("`{finder}` found a solution that `{prover}` had ruled out");
            return Err(Error::new(ErrorKind::Rejected, message));
        }
        let engine = if is_settled { prover.or(finder) } else { finder };
        Ok(Found {
            best,
            bound: finite(bound),
            stop: (!is_settled).then(|| stop.unwrap_or(Stop::Exhausted)),
            engine: engine.or(last_engine).unwrap_or(AUTO),
        })
    }

    fn announce(&self) {
        let objective = |score: Option<i64>| self.puzzle.objective_of(score?);
        self.control.report(|| Progress::Bounds {
            best: objective(self.standing.best()),
            bound: objective(finite(self.standing.bound())),
        });
    }

    /// `None` until there is both a solution and a bound.
    fn gap(&self) -> Option<f64> {
        Some(finite(self.standing.bound())? as f64 - self.standing.best()? as f64)
    }
}

fn finite(bound: i64) -> Option<i64> {
    (bound != i64::MAX && bound != i64::MIN).then_some(bound)
}

/// The lane that an engine runs in, and the record of all lanes.
pub type InLane<'a> = (&'a Lane<'a>, &'a Achievements<'a>);

/// One engine's view of the race.
pub struct Entrant<'a> {
    race: &'a Race<'a>,
    name: &'static str,
    lane: Option<InLane<'a>>,
    narrowed_bound: Option<AtomicI64>,
}

impl Entrant<'_> {
    /// Records a bound that took no search, and so earns no time.
    pub fn note_bound(&self, score: i64) {
        if let Some(narrowed_bound) = &self.narrowed_bound {
            narrowed_bound.fetch_min(score, Relaxed);
            return;
        }
        let mut prover = lock(&self.race.prover);
        if self.race.standing.tighten(score) {
            *prover = Some(self.name);
            self.race.announce();
        }
    }

    /// The same scoreboard, with the credit going to `name`.
    pub fn renamed(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// For a bound of its own, or else for a better solution.
    fn reward(&self, bound: Option<i64>, gap_before: Option<f64>) {
        let Some((lane, achievements)) = self.lane else { return };
        if let Some((before, after)) = gap_before.zip(self.race.gap()) {
            lane.refund(learning::refund(before, after));
        }
        achievements.record(lane, bound, self.race.standing.best());
    }
}

/// A solution in the form that an engine has it in.
trait AsPlacement {
    fn placement(&self, puzzle: &Puzzle) -> Placement;
}

/// A restated puzzle has further kinds.
impl AsPlacement for Placement {
    fn placement(&self, puzzle: &Puzzle) -> Placement {
        self.without_kinds_from(puzzle.kinds.len())
    }
}

impl AsPlacement for [bool] {
    fn placement(&self, puzzle: &Puzzle) -> Placement {
        puzzle.placement_of(self)
    }
}

impl<S: AsPlacement + ?Sized> Scoreboard<S> for Entrant<'_> {
    fn offer(&self, solution: &S) -> Run<()> {
        let race = self.race;
        let verified = verify::accept(race.puzzle, solution.placement(race.puzzle), self.name, &race.control)?;
        let gap = race.gap();
        if race.standing.improve(verified.score(), (verified, self.name)) {
            // Under the lock, so that a worse solution is never told after a better one.
            race.standing.with_incumbent(|best| best.iter().for_each(|(best, finder)| (race.watcher)(best, finder)));
            race.announce();
            self.reward(None, gap);
        }
        Ok(())
    }

    fn prove_at_most(&self, score: i64) {
        let gap = self.race.gap();
        self.note_bound(score);
        if self.narrowed_bound.is_none() {
            self.reward(Some(score), gap);
        }
    }

    fn when_decided(&self, score: i64) -> CancelToken {
        self.race.standing.when_decided(score)
    }

    fn best(&self) -> Option<i64> {
        self.race.standing.best()
    }

    fn bound(&self) -> i64 {
        let narrowed_bound = self.narrowed_bound.as_ref().map_or(i64::MAX, |bound| bound.load(Relaxed));
        narrowed_bound.min(self.race.standing.bound())
    }
}
