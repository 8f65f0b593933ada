//! A value that several lanes need, made once by whichever asks first.

use std::{
    sync::{Mutex, OnceLock, TryLockError},
    thread,
    time::Duration,
};

use super::control::Control;
use crate::error::{Halt, Run, Stop};

/// A waiting lane keeps checking its control, so that it can be stopped and gives way to lanes with work to do.
const POLL_PERIOD: Duration = Duration::from_micros(100);

pub struct Lazy<T> {
    value: OnceLock<Run<T>>,
    making: Mutex<()>,
}

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self { value: OnceLock::new(), making: Mutex::new(()) }
    }
}

impl<T> Lazy<T> {
    /// `make` is neither paused nor on a budget, since others wait for it. If it is cancelled, the next to ask starts anew.
    pub fn get(&self, control: &Control, make: impl Fn(&Control) -> Run<T>) -> Run<&T> {
        loop {
            if let Some(made) = self.value.get() {
                return made.as_ref().map_err(Halt::clone);
            }
            let making = self.making.try_lock();
            if matches!(making, Err(TryLockError::WouldBlock)) {
                control.check()?;
                thread::sleep(POLL_PERIOD);
            } else if self.value.get().is_none() {
                match make(&control.unscheduled()) {
                    Err(cancelled @ Halt::Stopped(Stop::Cancelled)) => return Err(cancelled),
                    made => _ = self.value.set(made),
                }
            }
        }
    }

    pub fn made(&self) -> Option<&T> {
        self.value.get()?.as_ref().ok()
    }
}
