//! The families of lines that the language has words for.

use num_integer::gcd;

use super::{Edges, Form, Geometry, Lattice, Pos, Vector};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Line {
    Row,
    Column,
    /// Down to the right.
    Diagonal,
    Antidiagonal,
    /// Through the layers.
    Pillar,
}

impl Geometry {
    /// The families that this board has. Each line of them is as a rider's, save the rows of a Möbius strip.
    pub fn lines(&self) -> &'static [Line] {
        match self.lattice() {
            Lattice::Squares if self.edges == Edges::Moebius => &[Line::Row, Line::Column],
            Lattice::Squares => &Line::OF_SQUARES,
            Lattice::Cubes => &[Line::Row, Line::Column, Line::Pillar],
            Lattice::Hexagons => &[Line::Row, Line::Column, Line::Diagonal],
        }
    }

    /// The family that runs along `by`, one way or the other.
    pub fn line_along(&self, by: Vector) -> Option<Line> {
        self.lines().iter().copied().find(|line| line.direction() == by.either_way())
    }
}

impl Line {
    pub const OF_SQUARES: [Self; 4] = [Self::Row, Self::Column, Self::Diagonal, Self::Antidiagonal];

    /// One step along the line.
    pub fn direction(self) -> Vector {
        match self {
            Self::Row => Vector::RIGHT,
            Self::Column => Vector::DOWN,
            Self::Diagonal => Vector::flat(1, 1),
            Self::Antidiagonal => Vector::flat(1, -1),
            Self::Pillar => Vector::DEEP,
        }
    }

    /// How many lines of this direction the board has.
    pub fn count(self, board: &Geometry) -> u32 {
        match (self, board.edges) {
            (Self::Row, _) => board.rows,
            (Self::Column, _) => board.layers * board.cols,
            (Self::Pillar, _) => board.height * board.cols,
            _ if matches!(board.form, Form::Triangle | Form::Hexagon) => board.rows,
            (_, Edges::Open | Edges::Moebius) => board.rows + board.cols - 1,
            (_, Edges::Cylinder) => board.cols,
            (_, Edges::Torus) => gcd(board.rows, board.cols),
        }
    }

    /// The number, from 0, of the line through `pos`.
    pub fn through(self, board: &Geometry, pos: Pos) -> u32 {
        match self {
            Self::Row => pos.row,
            Self::Column => board.coordinates(pos).deep as u32 * board.cols + pos.col,
            Self::Pillar => board.coordinates(pos).down as u32 * board.cols + pos.col,
            Self::Diagonal => (pos.col + (board.rows - 1 - pos.row)) % self.count(board),
            Self::Antidiagonal => (pos.col + pos.row) % self.count(board),
        }
    }

    /// Where a row, a column or a pillar enters the grid.
    pub fn start(self, board: &Geometry, number: u32) -> Pos {
        match self {
            Self::Row => Pos::new(number, 0),
            Self::Column => Pos::new(number / board.cols * board.height, number % board.cols),
            _ => Pos::new(number / board.cols, number % board.cols),
        }
    }

    pub(super) fn positions(self, board: &Geometry, number: u32) -> Vec<Pos> {
        if matches!(self, Self::Diagonal | Self::Antidiagonal) {
            let period = self.count(board);
            let in_row = |row: u32| {
                let first = (number + period - self.through(board, Pos::new(row, 0))) % period;
                (first..board.cols).step_by(period as usize).map(move |col| Pos::new(row, col))
            };
            return (0..board.rows).flat_map(in_row).filter(|&pos| board.has(pos)).collect();
        }
        let start = board.coordinates(self.start(board, number));
        (0..).map_while(|steps| board.in_grid(start + self.direction() * steps)).filter(|&pos| board.has(pos)).collect()
    }
}
