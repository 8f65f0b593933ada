//! What a run may use (time, memory, threads), how it is cancelled, and where it reports.
//!
//! No other part of the library touches the clock, threads or the memory gauge.

mod cancel;
mod control;
mod disposal;
mod effort;
mod executor;
mod gauge;
mod lazy;
mod memory;
pub mod platform;
mod progress;
pub mod queue;
mod schedule;
mod shelf;
pub mod threads;

pub use self::{
    cancel::CancelToken,
    control::{Budget, Control, Pace},
    disposal::dispose,
    effort::Effort,
    executor::{Lane, execute, race},
    lazy::Lazy,
    progress::{Listener, Progress},
    schedule::Allotment,
    shelf::Shelf,
};
