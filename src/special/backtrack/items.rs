//! The rules as bitsets over *items*. An item is one piece, or under `symmetric` rules an orbit of pieces.

use std::{cmp::Reverse, collections::BTreeMap};

use itertools::Itertools;

use super::{
    quota::{Quota, UNBOUNDED},
    rules::{Piece, PieceRules},
};
use crate::{
    analysis::Facts,
    bits::Bits,
    cpu::Cpu,
    error::Run,
    puzzle::Symmetry,
    run::{Control, Pace},
};

/// The indices in [`Items::sums`] of the score and the key, each less its offset.
pub const SCORE: usize = 0;
pub const KEY: usize = 1;
/// Mean degrees are compared as integers, in parts of this size.
const DEGREE_SCALE: usize = 16;

/// A quota over items.
pub struct ItemQuota<const W: usize> {
    pub least: i64,
    pub most: i64,
    /// The items with a positive weight.
    pub raising: Bits<W>,
    /// The same for each weight, the heaviest first.
    pub by_weight: Vec<(i64, Bits<W>)>,
    /// At least 1.
    pub heaviest: i64,
    /// For each part of each cover, the items with a piece in it, and its worth.
    pub covers: Vec<Vec<(Bits<W>, i64)>>,
}

impl<const W: usize> ItemQuota<W> {
    /// Removes the items that weigh more than `room`.
    #[inline(always)]
    pub fn keep_within(&self, room: i64, free: &mut Bits<W>) {
        self.by_weight.iter().take_while(|&&(weight, _)| weight > room).for_each(|&(_, items)| *free -= items);
    }
}

pub struct Items<'a, const W: usize> {
    pub facts: &'a Facts,
    pub cpu: Cpu,
    /// The pieces of each item.
    pub items: Vec<Vec<Piece>>,
    /// The items that may be taken first.
    pub free: Bits<W>,
    /// For each item, those that cannot be taken with it, and itself.
    pub conflicts: Vec<Bits<W>>,
    pub sums: Vec<ItemQuota<W>>,
    /// For each item, the sums that it is in, with its weight there.
    pub shares: Vec<Vec<(usize, i64)>>,
    /// The sums that can be too small, those whose items have the most conflicts first.
    pub demands: Vec<usize>,
    /// No solution scores more.
    pub ceiling: i64,
    /// The item that each of the puzzle's variables is in.
    owners: Vec<Option<usize>>,
}

impl<'a, const W: usize> Items<'a, W> {
    pub fn new(rules: &PieceRules<'a>, orbits: &[Vec<usize>], control: &Control) -> Run<Self> {
        let facts = rules.facts;
        let mut item_of = vec![None; rules.pieces.len()];
        let mut owners = vec![None; facts.puzzle.board.area() as usize * facts.puzzle.kinds.len()];
        for (item, orbit) in orbits.iter().enumerate() {
            for &piece in orbit {
                let (pos, kind) = rules.pieces[piece];
                item_of[piece] = Some(item);
                owners[facts.puzzle.variable(kind, pos)] = Some(item);
            }
        }
        let pace = Pace::new(control);
        let conflicts_of = |orbit: &Vec<usize>| {
            pace.tick(orbit.len() * rules.pieces.len())?;
            Ok(orbit
                .iter()
                .flat_map(|&piece| rules.conflicts[piece].iter())
                .filter_map(|piece| item_of[piece])
                .collect())
        };
        let mut problem = Self {
            facts,
            cpu: Cpu::best(),
            items: orbits.iter().map(|orbit| orbit.iter().map(|&piece| rules.pieces[piece]).collect()).collect(),
            free: (0..orbits.len()).collect(),
            conflicts: orbits.iter().map(conflicts_of).collect::<Run<_>>()?,
            sums: Vec::new(),
            shares: vec![Vec::new(); orbits.len()],
            demands: Vec::new(),
            ceiling: rules.score.most + facts.score.as_ref().map_or(0, |score| score.offset),
            owners,
        };
        problem.add_quotas(rules, &item_of, control)?;
        Ok(problem)
    }

