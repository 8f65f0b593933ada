//! How a puzzle is put together from texts.

use std::{
    fmt, panic,
    str::FromStr,
    sync::{Arc, mpsc},
    time::Duration,
};

use super::{BuiltIn, Puzzle, Text, puzzle::Built};
use crate::{
    error::Error,
    puzzle::Kind,
    run::{platform, threads},
    solve::{Options, count::Question},
    source::Source,
    syntax::{Parsed, Recipe, address},
};

/// Reading is given up no sooner, so that on an ordinary puzzle it is an engine that meets the limit.
const GRACE: Duration = Duration::from_millis(200);
const POLL_PERIOD: Duration = Duration::from_millis(5);

impl Puzzle {
    /// Reads a text in the puzzle language, or an address of puzz.link or pzv.jp, with every parameter at its default.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::builder(text).build()
    }

    /// Starts from `text`, to set parameters, add statements or attach grids.
    pub fn builder(text: &str) -> PuzzleBuilder {
        Self::from_text(Text::new("puzzle", text))
    }

    /// Like [`builder`](Self::builder), for a text with a name of its own.
    pub fn from_text(text: Text) -> PuzzleBuilder {
        PuzzleBuilder { recipe: Recipe::new(text.0), by_first_row: false }
    }

    /// Starts a variant of this puzzle.
    pub fn to_builder(&self) -> PuzzleBuilder {
        PuzzleBuilder { recipe: self.0.recipe.clone(), by_first_row: self.0.by_first_row }
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text)
    }
}

/// A puzzle's text with what the command line would add to it.
///
/// ```
/// let puzzle = peaceable::Puzzle::builder("param k = 1; use rooks; no attacks")
///     .param("k", 3)
///     .with("rooks = k")
///     .board("..#.\n....")
///     .build()?;
/// assert_eq!(puzzle.cols(), 4);
/// # Ok::<(), peaceable::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct PuzzleBuilder {
    recipe: Recipe,
    by_first_row: bool,
}

/// What a text is to a puzzle, for [`PuzzleBuilder::attach`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attachment {
    /// One more statement.
    Statement,
    /// A grid that draws the board.
    Board,
    /// A grid of region labels.
    Regions,
    /// A grid of integers.
    Numbers,
    /// What its counts are split by, as in [`Selection::by`](crate::Selection::by).
    Key,
}

impl PuzzleBuilder {
    /// Sets a parameter that the text declares.
    pub fn param(mut self, name: &str, value: i64) -> Self {
        self.recipe.params.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
        self.recipe.params.push((name.into(), value));
        self
    }

    /// Adds a statement.
    pub fn with(self, statement: &str) -> Self {
        self.attach(Attachment::Statement, Text::new("with", statement))
    }

    /// Draws the board with a grid.
    pub fn board(self, grid: &str) -> Self {
        self.attach(Attachment::Board, Text::new("board", grid))
    }

    /// Attaches a grid of region labels.
    pub fn regions(self, grid: &str) -> Self {
        self.attach(Attachment::Regions, Text::new("regions", grid))
    }

    /// Attaches a grid of integers.
    pub fn numbers(self, grid: &str) -> Self {
        self.attach(Attachment::Numbers, Text::new("numbers", grid))
    }

    /// Attaches a text with a name of its own, such as a file.
    pub fn attach(mut self, what: Attachment, Text(text): Text) -> Self {
        match what {
            Attachment::Statement => self.recipe.with.push(text),
            Attachment::Board => self.recipe.board = Some(text),
            Attachment::Regions => self.recipe.regions = Some(text),
            Attachment::Numbers => self.recipe.numbers = Some(text),
            Attachment::Key => {
                self.by_first_row = Question::names_first_row(text.text());
                self.recipe.key = (!self.by_first_row).then_some(text);
            }
        }
        self
    }

    /// An address stands for a built-in model with the address's grids.
    pub(super) fn recipe(&self) -> Result<Recipe, Error> {
        let own = self.recipe.clone();
        let Some(address) = address::read(&own.text)? else { return Ok(own) };
        Ok(Recipe {
            text: Source::new(address.model, address.rules(BuiltIn::named(address.model)?.text)),
            params: [address.params, own.params].concat(),
            board: own.board.or(address.board),
            regions: own.regions.or(address.regions),
            numbers: own.numbers.or(address.numbers),
            ..own
        })
    }

    /// Parses all of it.
    pub fn build(self) -> Result<Puzzle, Error> {
        let (recipe, by_first_row) = (self.recipe()?, self.by_first_row);
        let Parsed { puzzle: inner, params, warnings: doubts } = recipe.parse()?;
        let kinds = inner.kinds.iter().map(Kind::full_name).collect();
        let warnings = doubts.iter().map(Error::as_warning).collect();
        Ok(Puzzle(Arc::new(Built { inner, recipe, by_first_row, params, kinds, doubts, warnings })))
    }

    /// Like [`build`](Self::build), but it gives up at the limits of `options`, with an error of the kind
    /// [`Stopped`](crate::ErrorKind::Stopped). The parser cannot be stopped, so it is then left behind on its
    /// thread. Where there are no threads, it runs to its end.
    pub fn build_within(self, options: &Options) -> Result<Puzzle, Error> {
        if !platform::IS_HOSTED {
            return self.build();
        }
        let control = options.start()?;
        let (working, finished) = mpsc::channel::<()>();
        let parser = threads::spawn_detached(move || {
            let _until_done = working;
            self.build()
        })?;
        let mut wait = GRACE;
        while finished.recv_timeout(wait) == Err(mpsc::RecvTimeoutError::Timeout) {
            control.check()?;
            wait = POLL_PERIOD;
        }
        parser.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
    }
}

impl fmt::Debug for PuzzleBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PuzzleBuilder").field("params", &self.recipe.params).finish_non_exhaustive()
    }
}
