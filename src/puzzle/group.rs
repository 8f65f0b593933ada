//! Groups of positions: lines, layers, regions, windows and straight lines.

use itertools::iproduct;

use super::{Board, Edges, Focus, Form, Geometry, Line, Pos, Vector};
use crate::{error::Error, limits};

/// A family of groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grouping {
    Lines(Line),
    /// The rows, or the columns, that have a number beside them.
    Numbered(Line),
    Layers,
    Regions,
    /// Of a [`Rectangle`](super::Rectangle). Elsewhere windows are the copies of a shape.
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
    Layer(u32),
    Region(u32),
    Window {
        corner: Pos,
        rows: u32,
        cols: u32,
    },
    /// From `start` to the edge, by the shortest step of that slope.
    Straight {
        start: Pos,
        by: Vector,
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
            Self::Layers => Box::new((0..board.layers).map(Group::Layer)),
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
                let of_slope = move |by| board.own_positions().filter_map(move |start| straight_from(start, by, board));
                Box::new(slopes(board)?.flat_map(of_slope))
            }
        })
    }

    /// Under a position, only the groups that hold it.
    pub fn under<'a>(self, focus: Focus, board: &'a Board) -> Result<Box<dyn Iterator<Item = Group> + 'a>, Error> {
        let Focus::At(pos) = focus else { return self.groups(board) };
        Ok(match self {
            Self::Lines(_) | Self::Numbered(_) | Self::Layers | Self::Regions => {
                Box::new(self.around(board, pos).into_iter())
            }
            Self::Windows { rows, cols } => {
                let (tops, lefts) = window_corners(rows, cols, board);
                let corners = iproduct!(0..i64::from(rows), 0..i64::from(cols))
                    .filter_map(move |(up, left)| board.offset(pos, -Vector::flat(up, left)))
                    .filter(move |corner| corner.row < tops && corner.col < lefts);
                Box::new(corners.map(move |corner| Group::Window { corner, rows, cols }))
            }
            Self::Straights => Box::new(slopes(board)?.filter_map(move |by| {
                let back = |&pos: &Pos| board.offset(pos, -by);
                straight_from(std::iter::successors(Some(pos), back).last()?, by, board)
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
            Self::Layers => Some(Group::Layer(pos.row / board.height)),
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
fn slopes(board: &Board) -> Result<impl Iterator<Item = Vector> + use<>, Error> {
    limits::POSITIONS.check(board.area().saturating_mul(board.area()) / 8)?;
    let longest = board.size().map(|side| side - 1);
    Ok((-longest).up_to(longest).filter(|&by| by > Vector::ZERO && by.direction() == by))
}

/// The line of this slope whose first position is `start`, if it has a second.
fn straight_from(start: Pos, by: Vector, board: &Board) -> Option<Group> {
    let goes_on = |sign: i64| board.offset(start, by * sign).is_some();
    (goes_on(1) && !goes_on(-1)).then_some(Group::Straight { start, by })
}

impl Group {
    /// Holes and walls included, in order.
    pub fn positions(self, board: &Board) -> Vec<Pos> {
        match self {
            Self::Line(line, number) => line.positions(board, number),
            Self::Layer(layer) => iproduct!(layer * board.height..(layer + 1) * board.height, 0..board.cols)
                .map(|(row, col)| Pos::new(row, col))
                .collect(),
            Self::Region(region) => {
                board.regions.as_ref().map_or_else(Vec::new, |regions| regions.members[region as usize].clone())
            }
            Self::Window { corner, rows, cols } => {
                let mut positions: Vec<Pos> = iproduct!(0..rows, 0..cols)
                    .filter_map(|(down, right)| board.offset(corner, Vector::flat(down.into(), right.into())))
                    .collect();
                positions.sort_unstable();
                positions
            }
            Self::Straight { start, by } => std::iter::successors(Some(start), |&pos| board.offset(pos, by)).collect(),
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
            Self::Layer(layer) => format!("layer {}", layer + 1),
            Self::Line(Line::Pillar, _) => ends("pillar"),
            Self::Line(Line::Row, _) if board.form == Form::Cuboid => ends("row"),
            Self::Line(Line::Column, _) if board.form == Form::Cuboid => ends("column"),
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

    /// Rules count rows from the top, and pictures of squares label ranks from the bottom, so a line gets both names.
    pub fn describe_as_drawn(self, board: &Board) -> String {
        let name = self.describe(board);
        match (self, board.form) {
            (Self::Line(Line::Row, row), Form::Rectangle) => format!("{name} (rank {})", board.rows - row),
            (Self::Line(Line::Column, col), Form::Rectangle) => format!("{name} (file {})", Geometry::file_name(col)),
            _ => name,
        }
    }
}
