//! The memory limit of a run. It counts what the run adds, and not what a host program holds already.

use std::{
    sync::{
        OnceLock,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use super::{disposal, gauge, platform::Instant};
use crate::error::{Halt, Run, Stop};

/// A reading costs some microseconds, and a run allocates some tens of megabytes in this time.
const READING_PERIOD: Duration = Duration::from_millis(10);
/// By default a run may take this share of what is free.
const DEFAULT_SHARE: f64 = 0.8;
/// Of the address space only this share, since a growing table briefly needs its old room and the new.
const ADDRESS_SPACE_SHARE: f64 = 0.45;

pub struct Memory {
    /// The default is looked up when it is first needed.
    limit: OnceLock<u64>,
    /// The resident bytes that do not count.
    baseline: u64,
    /// The address space at the start, and how much may be added, if the system limits that.
    address_space: Option<(u64, u64)>,
    started: Instant,
    /// The reading period in which the gauge was last read.
    last_reading: AtomicU64,
}

impl Memory {
    /// `limit` is in bytes, and without one most of what is free.
    pub fn new(limit: Option<u64>) -> Self {
        let usage = gauge::usage();
        let room = |most: u64| (most.saturating_sub(usage.address_space) as f64 * ADDRESS_SPACE_SHARE) as u64;
        Self {
            limit: limit.map_or_else(OnceLock::new, OnceLock::from),
            baseline: usage.resident,
            address_space: gauge::address_space_limit().map(|most| (usage.address_space, room(most))),
            started: Instant::now(),
            last_reading: AtomicU64::new(0),
        }
    }

    /// `limit` is on the whole process.
    pub fn of_process(limit: u64) -> Self {
        Self { baseline: 0, ..Self::new(Some(limit)) }
    }

    /// Counts from the same start, up to another limit.
    pub fn with_limit(&self, limit: u64) -> Self {
        Self { limit: limit.into(), last_reading: self.last_reading.load(Relaxed).into(), ..*self }
    }

    pub fn limit(&self) -> u64 {
        let limit =
            *self.limit.get_or_init(|| self.used(gauge::usage()) + (gauge::free() as f64 * DEFAULT_SHARE) as u64);
        self.address_space.map_or(limit, |(_, room)| limit.min(room))
    }

    /// Reads the gauge, if that is due.
    pub fn check(&self, now: Instant) -> Run<()> {
        let period = (now.saturating_duration_since(self.started).as_nanos() as u64) / READING_PERIOD.as_nanos() as u64;
        if period > self.last_reading.load(Relaxed) {
            self.reserve(0)?;
            self.last_reading.store(period, Relaxed);
        }
        Ok(())
    }

    pub fn reserve(&self, bytes: u64) -> Run<()> {
        if !self.fits(bytes) {
            disposal::wait();
            if !self.fits(bytes) {
                return Err(Halt::Stopped(Stop::MemoryLimit));
            }
        }
        Ok(())
    }

    fn used(&self, usage: gauge::Usage) -> u64 {
        usage.resident.saturating_sub(self.baseline)
    }

    fn fits(&self, bytes: u64) -> bool {
        let usage = gauge::usage();
        let has_room = |(start, room): (u64, u64)| usage.address_space.saturating_add(bytes) <= start + room;
        self.used(usage).saturating_add(bytes) <= self.limit() && self.address_space.is_none_or(has_room)
    }
}
