//! The `peaceable` command.

#[path = "cli/signals.rs"]
mod signals;

fn main() -> std::process::ExitCode {
    peaceable::command_line(signals::cancel_on_signals)
}
