//! How a puzzle is to be solved.

use std::{fmt, sync::Arc, time::Duration};

use crate::{
    encode::{AmoEncoding, CardinalityEncoding, Encodings},
    error::Error,
    limits,
    run::{CancelToken, Control, Effort, Listener, Progress, Shelf, platform},
};

/// The engine, and the limits of a run. The default picks the engine, uses every core and has no
/// time limit.
///
/// Counts with the same options, or clones of them, share work where one board only lengthens the one before.
///
/// ```
/// # use std::time::Duration;
/// let options = peaceable::Options::new().engine("varisat").time_limit(Duration::from_secs(5));
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Options {
    pub(crate) engine: Option<String>,
    pub(crate) solver_command: Option<String>,
    pub(crate) effort: Effort,
    pub(crate) encodings: Encodings,
    pub(crate) plain: bool,
    pub(crate) threads: Option<usize>,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) memory_limit: Option<u64>,
    pub(crate) process_memory_limit: Option<u64>,
    pub(crate) seed: u64,
    pub(crate) cancel: CancelToken,
    pub(crate) listener: Option<Listener>,
    pub(crate) origin: Option<Vec<String>>,
    pub(crate) shelf: Shelf,
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// `auto`, `special`, or an engine's own name. One that does not apply is an error.
    pub fn engine(self, name: impl Into<String>) -> Self {
        Self { engine: Some(name.into()), ..self }
    }

    /// An outside SAT solver as the engine, as in `kissat {}`. `{}` stands for the formula's file, and `{out}`
    /// for a result file. No shell is used.
    pub fn solver_command(self, command: impl Into<String>) -> Self {
        Self { solver_command: Some(command.into()), ..self }
    }

    /// Gives engines, exports and proofs each statement as it is written: no implied constraint, presolve or symmetry
    /// breaking. An engine that rests on those declines.
    pub fn plain(self, plain: bool) -> Self {
        Self { plain, ..self }
    }

    /// How SAT engines and exports encode "at most one".
    pub fn amo(self, amo: AmoEncoding) -> Self {
        Self { encodings: Encodings { amo, ..self.encodings }, ..self }
    }

    /// How SAT engines and exports encode other counts.
    pub fn cardinality(self, cardinality: CardinalityEncoding) -> Self {
        Self { encodings: Encodings { cardinality, ..self.encodings }, ..self }
    }

    /// With one thread, a run repeats exactly.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// For each call, from its start.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// In bytes, beyond what the process holds when the call starts. The default is most of what is free.
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: Some(bytes), process_memory_limit: None, ..self }
    }

    /// In bytes, for the whole process, in place of [`memory_limit`](Self::memory_limit).
    pub fn process_memory_limit(self, bytes: u64) -> Self {
        Self { process_memory_limit: Some(bytes), ..self }
    }

    /// Varies the search.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Stops the run when `token` is cancelled.
    pub fn cancel_token(self, token: CancelToken) -> Self {
        Self { cancel: token, ..self }
    }

    /// Calls `listener` with news of the run, warnings included. The calls may come from any of its threads,
    /// which wait for them.
    ///
    /// ```
    /// let options = peaceable::Options::new().on_progress(|progress| {
    ///     if let peaceable::Progress::Share(share) = progress {
    ///         eprintln!("{:.0}% counted", 100.0 * share);
    ///     }
    /// });
    /// ```
    pub fn on_progress(self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// The lines that open an export or a proof, to say where it comes from.
    pub fn origin(self, lines: Vec<String>) -> Self {
        Self { origin: Some(lines), ..self }
    }

    pub(crate) fn origin_lines(&self) -> Vec<String> {
        let library = || vec![format!("Made by version {} of the peaceable library.", env!("CARGO_PKG_VERSION"))];
        self.origin.clone().unwrap_or_else(library)
    }

    /// Starts the clock for one run.
    pub(crate) fn start(&self) -> Result<Control, Error> {
        let threads = self.threads.unwrap_or_else(platform::cores);
        limits::THREADS.check(threads)?;
        if threads == 0 {
            return Err(Error::input("a run needs at least one thread"));
        }
        let mut control = Control::new(threads, self.memory_limit).cancelled_by(&self.cancel);
        control.effort = self.effort.clone();
        if let Some(bytes) = self.process_memory_limit {
            control = control.with_process_memory(bytes);
        }
        (control.seed, control.listener, control.shelf) = (self.seed, self.listener.clone(), self.shelf.clone());
        Ok(self.time_limit.map_or_else(|| control.clone(), |limit| control.within(limit)))
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("engine", &self.engine)
            .field("threads", &self.threads)
            .field("time_limit", &self.time_limit)
            .finish_non_exhaustive()
    }
}
