//! The one seam to the platform: the clock, and whether there are threads, files and processes.
//!
//! A browser has none of the three. The feature `bare` takes them away on any target, for tests.

pub use web_time::Instant;

use crate::error::{Error, ErrorKind};

/// Whether the platform has threads, files and processes.
pub const IS_HOSTED: bool = !cfg!(any(feature = "bare", target_family = "wasm"));

/// Fails where the platform lacks `what`, which is "threads", "files" or "processes".
pub fn require(what: &str) -> Result<(), Error> {
    if IS_HOSTED { Ok(()) } else { Err(Error::new(ErrorKind::Io, format!("this platform has no {what}"))) }
}

/// How many threads can run at once.
pub fn cores() -> usize {
    if IS_HOSTED { std::thread::available_parallelism().map_or(1, usize::from) } else { 1 }
}
