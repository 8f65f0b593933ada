//! What can go wrong, and the ways in which work ends early.

use std::{fmt, io};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::{Serialize, Serializer};

use crate::source::{NotText, Source, Span};

/// The kind of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A puzzle, grid, placement, file or option is wrong.
    Input,
    /// The input is past one of the documented limits.
    Limit,
    /// The chosen engine does not apply, is missing or has crashed.
    Engine,
    /// Reading or writing failed.
    Io,
    /// A limit or a cancel token stopped work that has no partial result.
    Stopped,
    /// The verifier rejected an engine's answer, or two engines disagree.
    Rejected,
}

/// An error. Its `Display` form shows the line at fault and the likely fix.
///
/// It serialises as `message`, `help`, `line`, `column` and the `length` of the fault on that line, in characters.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    span: Option<Span>,
    help: Option<String>,
    is_closed_pipe: bool,
    is_declined: bool,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details { kind, message, span: None, help: None, is_closed_pipe: false, is_declined: false }))
    }

    /// An error of kind [`ErrorKind::Input`].
    pub fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// A failure to read or write. `action` completes "cannot …", as in "read a.puzzle".
    pub fn io(action: impl fmt::Display, cause: &io::Error) -> Self {
        let mut error = Self::new(ErrorKind::Io, format!("cannot {action}: {cause}"));
        error.0.is_closed_pipe = cause.kind() == io::ErrorKind::BrokenPipe;
        error
    }

    /// Points at `span`, unless the error has a place already.
    pub(crate) fn at(mut self, span: &Span) -> Self {
        self.0.span.get_or_insert_with(|| span.clone());
        self
    }

    /// Adds the likely fix, which is shown under the cause.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Suggests the candidate that `word` most likely misspells, if one is close.
    pub fn suggest<S: AsRef<str>>(self, word: &str, candidates: impl IntoIterator<Item = S>) -> Self {
        match closest(word, candidates) {
            Some(name) => self.help(format!("did you mean `{}`?", name.as_ref())),
            None => self,
        }
    }

    /// Where in `source` the fault starts, if it is there.
    pub(crate) fn offset_in(&self, source: &Source) -> Option<usize> {
        self.0.span.as_ref()?.offset_in(source)
    }

    /// Whether writing failed because the reader had gone, as `head` does once it has its lines.
    pub fn is_closed_pipe(&self) -> bool {
        self.0.is_closed_pipe
    }

    /// Whether an engine said that it does not apply, as opposed to failing.
    pub(crate) fn is_declined(&self) -> bool {
        self.0.is_declined
    }

    /// The kind of error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause in one sentence, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The line of the text at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.span.as_ref().map(Span::line)
    }

    /// The column of the text at fault, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.span.as_ref().map(Span::column)
    }

    /// The same report, headed as a warning.
    pub(crate) fn as_warning(&self) -> String {
        self.report(Level::WARNING)
    }

    fn report(&self, level: Level<'static>) -> String {
        let Details { message, span, help, .. } = &*self.0;
        let mut group = Group::with_title(level.primary_title(message));
        let excerpt = span.as_ref().map(|span| (span, span.excerpt()));
        if let Some((span, (line, range))) = &excerpt {
            let snippet = Snippet::source(*line).path(span.source_name()).line_start(span.line());
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(range.clone())));
        }
        if let Some(help) = help {
            group = group.element(Level::HELP.message(help.replace(char::is_control, " ")));
        }
        Renderer::plain().render(&[group])
    }
}

impl Span {
    /// An input error that points here.
    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::input(message).at(self)
    }
}

impl From<NotText> for Error {
    fn from(cause: NotText) -> Self {
        match cause {
            NotText::ZeroByte(name) => Self::input(format!("{name} is not a text file: it has a zero byte"))
                .help("save it as UTF-8, or a spreadsheet as CSV; UTF-16 needs its byte-order mark"),
            NotText::Malformed(name) => {
                Self::input(format!("{name} is not a text file: it does not fit its byte-order mark"))
                    .help("it may be damaged or cut short; save it as UTF-8")
            }
        }
    }
}

/// The candidate that `word` most likely misspells, if one is close.
pub fn closest<S: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let word: String = word.to_lowercase().chars().take(64).collect();
    let allowed = word.chars().count().div_ceil(3);
    let distances =
        candidates.into_iter().map(|name| (strsim::osa_distance(&word, &name.as_ref().to_lowercase()), name));
    distances.filter(|(distance, _)| *distance <= allowed).min_by_key(|(distance, _)| *distance).map(|(_, name)| name)
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report(Level::ERROR))
    }
}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Details { message, span, help, .. } = &*self.0;
        let length = span.as_ref().map(Span::excerpt).map(|(line, range)| line[range].chars().count());
        let (line, column) = (self.line(), self.column());
        serde_json::json!({ "message": message, "help": help, "line": line, "column": column, "length": length })
            .serialize(serializer)
    }
}

impl std::error::Error for Error {}

/// Why a run was stopped before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// Its cancel token was set.
    Cancelled,
    /// It reached its time limit.
    TimeLimit,
    /// It reached its memory limit.
    MemoryLimit,
    /// The chosen engine cannot prove more than it has.
    Exhausted,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cancelled => "interrupted",
            Self::TimeLimit => "the time limit was reached",
            Self::MemoryLimit => "the memory limit was reached",
            Self::Exhausted => "the engine can prove no more",
        })
    }
}

/// Every way in which a piece of work ends without its result.
#[derive(Clone, Debug)]
pub enum Halt {
    Stopped(Stop),
    /// The engine does not apply. The reason completes "it does not apply: …".
    Declined(String),
    Failed(Error),
}

/// The result of work that can be stopped, declined or fail.
pub type Run<T> = Result<T, Halt>;

impl Halt {
    /// Whether something is wrong that no other engine's answer may hide. A model past a limit is no such fault.
    pub fn is_fault(&self) -> bool {
        matches!(self, Self::Failed(error) if error.kind() != ErrorKind::Limit)
    }

    /// Points a failure at `span`, unless it has a place already.
    pub fn at(self, span: &Span) -> Self {
        match self {
            Self::Failed(error) => Self::Failed(error.at(span)),
            other => other,
        }
    }
}

pub fn decline<T>(reason: impl Into<String>) -> Run<T> {
    Err(Halt::Declined(reason.into()))
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Stopped(stop) => Self::new(ErrorKind::Stopped, stop.to_string()),
            Halt::Declined(reason) => {
                let mut error = Self::new(ErrorKind::Engine, reason);
                error.0.is_declined = true;
                error
            }
            Halt::Failed(error) => error,
        }
    }
}
