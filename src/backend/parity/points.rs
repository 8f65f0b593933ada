//! Goes through the assignments that meet a model's parity constraints.
//!
//! The score and the longest sums are computed for a whole block of points at once. Only the points
//! that pass those filters are checked against the rest of the model.

use std::{cell::Cell, cmp::Reverse, ops::ControlFlow};

use itertools::Itertools;
use num_bigint::BigUint;

use super::transform::{BLOCK_BITS, BlockSums};
use crate::{
    engine::Scoreboard,
    error::{Run, decline},
    model::{AffineSpace, Constraint, Model, Sum, Term},
    run::{Control, Pace},
    tally::Tally,
};

/// More points than this could never be gone through.
const MOST_DIMENSIONS: usize = 50;
/// Each filter costs as much as the score does, and later ones have little left to rule out.
const MOST_FILTERS: usize = 3;
/// On one core: to filter a point, and to check one literal.
const SECONDS_FOR_A_POINT: f64 = 2e-9;
const SECONDS_FOR_A_LITERAL: f64 = 2e-9;

pub const TOO_OPEN: &str = "its parity constraints leave too much open";

pub struct Points<'a> {
    model: &'a Model,
    space: AffineSpace,
    /// The constraints that the space does not account for.
    others: Vec<&'a Constraint>,
}

impl<'a> Points<'a> {
    /// `None` if there are none.
    pub fn new(model: &'a Model, control: &Control) -> Run<Option<Self>> {
        let (mut equations, mut others) = (Vec::new(), Vec::new());
        for constraint in &model.constraints {
            match constraint {
                Constraint::Parity(lits) if lits.iter().all(|lit| lit.var() < model.primaries) => {
                    equations.push(&lits[..])
                }
                _ => others.push(constraint),
            }
        }
        let space = AffineSpace::solve(model.primaries, &equations, &Pace::new(control))?;
        Ok(space.map(|space| Self { model, space, others }))
    }

    /// Whether there are more equations than parameters. A sweep needs at most a bit for each equation
    /// (Wolf's bound on a code's trellis), so with fewer it is the better way.
    pub fn is_overdetermined(&self) -> bool {
        2 * self.space.dimension <= self.model.primaries
    }

    pub fn seconds_to_search(&self) -> f64 {
        if self.others.is_empty() && is_constant(&self.model.score) { 0.0 } else { self.seconds_to_walk() }
    }

    pub fn seconds_to_count(&self) -> f64 {
        if self.are_all_alike() { 0.0 } else { self.seconds_to_walk() }
    }

