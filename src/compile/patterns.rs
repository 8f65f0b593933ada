//! `no rectangles` and `no squares`.

use itertools::{Itertools, iproduct};

use super::{
    Compiler,
    bit::{Bit, HUGE, Linear},
};
use crate::{
    error::Run,
    puzzle::{Board, Demand, Pos, Selector, Vector},
};

/// About how many literals the demand takes, if it is one of this module's; otherwise 0.
pub fn size(board: &Board, demand: &Demand) -> u64 {
    let side = u64::from(board.rows.min(board.cols));
    let share_of_cells = |size: u64| (size as f64 * (board.cell_count() as f64 / board.area() as f64).powi(4)) as u64;
    share_of_cells(match *demand {
        Demand::NoRectangles { rows, cols, .. } => {
            crossings(board.cols, cols, board.rows).min(crossings(board.rows, rows, board.cols))
        }
        Demand::NoSquares { tilted: false, .. } => board.area().saturating_mul(side),
        Demand::NoSquares { tilted: true, .. } => board.area().saturating_mul(side * side / 4),
        _ => 0,
    })
}

/// The literals that it takes to cross every `chosen` of `lines` with each of `others`.
fn crossings(lines: u32, chosen: u32, others: u32) -> u64 {
    binomial(lines, chosen).saturating_mul(u64::from(others) * (u64::from(chosen) + 2))
}

/// Saturates.
pub fn binomial(n: u32, k: u32) -> u64 {
    let Some(rest) = n.checked_sub(k) else { return 0 };
    (1..=u64::from(k.min(rest)))
        .try_fold(1u64, |ways, i| Some(ways.checked_mul(u64::from(n) + 1 - i)? / i))
        .unwrap_or(u64::MAX)
}

impl Compiler<'_> {
    /// For each choice of `cols` columns, fewer than `rows` rows have members in all of them; or the
    /// same the other way round, if that is smaller. For 2 x 2 this grows as the cube of the side.
    pub fn no_rectangles(&mut self, rows: u32, cols: u32, of: Selector) -> Run<()> {
        let board = self.board;
        let by_columns = crossings(board.cols, cols, board.rows) <= crossings(board.rows, rows, board.cols);
        let (lines, chosen, others, too_many) =
            if by_columns { (board.cols, cols, board.rows, rows) } else { (board.rows, rows, board.cols, cols) };
        if too_many > others || chosen > lines {
            return Ok(());
        }
        let members = self.members(of)?;
        let at = |line: u32, other: u32| {
            members[board.index(if by_columns { Pos::new(other, line) } else { Pos::new(line, other) })]
        };
        for choice in (0..lines).combinations(chosen as usize) {
            self.circuit.pace.tick(others as usize)?;
            let full: Vec<Bit> =
                (0..others).map(|other| self.circuit.and(choice.iter().map(|&line| at(line, other)))).try_collect()?;
            self.circuit.range(Linear::count(full), -HUGE..=i128::from(too_many) - 1)?;
        }
        Ok(())
    }

    pub fn no_squares(&mut self, tilted: bool, of: Selector) -> Run<()> {
        let (board, members) = (self.board, self.members(of)?);
        let side = i64::from(board.rows.min(board.cols));
        for (down, right) in
            iproduct!(0..if tilted { side } else { 1 }, 1..side).filter(|(down, right)| down + right < side)
        {
            for first in board.positions() {
                let corners = [(0, 0), (down, right), (down + right, right - down), (right, -down)]
                    .map(|(down, right)| board.offset(first, Vector::flat(down, right)));
                // A corner that is off the board satisfies the clause.
                self.circuit
                    .clause(corners.map(|corner| corner.map_or(Bit::TRUE, |pos| !members[board.index(pos)])))?;
            }
        }
        Ok(())
    }

    /// For each position, row by row.
    fn members(&mut self, selector: Selector) -> Run<Vec<Bit>> {
        self.board.positions().map(|pos| self.member(selector, pos)).collect()
    }
}
