//! Rewrites a puzzle so that different wordings of a rule come out alike.
//!
//! In the normal form:
//! - a step whose range never ends a ray on this board is endless, so `R7` on 8 x 8 is a rook;
//! - a rule makes one demand, and one that forbids attacks is a one-way `no attacks`;
//! - peace among hoppers of one sort is a rule on lines or shapes, and a number beside a line is a total for that line;
//! - a domain is as narrow as its condition allows, and a count that must be 0 is an `each`;
//! - a condition has no `not`, and a comparison is not strict and has any lone number on its right;
//! - an expression is a flat sum, with counts and sums that only total pieces written as totals;
//! - the objective is the score, to be maximised.
//!
//! Solutions keep their scores and keys. A comparison that may overflow or fail is left as written.

mod algebra;
mod hops;
mod read;
mod safety;
mod write;

use self::algebra::{Atom, Combination, FixedTotal, Predicate};
pub(super) use self::read::{Extent, Reader};
use crate::puzzle::{
    Area, Board, Comparison, Cond, Coordinate, Demand, Domain, Expr, Focus, Grouping, Kind, Objective, Puzzle, Rule,
    Selector, Sense, Set,
};

pub fn normal_form(puzzle: &Puzzle) -> Puzzle {
    let Puzzle { board, kinds, xray, rules, objective, key } = puzzle;
    let mut normaliser = Normaliser { reader: Reader::new(puzzle), demands: Vec::new(), fixed: Vec::new() };
    let mut normal_rules = Vec::new();
    for Rule { demand, span } in rules {
        normaliser.demand(demand);
        normal_rules.extend(normaliser.demands.drain(..).map(|demand| Rule { demand, span: span.clone() }));
    }
    let objective = objective.as_ref().map(|goal| match normaliser.total(&goal.expr, goal.sense.orient(1)) {
        Some(expr) => Objective { sense: Sense::Maximize, expr, span: goal.span.clone() },
        None => goal.clone(),
    });
    let key =
        key.as_ref().map(|(expr, span)| (normaliser.total(expr, 1).unwrap_or_else(|| expr.clone()), span.clone()));
    let kinds = kinds.iter().map(|kind| Kind { moves: kind.moves.on_board(board), ..kind.clone() }).collect();
    Puzzle { board: board.clone(), kinds, xray: *xray, rules: normal_rules, objective, key }
}

struct Normaliser<'a> {
    reader: Reader<'a>,
    /// What the current rule has become.
    demands: Vec<Demand>,
    fixed: Vec<FixedTotal>,
}

impl Normaliser<'_> {
    fn demand(&mut self, demand: &Demand) {
        match demand {
            Demand::Holds(cond) => self.holds(self.reader.predicate(cond, Extent::Board)),
            Demand::Each(domain, cond) => {
                self.each(self.reader.domain(domain, Extent::Board), self.reader.predicate(cond, Extent::under(domain)))
            }
            Demand::EachIsland(islands, cond) => {
                let cond = write::cond(self.reader.predicate(cond, Extent::Island));
                self.demands.push(Demand::EachIsland(self.reader.islands(islands, Extent::Board), cond));
            }
            &Demand::NoAttacks { from, to, mutual } => {
                let puzzle = self.reader.puzzle;
                if let Some(demands) = (from == to && to == puzzle.all_kinds()).then(|| hops::peace(puzzle)).flatten() {
                    return self.demands.extend(demands);
                }
                self.demands.push(Demand::NoAttacks { from, to, mutual: false });
                if mutual && from != to {
                    self.demands.push(Demand::NoAttacks { from: to, to: from, mutual: false });
                }
            }
            Demand::InGroup(..)
            | Demand::InCopy(..)
            | Demand::AtPosition(..)
            | Demand::Place { .. }
            | Demand::NoRectangles { .. }
            | Demand::NoSquares { .. }
            | Demand::Symmetric(_) => self.demands.push(demand.clone()),
        }
    }

    fn holds(&mut self, predicate: Predicate) {
        let may_fail = predicate.may_fail();
        match predicate {
            Predicate::All(parts) if !may_fail => parts.into_iter().for_each(|part| self.holds(part)),
            Predicate::Compare(value, comparison) => match as_each(&value, comparison) {
                Some((domain, predicate)) => self.each(domain, predicate),
                None => {
                    self.fixed.extend(self.fixed_total(&value, comparison));
                    self.demands.push(Demand::Holds(write::cond(Predicate::Compare(value, comparison))));
                }
            },
            _ => self.demands.push(Demand::Holds(write::cond(predicate))),
        }
    }

    fn each(&mut self, domain: Domain, predicate: Predicate) {
        if let Some((domain, predicate)) = self.reader.narrowed(&domain, &predicate, true) {
            return self.each(domain, predicate);
        }
        // An area may be a long list, which is not worth copying for each part.
        let may_fail = predicate.may_fail();
        let has_area = matches!(&domain, Domain::Set(set) if set.area.is_some());
        match predicate {
            Predicate::All(parts) if !has_area && !may_fail => {
                parts.into_iter().for_each(|part| self.each(domain.clone(), part))
            }
            _ => match restated(&domain, &predicate) {
                Some(demand) => self.demands.push(demand),
                None => {
                    let cond = write::cond(predicate);
                    let totals = totals_of_lines(&domain, &cond, &self.reader.puzzle.board);
                    self.demands.extend(totals.unwrap_or_else(|| vec![Demand::Each(domain, cond)]));
                }
            },
        }
    }

    fn fixed_total(&self, value: &Combination, comparison: Comparison) -> Option<FixedTotal> {
        let (number, cells) = (-value.pieces.offset, self.reader.puzzle.board.cell_count() as i64);
        let is_plain = value.atoms.is_empty() && value.pieces.per_kind.iter().all(|weight| matches!(weight, 0 | 1));
        (is_plain && comparison == Comparison::Equal && (0..=cells).contains(&number))
            .then(|| (value.pieces.kinds(), number))
    }

    /// `sign` times a score or a key, unless it may overflow or fail.
    fn total(&self, expr: &Expr, sign: i64) -> Option<Expr> {
        let value = self.reader.combination(expr, Extent::Board)?.times(sign);
        Some(write::expr(value.with_simplest_counts(&self.fixed)))
    }
}

