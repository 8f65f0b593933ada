//! Standard output and standard error, signals, and exit codes.

use std::{
    collections::HashSet,
    fmt::Display,
    io::{self, BufWriter, Stdout, Write},
    mem,
    sync::{LazyLock, Mutex, PoisonError},
    time::Duration,
};

use anstream::ColorChoice;
use peaceable::{CancelToken, Error, ErrorKind, Placement, PlacementFormat, Status};

use super::signals;

/// A range of runs exits with the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Done = 0,
    /// No solution, or an invalid placement.
    No = 1,
    BadInput = 2,
    Stopped = 3,
    Rejected = 4,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Invalid | Status::Infeasible | Status::ClaimedInfeasible => Self::No,
            Status::NotApplicable | Status::Failed => Self::BadInput,
            Status::Feasible | Status::Unknown => Self::Stopped,
            Status::Rejected => Self::Rejected,
            _ => Self::Done,
        }
    }
}

/// Says something on standard error, unless it was said before, as it may be in a range.
pub fn say_once(text: String) {
    static SAID: LazyLock<Mutex<HashSet<String>>> = LazyLock::new(Mutex::default);
    if SAID.lock().unwrap_or_else(PoisonError::into_inner).insert(text.clone()) {
        // If the stream is closed, there is nobody left to tell.
        let _ = writeln!(io::stderr(), "{text}");
    }
}

pub struct Console {
    pub out: BufWriter<Stdout>,
    pub cancel: CancelToken,
    /// What the current run has used of its time limit, at first to read its puzzle.
    pub time_spent: Duration,
    in_colour: bool,
    catches_signals: bool,
    has_printed_grid: bool,
}

impl Console {
    pub fn new() -> Self {
        Self {
            out: BufWriter::with_capacity(1 << 16, io::stdout()),
            cancel: CancelToken::new(),
            time_spent: Duration::ZERO,
            in_colour: anstream::AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            catches_signals: false,
            has_printed_grid: false,
        }
    }

    /// From now on a signal cancels the token. Until then it ends the process, as it should while that
    /// waits for standard input.
    pub fn catch_signals(&mut self) {
        if !mem::replace(&mut self.catches_signals, true) {
            signals::cancel_on_signals(self.cancel.clone(), Exit::Stopped as i32);
        }
    }

    pub fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        write(&mut self.out).map_err(|error| Error::io("write the output", &error))
    }

    pub fn flush(&mut self) -> Result<(), Error> {
        self.write(|out| out.flush())
    }

    /// Prints text that may have colour codes, which stay only where they are wanted.
    pub fn print(&mut self, text: &str) -> Result<(), Error> {
        if self.in_colour {
            self.write(|out| out.write_all(text.as_bytes()))
        } else {
            self.write(|out| write!(out, "{}", anstream::adapter::strip_str(text)))
        }
    }

    pub fn line(&mut self, text: impl Display) -> Result<(), Error> {
        self.print(&format!("{text}\n"))
    }

    pub fn json(&mut self, value: &impl serde::Serialize) -> Result<(), Error> {
        self.write(|out| serde_json::to_writer(&mut *out, value).map_err(io::Error::from).and_then(|()| writeln!(out)))
    }

    /// Grids have a blank line between them.
    pub fn placement(&mut self, placement: &Placement, format: PlacementFormat) -> Result<(), Error> {
        if format == PlacementFormat::Grid && mem::replace(&mut self.has_printed_grid, true) {
            self.line("")?;
        }
        self.write(|out| placement.write(format, out))
    }

    /// Like [`say_once`], after all that has been printed.
    pub fn note(&mut self, text: impl Display) {
        // The next write reports it if this fails.
        let _ = self.out.flush();
        say_once(text.to_string());
    }

    pub fn warn(&mut self, text: impl Display) {
        self.note(format!("warning: {text}"));
    }

    /// Warns of each of the `options` that is given, as they have no effect.
    pub fn warn_of_idle(&mut self, why: &str, options: &[(&str, bool)]) {
        for (option, _) in options.iter().filter(|(_, is_given)| *is_given) {
            self.warn(format!("{why}, so `{option}` has no effect"));
        }
    }

    /// Reports an error, and gives its exit code. A reader that has had enough is no error.
    pub fn fail(&mut self, error: &Error) -> Exit {
        if error.is_closed_pipe() {
            return Exit::Done;
        }
        self.note(error);
        match error.kind() {
            ErrorKind::Stopped => Exit::Stopped,
            ErrorKind::Rejected => Exit::Rejected,
            _ => Exit::BadInput,
        }
    }
}
