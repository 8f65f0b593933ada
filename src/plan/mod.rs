//! Decides what runs, and with what share of the time.
//!
//! Every plan is a pure function of the question and of what the engines say of themselves. It reads no
//! clock and names no engine. Plans print, for `--verbose`, and `solve/` carries them out.

mod choice;
pub mod count;
pub mod learning;
pub mod list;
pub mod search;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use self::choice::{AUTO, Candidate, Choice, Input};
use crate::{engine::Method, run::Allotment};

/// With one thread, the first attempt of a lane is long enough to get a small model set up.
const FIRST_BUDGET: Duration = Duration::from_millis(2);

/// An allotment on `threads` for a lane that works by `method`.
fn allotment(method: Method, threads: usize, share: f64, delay: Duration) -> Allotment {
    Allotment { threads, share, delay, first_budget: FIRST_BUDGET, check_period: check_period(method) }
}

/// About how long such an engine works between two checks of its control, as measured. Budgets count checks.
pub fn check_period(method: Method) -> Duration {
    Duration::from_micros(match method {
        Method::Relaxation | Method::ClauseLearning => 20,
        _ => 100,
    })
}
