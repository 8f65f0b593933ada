//! A small board as one bit mask a row: the cells on which a queen stands or may still stand.
//!
//! A board that is taller than it is wide is transposed, so that every row takes a queen.

use itertools::Either;

use super::n_queens::NQueens;
use crate::puzzle::{Board, Placement, Pos, Transform};

#[derive(Clone)]
pub struct MaskGrid {
    pub height: u32,
    pub width: u32,
    is_transposed: bool,
    cells: [u64; Self::LARGEST as usize],
    /// The rows that have no queen yet, and on a square board such columns.
    open_rows: u64,
    cols_to_fill: u64,
}

impl MaskGrid {
    pub const LARGEST: u32 = u64::BITS;

    /// With the given queens placed; `None` if the board is too large.
    pub fn of(problem: &NQueens) -> Option<Self> {
        let board = problem.rules.board;
        let (height, width) = (problem.size, board.rows.max(board.cols));
        let open_rows = (width <= Self::LARGEST).then(|| u64::MAX >> (Self::LARGEST - height))?;
        let cols_to_fill = if height == width { open_rows } else { 0 };
        let is_transposed = board.rows > board.cols;
        let mut grid = Self { height, width, is_transposed, cells: [0; _], open_rows, cols_to_fill };
        if !problem.is_contradictory() {
            for pos in board.positions().filter(|&pos| problem.rules.allows(pos)) {
                let Pos { row, col } = grid.turned(pos);
                grid.cells[row as usize] |= 1 << col;
            }
            grid = problem.rules.given.iter().fold(grid, |grid, &pos| grid.with_queen(grid.turned(pos)));
        }
        Some(grid)
    }

    pub fn rows(&self) -> &[u64] {
        &self.cells[..self.height as usize]
    }

    pub fn has(&self, pos: Pos) -> bool {
        self.cells[pos.row as usize] >> pos.col & 1 == 1
    }

    /// The transforms that map the cells onto themselves, and so solutions to solutions.
    pub fn symmetries(&self) -> Vec<Transform> {
        let board = Board::new(self.height, self.width);
        let keeps = |transform: Transform, pos| self.has(pos) == self.has(transform.apply(&board, pos));
        board.symmetries().into_iter().filter(|&transform| board.positions().all(|pos| keeps(transform, pos))).collect()
    }

    pub fn is_square(&self) -> bool {
        self.height == self.width
    }

    pub fn is_full(&self) -> bool {
        self.open_rows == 0
    }

    /// The queens of a full grid.
    pub fn placement(&self) -> Placement {
        let queens = (0..).zip(self.rows()).map(|(row, cells)| Pos::new(row, cells.trailing_zeros()));
        Placement::of_one_kind(queens.map(|pos| self.turned(pos)))
    }

    /// From the board to the grid, or back.
    fn turned(&self, pos: Pos) -> Pos {
        if self.is_transposed { Pos::new(pos.col, pos.row) } else { pos }
    }

    pub fn with_queen(&self, pos: Pos) -> Self {
        let queen = 1 << pos.col;
        let mut grid = self.clone();
        grid.open_rows &= !(1 << pos.row);
        grid.cols_to_fill &= !queen;
        grid.cells[pos.row as usize] = queen;
        for row in bits(grid.open_rows) {
            let distance = row.abs_diff(pos.row);
            grid.cells[row as usize] &= !(queen | queen << distance | queen >> distance);
        }
        grid
    }

    /// The cells of an open row or column that has few: every solution uses exactly one of them.
    pub fn choices(&self) -> impl ExactSizeIterator<Item = Pos> + use<> {
        // The columns with at least one, two and three cells.
        let (mut one, mut two, mut three) = (0, 0, 0);
        let mut tightest = u32::MAX;
        for row in bits(self.open_rows) {
            let cells = self.cells[row as usize];
            (one, two, three) = (one | cells, two | one & cells, three | two & cells);
            // Among equal rows a central one goes first, since its queen attacks most.
            tightest = tightest.min(cells.count_ones() << 16 | (2 * row + 1).abs_diff(self.height) << 8 | row);
        }
        let (fewest, row) = (tightest >> 16, tightest & 0xff);
        let mut tighter_cols =
            [one, two, three].into_iter().take(fewest as usize).map(|more| self.cols_to_fill & !more);
        match tighter_cols.find(|&cols| cols != 0).map(u64::trailing_zeros) {
            Some(col) => Either::Left(bits(self.open_rows_with(col)).map(move |row| Pos::new(row, col))),
            None => Either::Right(bits(self.cells[row as usize]).map(move |col| Pos::new(row, col))),
        }
    }

    fn open_rows_with(&self, col: u32) -> u64 {
        bits(self.open_rows).fold(0, |rows, row| rows | (self.cells[row as usize] >> col & 1) << row)
    }
}

/// The numbers of the set bits, from the lowest.
pub fn bits(mask: u64) -> Ones {
    Ones(mask)
}

#[derive(Clone)]
pub struct Ones(u64);

impl Iterator for Ones {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros())?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Ones {}
