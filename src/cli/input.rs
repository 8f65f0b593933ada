//! The arguments that name a puzzle and set its parameters.

use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use itertools::Itertools;

use super::gallery::MODELS;
use crate::{
    error::Error,
    files, limits,
    source::Source,
    syntax::{self, Recipe},
};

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
pub struct Input {
    pub recipe: Recipe,
    /// Each parameter that was given, with its values, and whether they were written as a range.
    settings: Vec<(String, RangeInclusive<i64>, bool)>,
}

impl PuzzleArguments {
    pub fn read(&self) -> Result<Input, Error> {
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
        limits::RUNS.check(settings.iter().fold(1u64, |runs, (_, values, _)| {
            runs.saturating_mul(values.end().abs_diff(*values.start()).saturating_add(1))
        }))?;
        let text = match (&self.text, &names[..]) {
            (Some(text), []) => Source::new("-e", text),
            (None, [name]) => puzzle_named(name)?,
            (None, []) => {
                return Err(Error::input("no puzzle is named")
                    .help("give a file, `-e TEXT`, or a model such as `queens`; `peaceable models` lists them"));
            }
            (_, [.., extra]) => {
                return Err(Error::input(format!("`{}` would be a second puzzle", extra.display()))
                    .help("a parameter is set as in `n=12`, with no spaces; a grid follows `--board`"));
            }
        };
        let grid = |path: &Option<PathBuf>| path.as_deref().map(read_source).transpose();
        let with = self.with.iter().map(|statement| Source::new("--with", statement)).collect();
        Ok(Input {
            recipe: Recipe {
                with,
                board: grid(&self.board)?,
                regions: grid(&self.regions)?,
                numbers: grid(&self.numbers)?,
                ..Recipe::new(text)
            },
            settings,
        })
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

pub fn read_source(path: &Path) -> Result<Source, Error> {
    let name = if path == "-" { "standard input".into() } else { path.to_string_lossy() };
    syntax::files::decode_text(&name, files::read(path)?)
}

pub fn model_named(name: &str) -> Option<&'static (&'static str, &'static str)> {
    let name = name.to_lowercase().replace('_', "-");
    let name = name.strip_prefix("models/").unwrap_or(&name);
    MODELS.iter().find(|(model, _)| *model == name.strip_suffix(".puzzle").unwrap_or(name))
}

fn puzzle_named(path: &Path) -> Result<Source, Error> {
    let name = path.to_string_lossy();
    match model_named(&name) {
        Some((model, text)) if !path.is_file() => Ok(Source::new(model, *text)),
        _ if path == "-" || path.exists() => read_source(path),
        _ => {
            let error = Error::input(format!("there is no file or built-in model `{name}`"));
            let help = if name.contains([';', ' ']) {
                "a puzzle's own text goes after `-e`"
            } else {
                "`peaceable models` lists the models"
            };
            Err(error.help(help).suggest(&name, MODELS.iter().map(|(model, _)| model)))
        }
    }
}

impl Input {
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

    /// The parameters of each run.
    pub fn combinations(&self) -> impl Iterator<Item = Vec<(String, i64)>> {
        let values = self.settings.iter().map(|setting| setting.1.clone()).multi_cartesian_product();
        values.map(|values| self.given().map(String::from).zip(values).collect())
    }
}
