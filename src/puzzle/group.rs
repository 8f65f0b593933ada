//! Groups of positions: rows, diagonals, regions, windows and straight lines.

use itertools::iproduct;
use num_integer::gcd;

use super::{Board, Edges, Focus, Pos};
use crate::{error::Error, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Line {
    Row,
    Column,
    /// Down to the right.
    Diagonal,
    Antidiagonal,
}

impl Line {
    pub const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Diagonal, Self::Antidiagonal];

    /// One step along the line, down and right.
    pub fn direction(self) -> (i32, i32) {
        match self {
            Self::Row => (0, 1),
            Self::Column => (1, 0),
            Self::Diagonal => (1, 1),
            Self::Antidiagonal => (1, -1),
        }
    }

    /// How many lines of this direction the board has.
    pub fn count(self, board: &Board) -> u32 {
        match (self, board.edges) {
            (Self::Row, _) => board.rows,
            (Self::Column, _) | (_, Edges::Cylinder) => board.cols,
            (_, Edges::Open) => board.rows + board.cols - 1,
            (_, Edges::Torus) => gcd(board.rows, board.cols),
        }
    }

    /// The number, from 0, of the line through `pos`.
    pub fn through(self, board: &Board, pos: Pos) -> u32 {
        match self {
            Self::Row => pos.row,
            Self::Column => pos.col,
            Self::Diagonal => (pos.col + (board.rows - 1 - pos.row)) % self.count(board),
            Self::Antidiagonal => (pos.col + pos.row) % self.count(board),
        }
    }

    fn positions(self, board: &Board, number: u32) -> Vec<Pos> {
        let period = self.count(board);
        let in_row = |row: u32| {
            let first = (number + period - self.through(board, Pos::new(row, 0))) % period;
            (first..board.cols).step_by(period as usize).map(move |col| Pos::new(row, col))
        };
        match self {
            Self::Row => (0..board.cols).map(|col| Pos::new(number, col)).collect(),
            _ => (0..board.rows).flat_map(in_row).collect(),
        }
    }
}

/// A family of groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grouping {
    Lines(Line),
    /// The rows, or the columns, that have a number beside them.
    Numbered(Line),
    Regions,
    Windows {
        rows: u32,
        cols: u32,
    },
    /// Every straight line through two or more positions. Needs open edges.
    Straights,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Group {
    Line(Line, u32),
    Region(u32),
    Window {
        corner: Pos,
        rows: u32,
        cols: u32,
    },
    /// From `start` to the edge, by the shortest step of that slope.
    Straight {
        start: Pos,
        down: i32,
        right: i32,
    },
}

impl Grouping {
    pub fn groups<'a>(self, board: &'a Board) -> Result<Box<dyn Iterator<Item = Group> + 'a>, Error> {
        Ok(match self {
            Self::Lines(line) => Box::new((0..line.count(board)).map(move |number| Group::Line(line, number))),
            Self::Numbered(line) => {
                let numbered = (0..line.count(board)).filter(move |&index| board.line_number(line, index).is_some());
                Box::new(numbered.map(move |index| Group::Line(line, index)))
            }
            Self::Regions => {
                let count = board.regions.as_ref().map_or(0, |regions| regions.labels.len());
                Box::new((0..count as u32).map(Group::Region))
            }
            Self::Windows { rows, cols } => {
                board.check_walkable()?;
                let (tops, lefts) = window_corners(rows, cols, board);
                let corners = iproduct!(0..tops, 0..lefts);
                Box::new(corners.map(move |(row, col)| Group::Window { corner: Pos::new(row, col), rows, cols }))
            }
            Self::Straights => {
                let of_slope = move |(down, right)| {
                    board.positions().filter_map(move |start| straight_from(start, down, right, board))
                };
                Box::new(slopes(board)?.flat_map(of_slope))
            }
        })
    }

    /// Under a position, only the groups that hold it.
    pub fn under<'a>(self, focus: Focus, board: &'a Board) -> Result<Box<dyn Iterator<Item = Group> + 'a>, Error> {
        let Focus::At(pos) = focus else { return self.groups(board) };
        Ok(match self {
            Self::Lines(_) | Self::Numbered(_) | Self::Regions => Box::new(self.around(board, pos).into_iter()),
            Self::Windows { rows, cols } => {
                let (tops, lefts) = window_corners(rows, cols, board);
                let corners = iproduct!(0..i64::from(rows), 0..i64::from(cols))
                    .filter_map(move |(up, left)| board.offset(pos, -up, -left))
                    .filter(move |corner| corner.row < tops && corner.col < lefts);
                Box::new(corners.map(move |corner| Group::Window { corner, rows, cols }))
            }
            Self::Straights => Box::new(slopes(board)?.filter_map(move |(down, right)| {
                let back = |&pos: &Pos| board.offset(pos, (-down).into(), (-right).into());
                straight_from(std::iter::successors(Some(pos), back).last()?, down, right, board)
            })),
        })
    }

    /// The group that `pos` is in, where groups do not overlap.
    pub fn around(self, board: &Board, pos: Pos) -> Option<Group> {
        match self {
            Self::Lines(line) => Some(Group::Line(line, line.through(board, pos))),
            Self::Numbered(line) => {
                let index = line.through(board, pos);
                board.line_number(line, index).map(|_| Group::Line(line, index))
            }
            Self::Regions => board.region(pos).map(Group::Region),
            Self::Windows { .. } | Self::Straights => None,
        }
    }
}

