//! The positions of an area, and those that a set is drawn from.

use super::{Area, Board, Corner, Expr, Focus, Form, Geometry, Group, Grouping, Line, Pos, Set, Vector};
use crate::{error::Error, limits, source::Span};

impl Area {
    /// In order and each once.
    pub fn positions(&self, board: &Board, focus: Focus) -> Result<Vec<Pos>, Error> {
        let sorted = |mut positions: Vec<Pos>| {
            positions.sort_unstable();
            positions.dedup();
            positions
        };
        match self {
            Self::Listed(positions) => Ok(positions.clone()),
            Self::Block(corners, span) => {
                let (first, last) = Self::bounds(corners, span, board, focus)?;
                let size: i64 = (last - first).parts().iter().map(|length| length + 1).product();
                limits::POSITIONS.check(size).map_err(|error| error.at(span))?;
                Ok(first.up_to(last).filter_map(|at| board.at(at)).collect())
            }
            Self::This(grouping) => {
                Ok(focus.group(*grouping, board).map_or_else(Vec::new, |group| group.positions(board)))
            }
            Self::Group(group) => Ok(group.positions(board)),
            Self::Border if board.form != Form::Rectangle => {
                Ok(board.own_positions().filter(|&pos| board.is_on_border(pos)).collect())
            }
            Self::Border => {
                let sides =
                    [(Line::Row, 0), (Line::Row, board.rows - 1), (Line::Column, 0), (Line::Column, board.cols - 1)];
                Ok(sorted(
                    sides.into_iter().flat_map(|(line, number)| Group::Line(line, number).positions(board)).collect(),
                ))
            }
            Self::Dark(_) | Self::Where(_) => {
                board.check_walkable()?;
                self.filter(board.own_positions(), board, focus)
            }
            Self::Union(areas) => {
                let mut positions = Vec::new();
                for area in areas {
                    positions.extend(area.positions(board, focus)?);
                    if positions.len() as u64 > 2 * board.area() {
                        positions = sorted(positions);
                    }
                    limits::POSITIONS.check(positions.len() / 3)?;
                }
                Ok(sorted(positions))
            }
        }
    }

    /// Those of `positions` that lie in the area.
    pub fn filter(&self, positions: impl Iterator<Item = Pos>, board: &Board, focus: Focus) -> Result<Vec<Pos>, Error> {
        positions
            .filter_map(|pos| self.contains(board, focus, pos).map(|inside| inside.then_some(pos)).transpose())
            .collect()
    }

    fn contains(&self, board: &Board, focus: Focus, pos: Pos) -> Result<bool, Error> {
        let in_group = |group: Group| match group {
            Group::Line(line, number) => line.through(board, pos) == number,
            Group::Layer(layer) => pos.row / board.height == layer,
            Group::Region(region) => board.region(pos) == Some(region),
            Group::Window { .. } | Group::Straight { .. } => group.positions(board).contains(&pos),
        };
        Ok(match self {
            Self::Listed(positions) => positions.binary_search(&pos).is_ok(),
            Self::Block(corners, span) => {
                let (first, last) = Self::bounds(corners, span, board, focus)?;
                let at = board.coordinates(pos);
                at.zip(first, i64::max).zip(last, i64::min) == at
            }
            Self::This(grouping) => focus.group(*grouping, board).is_some_and(in_group),
            Self::Group(group) => in_group(*group),
            Self::Border => board.is_on_border(pos),
            Self::Dark(dark) => board.is_dark(pos) == *dark,
            Self::Where(cond) => cond.constant(board, Focus::At(pos))?,
            Self::Union(areas) => {
                itertools::process_results(areas.iter().map(|area| area.contains(board, focus, pos)), |mut inside| {
                    inside.any(|inside| inside)
                })?
            }
        })
    }

    /// The least and the greatest coordinates of a block. Its corners may lie beyond the outline, unless they are one.
    pub fn bounds(
        (from, to): &(Corner, Corner),
        span: &Span,
        board: &Board,
        focus: Focus,
    ) -> Result<(Vector, Vector), Error> {
        let coordinates = |[layer, row, col]: &Corner| -> Result<Vector, Error> {
            let from_one = [layer.constant(board, focus)?, row.constant(board, focus)?, col.constant(board, focus)?];
            Ok(Vector::of(from_one).map(|number| number.wrapping_sub(1)))
        };
        let (from, to) = (coordinates(from)?, coordinates(to)?);
        let is_off = |&at: &Vector| board.in_grid(at).is_none_or(|pos| from == to && !board.has(pos));
        match [from, to].into_iter().find(is_off) {
            Some(at) => Err(board.outside(at).at(span)),
            None => Ok((from.zip(to, i64::min), from.zip(to, i64::max))),
        }
    }

    /// Whether it is the same area under every focus.
    pub fn is_fixed(&self) -> bool {
        match self {
            Self::Block(corners, _) => corners.0.iter().chain(&corners.1).all(|expr| matches!(expr, Expr::Const(_))),
            Self::This(_) => false,
            Self::Union(areas) => areas.iter().all(Self::is_fixed),
            Self::Listed(_) | Self::Group(_) | Self::Border | Self::Dark(_) | Self::Where(_) => true,
        }
    }
}

impl Geometry {
    /// Whether the position lies on the outline, joined or not.
    fn is_on_border(&self, pos: Pos) -> bool {
        let (at, cols) = (self.coordinates(pos), self.cols_of(pos.row));
        let is_outer = |index: i64, size: u32| index == 0 || index == i64::from(size) - 1;
        [cols.start, cols.end - 1].contains(&pos.col)
            || is_outer(at.down, self.height)
            || self.form == Form::Cuboid && is_outer(at.deep, self.layers)
    }
}

impl Focus<'_> {
    /// The group that `this row` or the like names here.
    pub fn group(self, grouping: Grouping, board: &Board) -> Option<Group> {
        match self {
            Self::At(pos) => grouping.around(board, pos),
            // The parser lets `this row` into a group only under `each row`.
            Self::Group(group) => Some(group),
            Self::Board | Self::Among(_) => None,
        }
    }
}

impl Set {
    /// The positions that the members are drawn from, in order; `None` for the whole board.
    pub fn scope(&self, board: &Board, focus: Focus) -> Result<Option<Vec<Pos>>, Error> {
        let base = match (focus, &self.near) {
            (Focus::At(pos), Some(moves)) => Some(moves.reach(board, pos)),
            _ if self.all => None,
            (Focus::At(pos), None) => self.area.is_none().then(|| vec![pos]),
            (Focus::Group(group), _) => Some(group.positions(board)),
            (Focus::Among(positions), _) => Some(positions.to_vec()),
            (Focus::Board, _) => None,
        };
        match (base, &self.area) {
            (base, None) => Ok(base),
            (None, Some(area)) => area.positions(board, focus).map(Some),
            (Some(base), Some(area)) => area.filter(base.into_iter(), board, focus).map(Some),
        }
    }

    /// The scope, with the whole board spelled out.
    pub fn positions(&self, board: &Board, focus: Focus) -> Result<Vec<Pos>, Error> {
        match self.scope(board, focus)? {
            Some(positions) => Ok(positions),
            None => board.check_walkable().map(|()| board.own_positions().collect()),
        }
    }
}
