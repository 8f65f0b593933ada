//! A position, as callers name it.

use serde::Serialize;

use super::Puzzle;
use crate::puzzle::Pos;

/// A position on a board. It serialises as its `row` and `col`, after its `layer` if it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Position {
    #[serde(skip_serializing_if = "Option::is_none")]
    layer: Option<u32>,
    row: u32,
    col: u32,
}

impl Puzzle {
    pub(super) fn position(&self, pos: Pos) -> Position {
        let [layer, row, col] = self.0.inner.board.coordinates(pos).parts().map(|index| index as u32 + 1);
        Position { layer: self.layers().map(|_| layer), row, col }
    }
}

impl Position {
    /// From 1. Only a board with three sizes has layers.
    pub fn layer(self) -> Option<usize> {
        self.layer.map(|layer| layer as usize)
    }

    /// From 1 at the top of its layer.
    pub fn row(self) -> usize {
        self.row as usize
    }

    /// From 1 at the left.
    pub fn col(self) -> usize {
        self.col as usize
    }
}
