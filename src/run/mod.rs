//! What a run may use (time, memory, threads), how it is cancelled, and where it reports.

mod disposal;
pub mod platform;
pub mod queue;
pub mod threads;
mod turns;

use std::{
    cell::Cell,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use self::turns::Seat;
pub use self::{
    disposal::dispose,
    turns::{Claim, take_turns},
};
use crate::error::{Halt, Run, Stop};

/// Stops a run from another thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// A token that is not set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks every run that holds this token to stop.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// News from a run.
#[derive(Clone, Debug)]
pub enum Progress {
    /// The share of a count that is done, from 0 to 1.
    Share(f64),
    /// The solutions that an enumeration has found so far.
    Found(u64),
    /// The best objective found, and the bound proved.
    Bounds { best: Option<i64>, bound: Option<i64> },
    /// Why an engine was or was not chosen.
    Reason(String),
}

pub type Listener = Arc<dyn Fn(Progress) + Send + Sync>;

/// The limits of one run. Long loops call [`check`](Self::check) at least every few milliseconds.
#[derive(Clone)]
pub struct Control {
    pub threads: usize,
    pub seed: u64,
    /// Whether an engine that is getting nowhere should go on until it is stopped, and not give up.
    pub patient: bool,
    pub listener: Option<Listener>,
    tokens: Vec<CancelToken>,
    deadline: Option<Instant>,
    memory: Arc<Memory>,
    seats: Vec<Seat>,
}

struct Memory {
    limit: OnceLock<u64>,
    started: Instant,
    /// When to read the process's size again, in milliseconds from `started`.
    next_reading: AtomicU64,
}

/// One thread, and no limit but the free memory.
impl Default for Control {
    fn default() -> Self {
        Self::new(1, None)
    }
}

impl Control {
    /// `memory_limit` is in bytes for the whole process; without one, most of what is free.
    pub fn new(threads: usize, memory_limit: Option<u64>) -> Self {
        let limit = memory_limit.map_or_else(OnceLock::new, OnceLock::from);
        let memory = Memory { limit, started: Instant::now(), next_reading: AtomicU64::new(READING_PERIOD) };
        Self {
            threads,
            seed: 0,
            patient: false,
            listener: None,
            tokens: Vec::new(),
            deadline: None,
            memory: Arc::new(memory),
            seats: Vec::new(),
        }
    }

    /// The same limits, also stopped by `token`.
    pub fn cancelled_by(&self, token: &CancelToken) -> Self {
        let mut control = self.clone();
        control.tokens.push(token.clone());
        control
    }

    /// The same limits, also stopped once `time` has passed.
    pub fn within(&self, time: Duration) -> Self {
        let deadline = [self.deadline, Instant::now().checked_add(time)].into_iter().flatten().min();
        Self { deadline, ..self.clone() }
    }

    pub fn with_threads(&self, threads: usize) -> Self {
        Self { threads, ..self.clone() }
    }

    pub fn with_patience(&self, patient: bool) -> Self {
        Self { patient, ..self.clone() }
    }

    /// The same limits, but stopped once the process has `bytes`.
    pub fn with_memory(&self, bytes: u64) -> Self {
        Self { memory: Self::new(1, Some(bytes)).memory, ..self.clone() }
    }

    /// Fails if the run must stop. Costs one reading of the clock, and waits if it is another job's turn.
    pub fn check(&self) -> Run<()> {
        let now = Instant::now();
        self.seats.iter().for_each(|seat| seat.give_way(now));
        if self.tokens.iter().any(CancelToken::is_cancelled) {
            return Err(Halt::Stopped(Stop::Cancelled));
        }
        if self.deadline.is_some_and(|deadline| now >= deadline) {
            return Err(Halt::Stopped(Stop::TimeLimit));
        }
        let elapsed = now.saturating_duration_since(self.memory.started).as_millis() as u64;
        if elapsed >= self.memory.next_reading.load(Relaxed) {
            self.reserve(0)?;
            self.memory.next_reading.store(elapsed + READING_PERIOD, Relaxed);
        }
        Ok(())
    }

    /// Fails if `bytes` more would pass the memory limit. Call it before a large allocation.
    pub fn reserve(&self, bytes: u64) -> Run<()> {
        let fits = || resident_bytes().saturating_add(bytes) <= self.memory_limit();
        let fits_once_freed = || {
            disposal::wait();
            fits()
        };
        if fits() || fits_once_freed() { Ok(()) } else { Err(Halt::Stopped(Stop::MemoryLimit)) }
    }

    /// Like [`reserve`](Self::reserve), for a place where most calls are too small to be worth a look.
    pub fn reserve_if_large(&self, bytes: u64) -> Run<()> {
        if bytes < LARGE_BYTES { Ok(()) } else { self.reserve(bytes) }
    }

    pub fn memory_limit(&self) -> u64 {
        *self.memory.limit.get_or_init(|| resident_bytes().saturating_add(free_bytes() / 10 * 8))
    }

    pub fn report(&self, progress: impl FnOnce() -> Progress) {
        if let Some(listener) = &self.listener {
            listener(progress());
        }
    }

    /// Says why a choice was made, for `--verbose`.
    pub fn explain(&self, reason: impl FnOnce() -> String) {
        self.report(|| Progress::Reason(reason()));
    }
}

/// Checks a [`Control`] from a hot loop, once in so many small steps.
pub struct Pace<'a> {
    pub control: &'a Control,
    steps: Cell<usize>,
}

impl<'a> Pace<'a> {
    pub fn new(control: &'a Control) -> Self {
        Self { control, steps: Cell::new(0) }
    }

    /// Counts `steps` of some nanoseconds each.
    #[inline]
    pub fn tick(&self, steps: usize) -> Run<()> {
        self.steps.set(self.steps.get() + steps);
        if self.steps.get() < 1 << 14 {
            return Ok(());
        }
        self.steps.set(0);
        self.control.check()
    }
}

const READING_PERIOD: u64 = 10;
const LARGE_BYTES: u64 = 1 << 22;

fn resident_bytes() -> u64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
}

fn free_bytes() -> u64 {
    let Ok(mut system) = sysinfo::System::new() else { return u64::MAX };
    system.refresh_memory();
    let in_container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    match system.available_memory() {
        0 => in_container,
        available => available.min(in_container),
    }
}
