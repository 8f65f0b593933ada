//! The arguments that say how to run.

use std::{str::FromStr, time::Duration};

use peaceable::{AmoEncoding, CardinalityEncoding, Error, Options};

use super::{
    console::Console,
    progress::{self, Spinner},
};

/// The engine, its encodings and the limits.
#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct RunArguments {
    #[arg(long, value_name = "NAME", help = engine_help())]
    pub engine: Option<String>,
    /// How to encode "at most one": auto, pairwise, sequential, commander or product
    #[arg(long, value_name = "ENCODING", value_parser = parsed::<AmoEncoding>)]
    pub amo: Option<AmoEncoding>,
    /// How to encode other counts: auto, sequential, totalizer or sorting-network
    #[arg(long, value_name = "ENCODING", value_parser = parsed::<CardinalityEncoding>)]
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
    /// Vary the search; with one thread a run repeats exactly [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Say on standard error why each engine was chosen
    #[arg(short, long)]
    pub verbose: bool,
    /// All runs start from these, and so can share work.
    #[arg(skip)]
    shared: Options,
}

impl RunArguments {
    /// The options of a run that starts now and shows no spinner.
    pub fn options(&self, console: &Console) -> Options {
        let options = self.limits.options(console);
        let options = options.amo(self.amo.unwrap_or_default()).cardinality(self.cardinality.unwrap_or_default());
        self.engine.iter().fold(options, Options::engine)
    }

    /// Shows a spinner while `run` runs.
    pub fn watch<T>(&self, console: &Console, run: impl FnOnce(Options) -> T) -> T {
        Spinner::during(self.limits.verbose, self.options(console), run)
    }

    /// Warns of what the named engine ignores, but for the options that are `used` elsewhere.
    pub fn check_engine(&self, used: &[&str], console: &mut Console) -> Result<(), Error> {
        let why = format!("`--engine {}` is named", self.engine.as_deref().unwrap_or_default());
        for option in self.options(console).ignored()? {
            console.warn_of_idle(&why, &[(option, !used.contains(&option))]);
        }
        Ok(())
    }

    /// Every verb takes the same options, but some run no engine. A misspelt one is still an error.
    pub fn check_no_engine(&self, verb: &str, console: &mut Console) -> Result<(), Error> {
        self.options(console).ignored()?;
        let LimitArguments { solver_cmd, plain, threads, seed, verbose, .. } = &self.limits;
        let options = [
            ("--engine", self.engine.is_some()),
            ("--solver-cmd", solver_cmd.is_some()),
            ("--plain", *plain),
            ("--threads", threads.is_some()),
            ("--seed", seed.is_some()),
            ("--verbose", *verbose),
        ];
        console.warn_of_idle(&format!("`{verb}` runs no engine"), &options);
        Ok(())
    }

    pub fn warn_of_idle_encodings(&self, why: &str, console: &mut Console) {
        console.warn_of_idle(why, &[("--amo", self.amo.is_some()), ("--cardinality", self.cardinality.is_some())]);
    }
}

impl LimitArguments {
    pub fn options(&self, console: &Console) -> Options {
        let options = self.alone(console.time_spent, console).plain(self.plain).seed(self.seed.unwrap_or(0));
        let verbose = self.verbose;
        let options = options.on_progress(move |news| progress::say(news, verbose));
        self.solver_cmd.iter().fold(options, Options::solver_command)
    }

    /// The limits alone, for a run that has `spent` some of its time.
    pub fn alone(&self, spent: Duration, console: &Console) -> Options {
        let options = self.shared.clone().cancel_token(console.cancel.clone());
        let options = self.threads.map(|threads| threads as usize).into_iter().fold(options, Options::threads);
        let options = self.memory_limit.into_iter().fold(options, Options::process_memory_limit);
        self.time_limit.map(|limit| limit.saturating_sub(spent)).into_iter().fold(options, Options::time_limit)
    }
}

fn engine_help() -> String {
    let mut names = peaceable::engines();
    let last = names.pop().unwrap_or_default();
    format!("auto, special, {} or {last}", names.join(", "))
}

/// Gives only an error's message, since clap puts its own `error:` before it.
pub fn parsed<T: FromStr<Err = Error>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: Error| error.message().into())
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse::<f64>().ok().filter(|seconds| *seconds >= 0.0);
    seconds
        .map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        .ok_or("expected a number of seconds, such as 10 or 0.5".into())
}

pub fn bytes(text: &str) -> Result<u64, String> {
    let upper = text.to_uppercase();
    let (number, unit) = upper.split_at(upper.find(char::is_alphabetic).unwrap_or(upper.len()));
    let power =
        ["", "K", "M", "G", "T"].iter().position(|prefix| matches!(unit.strip_prefix(prefix), Some("" | "B" | "IB")));
    let size = number.trim().parse::<f64>().ok().zip(power).map(|(number, power)| number * 1024f64.powi(power as i32));
    size.filter(|size| *size >= 1.0).map(|size| size as u64).ok_or("expected a size, such as 512M or 4G".into())
}
