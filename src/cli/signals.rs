//! Ctrl-C, SIGTERM and SIGHUP. The first asks for the best result so far, and a later one ends the process.
#![allow(unsafe_code, reason = "signal handlers, which may call only what is async-signal-safe")]

use std::{
    ffi::c_int,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Instant,
};

use peaceable::CancelToken;
use signal_hook::{consts::SIGINT, low_level};

/// Signals this close together are one: GNU `timeout` signals its child, and then the whole group.
const ECHO_MILLISECONDS: u64 = 300;

/// When the first signal came, in milliseconds since the handlers were set.
static FIRST_SIGNAL: AtomicU64 = AtomicU64::new(u64::MAX);

/// `exit_code` is for the later one.
pub fn cancel_on_signals(token: CancelToken, exit_code: c_int) {
    let started = Instant::now();
    for signal in [SIGINT].into_iter().chain(system::requests_to_end()) {
        let token = token.clone();
        let handle = move || {
            let now = started.elapsed().as_millis() as u64;
            if now.saturating_sub(FIRST_SIGNAL.fetch_min(now, Relaxed)) > ECHO_MILLISECONDS {
                low_level::exit(exit_code);
            }
            token.cancel();
            if signal != SIGINT {
                system::end_after_grace();
            }
        };
        // SAFETY: the handler uses only atomics, the monotonic clock, `alarm` and `_exit`, and cannot panic.
        // If it cannot be set, the signal still ends the process, so that needs no report.
        let _ = unsafe { low_level::register(signal, handle) };
    }
}

#[cfg(unix)]
mod system {
    use std::{ffi::c_int, mem, ptr};

    /// Nobody repeats a SIGTERM, so a run that is stuck on a full pipe must end by itself.
    const GRACE_SECONDS: u32 = 30;

    /// One that is inherited as ignored, as under `nohup`, stays so.
    pub fn requests_to_end() -> impl Iterator<Item = c_int> {
        [libc::SIGTERM, libc::SIGHUP].into_iter().filter(|&signal| !is_ignored(signal))
    }

    fn is_ignored(signal: c_int) -> bool {
        // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
        unsafe {
            let mut action: libc::sigaction = mem::zeroed();
            libc::sigaction(signal, ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
        }
    }

    pub fn end_after_grace() {
        // SAFETY: `alarm` has no conditions. The SIGALRM that follows ends the process.
        unsafe { libc::alarm(GRACE_SECONDS) };
    }
}

#[cfg(not(unix))]
mod system {
    pub fn requests_to_end() -> [std::ffi::c_int; 0] {
        []
    }

    pub fn end_after_grace() {}
}
