//! Counts work without a clock, so that a run on one thread repeats exactly.

use crate::{error::Run, run::Control};

/// About a tenth of a millisecond.
const WORK_PER_CHECK: u64 = 1 << 17;

/// One unit is about a nanosecond.
pub struct Meter<'a> {
    pub control: &'a Control,
    work: u64,
    next_check: u64,
}

impl<'a> Meter<'a> {
    pub fn new(control: &'a Control) -> Self {
        Self { control, work: 0, next_check: WORK_PER_CHECK }
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    /// For work on another thread, which is then passed to [`absorb`](Self::absorb).
    pub fn fork(&self) -> Self {
        Self { work: 0, next_check: self.next_check.saturating_sub(self.work), ..*self }
    }

    /// Counts work that has had its checks on another meter.
    pub fn absorb(&mut self, work: u64) {
        self.work += work;
        self.next_check += work / WORK_PER_CHECK * WORK_PER_CHECK;
    }

    /// Fails if the run must stop.
    #[inline]
    pub fn add(&mut self, work: usize) -> Run<()> {
        self.work += work as u64;
        if self.work < self.next_check {
            return Ok(());
        }
        self.next_check = self.work + WORK_PER_CHECK;
        self.control.check()
    }
}
