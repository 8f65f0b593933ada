//! The plan for solving: first the engines that answer at once, then all others side by side.
//!
//! The lanes share one scoreboard, so one engine's solution and another's bound settle the puzzle. The shares
//! here are only the start: [`learning`](super::learning) then moves time to whichever lane is closing the gap.

use std::{fmt, time::Duration};

use itertools::Itertools;

use super::{Candidate, Choice, Input, allotment};
use crate::{
    engine::{Job, Method},
    puzzle::Transform,
    run::Allotment,
};

/// The symmetric solutions that get lanes of their own.
pub const ROTATIONS: [Transform; 2] = [Transform::ROTATE_90, Transform::ROTATE_180];
/// Symmetric solutions are a gamble: they are quick to find where there are any, but prove nothing. With no
/// objective, one of them settles the puzzle.
const SYMMETRIC_SHARE_WITH_OBJECTIVE: f64 = 1.0;
const SYMMETRIC_SHARE: f64 = 5.0;
/// Of many threads, a parallel engine leaves a quarter, and at most this many, to those that can use only one.
const MOST_THREADS_SPARED: usize = 4;
/// The budget of a first attempt at each of several components, and its growth from one attempt to the next.
pub const FIRST_COMPONENT_BUDGET: Duration = Duration::from_millis(10);
pub const COMPONENT_BUDGET_GROWTH: u32 = 4;

/// SAT takes longer to set up than the others take to settle an easy puzzle.
const LATE_START: Duration = Duration::from_millis(2);

/// The share of the time that a method starts with, fitted to the races in `benches/`. Prices and relaxations
/// prove optima, but with no objective they have nothing to bound, and plain search does better.
fn first_share(method: Method, has_objective: bool) -> f64 {
    let (with_objective, without) = match method {
        Method::Direct => (400.0, 400.0),
        Method::Tailored => (200.0, 200.0),
        Method::Constructive => (20.0, 20.0),
        Method::Sweep | Method::Relaxation => (24.0, 3.0),
        Method::ClauseLearning => (22.0, 12.0),
        Method::Enumeration => (12.0, 6.0),
        Method::Backtracking => (4.0, 10.0),
        Method::LocalSearch | Method::Reference => (2.0, 10.0),
    };
    if has_objective { with_objective } else { without }
}

/// What the plan needs to know of the puzzle and the options.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub threads: usize,
    pub has_objective: bool,
    pub has_time_limit: bool,
    /// The rotations that keep the puzzle, if symmetry may be used.
    pub rotations: Vec<Transform>,
    pub can_be_restated: bool,
}

/// The puzzle that an engine is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    Whole,
    /// Another puzzle with the same optimum.
    Restated,
    /// Only the solutions that a rotation leaves as they are. Where there are some, they are far easier to
    /// find (Flammenkamp, "Progress in the no-three-in-line problem").
    Symmetric(Transform),
}

#[derive(Clone, Copy, Debug)]
pub struct Contender {
    pub engine: Candidate,
    pub scope: Scope,
    /// Whether it goes on when it is getting nowhere.
    pub patient: bool,
}

/// The engines that run one after the other, before the [`Portfolio`].
pub fn opening(choice: &Choice, has_time_limit: bool) -> Vec<Contender> {
    let contender = |engine, patient| Contender { engine, scope: Scope::Whole, patient };
    if choice.is_auto() {
        return choice.able_to(Job::Search).filter(opens).map(|engine| contender(engine, false)).collect();
    }
    // With no time limit, a patient heuristic would never end.
    choice
        .candidates
        .iter()
        .map(|&engine| contender(engine, has_time_limit || engine.about.method.is_complete()))
        .collect()
}

/// Whether the engine answers at once, with no model to wait for.
fn opens(engine: &Candidate) -> bool {
    engine.input == Input::Facts && matches!(engine.about.method, Method::Direct | Method::Constructive)
}

/// The lanes that `auto` runs side by side.
#[derive(Debug)]
pub struct Portfolio {
    pub lanes: Vec<(Contender, Allotment)>,
    /// Whether heuristics use up the time limit once no lane is left that could prove anything.
    pub outlasts_provers: bool,
}

impl Portfolio {
    pub fn new(choice: &Choice, request: &Request) -> Self {
        let mut lanes = Vec::new();
        for engine in choice.able_to(Job::Search).filter(|engine| !opens(engine) || !engine.about.method.is_complete())
        {
            let method = engine.about.method;
            let spared = (request.threads / 4).min(MOST_THREADS_SPARED);
            let threads = if engine.about.is_parallel { request.threads - spared } else { 1 };
            let share = first_share(method, request.has_objective);
            let delay = if method == Method::ClauseLearning { LATE_START } else { Duration::ZERO };
            let mut add = |scope, threads, share| {
                let contender = Contender { engine, scope, patient: !method.is_complete() };
                lanes.push((contender, allotment(method, threads, share, delay)));
            };
            let is_restated = method == Method::Tailored && engine.input == Input::Facts && request.can_be_restated;
            add(if is_restated { Scope::Restated } else { Scope::Whole }, threads, share);
            if matches!(method, Method::Backtracking | Method::ClauseLearning) {
                let share = if request.has_objective { SYMMETRIC_SHARE_WITH_OBJECTIVE } else { SYMMETRIC_SHARE };
                for &rotation in &request.rotations {
                    add(Scope::Symmetric(rotation), 1, share);
                }
            }
        }
        Self { lanes, outlasts_provers: request.has_time_limit }
    }
}

impl Contender {
    pub fn can_prove(&self) -> bool {
        self.engine.about.method.is_complete() && !matches!(self.scope, Scope::Symmetric(_))
    }
}

impl fmt::Display for Contender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scope = match self.scope {
            Scope::Whole => "",
            Scope::Restated => " on the restated puzzle",
            Scope::Symmetric(Transform::ROTATE_90) => " among quarter-turn solutions",
            Scope::Symmetric(_) => " among half-turn solutions",
        };
        write!(f, "{}{scope}", self.engine.about.name)
    }
}

impl fmt::Display for Portfolio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lanes = self.lanes.iter().map(|(contender, allotment)| format!("{contender} {}", allotment.share));
        write!(f, "side by side, with these shares of the time: {}", lanes.format(", "))
    }
}
