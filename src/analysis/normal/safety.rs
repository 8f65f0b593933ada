//! Which expressions can be rearranged freely, because no step of them can overflow or fail.

use crate::puzzle::{Area, Compared, Cond, Coordinate, Domain, Expr, Grouping, Operator, Puzzle, Set};

/// Two values below this can be subtracted and then shifted by one.
const LARGEST: u64 = 1 << 61;
/// Rewriting turns one set into at most this many, as `count(empty: c)` into
/// `cells - pieces - count(empty: not c)`, and a remainder's long division at most triples a value.
const GROWTH: u64 = 3;

pub struct Safety {
    /// A bound on the terms of any set, which has one for each kind and position.
    set_size: u64,
    largest_number: u64,
}

impl Safety {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (on_board, beside) = (puzzle.board.numbers(), puzzle.board.line_numbers());
        let numbers = on_board.map(|(_, number)| number).chain(beside.map(|(_, _, number)| number));
        Self {
            set_size: GROWTH * puzzle.board.area() * puzzle.kinds.len() as u64,
            largest_number: numbers.map(i64::unsigned_abs).max().unwrap_or(0),
        }
    }

    pub fn allows(&self, expr: &Expr) -> bool {
        self.magnitude(expr).is_some()
    }

    /// A positive bound on every partial result, in any order of evaluation.
    fn magnitude(&self, expr: &Expr) -> Option<u64> {
        let magnitude = match expr {
            Expr::Const(value) => value.unsigned_abs(),
            Expr::Coordinate(Coordinate::Number) => self.largest_number,
            Expr::Coordinate(_) | Expr::Attackers(_) | Expr::Targets(_) => self.set_size,
            Expr::Size(set) => self.size(set)?,
            Expr::Islands(islands) => self.size(&islands.of)?,
            Expr::Repeat(compared) => match &**compared {
                Compared::Contents(_) => GROWTH,
                Compared::Numbers(set) | Compared::Pairs(_, set) => self.size(set)?,
            },
            Expr::Add(terms) => terms.iter().try_fold(0u64, |sum, term| sum.checked_add(self.magnitude(term)?))?,
            Expr::Apply(operator, sides) => {
                let (left, right) = (self.magnitude(&sides.0)?, self.magnitude(&sides.1)?);
                match operator {
                    Operator::Times => left.checked_mul(right)?,
                    // The parser has checked a divisor that is a plain number.
                    Operator::Remainder | Operator::Divide if !matches!(sides.1, Expr::Const(_)) => return None,
                    _ => GROWTH * (left + right),
                }
            }
            Expr::Count(parts) => self.members(&parts.0).filter(|_| self.allows_all_in(&parts.1))?,
            Expr::Sum(parts) => self.members(&parts.0)?.checked_mul(self.magnitude(&parts.1)?)?,
        };
        (magnitude < LARGEST).then_some(magnitude.max(1))
    }

    fn allows_all_in(&self, cond: &Cond) -> bool {
        match cond {
            Cond::Compare(left, _, right) => self.allows(left) && self.allows(right),
            Cond::Not(inner) => self.allows_all_in(inner),
            Cond::And(parts) | Cond::Or(parts) => parts.iter().all(|part| self.allows_all_in(part)),
        }
    }

    fn members(&self, domain: &Domain) -> Option<u64> {
        match domain {
            Domain::Set(set) => self.size(set),
            Domain::Groups(Grouping::Straights) => self.set_size.checked_mul(self.set_size),
            Domain::Groups(_) => Some(self.set_size),
            Domain::Copies(copies) => Some(GROWTH * copies.size().max(1)),
        }
    }

    fn size(&self, set: &Set) -> Option<u64> {
        set.area.as_ref().is_none_or(stays_on_board).then_some(self.set_size)
    }
}

fn stays_on_board(area: &Area) -> bool {
    match area {
        Area::This(_) => true,
        Area::Union(areas) => areas.iter().all(stays_on_board),
        _ => area.is_fixed(),
    }
}
