//! Where the borders of regions run.

use crate::puzzle::{Board, Pos, Vector};

/// Whether a border runs along the top of `(row, col)`, which may lie just past the board.
pub fn above(board: &Board, row: u32, col: u32) -> bool {
    col < board.cols && (row.is_multiple_of(board.height) || differ(board, Pos::new(row - 1, col), Pos::new(row, col)))
}

/// Whether a border runs down the left of `(row, col)`, which may lie just past the board.
pub fn left_of(board: &Board, row: u32, col: u32) -> bool {
    row < board.rows && (col == 0 || col == board.cols || differ(board, Pos::new(row, col - 1), Pos::new(row, col)))
}

/// Whether a border runs between `pos` and its neighbour that way, or there is none.
pub fn towards(board: &Board, pos: Pos, by: Vector) -> bool {
    board.in_grid(board.coordinates(pos) + by).is_none_or(|other| !board.has(other) || differ(board, pos, other))
}

fn differ(board: &Board, one: Pos, other: Pos) -> bool {
    board.region(one) != board.region(other)
}
