//! The board: its geometry, and what lies on each position.

use std::{ops::Deref, sync::Arc};

use rustc_hash::FxHashMap;

use super::{Edges, Form, Geometry, Line, Pos};
use crate::{error::Error, limits};

/// Ordered so that the greater one wins where two are stated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Terrain {
    Cell,
    Hole,
    Wall,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Regions {
    /// In the order of their first appearance.
    pub labels: Vec<String>,
    /// For each position, row by row, an index into `labels`.
    pub of: Vec<Option<u32>>,
    /// For each label, its positions in order.
    pub members: Vec<Vec<Pos>>,
}

impl Regions {
    pub fn new(board: &Board, labels: Vec<String>, of: Vec<Option<u32>>) -> Self {
        let mut members = vec![Vec::new(); labels.len()];
        for (pos, region) in board.positions().zip(&of) {
            if let Some(region) = region {
                members[*region as usize].push(pos);
            }
        }
        Self { labels, of, members }
    }

    /// Letters, or numbers if there are too few letters.
    pub fn labels(count: usize) -> Vec<String> {
        let letters = ('A'..='Z').take(count).map(String::from);
        if count <= 26 { letters.collect() } else { (1..=count).map(|number| number.to_string()).collect() }
    }
}

/// Takes no memory for plain cells, so a board may have far more of them than would fit.
///
/// What its grid has beyond its outline is holes, so code that goes by cells needs to know of no outline.
#[derive(Clone, Debug)]
pub struct Board {
    pub geometry: Geometry,
    pub regions: Option<Arc<Regions>>,
    blocked: Arc<FxHashMap<Pos, Terrain>>,
    numbers: Arc<FxHashMap<Pos, i64>>,
    /// Beside the board, by row or column and its number from 0.
    line_numbers: Arc<FxHashMap<(Line, u32), i64>>,
}

impl Deref for Board {
    type Target = Geometry;

    fn deref(&self) -> &Geometry {
        &self.geometry
    }
}

/// A board of squares whose rows and columns are lines of attack. Only such a board makes one, so whatever holds
/// there alone, such as a theorem or a construction, takes one of these.
#[derive(Clone, Copy)]
pub struct Rectangle {
    pub rows: u32,
    pub cols: u32,
    /// Never [`Edges::Moebius`].
    pub edges: Edges,
    is_all_cells: bool,
}

impl Rectangle {
    pub fn is_square(self) -> bool {
        self.rows == self.cols
    }

    /// Whether every position is a cell and no edges are joined.
    pub fn is_plain(self) -> bool {
        self.edges == Edges::Open && self.is_all_cells
    }
}

impl Board {
    /// A rectangle of plain cells with open edges.
    pub fn new(rows: u32, cols: u32) -> Self {
        let (blocked, numbers, line_numbers) = Default::default();
        Self {
            geometry: Geometry::new(Form::Rectangle, [1, rows, cols]),
            regions: None,
            blocked,
            numbers,
            line_numbers,
        }
    }

    /// The same grid as a board of another form, which has as many rows and columns.
    pub fn reshaped(mut self, geometry: Geometry) -> Self {
        self.geometry = geometry;
        if matches!(geometry.form, Form::Triangle | Form::Hexagon) {
            geometry.positions().filter(|&pos| !geometry.has(pos)).for_each(|pos| self.block(pos, Terrain::Hole));
        }
        self
    }

    pub fn rectangle(&self) -> Option<Rectangle> {
        let Geometry { form, rows, cols, edges, .. } = self.geometry;
        let is_all_cells = self.blocked.is_empty();
        (form == Form::Rectangle && edges != Edges::Moebius).then_some(Rectangle { rows, cols, edges, is_all_cells })
    }

    /// Fails if the board is too large to go through position by position.
    pub fn check_walkable(&self) -> Result<(), Error> {
        limits::POSITIONS.check(self.area())
    }

    pub fn cells(&self) -> impl Iterator<Item = Pos> {
        self.positions().filter(|&pos| self.is_cell(pos))
    }

    pub fn cell_count(&self) -> u64 {
        self.area() - self.blocked.len() as u64
    }

    pub fn terrain(&self, pos: Pos) -> Terrain {
        self.blocked.get(&pos).copied().unwrap_or(Terrain::Cell)
    }

    pub fn is_cell(&self, pos: Pos) -> bool {
        !self.blocked.contains_key(&pos)
    }

    /// The holes and walls, in no particular order.
    pub fn blocked(&self) -> impl Iterator<Item = (Pos, Terrain)> {
        self.blocked.iter().map(|(&pos, &terrain)| (pos, terrain))
    }

    /// Those of them that lie within the outline.
    pub fn obstacles(&self) -> impl Iterator<Item = (Pos, Terrain)> {
        self.blocked().filter(|&(pos, _)| self.has(pos))
    }

    pub fn has_walls(&self) -> bool {
        self.blocked().any(|(_, terrain)| terrain == Terrain::Wall)
    }

    /// Makes `pos` a hole or a wall. A wall stays a wall.
    pub fn block(&mut self, pos: Pos, terrain: Terrain) {
        if terrain > self.terrain(pos) {
            Arc::make_mut(&mut self.blocked).insert(pos, terrain);
        }
    }

    /// Makes `pos` a cell.
    pub fn unblock(&mut self, pos: Pos) {
        Arc::make_mut(&mut self.blocked).remove(&pos);
    }

    pub fn number(&self, pos: Pos) -> Option<i64> {
        self.numbers.get(&pos).copied()
    }

    /// The positions that have a number, in no particular order.
    pub fn numbers(&self) -> impl Iterator<Item = (Pos, i64)> {
        self.numbers.iter().map(|(&pos, &number)| (pos, number))
    }

    pub fn set_number(&mut self, pos: Pos, number: i64) {
        Arc::make_mut(&mut self.numbers).insert(pos, number);
    }

    pub fn clear_number(&mut self, pos: Pos) {
        Arc::make_mut(&mut self.numbers).remove(&pos);
    }

    /// The number beside a row or a column.
    pub fn line_number(&self, line: Line, index: u32) -> Option<i64> {
        self.line_numbers.get(&(line, index)).copied()
    }

    /// The rows and columns that have a number, in no particular order.
    pub fn line_numbers(&self) -> impl Iterator<Item = (Line, u32, i64)> {
        self.line_numbers.iter().map(|(&(line, index), &number)| (line, index, number))
    }

    pub fn set_line_number(&mut self, line: Line, index: u32, number: i64) {
        Arc::make_mut(&mut self.line_numbers).insert((line, index), number);
    }

    pub fn region(&self, pos: Pos) -> Option<u32> {
        self.regions.as_ref()?.of[self.index(pos)]
    }

    /// `a1` of the first layer is dark. Hexagons have no two colours.
    pub fn is_dark(&self, pos: Pos) -> bool {
        let at = self.coordinates(pos);
        (at.deep + i64::from(self.height) - 1 - at.down + at.right) % 2 == 0
    }
}
