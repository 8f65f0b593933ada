//! The arguments that name a puzzle and set its parameters.

use std::path::{Path, PathBuf};

use peaceable::{Attachment, Batch, BuiltIn, Error, Puzzle, PuzzleBuilder, Text};

use super::paths::Paths;

#[derive(clap::Args)]
#[command(next_help_heading = "The puzzle")]
pub struct PuzzleArguments {
    /// A puzzle (a file, `-` for standard input, a built-in model, or a puzz.link address), and parameters: n=8, n=4..12 or n=4,6,8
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
    /// One run for each line of NAME=VALUE words
    #[arg(long, value_name = "FILE")]
    pub batch: Option<PathBuf>,
    /// End a range at the first run that a limit on time or memory stops
    #[arg(long)]
    stop_at_limit: bool,
}

/// A puzzle's text, and the values to run it with.
pub struct PuzzleInput {
    pub text: Text,
    pub builder: PuzzleBuilder,
    pub paths: Paths,
    pub batch: Batch,
    pub stops_at_limit: bool,
}

impl PuzzleArguments {
    pub fn read(&self) -> Result<PuzzleInput, Error> {
        let (mut settings, mut names) = (Vec::new(), Vec::new());
        for word in &self.words {
            match as_setting(word) {
                Some(setting) => settings.push(setting),
                None => names.push(word),
            }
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
        let file = self.batch.as_ref().map(|path| paths.read(path)).transpose()?;
        let batch = Batch::new(file.as_ref(), settings)?;
        Ok(PuzzleInput { text, builder, paths, batch, stops_at_limit: self.stop_at_limit })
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

/// The name and the values, if the word sets a parameter.
pub fn as_setting(word: &Path) -> Option<(&str, &str)> {
    word.to_str()?.split_once('=').filter(|(name, _)| !name.contains(['/', ' ', ';']) && !word.is_file())
}

fn puzzle_named(path: &Path, paths: &mut Paths) -> Result<Text, Error> {
    let name = path.to_string_lossy();
    match BuiltIn::named(&name) {
        Ok(model) if !path.is_file() => Ok(Text::new(model.name, model.text)),
        _ if path == "-" || path.exists() => paths.read(path),
        _ if name.contains("://") || name.contains('?') && name.contains('/') => Ok(Text::new("address", &name)),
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
    pub fn is_range(&self) -> bool {
        self.batch.ranges().next().is_some()
    }

    /// Those of the puzzle's parameters that a range sets.
    pub fn ranges_of<'a>(&'a self, puzzle: &'a Puzzle) -> impl Iterator<Item = &'a (String, i64)> {
        let is_range = |param: &str| self.batch.ranges().any(|name| name.to_lowercase() == param.to_lowercase());
        puzzle.params().iter().filter(move |(name, _)| is_range(name))
    }

    /// Fails if there are several runs, though `what` can serve only one.
    pub fn refuse_range(&self, what: &str) -> Result<(), Error> {
        match self.batch.ranges().next().filter(|_| self.batch.runs().len() > 1) {
            Some(name) => Err(Error::input(format!("{what} takes one puzzle, but `{name}` is a range"))),
            None => Ok(()),
        }
    }

    pub fn builder_with(&self, params: &[(String, i64)]) -> PuzzleBuilder {
        params.iter().fold(self.builder.clone(), |builder, (name, value)| builder.param(name, *value))
    }
}
