//! What every engine offers, whether it reads a Model or a puzzle's Facts.
//!
//! Engines always maximise a *score*: the objective, its negative under `minimize`, and 0 for every
//! solution when there is no objective.

use crate::{
    error::{Run, decline},
    run::{CancelToken, Control},
    tally::Tally,
};

/// What the planner knows of an engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Description {
    /// For users and for stored files, so it never changes.
    pub name: &'static str,
    pub method: Method,
    pub jobs: &'static [Job],
    /// Whether it can use more than one thread.
    pub is_parallel: bool,
}

/// How an engine searches. That tells the planner what it proves, and what time it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// A construction or a polynomial algorithm: it answers at once, or not at all.
    Direct,
    /// It answers at once where it can, and otherwise goes on as a heuristic.
    Constructive,
    /// An exact search made for a narrow class of puzzles. Where it applies, it is likely the best.
    Tailored,
    Backtracking,
    /// Branch and bound over the small sets of true variables. It declines where they may be many.
    Enumeration,
    /// Dynamic programming, whose memory grows with its time.
    Sweep,
    /// Branch and bound on the linear relaxation.
    Relaxation,
    ClauseLearning,
    /// It finds solutions and proves nothing.
    LocalSearch,
    /// It is there to compare and cross-check, and runs only when it is named.
    Reference,
}

impl Method {
    /// Whether, given the time, it settles every puzzle that it takes on.
    pub fn is_complete(self) -> bool {
        !matches!(self, Self::Constructive | Self::LocalSearch)
    }
}

/// The methods of [`Engine`] that an engine has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    Search,
    Count,
    List,
}

/// A solver for problems of type `P` whose solutions have type `S`.
///
/// Each method takes the whole problem into account or declines, before it does any real work.
pub trait Engine<P: ?Sized, S: ?Sized>: Send + Sync {
    fn describe(&self) -> Description;

    /// Offers solutions and proves bounds until the scoreboard is settled. An engine that can do no
    /// more returns `Ok` with the scoreboard still open.
    fn search(&self, _problem: &P, _scoreboard: &dyn Scoreboard<S>, _control: &Control) -> Run<()> {
        decline("it does not search for a solution")
    }

    /// The best score, where a theorem says that some solution reaches it and none need be built.
    fn optimum(&self, _problem: &P) -> Option<i64> {
        None
    }

    /// Prepares to count the solutions with the best score, by the problem's key.
    fn counter<'a>(&self, _problem: &'a P, _control: &Control) -> Run<Box<dyn Counter + 'a>> {
        decline("it does not count")
    }

    /// Visits every solution once, ignoring any objective or key. An error from `visit` ends the
    /// enumeration and is returned.
    fn enumerate(&self, _problem: &P, _visit: &mut dyn FnMut(&S) -> Run<()>, _control: &Control) -> Run<()> {
        decline("it does not list solutions")
    }
}

/// The best solution and the best bound so far, shared by all engines that work on one puzzle.
pub trait Scoreboard<S: ?Sized>: Sync {
    /// Verifies a solution and keeps it if it is the best so far.
    fn offer(&self, solution: &S) -> Run<()>;

    /// Records a proof that no solution scores more than `score`.
    fn prove_at_most(&self, score: i64);

    /// The score of the best solution that any engine has offered.
    fn best(&self) -> Option<i64>;

    /// The least proved bound on the score: `i64::MAX` at first, 0 with no objective.
    fn bound(&self) -> i64;

    /// A token that is cancelled once another engine reaches `score` or rules it out.
    fn when_decided(&self, _score: i64) -> CancelToken {
        CancelToken::new()
    }

    fn prove_infeasible(&self) {
        self.prove_at_most(i64::MIN);
    }

    /// Whether the best solution is proved best, or none is proved to exist.
    fn is_settled(&self) -> bool {
        self.best().unwrap_or(i64::MIN) >= self.bound()
    }
}

/// Counts one unit. It keeps its scratch space from one unit to the next.
pub type Worker<'a> = Box<dyn FnMut(u64, &Control) -> Run<Tally> + 'a>;

/// Counts one part of a unit.
pub type PartWorker<'a> = Box<dyn FnMut(u64, UnitPart, &Control) -> Run<Tally> + 'a>;

/// A long unit is done in parts, so that a kill loses little. A checkpoint may store them in any number, so what each
/// one counts must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnitPart {
    /// From 0.
    pub index: u64,
    /// A power of two.
    pub of: u64,
}

impl UnitPart {
    pub const WHOLE: Self = Self { index: 0, of: 1 };

    pub fn share(self) -> f64 {
        1.0 / self.of as f64
    }

    /// This part of a search tree. For each binary digit, `widen` cuts the subtrees finer and every other one is kept.
    pub fn of_tree<T>(self, root: T, mut widen: impl FnMut(Vec<T>) -> Vec<T>) -> Vec<T> {
        (0..self.of.ilog2()).fold(vec![root], |subtrees, digit| {
            widen(subtrees).into_iter().skip((self.index >> digit & 1) as usize).step_by(2).collect()
        })
    }
}

/// A count split into independent numbered units, whose tallies merge to the whole.
///
/// The units depend on the problem alone: never on threads, memory, the seed or the processor.
pub trait Counter: Sync {
    fn units(&self) -> u64;

    /// Changes whenever the meaning of a unit's number does, since checkpoints and shards store it.
    fn split_version(&self) -> u32;

    /// Numbers that fix what each unit counts. Their hash is stored, and tells one split from another.
    fn signature(&self) -> Vec<u64>;

    /// A rough forecast of the whole count in seconds on one core, computed without a clock.
    fn cost(&self) -> f64;

    /// Each thread takes one worker. A counter with a single unit gets all threads in its `Control`.
    fn worker(&self) -> Worker<'_>;

    /// Whether the first release had this engine, but declined this count. Its shards came from another engine.
    fn is_of_later_release(&self) -> bool {
        false
    }

    /// Whether it has a [`part_worker`](Self::part_worker) of its own, whose parts share the time of a unit.
    fn is_divisible(&self) -> bool {
        false
    }

    fn part_worker(&self) -> PartWorker<'_> {
        let mut count = self.worker();
        Box::new(move |unit, part, control| if part.index == 0 { count(unit, control) } else { Ok(Tally::default()) })
    }

    /// Counts every unit, one after the other.
    fn whole(&self, control: &Control) -> Run<Tally> {
        let (mut count, mut tally) = (self.worker(), Tally::default());
        (0..self.units()).try_for_each(|unit| count(unit, control).map(|part| tally.merge(part)))?;
        Ok(tally)
    }
}

/// The [`Counter::worker`] of a divisible counter.
pub fn on_whole_units(mut count: PartWorker<'_>) -> Worker<'_> {
    Box::new(move |unit, control| count(unit, UnitPart::WHOLE, control))
}

/// A count that cannot be split.
pub trait OneUnit: Sync {
    /// As [`Counter::cost`].
    fn forecast(&self) -> f64;

    fn tally(&self, control: &Control) -> Run<Tally>;
}

impl<T: OneUnit> Counter for T {
    fn units(&self) -> u64 {
        1
    }

    fn split_version(&self) -> u32 {
        1
    }

    fn signature(&self) -> Vec<u64> {
        Vec::new()
    }

    fn cost(&self) -> f64 {
        self.forecast()
    }

    fn worker(&self) -> Worker<'_> {
        Box::new(|_, control| self.tally(control))
    }
}
