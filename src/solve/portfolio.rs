//! How `auto` searches: first the solvers that answer at once or not at all, then all others by turns.
//!
//! They share one scoreboard, so one engine's solution and another's bound settle the puzzle.

use std::{
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::Duration,
};

use itertools::Itertools;

use super::{
    engines,
    race::{Race, Scope},
    restate,
    task::Task,
};
use crate::{
    error::{ErrorKind, Halt, Run, Stop, decline},
    puzzle::{Demand, Symmetry, Transform},
    run::{CancelToken, Claim, Control, take_turns},
    symmetry,
};

const INSTANT: [&str; 4] = ["queens", "knights", "matching", "rooks"];

struct Lane {
    engine: &'static str,
    role: Role,
    is_parallel: bool,
    share: u64,
    /// In milliseconds. The likelier winners get a head start.
    handicap: u64,
    /// Roughly the microseconds between two of its checks. Only a run on one thread depends on it.
    stride: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Complete,
    /// Complete too, and given the puzzle as two armies where it can be restated so.
    Restating,
    /// It may never end by itself.
    Heuristic,
    /// Looks only among the solutions that a turn of the board leaves as they are. Where there are
    /// some, they are far easier to find (Flammenkamp, "Progress in the no-three-in-line problem").
    Symmetric(Transform),
}

const fn lane(engine: &'static str, role: Role, is_parallel: bool, [share, handicap, stride]: [u64; 3]) -> Lane {
    Lane { engine, role, is_parallel, share, handicap, stride }
}

const LANES: [Lane; 10] = [
    lane("armies", Role::Restating, true, [200, 0, 100]),
    lane("cover", Role::Complete, true, [100, 0, 100]),
    lane("rooks", Role::Heuristic, false, [20, 0, 100]),
    lane("backtrack", Role::Complete, true, [3, 0, 100]),
    lane("branch", Role::Complete, true, [24, 4, 20]),
    lane(engines::SAT, Role::Complete, false, [12, 6, 20]),
    lane("local", Role::Heuristic, false, [2, 1, 100]),
    lane(engines::SAT, Role::Symmetric(Transform::ROTATE_90), false, [2, 2, 20]),
    lane(engines::SAT, Role::Symmetric(Transform::ROTATE_180), false, [2, 3, 20]),
    lane("frontier", Role::Complete, true, [4, 4, 100]),
];

pub fn run(race: &Race) -> Run<()> {
    for name in INSTANT {
        let ended = race.run(&engines::named(name, race.task.options), &race.control);
        explain(name, &ended, race);
        match ended {
            Ok(()) | Err(Halt::Declined(_)) if !race.is_settled() => {}
            ended => return ended,
        }
    }
    by_turns(race)
}

fn by_turns(race: &Race) -> Run<()> {
    let (provers, give_up) = (LANES.iter().filter(|lane| lane.is_prover()).count(), CancelToken::new());
    let provers = AtomicUsize::new(provers);
    let claims = LANES.iter().map(|lane| lane.claim(race.control.threads)).collect_vec();
    let ends = take_turns(&claims, &race.control.cancelled_by(&give_up), |index, control| {
        let lane = &LANES[index];
        let ended = control.check().and_then(|()| lane.run(race, control));
        if !INSTANT.contains(&lane.engine) || ended.is_ok() {
            explain(&lane.label(), &ended, race);
        }
        let was_last_prover = lane.is_prover() && provers.fetch_sub(1, Relaxed) == 1;
        let is_fault = matches!(&ended, Err(Halt::Failed(error)) if error.kind() != ErrorKind::Limit);
        if is_fault || was_last_prover && race.task.options.time_limit.is_none() {
            give_up.cancel();
        }
        ended
    })?;
    let halts = ends.into_iter().filter_map(Result::err);
    let gravity = |halt: &Halt| match halt {
        Halt::Failed(error) if error.kind() != ErrorKind::Limit => Some(3),
        _ if race.is_settled() => None,
        Halt::Stopped(Stop::MemoryLimit) => Some(1),
        Halt::Failed(_) if !race.has_solution() => Some(2),
        _ => None,
    };
    match halts.filter_map(|halt| Some((gravity(&halt)?, halt))).max_by_key(|(gravity, _)| *gravity) {
        Some((gravity, halt)) if gravity > 1 || race.control.check().is_ok() => Err(halt),
        _ if race.is_settled() => Ok(()),
        _ => race.control.check(),
    }
}

fn explain(engine: &str, ended: &Run<()>, race: &Race) {
    let outcome = match ended {
        Ok(()) if race.is_settled() => "ran until the puzzle was settled".into(),
        Ok(()) => "did what it could".into(),
        Err(Halt::Declined(reason)) => format!("left out, since {reason}"),
        Err(Halt::Failed(error)) => format!("left out, since {}", error.message()),
        Err(Halt::Stopped(_)) => return,
    };
    race.control.explain(|| format!("{engine}: {outcome}"));
}

impl Lane {
    fn is_prover(&self) -> bool {
        matches!(self.role, Role::Complete | Role::Restating)
    }

    fn label(&self) -> String {
        let among = match self.role {
            Role::Symmetric(Transform::ROTATE_90) => " among quarter-turn solutions",
            Role::Symmetric(_) => " among half-turn solutions",
            Role::Complete | Role::Restating | Role::Heuristic => "",
        };
        format!("{}{among}", self.engine)
    }

    fn claim(&self, threads: usize) -> Claim {
        // With many threads, a quarter stay free for the engines that can use only one.
        let threads = if self.is_parallel { threads - (threads / 4).min(4) } else { 1 };
        let (handicap, stride) = (Duration::from_millis(self.handicap), Duration::from_micros(self.stride));
        Claim { threads, share: self.share, handicap, stride }
    }

    fn run(&self, race: &Race, control: &Control) -> Run<()> {
        let (task, control) = (race.task, &control.with_patience(self.role == Role::Heuristic));
        let solver = engines::named(self.engine, task.options);
        if let Role::Symmetric(transform) = self.role {
            let turn = Symmetry::of(transform, task.puzzle.kinds.len());
            if task.options.plain {
                return decline("`--plain` leaves symmetry out");
            }
            if !symmetry::of_puzzle(task.puzzle).contains(&turn) {
                return decline("a turn of the board changes the puzzle");
            }
            let narrowed = task.puzzle.with(Demand::Symmetric(turn));
            return race.run_on(&Task::new(&narrowed, task.options), Scope::Narrowed, &solver, control);
        }
        if self.role == Role::Restating
            && let Some(restated) = restate::as_armies(task.puzzle)
        {
            return race.run_on(&Task::new(&restated, task.options), Scope::Whole, &solver, control);
        }
        race.run_on(task, Scope::Whole, &solver, control)
    }
}
