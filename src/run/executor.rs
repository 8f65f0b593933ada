//! Runs rival lanes of work side by side, each with its share of the time.
//!
//! With several threads each lane has one of its own, and is paused inside [`Control::check`] while others
//! have the cores. With one thread, or none to be had, no other is started: the lanes run in turn, each from its start, on
//! budgets that double. That costs a small factor, and repeats exactly.

use std::{
    sync::{Arc, OnceLock},
    thread,
    time::Duration,
};

use itertools::Itertools;

use super::{
    cancel::CancelToken,
    control::{Budget, Control},
    schedule::{Allotment, Schedule},
    threads,
};
use crate::error::{Halt, Run, Stop};

/// One of the rivals, as its own work sees it.
pub struct Lane<'a> {
    pub index: usize,
    pub control: Control,
    rivals: &'a Rivals,
    budget: Option<Budget>,
}

struct Rivals {
    schedule: Arc<Schedule>,
    tokens: Vec<CancelToken>,
    winner: OnceLock<usize>,
}

/// Runs `work` for each allotment, and gives the results in the allotments' order.
///
/// `work` may be called again for a lane that was cancelled. It must not check its control while it holds a
/// lock that another lane waits for.
pub fn execute<T: Send>(
    allotments: &[Allotment],
    control: &Control,
    work: impl Fn(&Lane) -> Run<T> + Sync,
) -> Vec<Run<T>> {
    run_lanes(allotments, control, work).0
}

/// Like [`execute`], but the first lane to finish or to meet a fault wins, unless one has won before.
///
/// Gives the winner's result, or else that of the last lane that did not decline.
pub fn race<T: Send>(allotments: &[Allotment], control: &Control, work: impl Fn(&Lane) -> Run<T> + Sync) -> Run<T> {
    let (mut results, winner) = run_lanes(allotments, control, |lane| {
        let result = work(lane);
        if result.as_ref().err().is_none_or(Halt::is_fault) {
            lane.win();
        }
        result
    });
    if winner.is_none() {
        control.check()?;
    }
    let last_tried = results.iter().rposition(|result| !matches!(result, Err(Halt::Declined(_))));
    results.swap_remove(winner.or(last_tried).unwrap_or(0))
}

fn run_lanes<T: Send>(
    allotments: &[Allotment],
    control: &Control,
    work: impl Fn(&Lane) -> Run<T> + Sync,
) -> (Vec<Run<T>>, Option<usize>) {
    let work = |lane: &Lane| lane.control.check().and_then(|()| work(lane));
    if control.threads > 1 && allotments.len() > 1 {
        let rivals = Rivals::new(allotments, control.threads);
        if let Some(results) = rivals.on_threads(control, &work) {
            return (results, rivals.winner.into_inner());
        }
    }
    let rivals = Rivals::new(allotments, 1);
    (rivals.in_turn(control, &work), rivals.winner.into_inner())
}

impl Rivals {
    fn new(allotments: &[Allotment], threads: usize) -> Self {
        let tokens = allotments.iter().map(|_| CancelToken::new()).collect();
        Self { schedule: Arc::new(Schedule::new(allotments, threads)), tokens, winner: OnceLock::new() }
    }

    fn lane(&self, index: usize, control: Control, budget: Option<Budget>) -> Lane<'_> {
        let threads = self.schedule.allotments[index].threads.min(control.threads);
        Lane { index, control: control.cancelled_by(&self.tokens[index]).with_threads(threads), rivals: self, budget }
    }

    /// `None`, with no work done, if the system refuses a thread.
    fn on_threads<T: Send>(&self, control: &Control, work: &(impl Fn(&Lane) -> Run<T> + Sync)) -> Option<Vec<Run<T>>> {
        let all_started = OnceLock::<bool>::new();
        let run = &|index| {
            let _until_done = Retiring(&self.schedule, index);
            all_started.wait().then(|| work(&self.lane(index, control.in_lane(&self.schedule, index), None)))
        };
        thread::scope(|scope| {
            let others: Result<Vec<_>, _> =
                (1..self.tokens.len()).map(|index| threads::spawn(scope, move || run(index))).collect();
            all_started.get_or_init(|| others.is_ok());
            [run(0)].into_iter().chain(others.ok()?.into_iter().map(threads::join)).collect()
        })
    }

    fn in_turn<T>(&self, control: &Control, work: &impl Fn(&Lane) -> Run<T>) -> Vec<Run<T>> {
        let allotments = &self.schedule.allotments;
        let mut budgets = allotments.iter().map(|allotment| allotment.first_budget).collect_vec();
        let mut attempts = vec![0; allotments.len()];
        let mut results = allotments.iter().map(|_| Err(Halt::Stopped(Stop::Cancelled))).collect_vec();
        while let Some(index) = self.schedule.next_attempt(&budgets) {
            let budget = Budget::new(if self.schedule.lanes_left() == 1 { Duration::MAX } else { budgets[index] });
            let mut control = control.on_budget(&budget, allotments[index].check_period);
            // With the same seed, a heuristic would only retrace its steps.
            control.seed = control.seed.wrapping_add(attempts[index]);
            results[index] = work(&self.lane(index, control, Some(budget.clone())));
            if budget.has_ended(&results[index]) {
                budgets[index] = budgets[index].saturating_mul(2);
                attempts[index] += 1;
            } else {
                self.schedule.retire(index);
            }
        }
        results
    }
}

