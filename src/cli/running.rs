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
    /// How to encode "at most one": auto, pairwise, sequential, commander, product or bimander
    #[arg(long, value_name = "ENCODING", value_parser = parsed::<AmoEncoding>)]
    pub amo: Option<AmoEncoding>,
    /// How to encode other counts: auto, sequential, totalizer, sorting-network, modulo-totalizer or bdd
    #[arg(long, value_name = "ENCODING", value_parser = parsed::<CardinalityEncoding>)]
    pub cardinality: Option<CardinalityEncoding>,
    #[command(flatten)]
    pub limits: LimitArguments,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct LimitArguments {
    /// Run an outside SAT solver, with `{}` for the CNF file; no shell is used. `compare` takes several, of any kind
    #[arg(long, value_name = "COMMAND")]
    pub solver_cmd: Vec<String>,
    /// Take each statement as it is written, and infer nothing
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

/// Encodings, for a verb that takes several.
#[derive(clap::Args)]
pub struct EncodingLists {
    /// For "at most one": pairwise, sequential, commander, product, bimander or auto; or `all`
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub amo: Vec<String>,
    /// For other counts: sequential, totalizer, sorting-network, modulo-totalizer, bdd or auto; or `all`
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub cardinality: Vec<String>,
}

impl EncodingLists {
    pub fn get(&self) -> Result<(Vec<AmoEncoding>, Vec<CardinalityEncoding>), Error> {
        Ok((encodings(&self.amo, AmoEncoding::ALL)?, encodings(&self.cardinality, CardinalityEncoding::ALL)?))
    }
}

/// `all` stands for every one but `auto`.
fn encodings<E: Copy + Default + PartialEq + FromStr<Err = Error>>(
    names: &[String],
    all: &[E],
) -> Result<Vec<E>, Error> {
    match names {
        [name] if name == "all" => Ok(all.iter().copied().filter(|&encoding| encoding != E::default()).collect()),
        _ => names.iter().map(|name| name.trim().parse()).collect(),
    }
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
        self.limits.check_one_solver()?;
        let why = format!("`--engine {}` is named", self.engine.as_deref().unwrap_or_default());
        for option in self.options(console).ignored()? {
            console.warn_of_idle(&why, &[(option, !used.contains(&option))]);
        }
        Ok(())
    }

    /// Every verb takes the same options, but some run no engine. A misspelt one is still an error.
    pub fn check_no_engine(&self, verb: &str, console: &mut Console) -> Result<(), Error> {
        self.options(console).ignored()?;
        self.limits.warn_of_no_engine(verb, self.engine.is_some(), &[], console);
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
        self.solver_cmd.iter().take(1).fold(options, Options::solver_command)
    }

    pub fn check_one_solver(&self) -> Result<(), Error> {
        match self.solver_cmd.len() {
            0 | 1 => Ok(()),
            _ => Err(Error::input("`--solver-cmd` is given twice").help("only `compare` runs several solvers")),
        }
    }

    /// Warns of each option for an engine, but for those that `verb` has `used` otherwise.
    pub fn warn_of_no_engine(&self, verb: &str, names_engine: bool, used: &[&str], console: &mut Console) {
        let Self { solver_cmd, plain, threads, seed, verbose, .. } = self;
        let options = [
            ("--engine", names_engine),
            ("--solver-cmd", !solver_cmd.is_empty()),
            ("--plain", *plain),
            ("--threads", threads.is_some()),
            ("--seed", seed.is_some()),
            ("--verbose", *verbose),
        ];
        let options = options.map(|(option, is_given)| (option, is_given && !used.contains(&option)));
        console.warn_of_idle(&format!("`{verb}` runs no engine"), &options);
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