/// The comparison as a demand on each member, if it asks for the least or the most that a count or sum can be.
fn as_each(value: &Combination, comparison: Comparison) -> Option<(Domain, Predicate)> {
    let [(1, atom)] = &value.atoms[..] else { return None };
    let number = value.pieces.kinds().is_empty().then_some(-value.pieces.offset)?;
    match (atom, comparison) {
        (Atom::Count { domain, predicate, .. }, Comparison::AtMost) if number == 0 => {
            Some((domain.clone(), predicate.clone().negated()))
        }
        (Atom::Count { domain, predicate, members: Some(members) }, Comparison::AtLeast | Comparison::Equal)
            if members.kinds().is_empty() && number == members.offset =>
        {
            Some((domain.clone(), predicate.clone()))
        }
        (Atom::Sum(domain, term), Comparison::AtMost) if number == 0 && value.has_natural_terms() => {
            Some((domain.clone(), Predicate::compare(term.clone(), Comparison::AtMost)))
        }
        _ => None,
    }
}

/// A demand on each piece that is better put as one on attacks, or on lines.
fn restated(domain: &Domain, predicate: &Predicate) -> Option<Demand> {
    let (Domain::Set(set), Predicate::Compare(value, comparison)) = (domain, predicate) else { return None };
    let (Selector::Pieces(kinds), [(1, Atom::Other(expr))]) = (set.bare()?, &value.atoms[..]) else { return None };
    let number = value.pieces.kinds().is_empty().then_some(-value.pieces.offset)?;
    match (expr, comparison, number) {
        (&Expr::Attackers(from), Comparison::AtMost, 0) => Some(Demand::NoAttacks { from, to: kinds, mutual: false }),
        (&Expr::Targets(Selector::Pieces(to)), Comparison::AtMost, 0) => {
            Some(Demand::NoAttacks { from: kinds, to, mutual: false })
        }
        // A piece counts itself on its line, and a line with none is not asked.
        (Expr::Size(counted), Comparison::AtMost, 0..) | (Expr::Size(counted), Comparison::Equal, 1) => {
            let (None, Some(Area::This(lines @ Grouping::Lines(_)))) = (&counted.near, &counted.area) else {
                return None;
            };
            let at_most = Cond::size(set.clone(), Comparison::AtMost, number);
            (counted.selector == set.selector).then_some(Demand::Each(Domain::Groups(*lines), at_most))
        }
        _ => None,
    }
}

/// A rule that compares each line's pieces with the number beside it, as one total for each line.
fn totals_of_lines(domain: &Domain, cond: &Cond, board: &Board) -> Option<Vec<Demand>> {
    let (Domain::Groups(grouping), Cond::Compare(left, comparison, right)) = (domain, cond) else { return None };
    let (set, comparison, number) = match (left, right) {
        (Expr::Size(set), Expr::Coordinate(Coordinate::Number)) => (set, *comparison, right),
        (Expr::Coordinate(Coordinate::Number), Expr::Size(set)) => (set, comparison.swapped(), left),
        _ => return None,
    };
    let total = |group| {
        let number = number.constant(board, Focus::Group(group)).ok()?;
        Some(Demand::Holds(Cond::size(Set::within(set.bare()?, Area::Group(group)), comparison, number)))
    };
    grouping.groups(board).ok()?.map(total).collect()
}