/// Hands a lane's cores on when it ends, even by a panic.
struct Retiring<'a>(&'a Schedule, usize);

impl Drop for Retiring<'_> {
    fn drop(&mut self) {
        self.0.retire(self.1);
    }
}

impl Lane<'_> {
    /// Makes this the only lane, unless another has done so: the rest are cancelled, and it is not started again.
    pub fn win(&self) -> bool {
        let Rivals { schedule, tokens, winner } = self.rivals;
        let take_over = || {
            for other in (0..tokens.len()).filter(|&other| other != self.index) {
                tokens[other].cancel();
                schedule.retire(other);
            }
            self.budget.iter().for_each(Budget::lift);
            self.index
        };
        *winner.get_or_init(take_over) == self.index
    }

    /// Wins with any result but a cancellation, even with a failure.
    pub fn decide<T>(&self, result: Run<T>) -> Run<T> {
        if !matches!(result, Err(Halt::Stopped(Stop::Cancelled))) {
            self.win();
        }
        result
    }

    /// Forgives this lane a part, from 0 to 1, of the time that it has used.
    pub fn refund(&self, part: f64) {
        self.rivals.schedule.refund(self.index, part);
    }

    /// Gives every lane a new share of the time.
    pub fn set_shares(&self, shares: &[f64]) {
        self.rivals.schedule.set_shares(shares);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    fn allotment(threads: usize, share: f64) -> Allotment {
        let (first_budget, check_period) = (Duration::from_millis(1), Duration::from_micros(100));
        Allotment { threads, share, delay: Duration::ZERO, first_budget, check_period }
    }

    /// The checks that each attempt of each lane got, until lane 0 has had 5000 in a row.
    fn attempts(allotments: &[Allotment], at_start: impl Fn(&Lane) + Sync) -> Vec<(usize, usize)> {
        let (log, caller) = (Mutex::new(Vec::new()), thread::current().id());
        execute(allotments, &Control::default(), |lane| {
            assert_eq!(thread::current().id(), caller);
            at_start(lane);
            let checks =
                (0..if lane.index == 0 { 5000 } else { usize::MAX }).take_while(|_| lane.control.check().is_ok());
            log.lock().unwrap().push((lane.index, checks.count()));
            lane.control.check().map(|()| lane.win())
        });
        log.into_inner().unwrap()
    }

    fn total(log: &[(usize, usize)], lane: usize) -> usize {
        log.iter().filter(|attempt| attempt.0 == lane).map(|attempt| attempt.1).sum()
    }

    #[test]
    fn one_thread_runs_the_lanes_in_turn_on_doubling_budgets() {
        let log = attempts(&[allotment(1, 4.0), allotment(1, 1.0)], |_| {});
        assert_eq!(log[..5], [(0, 9), (0, 19), (1, 9), (0, 39), (1, 19)]);
        assert!((3..=8).contains(&(total(&log, 0) / total(&log, 1))), "{log:?}");
    }

    #[test]
    fn a_favoured_lane_leaves_the_others_less() {
        let allotments = [allotment(1, 1.0); 2];
        let favoured = attempts(&allotments, |lane| lane.set_shares(&[8.0, 1.0]));
        assert!(4 * total(&favoured, 1) < total(&attempts(&allotments, |_| {}), 1));
    }

    #[test]
    fn a_winner_is_not_stopped_by_its_budget() {
        let log = attempts(&[allotment(1, 1.0); 2], |lane| assert!(lane.win()));
        assert_eq!(log, [(0, 5000)]);
    }

    #[test]
    fn a_lane_that_never_ends_by_itself_holds_no_other_up() {
        let allotments = [allotment(9, 1.0), allotment(1, 1.0), allotment(2, 1.0)];
        let results = execute(&allotments, &Control::new(2, None), |lane| {
            if lane.index < 2 {
                loop {
                    lane.control.check()?;
                }
            }
            Ok((lane.win(), lane.control.threads))
        });
        assert!(matches!(results[..], [Err(_), Err(_), Ok((true, 2))]));
    }
}
