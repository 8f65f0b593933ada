//! A parsed puzzle.

use std::{fmt, str::FromStr, sync::Arc};

use super::{PuzzleBuilder, Text};
use crate::{
    error::Error,
    puzzle::{self, Kind},
    syntax::Recipe,
};

/// A puzzle with its parameters filled in. It never changes, and clones are cheap.
///
/// ```
/// let puzzle: peaceable::Puzzle = "board 4 x 5; use knights; no attacks; maximize knights".parse()?;
/// assert_eq!((puzzle.rows(), puzzle.cols()), (4, 5));
///
/// let error = "board 8x8; use qeens".parse::<peaceable::Puzzle>().unwrap_err();
/// assert_eq!((error.line(), error.column()), (Some(1), Some(16)));
/// # Ok::<(), peaceable::Error>(())
/// ```
#[derive(Clone)]
pub struct Puzzle(pub(super) Arc<Built>);

pub(super) struct Built {
    pub inner: puzzle::Puzzle,
    pub builder: PuzzleBuilder,
    pub params: Vec<(String, i64)>,
    pub kinds: Vec<String>,
    warnings: Vec<String>,
}

impl Puzzle {
    pub(super) fn new(builder: PuzzleBuilder) -> Result<Self, Error> {
        let parsed = builder.recipe.parse()?;
        let kinds = parsed.puzzle.kinds.iter().map(Kind::full_name).collect();
        let warnings = parsed.warnings.iter().map(Error::as_warning).collect();
        Ok(Self(Arc::new(Built { inner: parsed.puzzle, builder, params: parsed.params, kinds, warnings })))
    }

    /// Reads a text in the puzzle language, with every parameter at its default.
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
        self.0.builder.clone()
    }

    /// The number of rows of the board.
    pub fn rows(&self) -> usize {
        self.0.inner.board.rows as usize
    }

    /// The number of columns of the board.
    pub fn cols(&self) -> usize {
        self.0.inner.board.cols as usize
    }

    /// The name of each kind of piece (`queen` or `white queen`), in the order of `use`.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.0.kinds.iter().map(String::as_str)
    }

    /// Every parameter with its value, in the order of their declarations.
    pub fn params(&self) -> &[(String, i64)] {
        &self.0.params
    }

    /// Whether it says `maximize` or `minimize`.
    pub fn has_objective(&self) -> bool {
        self.0.inner.objective.is_some()
    }

    /// What is allowed but probably a slip, such as regions that no rule uses.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.0.warnings.iter().map(String::as_str)
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text)
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzle").field("rows", &self.rows()).field("cols", &self.cols()).finish_non_exhaustive()
    }
}
