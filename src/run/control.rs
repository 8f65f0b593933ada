//! The limits of one run, which every long loop checks.

use std::{
    cell::Cell,
    sync::{
        Arc,
        atomic::{AtomicI64, Ordering::Relaxed},
    },
    time::Duration,
};

use super::{
    cancel::CancelToken,
    effort::Effort,
    memory::Memory,
    platform::{IS_HOSTED, Instant},
    progress::{Listener, Progress},
    schedule::Schedule,
    shelf::Shelf,
};
use crate::error::{Halt, Run, Stop};

/// A smaller allocation is not worth a reading of the memory gauge.
const LARGE_BYTES: u64 = 1 << 22;
/// At some nanoseconds a step, this makes a check in a tenth of a millisecond.
const STEPS_BETWEEN_CHECKS: usize = 1 << 14;

/// Long loops call [`check`](Self::check) at least every few milliseconds.
#[derive(Clone)]
pub struct Control {
    pub threads: usize,
    pub seed: u64,
    /// Whether an engine that is getting nowhere should go on until it is stopped, and not give up.
    pub patient: bool,
    pub listener: Option<Listener>,
    pub shelf: Shelf,
    pub effort: Effort,
    tokens: Vec<CancelToken>,
    deadline: Option<Instant>,
    memory: Arc<Memory>,
    /// The schedules that may pause this work, with its lane in each.
    schedules: Vec<(Arc<Schedule>, usize)>,
    budgets: Vec<Budget>,
    /// What a check takes from each budget, in nanoseconds.
    check_cost: i64,
}

/// One thread, and no limit but the free memory.
impl Default for Control {
    fn default() -> Self {
        Self::new(1, None)
    }
}

impl Control {
    /// `memory_limit` is in bytes, beyond what the process holds now; without one, most of what is free.
    pub fn new(threads: usize, memory_limit: Option<u64>) -> Self {
        Self {
            threads: if IS_HOSTED { threads } else { 1 },
            seed: 0,
            patient: false,
            listener: None,
            shelf: Shelf::default(),
            effort: Effort::default(),
            tokens: Vec::new(),
            deadline: None,
            memory: Arc::new(Memory::new(memory_limit)),
            schedules: Vec::new(),
            budgets: Vec::new(),
            check_cost: 0,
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

    /// The same limits, also cancelled once `budget` is spent, at `check_period` for each check.
    pub fn on_budget(&self, budget: &Budget, check_period: Duration) -> Self {
        let mut control = Self { check_cost: check_period.as_nanos() as i64, ..self.clone() };
        control.budgets.push(budget.clone());
        control
    }

    pub fn with_threads(&self, threads: usize) -> Self {
        Self { threads, ..self.clone() }
    }

    pub fn with_shelf(&self, shelf: Shelf) -> Self {
        Self { shelf, ..self.clone() }
    }

    pub fn with_patience(&self, patient: bool) -> Self {
        Self { patient, ..self.clone() }
    }

    /// The same limits, but stopped once the run has `bytes`.
    pub fn with_memory(&self, bytes: u64) -> Self {
        Self { memory: Arc::new(self.memory.with_limit(bytes)), ..self.clone() }
    }

    /// The same limits, but stopped once the run has this share of its memory.
    pub fn with_memory_share(&self, share: f64) -> Self {
        self.with_memory((share * self.memory_limit() as f64) as u64)
    }

    /// The same limits, but stopped once the whole process has `bytes`.
    pub fn with_process_memory(&self, bytes: u64) -> Self {
        Self { memory: Arc::new(Memory::of_process(bytes)), ..self.clone() }
    }

    /// The same limits, for work whose progress is not the run's.
    pub fn silent(&self) -> Self {
        Self { listener: None, ..self.clone() }
    }

    pub(super) fn in_lane(&self, schedule: &Arc<Schedule>, lane: usize) -> Self {
        let mut control = self.clone();
        control.schedules.push((Arc::clone(schedule), lane));
        control
    }

    /// The same limits, but never paused and on no budget.
    pub(super) fn unscheduled(&self) -> Self {
        Self { schedules: Vec::new(), budgets: Vec::new(), ..self.clone() }
    }

    /// How many threads this work can use now without taking a core from a rival: at least one.
    pub fn free_threads(&self) -> usize {
        self.schedules.iter().map(|(schedule, lane)| schedule.left_to(*lane)).fold(self.threads, usize::min).max(1)
    }

    /// Fails if the run must stop. Costs one reading of the clock, and waits while other lanes have the cores.
    pub fn check(&self) -> Run<()> {
        let now = Instant::now();
        self.schedules.iter().for_each(|(schedule, lane)| schedule.give_way(*lane, now));
        self.budgets.iter().for_each(|budget| budget.spend(self.check_cost));
        if self.tokens.iter().any(CancelToken::is_cancelled) {
            return Err(Halt::Stopped(Stop::Cancelled));
        }
        if self.deadline.is_some_and(|deadline| now >= deadline) {
            return Err(Halt::Stopped(Stop::TimeLimit));
        }
        if self.budgets.iter().any(Budget::is_spent) {
            return Err(Halt::Stopped(Stop::Cancelled));
        }
        self.memory.check(now)
    }

    /// Fails if `bytes` more would pass the memory limit. Call it before a large allocation.
    pub fn reserve(&self, bytes: u64) -> Run<()> {
        self.memory.reserve(bytes)
    }

    /// Like [`reserve`](Self::reserve), for a place where most calls are too small to be worth a look.
    pub fn reserve_if_large(&self, bytes: u64) -> Run<()> {
        if bytes < LARGE_BYTES { Ok(()) } else { self.reserve(bytes) }
    }

    pub fn memory_limit(&self) -> u64 {
        self.memory.limit()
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

/// Time that is counted in checks and not read from a clock, so that a run on one thread repeats exactly.
#[derive(Clone)]
pub struct Budget(Arc<AtomicI64>);

impl Budget {
    pub fn new(time: Duration) -> Self {
        Self(Arc::new(i64::try_from(time.as_nanos()).unwrap_or(i64::MAX).into()))
    }

    /// Whether it is this budget that ended the work, which may then be tried again on a larger one.
    pub fn has_ended<T>(&self, result: &Run<T>) -> bool {
        self.is_spent() && matches!(result, Err(Halt::Stopped(Stop::Cancelled)))
    }

    pub(super) fn lift(&self) {
        self.0.store(i64::MAX, Relaxed);
    }

    fn spend(&self, nanoseconds: i64) {
        self.0.fetch_sub(nanoseconds, Relaxed);
    }

    fn is_spent(&self) -> bool {
        self.0.load(Relaxed) < 0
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
        if self.steps.get() < STEPS_BETWEEN_CHECKS {
            return Ok(());
        }
        self.steps.set(0);
        self.control.check()
    }
}
