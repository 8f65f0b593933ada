//! The board: its size, its edges, and what lies on each position.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Line;
use crate::{error::Error, limits};

/// A position, from 0, with (0, 0) at the top left. Positions sort row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    pub row: u32,
    pub col: u32,
}

impl Pos {
    pub const fn new(row: u32, col: u32) -> Self {
        Self { row, col }
    }
}

/// Ordered so that the greater one wins where two are stated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Terrain {
    Cell,
    Hole,
    Wall,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edges {
    Open,
    /// Left and right are joined.
    Cylinder,
    Torus,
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
#[derive(Clone, Debug)]
pub struct Board {
    pub rows: u32,
    pub cols: u32,
    pub edges: Edges,
    pub regions: Option<Arc<Regions>>,
    blocked: Arc<FxHashMap<Pos, Terrain>>,
    numbers: Arc<FxHashMap<Pos, i64>>,
    /// Beside the board, by row or column and its number from 0.
    line_numbers: Arc<FxHashMap<(Line, u32), i64>>,
}

impl Board {
    /// A board of plain cells with open edges.
    pub fn new(rows: u32, cols: u32) -> Self {
        let (blocked, numbers, line_numbers) = Default::default();
        Self { rows, cols, edges: Edges::Open, regions: None, blocked, numbers, line_numbers }
    }

    pub fn area(&self) -> u64 {
        u64::from(self.rows) * u64::from(self.cols)
    }

    pub fn is_square(&self) -> bool {
        self.rows == self.cols
    }

    /// Whether every position is a cell and no edges are joined.
    pub fn is_plain(&self) -> bool {
        self.edges == Edges::Open && self.blocked.is_empty()
    }

    pub fn index(&self, pos: Pos) -> usize {
        pos.row as usize * self.cols as usize + pos.col as usize
    }

    pub fn pos(&self, index: usize) -> Pos {
        Pos::new((index / self.cols as usize) as u32, (index % self.cols as usize) as u32)
    }

    /// Fails if the board is too large to go through position by position.
    pub fn check_walkable(&self) -> Result<(), Error> {
        limits::POSITIONS.check(self.area())
    }

    /// Row by row.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Pos::new(row, col)))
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

    /// `a1` is dark.
    pub fn is_dark(&self, pos: Pos) -> bool {
        (self.rows - 1 - pos.row + pos.col).is_multiple_of(2)
    }

    /// The position that users call `(row, col)`, counting from 1.
    pub fn locate(&self, row: i64, col: i64) -> Result<Pos, Error> {
        if !(1..=i64::from(self.rows)).contains(&row) || !(1..=i64::from(self.cols)).contains(&col) {
            return Err(Error::input(format!("({row}, {col}) is outside the {} x {} board", self.rows, self.cols)));
        }
        Ok(Pos::new(row as u32 - 1, col as u32 - 1))
    }

    /// The position with a chess name such as `c4`; `None` if `name` does not look like one.
    pub fn square(&self, name: &str) -> Option<Result<Pos, Error>> {
        let (file, rank) = Self::file_and_rank(name)?;
        let outside = |_| Error::input(format!("`{name}` is outside the {} x {} board", self.rows, self.cols));
        Some(self.locate(i64::from(self.rows) - rank + 1, file).map_err(outside))
    }

    /// The file and rank, from 1, of a word that is letters and then digits.
    pub fn file_and_rank(name: &str) -> Option<(i64, i64)> {
        let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_alphabetic())?);
        if letters.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let add_letter = |file: i64, letter: u8| {
            file.saturating_mul(26).saturating_add(i64::from(letter.to_ascii_lowercase() - b'a') + 1)
        };
        Some((letters.bytes().fold(0, add_letter), digits.parse().unwrap_or(i64::MAX)))
    }

    /// The chess name of `pos`.
    pub fn name(&self, pos: Pos) -> String {
        format!("{}{}", Self::file_name(pos.col), self.rows - pos.row)
    }

    /// The first few of the positions, written as an area.
    pub fn list(&self, positions: &[Pos]) -> String {
        const SHOWN: usize = 6;
        let names: Vec<String> = positions.iter().take(SHOWN).map(|&pos| self.name(pos)).collect();
        format!("{{{}{}}}", names.join(", "), if positions.len() > SHOWN { ", …" } else { "" })
    }

    /// `a` to `z`, then `aa`, `ab` and so on.
    pub fn file_name(col: u32) -> String {
        let mut name = if col < 26 { String::new() } else { Self::file_name(col / 26 - 1) };
        name.push(char::from(b'a' + (col % 26) as u8));
        name
    }

    /// The position `down` and `right` of `pos`, across joined edges; `None` past an open one.
    pub fn offset(&self, pos: Pos, down: i64, right: i64) -> Option<Pos> {
        let along = |from: u32, by: i64, size: u32, joined: bool| {
            let (to, size) = (i64::from(from) + by, i64::from(size));
            if (0..size).contains(&to) { Some(to as u32) } else { joined.then(|| to.rem_euclid(size) as u32) }
        };
        Some(Pos::new(
            along(pos.row, down, self.rows, self.edges == Edges::Torus)?,
            along(pos.col, right, self.cols, self.edges != Edges::Open)?,
        ))
    }
}
