//! Areas, sets, expressions and conditions.

use std::sync::Arc;

use super::{Compared, Copies, Group, Grouping, Islands, KindSet, Move, Pos};
use crate::{error::Error, source::Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Selector {
    Pieces(KindSet),
    Empty,
    Cells,
    Clues,
}

/// What a condition is about: the innermost domain's current member, or else the whole board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus<'a> {
    Board,
    Group(Group),
    /// An island, or a copy of a shape: these positions, in order.
    Among(&'a [Pos]),
    At(Pos),
}

/// A layer, a row and a column from 1, none of which depends on the placement.
pub type Corner = [Expr; 3];

#[derive(Clone, Debug)]
pub enum Area {
    /// Positions known when the puzzle is read, in order.
    Listed(Vec<Pos>),
    /// The positions whose coordinates lie between those of these corners.
    Block(Box<(Corner, Corner)>, Span),
    /// The line, layer or region of the current position.
    This(Grouping),
    Group(Group),
    Border,
    Dark(bool),
    /// The positions at which a condition holds that does not depend on the placement.
    Where(Box<Cond>),
    Union(Vec<Area>),
}

#[derive(Clone, Debug)]
pub struct Set {
    /// Whether it looks past the current group or position.
    pub all: bool,
    pub selector: Selector,
    pub near: Option<Move>,
    pub area: Option<Area>,
}

impl Set {
    /// The selector alone.
    pub fn of(selector: Selector) -> Self {
        Self { all: false, selector, near: None, area: None }
    }

    pub fn within(selector: Selector, area: Area) -> Self {
        Self { area: Some(area), ..Self::of(selector) }
    }

    /// The selector, if the set is nothing more.
    pub fn bare(&self) -> Option<Selector> {
        matches!(self, Self { all: false, selector: _, near: None, area: None }).then_some(self.selector)
    }
}

#[derive(Clone, Debug)]
pub enum Domain {
    Set(Set),
    /// Under a position, only the groups that hold it; so too for copies.
    Groups(Grouping),
    Copies(Arc<Copies>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coordinate {
    Layer,
    Row,
    Col,
    Number,
}

/// One side of `Times` is constant; so are the right side of `Remainder` and both sides of the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Times,
    Remainder,
    Divide,
    Min,
    Max,
    /// The absolute difference.
    Distance,
}

impl Operator {
    pub fn apply(self, left: i64, right: i64) -> Result<i64, Error> {
        match self {
            Self::Times => left.checked_mul(right),
            Self::Remainder if right <= 0 => {
                return Err(Error::input(format!("`%` needs a positive number on its right, not {right}")));
            }
            Self::Remainder => Some(left.rem_euclid(right)),
            Self::Divide if right == 0 => return Err(Error::input("division by zero")),
            Self::Divide => left.checked_div(right).map(|_| num_integer::div_floor(left, right)),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
            Self::Distance => left.abs_diff(right).try_into().ok(),
        }
        .ok_or_else(overflow)
    }
}

pub fn overflow() -> Error {
    Error::input("this overflows a 64-bit integer")
}

#[derive(Clone, Debug)]
pub enum Expr {
    Const(i64),
    Coordinate(Coordinate),
    Add(Vec<Expr>),
    Apply(Operator, Box<(Expr, Expr)>),
    Size(Box<Set>),
    Attackers(KindSet),
    Targets(Selector),
    Count(Box<(Domain, Cond)>),
    Sum(Box<(Domain, Expr)>),
    /// How many there are. `connected` says that this is at most 1.
    Islands(Box<Islands>),
    /// 1 if some two of the things are equal, and otherwise 0. `distinct` says that this is at most 0.
    Repeat(Box<Compared>),
}

impl Expr {
    pub fn size(set: Set) -> Self {
        Self::Size(Box::new(set))
    }

    pub fn apply(operator: Operator, left: Self, right: Self) -> Self {
        Self::Apply(operator, Box::new((left, right)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
        }
    }

    /// The same comparison with its sides exchanged.
    pub fn swapped(self) -> Self {
        match self {
            Self::Equal | Self::Unequal => self,
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Greater => Self::AtMost,
            Self::AtLeast => Self::Less,
        }
    }
}

/// `And` and `Or` stop at the first part that decides them, so a guard keeps an error away.
#[derive(Clone, Debug)]
pub enum Cond {
    Compare(Expr, Comparison, Expr),
    Not(Box<Cond>),
    And(Vec<Cond>),
    Or(Vec<Cond>),
}

impl Cond {
    /// `set`'s size compared with a number.
    pub fn size(set: Set, comparison: Comparison, number: i64) -> Self {
        Self::Compare(Expr::size(set), comparison, Expr::Const(number))
    }

    pub fn distinct(compared: Compared) -> Self {
        Self::Compare(Expr::Repeat(Box::new(compared)), Comparison::AtMost, Expr::Const(0))
    }

    /// What is compared, if the condition is a `distinct`.
    pub fn as_distinct(&self) -> Option<&Compared> {
        match self {
            Self::Compare(Expr::Repeat(compared), Comparison::AtMost, Expr::Const(0)) => Some(compared),
            _ => None,
        }
    }

    pub fn implies(self, consequence: Self) -> Self {
        Self::Or(vec![Self::Not(Box::new(self)), consequence])
    }

    /// Its truth, given a way to evaluate expressions.
    pub fn decide<E>(&self, value: &mut impl FnMut(&Expr) -> Result<i64, E>) -> Result<bool, E> {
        match self {
            Self::Compare(left, comparison, right) => Ok(comparison.holds(value(left)?, value(right)?)),
            Self::Not(inner) => Ok(!inner.decide(value)?),
            Self::And(parts) | Self::Or(parts) => {
                let decisive = matches!(self, Self::Or(_));
                for part in parts {
                    if part.decide(value)? == decisive {
                        return Ok(decisive);
                    }
                }
                Ok(!decisive)
            }
        }
    }
}
