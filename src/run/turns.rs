//! Shares the threads among jobs that cannot be resumed, by pausing them in [`Control::check`].
//!
//! The jobs that have had the least time for their share run next (stride scheduling, Waldspurger and
//! Weihl, 1995). With one thread, time is counted in checks and not read from a clock, so that a run
//! repeats exactly.

use std::{
    sync::{
        Arc, Condvar, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use itertools::Itertools;

use super::{CancelToken, Control, threads};
use crate::error::Error;

/// A turn lasts an eighth of the time so far, within these limits, in nanoseconds.
const SHORTEST_TURN: u64 = 1_000_000;
const LONGEST_TURN: u64 = 50_000_000;

/// What a job asks of the threads.
#[derive(Clone, Copy)]
pub struct Claim {
    pub threads: usize,
    /// Its time, relative to that of the other jobs.
    pub share: u64,
    /// It starts as if it had already run this long.
    pub handicap: Duration,
    /// About how long it works between two checks.
    pub stride: Duration,
}

/// Runs `job` once for each claim, by turns, and gives the results in the claims' order.
///
/// A job must not check its control while it holds a lock that another job waits for.
pub fn take_turns<T: Send>(
    claims: &[Claim],
    control: &Control,
    job: impl Fn(usize, &Control) -> T + Sync,
) -> Result<Vec<T>, Error> {
    let turns = Arc::new(Turns {
        claims: claims.to_vec(),
        threads: control.threads,
        started: Instant::now(),
        running: claims.iter().map(|_| AtomicBool::new(false)).collect(),
        counted: AtomicU64::new(0),
        due: AtomicU64::new(0),
        book: Mutex::new(Book {
            used: claims.iter().map(|claim| Some(claim.handicap.as_nanos() as u64)).collect(),
            time: 0,
        }),
        changed: Condvar::new(),
    });
    turns.deal(&mut turns.book(), 0);
    let refused = CancelToken::new();
    let run = |leaving: Leaving| {
        let index = leaving.0.index;
        let mut control = control.cancelled_by(&refused).with_threads(claims[index].threads.min(control.threads));
        control.seats.push(leaving.0.clone());
        leaving.0.wait();
        job(index, &control)
    };
    let mut seats =
        (0..claims.len()).map(|index| Leaving(Seat { turns: Arc::clone(&turns), index })).collect_vec().into_iter();
    thread::scope(|scope| {
        // On an early return the seats without a thread are left, so the started jobs get to see the cancelling.
        let first = seats.next();
        let others: Result<Vec<_>, _> = seats.map(|seat| threads::spawn(scope, move || run(seat))).collect();
        let others = others.inspect_err(|_| refused.cancel())?;
        Ok(first.map(run).into_iter().chain(others.into_iter().map(threads::join)).collect())
    })
}

struct Turns {
    claims: Vec<Claim>,
    threads: usize,
    started: Instant,
    running: Vec<AtomicBool>,
    /// The time by the count of checks, and when this turn ends.
    counted: AtomicU64,
    due: AtomicU64,
    book: Mutex<Book>,
    changed: Condvar,
}

struct Book {
    /// Each job's time up to `time`. `None` once it has ended.
    used: Vec<Option<u64>>,
    time: u64,
}

impl Turns {
    fn book(&self) -> MutexGuard<'_, Book> {
        self.book.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn time(&self, now: Instant, stride: Duration) -> u64 {
        match self.threads {
            1 => self.counted.fetch_add(stride.as_nanos() as u64, Relaxed),
            _ => (now - self.started).as_nanos() as u64,
        }
    }

    /// Starts a new turn.
    fn deal(&self, book: &mut Book, time: u64) {
        let passed = time.saturating_sub(book.time);
        book.time += passed;
        for (used, running) in book.used.iter_mut().zip(&self.running) {
            *used = used.map(|used| used + if running.load(Relaxed) { passed } else { 0 });
        }
        let waiting =
            book.used.iter().enumerate().filter_map(|(job, used)| Some(((*used)? / self.claims[job].share, job)));
        let mut free = self.threads;
        for (_, job) in waiting.sorted() {
            let left = free.checked_sub(self.claims[job].threads.min(self.threads));
            self.running[job].store(left.is_some(), Relaxed);
            free = left.unwrap_or(free);
        }
        self.due.store(time + (time / 8).clamp(SHORTEST_TURN, LONGEST_TURN), Relaxed);
        self.changed.notify_all();
    }
}

/// One job's place in the turns.
#[derive(Clone)]
pub(super) struct Seat {
    turns: Arc<Turns>,
    index: usize,
}

impl Seat {
    /// Ends the turn if it is due, and waits for this job's next one.
    pub(super) fn give_way(&self, now: Instant) {
        let turns = &self.turns;
        let time = turns.time(now, turns.claims[self.index].stride);
        if time >= turns.due.load(Relaxed) {
            turns.deal(&mut turns.book(), time);
        }
        self.wait();
    }

    fn wait(&self) {
        let is_paused = || !self.turns.running[self.index].load(Relaxed);
        if is_paused() {
            drop(self.turns.changed.wait_while(self.turns.book(), |_| is_paused()));
        }
    }
}

/// Hands a job's threads to the others when it ends, even by a panic.
struct Leaving(Seat);

impl Drop for Leaving {
    fn drop(&mut self) {
        let Seat { turns, index } = &self.0;
        let mut book = turns.book();
        book.used[*index] = None;
        turns.deal(&mut book, turns.time(Instant::now(), Duration::ZERO));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn claim(threads: usize, share: u64) -> Claim {
        Claim { threads, share, handicap: Duration::ZERO, stride: Duration::from_micros(100) }
    }

    #[test]
    fn one_thread_is_shared_by_the_shares_and_alike_on_every_run() {
        let order = || {
            let log = Mutex::new(Vec::new());
            take_turns(&[claim(1, 3), claim(1, 1)], &Control::default(), |job, control| {
                for _ in 0..3000 {
                    control.check().unwrap();
                    log.lock().unwrap().push(job);
                }
            })
            .unwrap();
            log.into_inner().unwrap()
        };
        let first = order();
        assert!((250..750).contains(&first[..2000].iter().sum::<usize>()));
        assert_eq!(first, order());
    }

    #[test]
    fn a_job_that_never_ends_by_itself_holds_no_other_up() {
        let done = CancelToken::new();
        let control = Control::new(2, None).cancelled_by(&done);
        let threads = take_turns(&[claim(9, 1), claim(1, 1), claim(2, 1)], &control, |job, control| {
            while job < 2 && control.check().is_ok() {}
            done.cancel();
            control.threads
        });
        assert_eq!(threads.unwrap(), [2, 1, 2]);
    }
}
