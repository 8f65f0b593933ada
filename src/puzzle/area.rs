//! The positions of an area, and those that a set is drawn from.

use itertools::iproduct;

use super::{Area, Board, Corner, Expr, Focus, Group, Grouping, Line, Pos, Set};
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
                let size = u64::from(last.row - first.row + 1) * u64::from(last.col - first.col + 1);
                limits::POSITIONS.check(size).map_err(|error| error.at(span))?;
                Ok(iproduct!(first.row..=last.row, first.col..=last.col).map(|(row, col)| Pos::new(row, col)).collect())
            }
            Self::This(grouping) => {
                Ok(focus.group(*grouping, board).map_or_else(Vec::new, |group| group.positions(board)))
            }
            Self::Group(group) => Ok(group.positions(board)),
            Self::Border => {
                let sides =
                    [(Line::Row, 0), (Line::Row, board.rows - 1), (Line::Column, 0), (Line::Column, board.cols - 1)];
                Ok(sorted(
                    sides.into_iter().flat_map(|(line, number)| Group::Line(line, number).positions(board)).collect(),
                ))
            }
            Self::Dark(_) | Self::Where(_) => {
                board.check_walkable()?;
                self.filter(board.positions(), board, focus)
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
            Group::Region(region) => board.region(pos) == Some(region),
            Group::Window { .. } | Group::Straight { .. } => group.positions(board).contains(&pos),
        };
        Ok(match self {
            Self::Listed(positions) => positions.binary_search(&pos).is_ok(),
            Self::Block(corners, span) => {
                let (first, last) = Self::bounds(corners, span, board, focus)?;
                (first.row..=last.row).contains(&pos.row) && (first.col..=last.col).contains(&pos.col)
            }
            Self::This(grouping) => focus.group(*grouping, board).is_some_and(in_group),
            Self::Group(group) => in_group(*group),
            Self::Border => pos.row == 0 || pos.col == 0 || pos.row == board.rows - 1 || pos.col == board.cols - 1,
            Self::Dark(dark) => board.is_dark(pos) == *dark,
            Self::Where(cond) => cond.constant(board, Focus::At(pos))?,
            Self::Union(areas) => {
                itertools::process_results(areas.iter().map(|area| area.contains(board, focus, pos)), |mut inside| {
                    inside.any(|inside| inside)
                })?
            }
        })
    }

    /// The top left and bottom right positions of a block.
    pub fn bounds(
        (from, to): &(Corner, Corner),
        span: &Span,
        board: &Board,
        focus: Focus,
    ) -> Result<(Pos, Pos), Error> {
        let locate = |(row, col): &Corner| {
            board.locate(row.constant(board, focus)?, col.constant(board, focus)?).map_err(|error| error.at(span))
        };
        let (from, to) = (locate(from)?, locate(to)?);
        Ok((Pos::new(from.row.min(to.row), from.col.min(to.col)), Pos::new(from.row.max(to.row), from.col.max(to.col))))
    }

    /// Whether it is the same area under every focus.
    pub fn is_fixed(&self) -> bool {
        match self {
            Self::Block(corners, _) => {
                let ((a, b), (c, d)) = &**corners;
                [a, b, c, d].into_iter().all(|expr| matches!(expr, Expr::Const(_)))
            }
            Self::This(_) => false,
            Self::Union(areas) => areas.iter().all(Self::is_fixed),
            Self::Listed(_) | Self::Group(_) | Self::Border | Self::Dark(_) | Self::Where(_) => true,
        }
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
            None => board.check_walkable().map(|()| board.positions().collect()),
        }
    }
}
