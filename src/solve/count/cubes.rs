//! Cuts any puzzle into cubes, for engines that have no units of their own.
//!
//! Each binary digit of a cube's number fixes whether half of a row holds an odd number of pieces.
//! That shares the solutions about evenly, whether the rows are crowded or hold one piece each.

use crate::{
    puzzle::{Area, Board, Comparison, Cond, Demand, Expr, Operator, Placement, Pos, Puzzle, Selector, Set},
    store::{CUBES, TermSplit},
};

/// Changes whenever the meaning of a cube's number does.
const VERSION: u32 = 1;

/// Cube number `cube` of `cubes`, which is a power of two.
pub fn cube(puzzle: &Puzzle, cube: u64, cubes: u64) -> Puzzle {
    (0..cubes.ilog2()).fold(puzzle.clone(), |narrowed, digit| {
        let area = Area::Listed(half_row(&puzzle.board, digit).collect());
        let pieces = Expr::size(Set::within(Selector::Pieces(puzzle.all_kinds()), area));
        let parity = Expr::apply(Operator::Remainder, pieces, Expr::Const(2));
        narrowed.with(Demand::Holds(Cond::Compare(parity, Comparison::Equal, Expr::Const((cube >> digit & 1) as i64))))
    })
}

/// The number of the cube that a placement is in.
pub fn containing(placement: &Placement, board: &Board, cubes: u64) -> u64 {
    let is_occupied = |pos: &Pos| placement.pieces().binary_search_by_key(pos, |&(pos, _)| pos).is_ok();
    (0..cubes.ilog2()).map(|digit| (half_row(board, digit).filter(is_occupied).count() as u64 % 2) << digit).sum()
}

pub fn split(board: &Board, cubes: u64) -> TermSplit {
    let positions = (0..cubes.ilog2()).flat_map(|digit| half_row(board, digit));
    let signature: Vec<u64> = positions.map(|pos| board.index(pos) as u64).collect();
    TermSplit::new(CUBES, VERSION, cubes).signed(&signature)
}

/// Each row has two digits. When the rows run out they are used again, with wider stripes.
fn half_row(board: &Board, digit: u32) -> impl Iterator<Item = Pos> {
    let (row, stripe) = (digit / 2 % board.rows, digit / 2 / board.rows * 2 + digit % 2);
    (0..board.cols).filter(move |col| u64::from(*col) >> stripe & 1 == 0).map(move |col| Pos::new(row, col))
}
