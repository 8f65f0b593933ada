//! Weighted sums as fields of a state.
//!
//! A total dies as soon as its range is out of reach, and forgets its value as soon as the rest of
//! its terms cannot change the outcome.

use std::{cmp::Reverse, ops::RangeInclusive};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    incidence::Incidence,
    problem::{Purpose, Total},
    space::Space,
    step::{Field, Step, Update, branch_of},
};
use crate::model::{Lit, Term};

const ANY: RangeInclusive<u64> = 0..=u64::MAX;
/// No total gets this far.
const NEVER: RangeInclusive<u64> = u64::MAX..=u64::MAX;

pub struct Totals<'a> {
    incidence: &'a Incidence<'a>,
    times: &'a [usize],
    running: FxHashMap<usize, Running>,
    pub key: Option<Field>,
    pub global: Vec<(Field, RangeInclusive<usize>)>,
}

struct Running {
    field: Field,
    /// The undecided terms, last first, each with the most that those after it can add.
    terms: Vec<(Term, u64)>,
    undecided_outputs: usize,
    sum_of_weights: u64,
}

impl<'a> Totals<'a> {
    pub fn new(incidence: &'a Incidence, times: &'a [usize]) -> Self {
        Self { incidence, times, running: FxHashMap::default(), key: None, global: Vec::new() }
    }

    /// Adds to `step` what deciding `var` does to the totals, in the order of their occurrences.
    /// `None` if `space` runs out.
    pub fn decide(&mut self, var: usize, step: &mut Step, space: &mut Space) -> Option<()> {
        let mut finished = Vec::new();
        for &(index, lit) in self.incidence.in_totals.of(var) {
            let total = &self.incidence.problem.totals[index];
            let mut running = self.running.remove(&index).or_else(|| self.begin(total, space))?;
            let mut updates = running.advance(total, lit);
            if total.purpose != Purpose::Key && running.terms.is_empty() && running.undecided_outputs == 0 {
                updates.iter_mut().for_each(|update| update.floor = u64::MAX);
                finished.push(running.field);
            } else {
                self.running.insert(index, running);
            }
            for (lit, update) in [!lit, lit].into_iter().zip(updates) {
                update.field.mark(&mut step[branch_of(lit)].cleared);
                step[branch_of(lit)].updates.push(update);
            }
        }
        finished.into_iter().for_each(|field| space.release(field, step));
        Some(())
    }

    fn begin(&mut self, total: &Total, space: &mut Space) -> Option<Running> {
        let sum_of_weights = Term::total(&total.terms);
        let largest = match &total.purpose {
            &Purpose::Range { min, max } if max == sum_of_weights => min,
            &Purpose::Range { max, .. } => max,
            Purpose::Thresholds(thresholds) => thresholds.iter().map(|&(_, least)| least).max()?,
            Purpose::Key => sum_of_weights,
        };
        let field = space.take(largest.max(1).ilog2() + 1)?;
        if total.purpose == Purpose::Key {
            self.key = Some(field);
        }
        let terms = total.terms.iter().copied().sorted_by_key(|term| self.times[term.lit.var()]).collect_vec();
        if self.incidence.problem.is_global(total) {
            let time = |term: &Term| self.times[term.lit.var()];
            self.global.push((field, time(terms.first()?)..=time(terms.last()?)));
        }
        let undecided_outputs = total.thresholds().len();
        Some(Running {
            field,
            terms: self.with_reach(&terms),
            undecided_outputs,
            sum_of_weights: sum_of_weights as u64,
        })
    }

    /// The terms reversed, each with a bound on what the later ones add: one term of each clique.
    fn with_reach(&self, terms: &[Term]) -> Vec<(Term, u64)> {
        let leaders = self.cover_by_cliques(terms);
        let (mut heaviest, mut reach) = (vec![0; terms.len()], 0);
        let bound = |(term, leader): (&Term, usize)| {
            let (after, excess) = (reach, (term.weight as u64).saturating_sub(heaviest[leader]));
            heaviest[leader] += excess;
            reach += excess;
            (*term, after)
        };
        terms.iter().zip(leaders).rev().map(bound).collect()
    }

    /// For each term, the index of the first term of its clique, in a greedy cover.
    fn cover_by_cliques(&self, terms: &[Term]) -> Vec<usize> {
        let mut uncovered: FxHashMap<Lit, usize> = terms.iter().map(|term| term.lit).zip(0..).collect();
        let mut leaders = (0..terms.len()).collect_vec();
        for (leader, term) in terms.iter().enumerate() {
            if uncovered.remove(&term.lit).is_none() {
                continue;
            }
            let around = self.incidence.in_cliques.of(term.lit.var()).iter().filter(|(_, lit)| *lit == term.lit);
            let cliques = around.map(|&(clique, _)| &self.incidence.problem.cliques[clique]);
            // The largest clique, and of those the one that ends soonest.
            let best = cliques.max_by_key(|lits| {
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

impl Running {
    /// The updates for when `lit`, the next term or an output, fails and for when it holds.
    fn advance(&mut self, total: &Total, lit: Lit) -> [Update; 2] {
        let unchanged = Update {
            field: self.field,
            add: 0,
            allowed: ANY,
            floor: 0,
            settled: NEVER,
            full: u64::MAX,
            moot: Default::default(),
        };
        if let Some(&(_, least)) = total.thresholds().iter().find(|(output, _)| *output == lit) {
            debug_assert!(self.terms.is_empty());
            self.undecided_outputs -= 1;
            let least = least as u64;
            return [0..=least - 1, least..=u64::MAX].map(|allowed| Update { allowed, ..unchanged.clone() });
        }
        let (term, reach) = self.terms.pop().expect("each term is decided once");
        let fails = match &total.purpose {
            &Purpose::Range { min, max } => {
                let max = if max as u64 == self.sum_of_weights { u64::MAX } else { max as u64 };
                let settled = max.checked_sub(reach).map_or(NEVER, |safe| min as u64..=safe);
                Update { allowed: (min as u64).saturating_sub(reach)..=max, settled, full: max, ..unchanged }
            }
            Purpose::Thresholds(thresholds) => {
                let (lowest, highest) = (thresholds.iter())
                    .fold((u64::MAX, 0), |(low, high), &(_, least)| (low.min(least as u64), high.max(least as u64)));
                Update { floor: lowest.saturating_sub(reach), settled: highest..=u64::MAX, ..unchanged }
            }
            Purpose::Key => unchanged,
        };
        let holds = Update { add: term.weight as u64, ..fails.clone() };
        [fails, holds]
    }
}
