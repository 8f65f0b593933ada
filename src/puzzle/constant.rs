//! The values of expressions and conditions that no placement affects.

use super::{Board, Cond, Coordinate, Expr, Focus, Group, Selector, Vector, overflow};
use crate::error::Error;

impl Expr {
    /// Whether no placement affects it. It may still depend on the focus.
    pub fn is_constant(&self) -> bool {
        match self {
            Self::Const(_) | Self::Coordinate(_) => true,
            Self::Add(terms) => terms.iter().all(Self::is_constant),
            Self::Apply(_, sides) => sides.0.is_constant() && sides.1.is_constant(),
            Self::Size(set) => matches!(set.selector, Selector::Cells | Selector::Clues),
            Self::Attackers(_) | Self::Targets(_) | Self::Count(_) | Self::Sum(_) => false,
            Self::Islands(_) | Self::Repeat(_) => false,
        }
    }

    /// Under an island, even its `cells` and `clues` depend on the placement.
    pub fn is_constant_in_island(&self) -> bool {
        match self {
            Self::Add(terms) => terms.iter().all(Self::is_constant_in_island),
            Self::Apply(_, sides) => sides.0.is_constant_in_island() && sides.1.is_constant_in_island(),
            Self::Size(set) => set.all && self.is_constant(),
            _ => self.is_constant(),
        }
    }

    /// The value of an expression that [`is_constant`](Self::is_constant).
    pub fn constant(&self, board: &Board, focus: Focus) -> Result<i64, Error> {
        match self {
            Self::Const(value) => Ok(*value),
            Self::Coordinate(coordinate) => {
                coordinate.value(board, focus).ok_or_else(|| Error::input("there is no current position here"))
            }
            Self::Add(terms) => terms
                .iter()
                .try_fold(0i64, |sum, term| sum.checked_add(term.constant(board, focus)?).ok_or_else(overflow)),
            Self::Apply(operator, sides) => {
                operator.apply(sides.0.constant(board, focus)?, sides.1.constant(board, focus)?)
            }
            Self::Size(set) if self.is_constant() => {
                let clues = set.selector == Selector::Clues;
                Ok(match set.scope(board, focus)? {
                    Some(scope) => scope
                        .into_iter()
                        .filter(|&pos| if clues { board.number(pos).is_some() } else { board.is_cell(pos) })
                        .count() as i64,
                    None if clues => board.numbers().count() as i64,
                    None => board.cell_count() as i64,
                })
            }
            _ => Err(Error::input("this depends on the placement, but a constant is needed")),
        }
    }
}

impl Coordinate {
    /// `None` for `number`.
    pub fn axis(self) -> Option<Vector> {
        match self {
            Self::Layer => Some(Vector::DEEP),
            Self::Row => Some(Vector::DOWN),
            Self::Col => Some(Vector::RIGHT),
            Self::Number => None,
        }
    }

    /// The parser lets a coordinate into a group only if all its positions share it.
    fn value(self, board: &Board, focus: Focus) -> Option<i64> {
        let pos = match (focus, self) {
            (Focus::At(pos), Self::Number) => return Some(board.number(pos).unwrap_or(0)),
            (Focus::At(pos), _) => pos,
            (Focus::Group(Group::Line(line, index)), Self::Number) => {
                return Some(board.line_number(line, index).unwrap_or(0));
            }
            (Focus::Group(Group::Line(line, index)), _) => line.start(board, index),
            (Focus::Group(Group::Layer(layer)), Self::Layer) => return Some(i64::from(layer) + 1),
            _ => return None,
        };
        Some(board.coordinates(pos).dot(self.axis()?) + 1)
    }
}

impl Cond {
    pub fn is_constant(&self) -> bool {
        match self {
            Self::Compare(left, _, right) => left.is_constant() && right.is_constant(),
            Self::Not(inner) => inner.is_constant(),
            Self::And(parts) | Self::Or(parts) => parts.iter().all(Self::is_constant),
        }
    }

    /// The truth of a condition that [`is_constant`](Self::is_constant).
    pub fn constant(&self, board: &Board, focus: Focus) -> Result<bool, Error> {
        self.decide(&mut |expr| expr.constant(board, focus))
    }
}
