//! Sums that a state keeps as numbers: the global ones, the key, and any that is too large for a diagram.
//!
//! A total dies as soon as its range is out of reach, and forgets its value as soon as the rest of its terms cannot
//! change the outcome.

use std::{cmp::Reverse, ops::RangeInclusive};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    super::diagram::{Field, Lease, StepOrder, Total},
    problem::Problem,
    step::{Step, Update},
};
use crate::model::{Lit, Term};

/// No total gets this far.
const NEVER: RangeInclusive<u64> = u64::MAX..=u64::MAX;

pub struct Running {
    /// In the order of their steps. There is one or more.
    terms: Vec<Term>,
    /// Where it has to end. The key has no range, and stays in the state.
    range: Option<RangeInclusive<u64>>,
    pub lease: Lease,
}

impl Running {
    pub fn key(terms: &[Term], order: &StepOrder) -> Self {
        let terms = sorted(terms, order);
        let lease = Lease::new(order.step(terms[0].lit.var()), order.vars.len() as u32, Term::total(&terms) as u64);
        Self { terms, range: None, lease }
    }

    pub fn between(terms: &[Term], min: i64, max: i64, order: &StepOrder) -> Self {
        let terms = sorted(terms, order);
        let (largest, max) = if max >= Term::total(&terms) { (min, u64::MAX) } else { (max, max as u64) };
        let [first, last] = [terms[0], terms[terms.len() - 1]].map(|term| order.step(term.lit.var()));
        Self { terms, range: Some(min as u64..=max), lease: Lease::new(first, last, largest as u64) }
    }

    pub fn of(total: &Total, order: &StepOrder) -> Self {
        let term = |&(step, weight): &(u32, i64)| Term {
            lit: Lit::new(order.vars[step as usize], weight > 0),
            weight: weight.abs(),
        };
        let lowest: i64 = total.terms.iter().map(|&(_, weight)| weight.min(0)).sum();
        Self::between(&total.terms.iter().map(term).collect_vec(), total.min - lowest, total.max - lowest, order)
    }

    pub fn write(&self, field: Field, problem: &Problem, order: &StepOrder, steps: &mut [Step]) {
        let leaders = self.range.as_ref().map_or_else(|| (0..self.terms.len()).collect(), |_| self.cover(problem));
        // The terms to come add no more than the heaviest of each clique.
        let (mut heaviest, mut reach) = (vec![0; self.terms.len()], 0);
        for (&Term { lit, weight }, leader) in self.terms.iter().zip(leaders).rev() {
            let (allowed, settled) = self.range.as_ref().map_or((0..=u64::MAX, NEVER), |range| {
                let (min, max) = range.clone().into_inner();
                (min.saturating_sub(reach)..=max, max.checked_sub(reach).map_or(NEVER, |safe| min..=safe))
            });
            let adds = [false, true].map(|value| if value == lit.is_positive() { weight as u64 } else { 0 });
            let settled_as = if reach == 0 { 0 } else { *settled.start() };
            let step = &mut steps[order.step(lit.var()) as usize];
            step.clear(field);
            step.updates.push(Update { field, adds, allowed, settled, settled_as });
            let excess = (weight as u64).saturating_sub(heaviest[leader]);
            heaviest[leader] += excess;
            reach += excess;
        }
    }

    /// For each term, the index of the first term of its clique, in a greedy cover.
    fn cover(&self, problem: &Problem) -> Vec<usize> {
        let mut uncovered: FxHashMap<Lit, usize> = self.terms.iter().map(|term| term.lit).zip(0..).collect();
        let mut leaders = (0..self.terms.len()).collect_vec();
        for (leader, term) in self.terms.iter().enumerate() {
            if uncovered.remove(&term.lit).is_none() {
                continue;
            }
            // The largest clique, and of those the one that ends soonest.
            let best = problem.cliques_with(term.lit).max_by_key(|lits| {
                let members = lits.iter().filter_map(|lit| uncovered.get(lit));
                (members.clone().count(), Reverse(members.max().copied()))
            });
            for member in best.into_iter().flatten().filter_map(|lit| uncovered.remove(lit)) {
                leaders[member] = leader;
            }
        }
        leaders
    }
}

fn sorted(terms: &[Term], order: &StepOrder) -> Vec<Term> {
    terms.iter().copied().sorted_unstable_by_key(|term| order.step(term.lit.var())).collect()
}
