//! Conditions, as constraints where they must hold and as gates where they are only asked about.

use std::ops::RangeInclusive;

use super::{
    Compiler,
    bit::{Bit, HUGE, Linear},
    circuit::Bounded,
};
use crate::{
    error::Run,
    limits,
    puzzle::{Comparison, Cond, Domain, Expr, Focus, Pos, Selector, Set},
};

/// Where an expression is evaluated.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub focus: Focus<'a>,
    /// What the current position may be taken to hold, since the value counts only if it does.
    pub holds: Option<Selector>,
    /// Under an island, whether it has each of the positions of the focus.
    pub island: Option<&'a [Bit]>,
}

impl<'a> Spot<'a> {
    pub fn anywhere(focus: Focus<'a>) -> Self {
        Self { focus, holds: None, island: None }
    }

    pub fn in_island(positions: &'a [Pos], bits: &'a [Bit]) -> Self {
        Self { island: Some(bits), ..Self::anywhere(Focus::Among(positions)) }
    }

    pub fn is_constant(self, expr: &Expr) -> bool {
        if self.island.is_some() { expr.is_constant_in_island() } else { expr.is_constant() }
    }
}

impl Compiler<'_> {
    /// Calls `body` for everything that may be a member of the domain, with whether it is.
    pub fn for_members(
        &mut self,
        domain: &Domain,
        spot: Spot,
        mut body: impl FnMut(&mut Self, Spot, Bit) -> Run<()>,
    ) -> Run<()> {
        match domain {
            Domain::Groups(grouping) => grouping
                .under(spot.focus, self.board)?
                .try_for_each(|group| body(self, Spot::anywhere(Focus::Group(group)), Bit::TRUE)),
            Domain::Copies(copies) => {
                limits::MODEL_SIZE.check(copies.size())?;
                copies
                    .under(spot.focus, self.board)
                    .try_for_each(|copy| body(self, Spot::anywhere(Focus::Among(&copy)), Bit::TRUE))
            }
            Domain::Set(set) => self.candidates(set, spot)?.into_iter().try_for_each(|(pos, member)| {
                body(self, Spot { holds: Some(set.selector), ..Spot::anywhere(Focus::At(pos)) }, member)
            }),
        }
    }

    /// The positions that may be members, in order, with whether they are.
    pub fn candidates(&mut self, set: &Set, spot: Spot) -> Run<Vec<(Pos, Bit)>> {
        let mut candidates = Vec::new();
        for pos in set.positions(self.board, spot.focus)? {
            self.circuit.pace.tick(1)?;
            let mut member = self.member(set.selector, pos)?;
            if let (Some(bits), Focus::Among(positions), false) = (spot.island, spot.focus, set.all) {
                member = self.circuit.and([member, bits[positions.partition_point(|&other| other < pos)]])?;
            }
            candidates.extend((member != Bit::FALSE).then_some((pos, member)));
        }
        Ok(candidates)
    }

    /// Demands that `cond` holds if `guard` does.
    pub fn require(&mut self, cond: &Cond, spot: Spot, guard: Bit) -> Run<()> {
        if let (Some(compared), Bit::TRUE) = (cond.as_distinct(), guard) {
            return self.require_distinct(compared, spot);
        }
        if guard == Bit::TRUE && self.bound_islands(cond, spot)? {
            return Ok(());
        }
        match cond {
            Cond::And(parts) => parts.iter().try_for_each(|part| self.require(part, spot, guard)),
            Cond::Compare(left, comparison, right) => {
                let difference = self.difference(left, *comparison, right, spot)?;
                match allowed(*comparison) {
                    Some(range) => self.require_range(difference, range, spot.focus, guard),
                    None => {
                        self.compare(difference, *comparison).and_then(|holds| self.circuit.clause([!guard, holds]))
                    }
                }
            }
            Cond::Or(parts) => {
                let options = self.until(true, parts, spot)?;
                self.circuit.clause(options.into_iter().chain([!guard]))
            }
            Cond::Not(_) => self.truth(cond, spot).and_then(|holds| self.circuit.clause([!guard, holds])),
        }
    }

    fn require_range(&mut self, value: Linear, range: RangeInclusive<i128>, focus: Focus, guard: Bit) -> Run<()> {
        if guard == Bit::TRUE {
            return match Bounded::new(value, range)? {
                Some(bounded) => self.state(bounded, focus),
                None => self.circuit.clause([]),
            };
        }
        self.require_at_least(Linear::default().minus(value.clone()), -range.end(), guard)?;
        self.require_at_least(value, *range.start(), guard)
    }

    fn require_at_least(&mut self, value: Linear, least: i128, guard: Bit) -> Run<()> {
        let value = value.normalised();
        let (span, lightest) = (value.span(), value.terms.iter().map(|term| term.1).min().unwrap_or(0));
        let mut bits = value.terms.iter().map(|term| Bit::Lit(term.0));
        if (span.end() - lightest + 1..=*span.end()).contains(&least) {
            bits.try_for_each(|bit| self.exclude(guard, !bit))
        } else if (span.start() + 1..=span.start() + lightest).contains(&least) {
            self.circuit.clause(bits.chain([!guard]))
        } else {
            self.circuit.at_least(value, least).and_then(|holds| self.circuit.clause([!guard, holds]))
        }
    }

    pub fn truth(&mut self, cond: &Cond, spot: Spot) -> Run<Bit> {
        match cond {
            Cond::Compare(left, comparison, right) => self
                .difference(left, *comparison, right, spot)
                .and_then(|difference| self.compare(difference, *comparison)),
            Cond::Not(inner) => self.truth(inner, spot).map(|holds| !holds),
            Cond::And(parts) => self.until(false, parts, spot).and_then(|bits| self.circuit.and(bits)),
            Cond::Or(parts) => self.until(true, parts, spot).and_then(|bits| self.circuit.or(bits)),
        }
    }

    /// The parts' truths, up to the first that is known to be `decisive`.
    fn until(&mut self, decisive: bool, parts: &[Cond], spot: Spot) -> Run<Vec<Bit>> {
        let mut bits = Vec::new();
        for part in parts {
            bits.push(self.truth(part, spot)?);
            if bits.last() == Some(&Bit::Known(decisive)) {
                break;
            }
        }
        Ok(bits)
    }

    /// A number that compares with 0 as `left` does with `right`.
    fn difference(&mut self, left: &Expr, comparison: Comparison, right: &Expr, spot: Spot) -> Run<Linear> {
        // Whether a cell is attacked at all is far cheaper to say than by how many.
        let mut side = |expr: &Expr, comparison: Comparison, other: &Expr| match (expr, other, spot.focus) {
            (&Expr::Attackers(kinds), &Expr::Const(number), Focus::At(pos))
                if tells_only_zero_apart(comparison, number) =>
            {
                self.threats(kinds, pos, spot.holds).map(Linear::count)
            }
            _ => self.number(expr, spot),
        };
        Ok(side(left, comparison, right)?.minus(side(right, comparison.swapped(), left)?))
    }

    fn compare(&mut self, difference: Linear, comparison: Comparison) -> Run<Bit> {
        let Some(range) = allowed(comparison) else {
            return self.compare(difference, comparison.negated()).map(|holds| !holds);
        };
        let (enough, too_much) = (
            self.circuit.at_least(difference.clone(), *range.start())?,
            self.circuit.at_least(difference, range.end() + 1)?,
        );
        self.circuit.and([enough, !too_much])
    }
}

/// The values that compare so with 0, unless they have a gap.
pub fn allowed(comparison: Comparison) -> Option<RangeInclusive<i128>> {
    match comparison {
        Comparison::Equal => Some(0..=0),
        Comparison::Unequal => None,
        Comparison::Less => Some(-HUGE..=-1),
        Comparison::AtMost => Some(-HUGE..=0),
        Comparison::Greater => Some(1..=HUGE),
        Comparison::AtLeast => Some(0..=HUGE),
    }
}

/// Whether all positive counts compare alike with `number`.
fn tells_only_zero_apart(comparison: Comparison, number: i64) -> bool {
    number <= 0 || number == 1 && matches!(comparison, Comparison::AtLeast | Comparison::Less)
}
