//! Standard output and standard error, Ctrl-C, and exit codes.

use std::{
    fmt::Display,
    io::{self, BufWriter, Stdout, Write},
    path::Path,
    time::Duration,
};

use anstream::ColorChoice;
use rustc_hash::FxHashSet;

use crate::{
    error::{Error, ErrorKind},
    files::{self, Durability},
    run::CancelToken,
};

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

pub struct Console {
    out: BufWriter<Stdout>,
    in_colour: bool,
    cancel: CancelToken,
    arm: Option<fn(CancelToken)>,
    /// A range says each thing only once.
    said: FxHashSet<String>,
    /// How long the latest puzzle took to read.
    pub reading_time: Duration,
}

impl Console {
    pub fn new(arm: fn(CancelToken)) -> Self {
        let in_colour = anstream::AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Self {
            out: BufWriter::with_capacity(1 << 16, io::stdout()),
            in_colour,
            cancel: CancelToken::new(),
            arm: Some(arm),
            said: FxHashSet::default(),
            reading_time: Duration::ZERO,
        }
    }

    /// From now on Ctrl-C cancels the token. Until then it ends the process, as it should while that
    /// waits for standard input.
    pub fn catch_interrupts(&mut self) {
        self.arm.take().inspect(|arm| arm(self.cancel_token()));
    }

    pub fn cancel_token(&self) -> CancelToken {
        self.cancel.clone()
    }

    pub fn is_interrupted(&self) -> bool {
        self.cancel.is_cancelled()
    }

    pub fn out(&mut self) -> &mut dyn Write {
        &mut self.out
    }

    pub fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        write(&mut self.out).map_err(|error| Error::io("write the output", &error))
    }

    pub fn flush(&mut self) -> Result<(), Error> {
        self.write(|out| out.flush())
    }

    /// Prints text that may have colour codes, which stay only where they are wanted.
    pub fn print(&mut self, text: &str) -> Result<(), Error> {
        let in_colour = self.in_colour;
        self.write(|out| {
            if in_colour {
                out.write_all(text.as_bytes())
            } else {
                write!(out, "{}", anstream::adapter::strip_str(text))
            }
        })
    }

    pub fn line(&mut self, text: impl Display) -> Result<(), Error> {
        self.print(&format!("{text}\n"))
    }

    pub fn json(&mut self, value: &impl serde::Serialize) -> Result<(), Error> {
        self.write(|out| serde_json::to_writer(&mut *out, value).map_err(io::Error::from).and_then(|()| writeln!(out)))
    }

    /// Writes a picture to its file, or to standard output for `-`.
    pub fn save(&mut self, path: &Path, text: &str) -> Result<(), Error> {
        if path == "-" {
            return self.write(|out| out.write_all(text.as_bytes()));
        }
        if path.extension().is_some_and(|end| ["png", "pdf", "jpg", "jpeg", "gif"].iter().any(|other| end == *other)) {
            self.warn(format!("{} holds SVG, whatever its name says", path.display()));
        }
        files::replace(path, Durability::Atomic, |file| {
            file.write_all(text.as_bytes()).map_err(|error| files::unwritable(path, &error))
        })
    }

    /// Says something on standard error, unless it was said before.
    pub fn note(&mut self, text: impl Display) {
        let text = text.to_string();
        if self.said.insert(text.clone()) {
            // If either stream is closed, there is nobody left to tell.
            let _ = self.out.flush();
            let _ = writeln!(io::stderr(), "{text}");
        }
    }

    pub fn warn(&mut self, text: impl Display) {
        self.note(format!("warning: {text}"));
    }

    pub fn warn_of(&mut self, warnings: &[Error]) {
        warnings.iter().for_each(|warning| self.note(warning.as_warning()));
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
            ErrorKind::Input | ErrorKind::Limit | ErrorKind::Engine | ErrorKind::Io => Exit::BadInput,
        }
    }
}
