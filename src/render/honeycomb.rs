//! Hexagons in a terminal. With regions, only their borders are drawn.
//!
//! ```text
//!        / \
//! 1,1   | . |
//!      / \ / \
//! 2,1 | R | . |
//!      \ / \ /
//! ```

use itertools::Itertools;

use super::{
    borders,
    terminal::{DIM, Drawing, paint},
};
use crate::puzzle::{Line, Pos, Vector};

impl Drawing<'_> {
    pub fn honeycomb(&self) -> Vec<String> {
        let board = self.board;
        let label = |row: u32| format!("{},{}", row + 1, board.cols_of(row).start + 1);
        let width = label(board.rows - 1).len() + 1;
        let margin =
            |label: &str| if self.is_labelled() { paint(&format!("{label:width$}"), DIM) } else { String::new() };
        let rows = (0..board.rows).map(|row| margin(&label(row)) + &self.row_of_hexagons(row));
        let mut lines = (0..=board.rows).map(|row| margin("") + &self.slopes_above(row)).interleave(rows).collect_vec();
        let numbers = (0..board.cols).map(|col| board.line_number(Line::Column, col));
        if numbers.clone().any(|number| number.is_some()) {
            let entries = numbers.map(|number| number.map_or(".".into(), |number| number.to_string())).join(" ");
            lines.push(format!("↓ columns: {entries}"));
        }
        lines
    }

    /// Half of a cell's width, with one of its sides.
    fn half(&self) -> usize {
        (self.width + 3) / 2
    }

    /// Where the left side of a cell stands.
    fn indent(&self, pos: Pos) -> usize {
        (self.board.indent(pos.row) + 2 * (pos.col - self.board.cols_of(pos.row).start) as usize) * self.half()
    }

    fn has_side(&self, pos: Pos, towards: Vector) -> bool {
        !self.has_borders() || borders::towards(self.board, pos, towards)
    }

    fn positions_of(&self, row: u32) -> impl Iterator<Item = Pos> {
        self.board.cols_of(row).map(move |col| Pos::new(row, col))
    }

    fn row_of_hexagons(&self, row: u32) -> String {
        let mut line = " ".repeat(self.indent(Pos::new(row, self.board.cols_of(row).start)));
        for pos in self.positions_of(row) {
            line += &if self.has_side(pos, -Vector::RIGHT) { "|".into() } else { paint(" ", self.region_style(pos)) };
            line += &self.cell(pos);
        }
        line + "|" + &self.board.line_number(Line::Row, row).map_or(String::new(), |number| format!(" ←{number}"))
    }

    /// The upper sides of this row, and the lower ones of the row before.
    fn slopes_above(&self, row: u32) -> String {
        let upper = (row < self.board.rows).then_some((row, [(Vector::flat(-1, -1), '/'), (-Vector::DOWN, '\\')]));
        let lower = row.checked_sub(1).map(|row| (row, [(Vector::DOWN, '\\'), (Vector::flat(1, 1), '/')]));
        let mut line = Vec::new();
        for (row, sides) in upper.into_iter().chain(lower) {
            for (pos, (halves, (towards, stroke))) in
                self.positions_of(row).cartesian_product(sides.into_iter().enumerate())
            {
                let at = self.indent(pos) + halves * self.half() + self.half() / 2;
                if self.has_side(pos, towards) {
                    line.resize(line.len().max(at + 1), ' ');
                    line[at] = stroke;
                }
            }
        }
        line.into_iter().collect()
    }
}
