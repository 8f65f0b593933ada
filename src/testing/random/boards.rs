//! The boards of random puzzles, and what each of them has words for.

use itertools::{Itertools, iproduct};

use super::Maker;

#[derive(Clone, Copy, PartialEq)]
pub enum BoardKind {
    Rectangle,
    Moebius,
    Cuboid,
    Triangle,
    Hexagon,
    Rhombus,
}

impl BoardKind {
    /// Two seeds in seven are not for a rectangle.
    pub fn of(seed: u64) -> Self {
        let hexagons = [Self::Triangle, Self::Hexagon, Self::Rhombus][(seed / 7 / 4 % 3) as usize];
        match seed % 7 {
            2 => Self::Moebius,
            5 if seed / 7 % 5 < 2 => Self::Cuboid,
            5 => hexagons,
            _ => Self::Rectangle,
        }
    }

    /// The layers, rows and columns of such a board with about as many cells as this rectangle.
    pub fn size(self, rows: u32, cols: u32) -> [u32; 3] {
        let cells = rows * cols;
        match self {
            Self::Rectangle | Self::Moebius | Self::Rhombus => [1, rows, cols],
            Self::Cuboid => match cells {
                ..6 => [2, 1, 2],
                6 => [rows, cols, 1],
                7..12 => [2, 2, 2],
                _ => [cells.isqrt() / 2 + 1, cells.isqrt() / 2 + 1, 3],
            },
            Self::Triangle => [1, (2 * cells).isqrt(), (2 * cells).isqrt()],
            Self::Hexagon if cells < 6 => [1, 1, 1],
            Self::Hexagon => [1, cells.isqrt() | 1, cells.isqrt() | 1],
        }
    }

    pub fn has_squares(self) -> bool {
        matches!(self, Self::Rectangle | Self::Moebius)
    }

    pub fn has_hexagons(self) -> bool {
        matches!(self, Self::Triangle | Self::Hexagon | Self::Rhombus)
    }

    pub fn lines(self) -> &'static [&'static str] {
        match self {
            Self::Rectangle => &["row", "column", "diagonal", "antidiagonal"],
            Self::Moebius => &["row", "column"],
            Self::Cuboid => &["row", "column", "pillar", "layer"],
            Self::Triangle | Self::Hexagon | Self::Rhombus => &["row", "column", "diagonal"],
        }
    }
}

impl Maker {
    /// States the board's size and edges.
    pub(super) fn outline(&mut self) {
        let Self { layers, rows, cols, .. } = *self;
        self.lines.push(match self.board {
            BoardKind::Rectangle | BoardKind::Moebius => format!("board {rows} x {cols}"),
            BoardKind::Cuboid => format!("board {layers} x {rows} x {cols}"),
            BoardKind::Triangle => format!("board triangle {rows}"),
            BoardKind::Hexagon => format!("board hexagon {}", rows.div_ceil(2)),
            BoardKind::Rhombus => format!("board rhombus {rows} x {cols}"),
        });
        self.joined = self.board == BoardKind::Moebius || !self.board.has_hexagons() && self.chance(5);
        if self.joined {
            let edges =
                if self.board == BoardKind::Moebius { "moebius".into() } else { self.pick(&["torus", "cylinder"]) };
            self.lines.push(edges);
        }
    }

    pub(super) fn has(&self, row: u32, col: u32) -> bool {
        match self.board {
            BoardKind::Triangle => col <= row,
            BoardKind::Hexagon => row.abs_diff(col) <= self.rows / 2,
            _ => true,
        }
    }

    pub(super) fn squares(&self) -> Vec<String> {
        let grid = iproduct!(1..=self.layers, 1..=self.rows, 1..=self.cols).filter(|&(_, row, col)| self.has(row, col));
        let name = |(layer, row, col)| match self.board {
            BoardKind::Cuboid => format!("({layer}, {row}, {col})"),
            _ => format!("({row}, {col})"),
        };
        grid.map(name).collect()
    }

    /// With the first of the entries on the first position.
    pub(super) fn grid(&mut self, entries: &[&str]) -> String {
        let Self { layers, rows, .. } = *self;
        let mut row = |layer: u32, row: u32| {
            let cols = (0..self.cols).filter(|&col| self.has(row, col)).collect_vec().into_iter();
            cols.map(|col| if layer + row + col == 0 { entries[0].into() } else { self.pick(entries) }).join(" ")
        };
        (0..layers).map(|layer| (0..rows).map(|index| row(layer, index)).join("\n")).join("\n\n")
    }

    pub(super) fn symmetries(&self) -> &'static [&'static str] {
        match self.board {
            BoardKind::Triangle => &["rotate120", "mirror", "antidiagonal"],
            BoardKind::Hexagon => &["rotate60", "rotate120", "rotate180", "mirror", "flip", "diagonal", "antidiagonal"],
            BoardKind::Rhombus if self.rows == self.cols => &["rotate180", "diagonal", "antidiagonal"],
            BoardKind::Rhombus => &["rotate180"],
            _ if self.rows == self.cols => &["rotate180", "mirror", "flip", "rotate90", "diagonal", "antidiagonal"],
            _ => &["rotate180", "mirror", "flip"],
        }
    }

    pub(super) fn window(&mut self) -> String {
        let room = if matches!(self.board, BoardKind::Triangle | BoardKind::Hexagon) { 2 } else { 1 };
        let (rows, cols) = (self.rng.u32(1..=self.rows.div_ceil(room)), self.rng.u32(1..=self.cols.div_ceil(room)));
        match self.board {
            BoardKind::Cuboid => format!("window {} x {rows} x {cols}", self.rng.u32(1..=self.layers)),
            _ => format!("window {rows} x {cols}"),
        }
    }

    /// One of `moves`, or its like where the board has another.
    pub(super) fn one_of(&mut self, moves: &[&str]) -> String {
        match (self.pick(moves).as_str(), self.board) {
            ("vRsW", board) if board.has_hexagons() => "fBsW".into(),
            ("bishop", BoardKind::Cuboid) => self.pick(&["bishop", "unicorn", "ride(1, 0, -1) + step(-1, 1, 0)"]),
            (moves, _) => moves.into(),
        }
    }
}
