//! The arguments that name a puzzle and set its parameters.

use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use itertools::Itertools;
use peaceable::{Attachment, BuiltIn, Error, Puzzle, PuzzleBuilder, Text};

use super::paths::Paths;

const MOST_RUNS: u64 = 1_000_000;

#[derive(clap::Args)]
#[command(next_help_heading = "The puzzle")]
pub struct PuzzleArguments {
    /// A puzzle (a file, `-` for standard input, or a built-in model), and parameters: NAME=VALUE or NAME=A..B
    #[arg(value_name = "PUZZLE|NAME=VALUE")]
    pub words: Vec<PathBuf>,
    /// The puzzle itself, in place of PUZZLE
    #[arg(short = 'e', value_name = "TEXT", allow_hyphen_values = true)]
    pub text: Option<String>,
    /// Add a statement; repeatable
    #[arg(long, value_name = "STATEMENT", allow_hyphen_values = true)]
    pub with: Vec<String>,
    /// A drawn board: `.` cell, `*` hole, `#` wall, a digit, a piece's letter
    #[arg(long, value_name = "FILE")]
    pub board: Option<PathBuf>,
    /// A grid of region labels
    #[arg(long, value_name = "FILE")]
    pub regions: Option<PathBuf>,
    /// A grid of integers
    #[arg(long, value_name = "FILE")]
    pub numbers: Option<PathBuf>,
}

/// A puzzle's text, and the values to run it with.
pub struct PuzzleInput {
    pub text: Text,
    pub builder: PuzzleBuilder,
    pub paths: Paths,
    /// Each parameter that was given, with its values, and whether they were written as a range.
    settings: Vec<(String, RangeInclusive<i64>, bool)>,
}

impl PuzzleArguments {
    pub fn read(&self) -> Result<PuzzleInput, Error> {
        let (mut settings, mut names) = (Vec::new(), Vec::new());
        for word in &self.words {
            match word.to_str().and_then(|word| word.split_once('=')).filter(|_| !word.is_file()) {
                Some((name, values)) if !name.contains(['/', ' ', ';']) => settings.push(setting(name, values)?),
                _ => names.push(word),
            }
        }
        if let Some(name) = settings.iter().map(|setting| setting.0.to_lowercase()).duplicates().next() {
            return Err(Error::input(format!("the parameter `{name}` is set twice")));
        }
        let runs = settings.iter().fold(1u64, |runs, (_, values, _)| {
            runs.saturating_mul(values.end().abs_diff(*values.start()).saturating_add(1))
        });
        if runs > MOST_RUNS {
            return Err(Error::input(format!("past the limit of {MOST_RUNS} runs in a range")));
        }
        let mut paths = Paths::default();
        let text = match (&self.text, &names[..]) {
            (Some(text), []) => Text::new("-e", text),
            (None, [name]) => puzzle_named(name, &mut paths)?,
            (None, []) => {
                return Err(Error::input("no puzzle is named")
                    .help("give a file, `-e TEXT`, or a model such as `queens`; `peaceable models` lists them"));
            }
            (_, [.., extra]) => {
                return Err(Error::input(format!("`{}` would be a second puzzle", extra.display()))
                    .help("a parameter is set as in `n=12`, with no spaces; a grid follows `--board`"));
            }
        };
        let mut builder = Puzzle::from_text(text.clone());
        for statement in &self.with {
            builder = builder.attach(Attachment::Statement, Text::new("--with", statement));
        }
        for (_, what, path) in self.grids() {
            builder = builder.attach(what, paths.read(path)?);
        }
        Ok(PuzzleInput { text, builder, paths, settings })
    }

    /// Each grid that is given, with its option.
    pub fn grids(&self) -> impl Iterator<Item = (&str, Attachment, &Path)> {
        let grids = [
            ("--board", Attachment::Board, &self.board),
            ("--regions", Attachment::Regions, &self.regions),
            ("--numbers", Attachment::Numbers, &self.numbers),
        ];
        grids.into_iter().filter_map(|(option, what, path)| Some((option, what, path.as_deref()?)))
    }
}

fn setting(name: &str, values: &str) -> Result<(String, RangeInclusive<i64>, bool), Error> {
    let bad = |why: &str| {
        Error::input(format!("`{name}={values}`: {why}"))
            .help(format!("write `{name}=8`, or `{name}=4..12` for a range"))
    };
    let integer = |text: &str| {
        text.trim().replace('−', "-").parse::<i64>().map_err(|_| bad(&format!("`{text}` is not a 64-bit integer")))
    };
    let (first, last) = values.split_once("..").unwrap_or((values, values));
    let range = integer(first)?..=integer(last)?;
    if range.is_empty() { Err(bad("the range is empty")) } else { Ok((name.into(), range, values.contains(".."))) }
}

/// The value of the parameter that the user called `name`.
pub fn value_of(params: &[(String, i64)], name: &str) -> Option<i64> {
    params.iter().find(|param| param.0.to_lowercase() == name.to_lowercase()).map(|param| param.1)
}

fn puzzle_named(path: &Path, paths: &mut Paths) -> Result<Text, Error> {
    let name = path.to_string_lossy();
    match BuiltIn::named(&name) {
        Ok(model) if !path.is_file() => Ok(Text::new(model.name, model.text)),
        _ if path == "-" || path.exists() => paths.read(path),
        _ => {
            let error = Error::input(format!("there is no file or built-in model `{name}`"));
            let help = if name.contains([';', ' ']) {
                "a puzzle's own text goes after `-e`"
            } else {
                "`peaceable models` lists the models"
            };
            Err(error.help(help).suggest(&name, BuiltIn::ALL.iter().map(|model| model.name)))
        }
    }
}

impl PuzzleInput {
    /// The parameters that were given as ranges.
    pub fn ranges(&self) -> impl Iterator<Item = (&str, &RangeInclusive<i64>)> {
        self.settings.iter().filter(|setting| setting.2).map(|(name, values, _)| (name.as_str(), values))
    }

    pub fn given(&self) -> impl Iterator<Item = &str> {
        self.settings.iter().map(|setting| setting.0.as_str())
    }

    pub fn is_range(&self) -> bool {
        self.ranges().next().is_some()
    }

    /// Fails if there are several runs, though `what` can serve only one.
    pub fn refuse_range(&self, what: &str) -> Result<(), Error> {
        match self.ranges().find(|(_, values)| values.start() != values.end()) {
            Some((name, _)) => Err(Error::input(format!("{what} takes one puzzle, but `{name}` is a range"))),
            None => Ok(()),
        }
    }

    pub fn builder_with(&self, params: &[(String, i64)]) -> PuzzleBuilder {
        params.iter().fold(self.builder.clone(), |builder, (name, value)| builder.param(name, *value))
    }

    /// The parameters of each run.
    pub fn combinations(&self) -> impl Iterator<Item = Vec<(String, i64)>> {
        let values = self.settings.iter().map(|setting| setting.1.clone()).multi_cartesian_product();
        values.map(|values| self.given().map(String::from).zip(values).collect())
    }
}
