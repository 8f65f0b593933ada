//! The arguments that say how to run.

use std::time::{Duration, Instant};

use super::{console::Console, progress::Display};
use crate::{
    encode::{AmoEncoding, CardinalityEncoding, Encodings},
    error::Error,
    run::{CancelToken, Control},
    solve::Options,
};

/// The engine, its encodings and the limits.
#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct RunArguments {
    /// auto, special, queens, knights, matching, rooks, armies, cover, backtrack, frontier, local, branch, cadical, varisat or ilp
    #[arg(long, value_name = "NAME")]
    pub engine: Option<String>,
    /// How to encode "at most one": auto, pairwise, sequential, commander or product
    #[arg(long, value_name = "ENCODING")]
    pub amo: Option<AmoEncoding>,
    /// How to encode other counts: auto, sequential, totalizer or sorting-network
    #[arg(long, value_name = "ENCODING")]
    pub cardinality: Option<CardinalityEncoding>,
    #[command(flatten)]
    pub limits: LimitArguments,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct LimitArguments {
    /// Run an outside SAT solver, with `{}` for the CNF file; no shell is used
    #[arg(long, value_name = "COMMAND")]
    pub solver_cmd: Option<String>,
    /// Leave out implied constraints and symmetry breaking
    #[arg(long)]
    pub plain: bool,
    /// [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub threads: Option<u64>,
    /// For each run
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    /// Such as 512M or 4G [default: most of what is free]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    pub memory_limit: Option<u64>,
    /// Vary the search; with one thread a run repeats exactly
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Say on standard error why each engine was chosen
    #[arg(short, long)]
    pub verbose: bool,
}

/// One run's options and clock. Progress is shown for as long as it lives.
pub struct Running {
    pub options: Options,
    pub control: Control,
    started: Instant,
    _display: Display,
}

impl RunArguments {
    pub fn start(&self, console: &mut Console) -> Result<Running, Error> {
        self.warn_of_idle_solver(console);
        self.limits.start(self.choices(), console)
    }

    /// For a verb that prints as it goes, which a progress line would garble.
    pub fn start_without_progress(&self, console: &mut Console) -> Result<Running, Error> {
        self.warn_of_idle_solver(console);
        self.limits.start_with(Display::quiet(self.limits.verbose), self.choices(), console)
    }

    /// Every verb takes the same options, but some run no engine.
    pub fn warn_of_idle_engine(&self, verb: &str, console: &mut Console) {
        let options = [("--engine", &self.engine), ("--solver-cmd", &self.limits.solver_cmd)];
        for (option, _) in options.into_iter().filter(|(_, value)| value.is_some()) {
            console.warn(format!("`{verb}` runs no engine, so `{option}` has no effect"));
        }
    }

    fn warn_of_idle_solver(&self, console: &mut Console) {
        let other = self.engine.as_ref().filter(|engine| !engine.eq_ignore_ascii_case("external"));
        if let Some((engine, _)) = other.zip(self.limits.solver_cmd.as_ref()) {
            console.warn(format!("`--engine {engine}` is named, so `--solver-cmd` has no effect"));
        }
    }

    fn choices(&self) -> Options {
        let encodings =
            Encodings { amo: self.amo.unwrap_or_default(), cardinality: self.cardinality.unwrap_or_default() };
        Options { engine: self.engine.clone(), encodings, ..Options::new() }
    }
}

impl LimitArguments {
    pub fn start(&self, choices: Options, console: &mut Console) -> Result<Running, Error> {
        self.start_with(Display::new(self.verbose), choices, console)
    }

    /// The limits alone.
    pub fn options(&self, cancel: CancelToken) -> Options {
        let threads = self.threads.map(|threads| threads as usize);
        Options {
            threads,
            time_limit: self.time_limit,
            process_memory_limit: self.memory_limit,
            cancel,
            ..Options::new()
        }
    }

    fn start_with(&self, display: Display, choices: Options, console: &mut Console) -> Result<Running, Error> {
        console.catch_interrupts();
        let options = Options {
            engine: choices.engine,
            encodings: choices.encodings,
            solver_command: self.solver_cmd.clone(),
            plain: self.plain || choices.plain,
            time_limit: self.time_limit.map(|limit| limit.saturating_sub(console.reading_time)).or(choices.time_limit),
            seed: self.seed,
            listener: display.listener(),
            ..self.options(console.cancel_token())
        };
        // A verb that runs no engine must not let a misspelt one pass.
        crate::solve::engines::chosen(&options)?;
        Ok(Running { control: options.start()?, options, started: Instant::now(), _display: display })
    }
}

impl Running {
    /// Takes the progress off the screen, and gives the time taken.
    pub fn finish(self) -> Duration {
        self.started.elapsed()
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse::<f64>().ok().filter(|seconds| *seconds >= 0.0);
    seconds
        .map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        .ok_or("expected a number of seconds, such as 10 or 0.5".into())
}

fn bytes(text: &str) -> Result<u64, String> {
    let upper = text.to_uppercase();
    let (number, unit) = upper.split_at(upper.find(char::is_alphabetic).unwrap_or(upper.len()));
    let power =
        ["", "K", "M", "G", "T"].iter().position(|prefix| matches!(unit.strip_prefix(prefix), Some("" | "B" | "IB")));
    let size = number.trim().parse::<f64>().ok().zip(power).map(|(number, power)| number * 1024f64.powi(power as i32));
    size.filter(|size| *size >= 1.0).map(|size| size as u64).ok_or("expected a size, such as 512M or 4G".into())
}
