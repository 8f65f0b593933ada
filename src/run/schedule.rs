//! Decides which lanes have the cores: those that have had the least time for their share (stride
//! scheduling, Waldspurger and Weihl, 1995). A lane is charged for the threads that it really uses.

use std::{
    sync::{
        Condvar, Mutex, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use itertools::Itertools;

use super::{platform::Instant, threads::lock};

/// A time slice is this part of the time so far, so that pausing costs little at any age.
const SLICES_SO_FAR: u32 = 8;
const SHORTEST_SLICE: Duration = Duration::from_millis(1);
const LONGEST_SLICE: Duration = Duration::from_millis(25);

/// What a lane asks of the cores.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Allotment {
    /// The most that it may use.
    pub threads: usize,
    /// Its time at the start, relative to that of the other lanes.
    pub share: f64,
    /// It starts no sooner, unless no other lane is left to run.
    pub delay: Duration,
    /// With one thread: the budget of its first attempt, and about how long it works between two checks.
    pub first_budget: Duration,
    pub check_period: Duration,
}

pub(super) struct Schedule {
    pub allotments: Vec<Allotment>,
    threads: usize,
    started: Instant,
    /// When this slice ends, in nanoseconds from the start.
    due: AtomicU64,
    flags: Vec<LaneFlags>,
    accounts: Mutex<Accounts>,
    changed: Condvar,
}

#[derive(Default)]
struct LaneFlags {
    is_running: AtomicBool,
    /// A bit for each thread of the lane that has checked in this slice.
    threads_seen: AtomicU64,
}

struct Accounts {
    /// The time up to which the lanes are charged.
    time: Duration,
    lanes: Vec<Account>,
}

#[derive(Clone)]
struct Account {
    /// In seconds of one core.
    used: f64,
    share: f64,
    threads: usize,
    is_over: bool,
}

impl Schedule {
    pub fn new(allotments: &[Allotment], threads: usize) -> Self {
        let account = |allotment: &Allotment| Account { used: 0.0, share: allotment.share, threads: 1, is_over: false };
        let lanes = allotments.iter().map(account).collect();
        Self {
            allotments: allotments.to_vec(),
            threads,
            started: Instant::now(),
            due: AtomicU64::new(0),
            flags: allotments.iter().map(|_| LaneFlags::default()).collect(),
            accounts: Mutex::new(Accounts { time: Duration::ZERO, lanes }),
            changed: Condvar::new(),
        }
    }

    /// Ends the slice if it is due, and waits until `lane` may run.
    pub fn give_way(&self, lane: usize, now: Instant) {
        static THREADS_SO_FAR: AtomicU64 = AtomicU64::new(0);
        thread_local!(static THREAD_BIT: u64 = 1 << (THREADS_SO_FAR.fetch_add(1, Relaxed) % 64));
        let (flags, bit) = (&self.flags[lane], THREAD_BIT.with(|bit| *bit));
        if flags.threads_seen.load(Relaxed) & bit == 0 {
            flags.threads_seen.fetch_or(bit, Relaxed);
        }
        let time = now.saturating_duration_since(self.started);
        if time.as_nanos() as u64 >= self.due.load(Relaxed) {
            let mut accounts = lock(&self.accounts);
            // Another thread may have seen the same deadline.
            if time.as_nanos() as u64 >= self.due.load(Relaxed) {
                self.start_slice(&mut accounts, time);
            }
        }
        if !flags.is_running.load(Relaxed) {
            let is_paused = |_: &mut Accounts| !flags.is_running.load(Relaxed);
            drop(self.changed.wait_while(lock(&self.accounts), is_paused).unwrap_or_else(PoisonError::into_inner));
        }
    }

    /// Hands the cores of `lane` to the others. It is never paused again, so that it can wind up.
    pub fn retire(&self, lane: usize) {
        let mut accounts = lock(&self.accounts);
        accounts.lanes[lane].is_over = true;
        self.flags[lane].is_running.store(true, Relaxed);
        if self.threads > 1 {
            self.start_slice(&mut accounts, self.started.elapsed());
        }
    }

    /// With one thread: the lane to try next, which is charged for its whole budget.
    pub fn next_attempt(&self, budgets: &[Duration]) -> Option<usize> {
        let mut accounts = lock(&self.accounts);
        let lane = *self.by_priority(&accounts, |lane| budgets[lane]).first()?;
        accounts.lanes[lane].used += budgets[lane].as_secs_f64();
        accounts.time = accounts.time.saturating_add(budgets[lane]);
        Some(lane)
    }

    /// The threads that the other lanes do not use.
    pub fn left_to(&self, lane: usize) -> usize {
        let accounts = lock(&self.accounts);
        let rivals = accounts.lanes.iter().enumerate().filter(|&(other, account)| other != lane && !account.is_over);
        self.threads.saturating_sub(rivals.map(|(_, account)| account.threads).sum())
    }

    pub fn lanes_left(&self) -> usize {
        lock(&self.accounts).lanes.iter().filter(|account| !account.is_over).count()
    }

    /// Forgives `lane` this part of the time that it has used.
    pub fn refund(&self, lane: usize, part: f64) {
        lock(&self.accounts).lanes[lane].used *= 1.0 - part;
    }

    pub fn set_shares(&self, shares: &[f64]) {
        lock(&self.accounts).lanes.iter_mut().zip(shares).for_each(|(account, &share)| account.share = share);
    }

    /// The lanes that may run, first those that would be least ahead of their share after `next` more.
    fn by_priority(&self, accounts: &Accounts, next: impl Fn(usize) -> Duration) -> Vec<usize> {
        let mut lanes = accounts.lanes.iter().positions(|account| !account.is_over).collect_vec();
        let earliest = lanes.iter().map(|&lane| self.allotments[lane].delay).min().unwrap_or_default();
        lanes.retain(|&lane| self.allotments[lane].delay <= accounts.time.max(earliest));
        let lead = |lane: usize| {
            let Account { used, share, .. } = accounts.lanes[lane];
            (used + next(lane).as_secs_f64()) / share
        };
        lanes.sort_by(|&first, &second| lead(first).total_cmp(&lead(second)));
        lanes
    }

    fn start_slice(&self, accounts: &mut Accounts, time: Duration) {
        let passed = time.saturating_sub(accounts.time);
        accounts.time += passed;
        for ((account, flags), allotment) in accounts.lanes.iter_mut().zip(&self.flags).zip(&self.allotments) {
            if flags.is_running.load(Relaxed) {
                account.threads = match flags.threads_seen.swap(0, Relaxed) {
                    0 => account.threads,
                    u64::MAX => allotment.threads,
                    seen => allotment.threads.min(seen.count_ones() as usize),
                };
                account.used += passed.as_secs_f64() * account.threads as f64;
            }
        }
        let longest = (time / SLICES_SO_FAR).clamp(SHORTEST_SLICE, LONGEST_SLICE);
        // Slices grow faster than a small share earns them, so a lane takes no more at once than it has had so far.
        let turn = |lane: usize| Duration::from_secs_f64(accounts.lanes[lane].used).clamp(SHORTEST_SLICE, longest);
        let mut runs = accounts.lanes.iter().map(|account| account.is_over).collect_vec();
        let (mut free, mut slice) = (self.threads, longest);
        for lane in self.by_priority(accounts, turn) {
            if let Some(left) = free.checked_sub(accounts.lanes[lane].threads.min(self.threads)) {
                (runs[lane], free, slice) = (true, left, slice.min(turn(lane)));
            }
        }
        self.flags.iter().zip(runs).for_each(|(flags, runs)| flags.is_running.store(runs, Relaxed));
        self.due.store((time + slice).as_nanos() as u64, Relaxed);
        self.changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_share_gets_its_time_from_the_start() {
        let (zero, first_budget) = (Duration::ZERO, SHORTEST_SLICE);
        let lane = |share| Allotment { threads: 1, share, delay: zero, first_budget, check_period: zero };
        let schedule = Schedule::new(&[60.0, 60.0, 20.0, 4.0].map(lane), 2);
        let (mut accounts, mut time) = (lock(&schedule.accounts), zero);
        while time < Duration::from_millis(100) {
            schedule.start_slice(&mut accounts, time);
            time = Duration::from_nanos(schedule.due.load(Relaxed));
        }
        // Its due is 5.6 ms.
        assert!((0.002..0.008).contains(&accounts.lanes[3].used), "{}", accounts.lanes[3].used);
    }
}
