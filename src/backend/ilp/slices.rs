//! microlp at work on a program, a few nodes at a time.
//!
//! It cannot be cancelled in the middle of a relaxation, so it gets a thread of its own where there is
//! one: a stop then returns at once, and the thread ends with its slice. Otherwise a stop waits for the slice.

use std::{
    iter,
    sync::{
        Arc,
        mpsc::{self, RecvTimeoutError},
    },
    time::Duration,
};

use good_lp::{Expression, ProblemVariables, SolverModel, variable};
use itertools::{Either, Itertools};
use microlp::{ResumeOptions, SolveOptions, SolveOutcome, TerminationReason};

use crate::{
    error::{Error, ErrorKind, Halt, Run, decline},
    model::{Term, program::Program},
    run::{Control, threads},
};

/// The most that a row's weights may add up to. One unit then stays above the solver's tolerances.
const SAFE_TOTAL: i64 = 5_000_000;
/// Added to a bound on the program's value before it is rounded down.
const TOLERANCE: f64 = 0.05;
const BYTES_FOR_A_TERM: u64 = 200;
const SLICE_NODES: u64 = 8;
/// Slices end by their nodes, which repeats exactly, unless they are slower than this.
const SLICE_TIME: Duration = Duration::from_secs(2);
/// Shorter, since a stop has to wait for it.
const SLICE_TIME_WITHOUT_A_THREAD: Duration = Duration::from_millis(100);
const POLL_PERIOD: Duration = Duration::from_millis(10);
const EVENTS_AHEAD: usize = 64;

pub enum Event {
    /// The rounded values of the solver's best point. They may break a constraint.
    Point(Vec<bool>),
    /// No point scores more.
    Bound(i64),
    /// There is no news.
    Working,
    /// The last event: the point that the solver holds to be the best.
    Finished(Vec<bool>),
    /// The last event: there is no point.
    Infeasible,
}

/// Starts the solver. It stops when the events are dropped.
pub fn solve(program: Program, control: &Control) -> Run<impl Iterator<Item = Run<Event>>> {
    let (least, most) = program.value_range();
    if program.rows.iter().map(|row| Term::total(row.terms)).fold(most - least, i64::max) > SAFE_TOTAL {
        return decline(format!("a sum has weights of more than {SAFE_TOTAL} in all, too many for floating point"));
    }
    control.reserve_if_large(program.rows.size() as u64 * BYTES_FOR_A_TERM)?;
    let mut columns = (0..program.variables()).collect_vec();
    if control.seed != 0 {
        fastrand::Rng::with_seed(control.seed).shuffle(&mut columns);
    }
    let shuffled = Arc::new(Shuffled { program, columns });
    let (sender, receiver) = mpsc::sync_channel(EVENTS_AHEAD);
    let shared = Arc::clone(&shuffled);
    let thread = threads::spawn_detached(move || shared.events(SLICE_TIME).all(|event| sender.send(event).is_ok()));
    let events = match thread {
        Ok(_) => Either::Left(iter::repeat_with(move || match receiver.recv_timeout(POLL_PERIOD) {
            Ok(event) => event,
            Err(RecvTimeoutError::Timeout) => Ok(Event::Working),
            Err(RecvTimeoutError::Disconnected) => Err(failure("it crashed")),
        })),
        Err(_) => Either::Right(shuffled.events(SLICE_TIME_WITHOUT_A_THREAD)),
    };
    Ok(events.take_while_inclusive(has_sequel).map(|event| control.check().and(event)))
}

fn has_sequel(event: &Run<Event>) -> bool {
    matches!(event, Ok(Event::Point(_) | Event::Bound(_) | Event::Working))
}

fn failure(cause: impl std::fmt::Display) -> Halt {
    Error::new(ErrorKind::Engine, format!("the ILP solver failed: {cause}")).into()
}

struct Shuffled {
    program: Program,
    /// The variable of each of the solver's columns, in an order that depends on the seed.
    columns: Vec<usize>,
}

impl Shuffled {
    /// Each slice runs when the events of the one before have been taken.
    fn events(self: Arc<Self>, slice_time: Duration) -> impl Iterator<Item = Run<Event>> {
        let (mut first, mut next) = (SolveOptions::default(), ResumeOptions::default());
        (first.node_limit, first.time_limit) = (Some(SLICE_NODES), Some(slice_time));
        (next.node_limit, next.time_limit) = (first.node_limit, first.time_limit);
        let mut paused: Option<SolveOutcome> = None;
        let run_slice = move || {
            let result = match paused.take() {
                None => self.build().as_inner().solve_with(first.clone()),
                Some(outcome) => {
                    // A relaxation that is cut short starts again, so it needs more time.
                    if outcome.termination_reason() == TerminationReason::TimeLimit {
                        next.time_limit = next.time_limit.map(|time| time * 2);
                    }
                    outcome.resume_with(next.clone())
                }
            };
            match result {
                Ok(outcome) => self.news(paused.insert(outcome)).map(Ok).collect(),
                Err(microlp::Error::Infeasible) => vec![Ok(Event::Infeasible)],
                Err(cause) => vec![Err(failure(cause))],
            }
        };
        iter::repeat_with(run_slice).flatten().take_while_inclusive(has_sequel)
    }

    fn build(&self) -> good_lp::solvers::microlp::MicroLpProblem {
        let mut variables = ProblemVariables::new();
        let mut handles = self.columns.iter().map(|&var| (var, variables.add(variable().binary()))).collect_vec();
        handles.sort_unstable_by_key(|&(var, _)| var);
        let weight_if_true = |term: &Term| {
            let (weight, handle) = (term.weight as f64, handles[term.lit.var()].1);
            if term.lit.is_positive() { weight * handle } else { weight - weight * handle }
        };
        let value: Expression = handles.iter().map(|&(var, handle)| self.program.gains[var] as f64 * handle).sum();
        let rows = self.program.rows.iter();
        let rows = rows.map(|row| row.terms.iter().map(weight_if_true).sum::<Expression>().leq(row.capacity as f64));
        variables.maximise(value).using(good_lp::microlp).with_all(rows)
    }

    fn news(&self, outcome: &SolveOutcome) -> impl Iterator<Item = Event> {
        let point = outcome.solution().map(|solution| {
            let mut values = vec![false; self.columns.len()];
            solution.iter().for_each(|(column, value)| values[self.columns[column.idx()]] = value > 0.5);
            values
        });
        let (least, most) = self.program.value_range();
        let bound = outcome.stats().best_bound.map(|bound| (bound + TOLERANCE).floor());
        let bound = bound.filter(|bound| (least as f64..=most as f64).contains(bound));
        let bound = bound.map(|bound| Event::Bound(self.program.score(bound as i64)));
        let finished = point.clone().filter(|_| outcome.is_optimal()).map(Event::Finished);
        [Some(Event::Working), point.map(Event::Point), bound, finished].into_iter().flatten()
    }
}