    pub fn search(&self, scoreboard: &dyn Scoreboard<[bool]>, control: &Control) -> Run<()> {
        let wanted = Cell::new(scoreboard.best().map_or(i64::MIN, |best| best + 1));
        let offer = |values: &[bool], score: i64| {
            scoreboard.offer(&values[..self.model.primaries])?;
            wanted.set(score + 1);
            Ok(if scoreboard.is_settled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        };
        scoreboard.prove_at_most(self.model.score_bound());
        if self.others.is_empty() && is_constant(&self.model.score) {
            return scoreboard.offer(&self.values_at(0)[..self.model.primaries]);
        }
        if self.walk(&wanted, offer, control)?.is_continue() {
            scoreboard.prove_at_most(wanted.get().saturating_sub(1));
        }
        Ok(())
    }

    pub fn count(&self, control: &Control) -> Run<Tally> {
        let mut tally = Tally::default();
        let key = |values: &[bool]| self.model.key.as_ref().map_or(0, |key| key.value(values));
        if self.are_all_alike() {
            tally.add(self.model.score_of(&[]), key(&[]), BigUint::from(1_u8) << self.space.dimension);
            return Ok(tally);
        }
        let wanted = Cell::new(i64::MIN);
        let add = |values: &[bool], score: i64| {
            tally.add(score, key(values), 1_u8.into());
            wanted.set(score);
            Ok(ControlFlow::Continue(()))
        };
        _ = self.walk(&wanted, add, control)?;
        Ok(tally)
    }

    fn are_all_alike(&self) -> bool {
        self.others.is_empty() && is_constant(&self.model.score) && is_constant(&self.model.key)
    }

    fn seconds_to_walk(&self) -> f64 {
        if self.space.dimension > MOST_DIMENSIONS {
            return f64::INFINITY;
        }
        let filters = self.filters().count();
        let score = self.model.score.as_ref().filter(|score| !score.terms.is_empty());
        let is_sieved =
            self.others.len() == filters && score.map_or(filters > 0, |score| self.suits_transform(&score.terms));
        let literals = self.model.variables() + self.others.iter().map(|other| other.lits().count()).sum::<usize>();
        let checking = if is_sieved { 0.0 } else { literals as f64 * SECONDS_FOR_A_LITERAL };
        (self.space.dimension as f64).exp2() * ((1 + filters) as f64 * SECONDS_FOR_A_POINT + checking)
    }

    fn suits_transform(&self, terms: &[Term]) -> bool {
        BlockSums::can_hold(terms) && terms.iter().all(|term| term.lit.var() < self.model.primaries)
    }

    /// The longest sums that suit the transform, with their ranges.
    fn filters(&self) -> impl Iterator<Item = (&[Term], i64, i64)> {
        let sums = self.others.iter().filter_map(|constraint| match constraint {
            Constraint::Linear { terms, min, max } if self.suits_transform(terms) => Some((&terms[..], *min, *max)),
            _ => None,
        });
        sums.sorted_by_key(|(terms, ..)| Reverse(terms.len())).take(MOST_FILTERS)
    }

    /// Visits each solution that scores at least `wanted`, with the values of all variables and that score.
    fn walk(
        &self,
        wanted: &Cell<i64>,
        mut visit: impl FnMut(&[bool], i64) -> Run<ControlFlow<()>>,
        control: &Control,
    ) -> Run<ControlFlow<()>> {
        let (model, dimension, pace) = (self.model, self.space.dimension, Pace::new(control));
        if dimension > MOST_DIMENSIONS {
            return decline(TOO_OPEN);
        }
        let (score_terms, score_offset) = match &model.score {
            Some(score) if self.suits_transform(&score.terms) => (&score.terms[..], score.offset),
            _ => (&[][..], model.score_bound()),
        };
        let mut scores = BlockSums::new(score_terms, &self.space);
        let filters = self.filters().map(|(terms, min, max)| (BlockSums::new(terms, &self.space), min..=max));
        let mut filters = filters.collect_vec();
        for block in 0..1 << dimension.saturating_sub(BLOCK_BITS) {
            pace.tick((1 + filters.len()) << BLOCK_BITS)?;
            scores.compute(block);
            filters.iter_mut().for_each(|(sums, _)| sums.compute(block));
            for index in 0..1 << dimension.min(BLOCK_BITS) {
                if score_offset + scores.sum_at(index) < wanted.get()
                    || !filters.iter().all(|(sums, range)| range.contains(&sums.sum_at(index)))
                {
                    continue;
                }
                pace.tick(model.variables())?;
                let values = self.values_at(block << BLOCK_BITS | index as u64);
                let score = model.score_of(&values);
                let is_wanted = score >= wanted.get() && self.others.iter().all(|other| other.holds(&values));
                if is_wanted && visit(&values, score)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Of all variables. Parameters beyond those of `point` are zero.
    fn values_at(&self, point: u64) -> Vec<bool> {
        let value = |var: usize| (self.space.form(var)[0] & (point << 1 | 1)).count_ones() % 2 == 1;
        self.model.extend(&(0..self.model.primaries).map(value).collect_vec())
    }
}

fn is_constant(sum: &Option<Sum>) -> bool {
    sum.as_ref().is_none_or(|sum| sum.terms.is_empty())
}
