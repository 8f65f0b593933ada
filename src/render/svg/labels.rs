//! What is written round a board: its coordinates, and the numbers of its lines.

use itertools::Itertools;

use super::{
    Anchor, Pen,
    scene::{LABEL, MARGIN, Scene},
};
use crate::{
    puzzle::{Form, Geometry, Group, Lattice, Line, Pos},
    render::Style,
};

/// From the side of a cell to the middle of its label, in pixels.
const DISTANCE: f64 = 15.0;

/// One end of a line.
#[derive(Clone, Copy, PartialEq)]
enum End {
    First,
    Last,
}

impl Scene<'_> {
    pub(super) fn coordinates(&self) -> String {
        let board = self.board;
        if self.style == Style::Print {
            return String::new();
        }
        if !self.detail {
            return Pen { anchor: Anchor::Start, ..LABEL }.write(
                0.0,
                self.height() + 16.0,
                &board.geometry.to_string(),
            );
        }
        let pen = Pen { size: LABEL.size.min(0.6 * self.cell), ..LABEL };
        let distance = if board.layers > 1 { DISTANCE.min(0.4 * self.cell) } else { DISTANCE };
        let label = |line: Line, index: u32| {
            let text = match (line, board.form) {
                (Line::Row, Form::Rectangle) => (board.rows - index).to_string(),
                (_, Form::Rectangle) => Geometry::file_name(index),
                (Line::Row, _) => (index % board.height + 1).to_string(),
                _ => (index % board.cols + 1).to_string(),
            };
            let (x, y) = self.beside(line, index, self.labelled_end(line), distance);
            pen.write(x, y, &text)
        };
        let heading = |layer: u32| {
            let (x, y) = self.layout.box_corner(Pos::new(layer * board.height, 0));
            Pen { anchor: Anchor::Start, ..pen }.write(
                self.cell * x,
                self.cell * y - distance,
                &format!("layer {}", layer + 1),
            )
        };
        let lines = [Line::Column, Line::Row]
            .into_iter()
            .flat_map(|line| (0..line.count(board)).map(move |index| label(line, index)));
        lines.chain((0..board.layers).filter(|_| board.form == Form::Cuboid).map(heading)).collect()
    }

    /// At the ends that have no coordinates.
    pub(super) fn line_numbers(&self) -> String {
        let numbers = self.board.line_numbers().sorted().map(|(line, index, number)| {
            let text = number.to_string();
            let size = (0.4 * self.cell).min(1.5 * self.cell.min(MARGIN) / text.len() as f64);
            let end = if self.labelled_end(line) == End::First { End::Last } else { End::First };
            let (x, y) = self.beside(line, index, end, if line == Line::Row { MARGIN / 2.0 } else { 0.7 * size });
            Pen { size, colour: self.style.ink(), ..LABEL }.write(x, y, &text)
        });
        numbers.collect()
    }

    /// Columns of hexagons end where their rows begin, so those are labelled above.
    fn labelled_end(&self, line: Line) -> End {
        if line == Line::Row || self.board.lattice() == Lattice::Hexagons { End::First } else { End::Last }
    }

    /// The point `distance` pixels past the end of a line.
    fn beside(&self, line: Line, index: u32, end: End, distance: f64) -> (f64, f64) {
        let positions = Group::Line(line, index).positions(self.board);
        let (pos, onwards) = match end {
            End::First => (positions[0], -line.direction()),
            End::Last => (positions[positions.len() - 1], line.direction()),
        };
        let ((x, y), (right, down)) = (self.layout.centre(pos), self.layout.along(onwards));
        let steps = self.cell / 2.0 + distance / right.hypot(down);
        (self.cell * x + steps * right, self.cell * y + steps * down)
    }
}