/// In how many rows and columns a window may start. One that goes all the way round is the same wherever it does.
fn window_corners(rows: u32, cols: u32, board: &Board) -> (u32, u32) {
    let starts = |length: u32, size: u32, joined: bool| if joined && length < size { size } else { size - length + 1 };
    (starts(rows, board.rows, board.edges == Edges::Torus), starts(cols, board.cols, board.edges != Edges::Open))
}

/// The shortest step of each slope.
fn slopes(board: &Board) -> Result<impl Iterator<Item = (i32, i32)> + use<>, Error> {
    limits::POSITIONS.check(board.area().saturating_mul(board.area()) / 8)?;
    let (rows, cols) = (board.rows as i32, board.cols as i32);
    Ok(iproduct!(0..rows, 1 - cols..cols).filter(|&(down, right)| (down, right) > (0, 0) && gcd(down, right) == 1))
}

/// The line of this slope whose first position is `start`, if it has a second.
fn straight_from(start: Pos, down: i32, right: i32, board: &Board) -> Option<Group> {
    let goes_on = |sign: i64| board.offset(start, sign * i64::from(down), sign * i64::from(right)).is_some();
    (goes_on(1) && !goes_on(-1)).then_some(Group::Straight { start, down, right })
}

impl Group {
    /// Holes and walls included, in order.
    pub fn positions(self, board: &Board) -> Vec<Pos> {
        match self {
            Self::Line(line, number) => line.positions(board, number),
            Self::Region(region) => {
                board.regions.as_ref().map_or_else(Vec::new, |regions| regions.members[region as usize].clone())
            }
            Self::Window { corner, rows, cols } => {
                let mut positions: Vec<Pos> = iproduct!(0..rows, 0..cols)
                    .filter_map(|(down, right)| board.offset(corner, down.into(), right.into()))
                    .collect();
                positions.sort_unstable();
                positions
            }
            Self::Straight { start, down, right } => {
                std::iter::successors(Some(start), |&pos| board.offset(pos, down.into(), right.into())).collect()
            }
        }
    }

    /// How users would name it.
    pub fn describe(self, board: &Board) -> String {
        let ends = |what: &str| match self.positions(board)[..] {
            [first, .., last] => format!("the {what} from {} to {}", board.name(first), board.name(last)),
            [only] => format!("the {what} at {}", board.name(only)),
            [] => format!("an empty {what}"),
        };
        match self {
            Self::Line(Line::Row, row) => format!("row {}", row + 1),
            Self::Line(Line::Column, col) => format!("column {}", col + 1),
            Self::Line(Line::Diagonal, _) => ends("diagonal"),
            Self::Line(Line::Antidiagonal, _) => ends("antidiagonal"),
            Self::Region(region) => {
                format!("region {}", board.regions.as_ref().map_or("", |regions| &regions.labels[region as usize]))
            }
            Self::Window { corner, .. } => format!("the window at {}", board.name(corner)),
            Self::Straight { .. } => ends("line"),
        }
    }
}
