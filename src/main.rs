//! The `peaceable` command.

use std::process::{self, ExitCode};

use peaceable::CancelToken;

/// The exit code of a run that was stopped.
const STOPPED: i32 = 3;

fn main() -> ExitCode {
    peaceable::command_line(cancel_on_interrupt)
}

/// The first Ctrl-C asks for the best result so far, and the second ends the process.
fn cancel_on_interrupt(token: CancelToken) {
    // Without the handler Ctrl-C still ends the process, so a failure here needs no report.
    let Ok(mut signals) = signal_hook::iterator::Signals::new([signal_hook::consts::SIGINT]) else { return };
    let watch = move || {
        for _ in signals.forever() {
            if token.is_cancelled() { process::exit(STOPPED) } else { token.cancel() }
        }
    };
    let _ = std::thread::Builder::new().spawn(watch);
}
