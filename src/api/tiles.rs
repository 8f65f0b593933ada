//! The positions of a board, with what lies on them and where a picture draws them.

use serde::Serialize;

use super::{Position, Puzzle};
use crate::{puzzle::Terrain, render};

/// One position of a board, for a program that lets people point at it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tile {
    /// Where it is on the board.
    pub position: Position,
    /// As a statement would name it, such as `c4`.
    pub name: String,
    /// Whether it is a hole.
    pub is_hole: bool,
    /// Whether it is a wall.
    pub is_wall: bool,
    /// The number that it bears.
    pub number: Option<i64>,
    /// The label of its region.
    pub region: Option<String>,
    /// The x and y of its corners in the picture of [`Placement::to_svg`](crate::Placement::to_svg).
    pub outline: Vec<(f64, f64)>,
}

impl Puzzle {
    /// Every position, in the order of a grid's entries.
    ///
    /// ```
    /// let puzzle = peaceable::Puzzle::parse("board 2x2; use kings; walls b2")?;
    /// let walls = puzzle.tiles().filter(|tile| tile.is_wall);
    /// assert!(walls.map(|tile| (tile.position.row(), tile.position.col())).eq([(1, 2)]));
    /// # Ok::<(), peaceable::Error>(())
    /// ```
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        let board = &self.0.inner.board;
        render::outlines(&self.0.inner).map(|(pos, outline)| Tile {
            position: self.position(pos),
            name: board.name(pos),
            is_hole: board.terrain(pos) == Terrain::Hole,
            is_wall: board.terrain(pos) == Terrain::Wall,
            number: board.number(pos),
            region: board.regions.as_ref().zip(board.region(pos)).map(|(all, id)| all.labels[id as usize].clone()),
            outline,
        })
    }

    /// The letter that stands for each of the [`kinds`](Self::kinds) in a grid.
    pub fn letters(&self) -> impl Iterator<Item = char> {
        self.0.inner.kinds.iter().map(|kind| kind.mark)
    }
}
