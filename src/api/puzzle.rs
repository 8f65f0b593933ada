//! A parsed puzzle.

use std::{fmt, sync::Arc};

use crate::{error::Error, puzzle, syntax::Recipe};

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
    pub recipe: Recipe,
    /// Whether its counts are split by the first row, which is the one key that is no expression.
    pub by_first_row: bool,
    pub params: Vec<(String, i64)>,
    pub kinds: Vec<String>,
    pub doubts: Vec<Error>,
    /// The doubts, as they are printed.
    pub warnings: Vec<String>,
}

impl Puzzle {
    /// The number of layers, if the board has three sizes.
    pub fn layers(&self) -> Option<usize> {
        let board = &self.0.inner.board;
        (board.form == puzzle::Form::Cuboid).then_some(board.layers as usize)
    }

    /// The number of rows of the board, or of each of its layers.
    pub fn rows(&self) -> usize {
        self.0.inner.board.height as usize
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

    /// The [`warnings`](Self::warnings), each with its place in the text.
    pub fn doubts(&self) -> &[Error] {
        &self.0.doubts
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzle").field("rows", &self.rows()).field("cols", &self.cols()).finish_non_exhaustive()
    }
}