    /// Quotas on the same items become one sum.
    fn add_quotas(&mut self, rules: &PieceRules, item_of: &[Option<usize>], control: &Control) -> Run<()> {
        let key = Quota::new(rules.weigh(rules.facts.key.as_ref()), -UNBOUNDED, UNBOUNDED);
        for tracked in [&Quota { most: UNBOUNDED, ..rules.score.clone() }, &key] {
            self.add_sum(&item_terms(tracked, item_of), tracked, item_of);
        }
        let mut known = BTreeMap::new();
        for quota in &rules.quotas {
            control.check()?;
            let terms = item_terms(quota, item_of);
            let index = *known.entry(terms).or_insert_with_key(|terms| self.add_sum(terms, quota, item_of));
            let sum = &mut self.sums[index];
            (sum.least, sum.most) = (sum.least.max(quota.least), sum.most.min(quota.most));
            sum.keep_within(sum.most, &mut self.free);
        }
        if self.sums.iter().any(|sum| sum.most < sum.least.max(0)) {
            self.free = Bits::EMPTY;
            self.add_sum(&[], &Quota::new(Vec::new(), 1, UNBOUNDED), item_of);
        }
        let degrees = self.conflicts.iter().map(Bits::len).collect_vec();
        let mean_degree =
            |items: Bits<W>| DEGREE_SCALE * items.iter().map(|item| degrees[item]).sum::<usize>() / items.len().max(1);
        let can_fall_short = |sum: &ItemQuota<W>| sum.least > 0 || (sum.least > -UNBOUNDED && sum.most == UNBOUNDED);
        self.demands = (0..self.sums.len()).filter(|&sum| sum == SCORE || can_fall_short(&self.sums[sum])).collect();
        self.demands.sort_by_cached_key(|&sum| Reverse(mean_degree(self.sums[sum].raising)));
        Ok(())
    }

    fn add_sum(&mut self, terms: &[(usize, i64)], quota: &Quota, item_of: &[Option<usize>]) -> usize {
        let mut by_weight = BTreeMap::new();
        for &(item, weight) in terms {
            self.shares[item].push((self.sums.len(), weight));
            by_weight.entry(weight).or_insert(Bits::EMPTY).insert(item);
        }
        let by_weight = by_weight.into_iter().rev().filter(|&(weight, _)| weight > 0).collect_vec();
        let items_of = |terms: &[(usize, i64)]| terms.iter().filter_map(|&(piece, _)| item_of[piece]).collect();
        let covers =
            quota.covers.iter().map(|cover| cover.iter().map(|part| (items_of(&part.terms), part.worth)).collect());
        self.sums.push(ItemQuota {
            least: quota.least,
            most: quota.most,
            raising: by_weight.iter().fold(Bits::EMPTY, |all, &(_, items)| all | items),
            heaviest: by_weight.first().map_or(1, |&(weight, _)| weight),
            by_weight,
            covers: covers.collect(),
        });
        self.sums.len() - 1
    }

    /// Those of the puzzle's symmetries that carry items onto items, one for each way of doing so.
    pub fn symmetries(&self, group: Vec<Symmetry>) -> Vec<Symmetry> {
        if self.items.iter().all(|pieces| pieces.len() == 1) {
            return group;
        }
        let action = |symmetry: &Symmetry| {
            let image = |pieces: &Vec<Piece>| {
                pieces.iter().map(|&piece| self.owner_of_image(symmetry, piece)).all_equal_value().ok().flatten()
            };
            self.items.iter().map(image).collect::<Option<Vec<_>>>()
        };
        let acting = group.into_iter().filter_map(|symmetry| Some((action(&symmetry)?, symmetry)));
        acting.unique_by(|(action, _)| action.clone()).map(|(_, symmetry)| symmetry).collect()
    }

    /// Where one of [`symmetries`](Self::symmetries) takes an item; `None` if no solution has it.
    pub fn image(&self, symmetry: &Symmetry, item: usize) -> Option<usize> {
        self.owner_of_image(symmetry, self.items[item][0])
    }

    fn owner_of_image(&self, symmetry: &Symmetry, piece: Piece) -> Option<usize> {
        let (pos, kind) = symmetry.piece(&self.facts.puzzle.board, piece);
        self.owners[self.facts.puzzle.variable(kind, pos)]
    }
}

/// The items of a quota in order, each with the total weight of its pieces.
fn item_terms(quota: &Quota, item_of: &[Option<usize>]) -> Vec<(usize, i64)> {
    let terms = quota.terms.iter().filter_map(|&(piece, weight)| Some((item_of[piece]?, weight))).sorted_unstable();
    let merged = terms.coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) });
    merged.filter(|&(_, weight)| weight != 0).collect()
}
