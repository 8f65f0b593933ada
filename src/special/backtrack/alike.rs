//! Counts the end of a placement once all free items weigh the same in every sum.
//!
//! Only their number matters then, so what is left is to count the independent sets of the conflict
//! graph by size. The last item of each set is never placed: one count of bits stands for them all.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::{
    items::{Items, KEY, SCORE},
    walker::Walker,
};
use crate::{bits::Bits, cpu::Cpu, error::Run, run::Control};

/// While more items than this are needed, the walker's bounds are worth their cost.
const FEW: i64 = 3;
const STEPS_BETWEEN_CHECKS: u32 = 1 << 8;

pub struct Alike<const W: usize> {
    cpu: Cpu,
    /// For each item, those with the same weights.
    classes: Vec<Bits<W>>,
    /// For each item, the later ones that can be taken with it.
    later: Vec<Bits<W>>,
}

/// What is left to choose at a node whose free items are alike.
pub struct Tail {
    /// How many more items make a solution.
    pub sizes: RangeInclusive<usize>,
    /// What each of them adds.
    pub score: i64,
    pub key: i64,
}

impl<const W: usize> Alike<W> {
    pub fn of(problem: &Items<W>) -> Self {
        let mut classes = vec![Bits::EMPTY; problem.items.len()];
        for items in (0..classes.len()).into_group_map_by(|&item| &problem.shares[item]).into_values() {
            let class = items.iter().copied().collect();
            items.into_iter().for_each(|item| classes[item] = class);
        }
        let mut rest = problem.free;
        let later = problem.conflicts.iter().enumerate().map(|(item, &conflicts)| {
            rest.remove(item);
            rest - conflicts
        });
        Self { cpu: problem.cpu, classes, later: later.collect() }
    }

    /// The tail at a node that is not dead, if counting sets is the faster way through it.
    #[inline]
    pub fn tail(&self, problem: &Items<W>, walker: &Walker<W>, free: &Bits<W>) -> Option<Tail> {
        let item = free.first().filter(|&item| self.classes[item].includes(free))?;
        let (mut least, mut most, mut score, mut key) = (0, Bits::<W>::CAPACITY as i64, 0, 0);
        for &(sum, weight) in &problem.shares[item] {
            if weight > 0 {
                least = least.max((walker.need(sum) + weight - 1) / weight);
                most = most.min(walker.room(sum) / weight);
            } else {
                most = most.min(walker.need(sum) / weight);
            }
            match sum {
                SCORE => score = weight,
                KEY => key = weight,
                _ => {}
            }
        }
        (most <= FEW || (least <= FEW && score == 0)).then_some(Tail {
            sizes: least as usize..=most as usize,
            score,
            key,
        })
    }

    /// Counts the subsets of `free` that have no conflict and at most `most` items.
    pub fn count_sets(&self, free: Bits<W>, most: usize, sets: &mut SetCounts<W>, control: &Control) -> Run<()> {
        self.cpu.run(
            #[inline(always)]
            || sets.count(&self.later, free, most, control),
        )
    }
}

/// Scratch space, and the result of [`Alike::count_sets`].
#[derive(Default)]
pub struct SetCounts<const W: usize> {
    /// How many sets have each size. Sizes past the end have none.
    pub by_size: Vec<u128>,
    /// For each depth, the free items, and those of them that are still to be placed.
    stack: Vec<(Bits<W>, Bits<W>)>,
    steps: u32,
}

impl<const W: usize> SetCounts<W> {
    #[inline(always)]
    fn count(&mut self, later: &[Bits<W>], mut free: Bits<W>, most: usize, control: &Control) -> Run<()> {
        let most = most.min(free.len());
        self.by_size.clear();
        self.by_size.resize(most.max(2) + 1, 0);
        self.by_size[..2].copy_from_slice(&[1, free.len() as u128]);
        self.stack.clear();
        if most < 2 {
            return Ok(());
        }
        loop {
            // The sets with one more item are counted. This pass counts those with two more.
            let placed = self.stack.len();
            let mut pairs = 0;
            let extensible = free.filter(
                #[inline(always)]
                |item| {
                    let partners = (free & later[item]).len();
                    pairs += partners;
                    partners >= 2
                },
            );
            self.by_size[placed + 2] += pairs as u128;
            self.steps += 1;
            if self.steps.is_multiple_of(STEPS_BETWEEN_CHECKS) {
                self.steps = 0;
                control.check()?;
            }
            if placed + 2 < most {
                self.stack.push((free, extensible));
            }
            free = loop {
                let Some((free, extensible)) = self.stack.last_mut() else { return Ok(()) };
                if let Some(item) = extensible.first() {
                    extensible.remove(item);
                    break *free & later[item];
                }
                self.stack.pop();
            };
        }
    }
}
