//! A quarter of the board: the cells whose row has one parity and whose column has one parity.
//!
//! Its rows and columns are numbered from 0 without gaps, as on a board of half the size.

use crate::{
    error::Run,
    puzzle::Pos,
    run::Control,
    special::queens::grid::{MaskGrid, bits},
};

/// A set of a quarter's rows, or of its columns.
pub type LineMask = u16;

/// No quarter has this many rows or columns.
pub const SIDE: usize = 16;

/// With this many rows to go, a subtree of the listing is large enough to be worth a look at the clock.
const ROWS_BETWEEN_CHECKS: usize = 6;

/// How many of a board's rows, or columns, have this parity.
pub fn lines_with_parity(lines: u32, parity: u32) -> u32 {
    (lines + 1 - parity) / 2
}

#[derive(Clone)]
pub struct Quarter {
    pub board_height: u32,
    board_width: u32,
    pub row_parity: u32,
    pub col_parity: u32,
    /// For each row, the columns in which a queen may stand.
    cells: [LineMask; SIDE],
}

/// Queens on some rows of a quarter, none of which attacks another.
#[derive(Clone, Copy, Default)]
pub struct Placed {
    pub cols: LineMask,
    /// A bit for each diagonal taken, numbered by [`Quarter::diagonals`].
    pub diagonals: u64,
    /// The column of each queen in four bits, with the one placed last in the lowest.
    pub path: u64,
}

impl Quarter {
    pub fn new(grid: &MaskGrid, row_parity: u32, col_parity: u32) -> Self {
        let mut quarter =
            Self { board_height: grid.height, board_width: grid.width, row_parity, col_parity, cells: [0; SIDE] };
        for (row, col) in itertools::iproduct!(0..quarter.height(), 0..quarter.width()) {
            let allowed = grid.has(Pos::new(2 * row + row_parity, 2 * col + col_parity));
            quarter.cells[row as usize] |= LineMask::from(allowed) << col;
        }
        quarter
    }

    pub fn height(&self) -> u32 {
        lines_with_parity(self.board_height, self.row_parity)
    }

    pub fn width(&self) -> u32 {
        lines_with_parity(self.board_width, self.col_parity)
    }

    pub fn cell_count(&self) -> u32 {
        self.cells.iter().map(|row| row.count_ones()).sum()
    }

    /// The rows that have a cell.
    pub fn usable_rows(&self) -> LineMask {
        (0..SIDE).fold(0, |rows, row| rows | LineMask::from(self.cells[row] != 0) << row)
    }

    /// The columns that have a cell.
    pub fn usable_cols(&self) -> LineMask {
        self.cells.iter().fold(0, |cols, row| cols | row)
    }

    pub fn rows_outside(&self, rows: LineMask) -> Vec<u32> {
        bits(!u64::from(rows) & ((1 << self.height()) - 1)).collect()
    }

    pub fn cols_outside(&self, cols: LineMask) -> LineMask {
        !cols & ((1 << self.width()) - 1)
    }

    /// Enough for its colour, both ways together.
    pub fn diagonal_count(&self) -> usize {
        (self.board_height + self.board_width) as usize & !1
    }

    /// The two diagonals through a cell, numbered below their count. Both quarters of a
    /// colour use the same numbers, and both numbers grow by one with the column.
    pub fn diagonals(&self, row: u32, col: u32) -> [u32; 2] {
        let (row, col) = (2 * row + self.row_parity, 2 * col + self.col_parity);
        [(row + col) / 2, (self.board_height + self.board_width) / 2 + (self.board_height - 1 - row + col) / 2]
    }

    /// A bit for each of the [`diagonals`](Self::diagonals).
    pub fn diagonal_bits(&self, row: u32, col: u32) -> u64 {
        self.diagonals(row, 0).iter().fold(0, |mask, diagonal| mask | 1 << diagonal) << col
    }

    /// Every way to add a queen in `row`.
    pub fn extensions(&self, queens: Placed, row: u32) -> impl ExactSizeIterator<Item = Placed> + use<> {
        let [rising, falling] = self.diagonals(row, 0);
        let attacked = queens.cols | (queens.diagonals >> rising | queens.diagonals >> falling) as LineMask;
        let in_first_col = self.diagonal_bits(row, 0);
        bits((self.cells[row as usize] & !attacked).into()).map(move |col| Placed {
            cols: queens.cols | 1 << col,
            diagonals: queens.diagonals | in_first_col << col,
            path: queens.path << 4 | u64::from(col),
        })
    }

    /// Visits every placement of one queen in each of `rows`, in the order of their paths.
    pub fn each_placement(&self, rows: &[u32], control: &Control, mut visit: impl FnMut(Placed)) -> Run<()> {
        self.complete(Placed::default(), rows, control, &mut visit)
    }

    fn complete(&self, queens: Placed, rows: &[u32], control: &Control, visit: &mut impl FnMut(Placed)) -> Run<()> {
        if rows.len() == ROWS_BETWEEN_CHECKS {
            control.check()?;
        }
        match *rows {
            [] => visit(queens),
            // Nearly all the work is in the last two rows, which are spared the calls.
            [row, last] => {
                for more in self.extensions(queens, row) {
                    for all in self.extensions(more, last) {
                        visit(all);
                    }
                }
            }
            [row, ref rest @ ..] => {
                self.extensions(queens, row).try_for_each(|more| self.complete(more, rest, control, visit))?;
            }
        }
        Ok(())
    }
}
