//! Counting, with one unit for each subtree of the split.

use std::sync::{
    OnceLock,
    atomic::{AtomicI64, Ordering::Relaxed},
};

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{
    alike::{Alike, SetCounts},
    estimate::{Estimate, forecast},
    items::Items,
    lanes::{Descent, ExactCover},
    split::{Subtree, split, widen},
    walker::{Children, NodeState, Walker},
};
use crate::{
    engine::{Counter, PartWorker, Worker, on_whole_units},
    error::Run,
    puzzle::Symmetry,
    run::{Control, Pace},
    symmetry,
    tally::Tally,
};

/// The part of a group's order that the split saves, since nodes near the root still overlap.
const SYMMETRY_YIELD: f64 = 0.7;
/// A larger group has a torus's shifts, of which only those along one line are put to use.
const BOARD_SYMMETRIES: f64 = 8.0;
/// A count of fewer seconds is not worth splitting.
const SHORT: f64 = 5e-4;
const FEWEST_UNITS: usize = 1 << 7;
const MOST_UNITS: usize = 1 << 14;

pub struct SubtreeCounter<'a, const W: usize> {
    problem: Items<'a, W>,
    alike: Alike<W>,
    lines: Option<ExactCover<W>>,
    forecast: Estimate,
    group: Vec<Symmetry>,
    /// Made on demand, since a counter is often asked for its cost alone.
    units: OnceLock<Vec<Subtree<W>>>,
    /// The best score in any unit so far. A unit may leave out what scores less.
    best: AtomicI64,
}

impl<'a, const W: usize> SubtreeCounter<'a, W> {
    pub fn new(problem: Items<'a, W>, control: &Control) -> Run<Self> {
        let (alike, lines) = (Alike::of(&problem), ExactCover::of(&problem));
        let forecast = forecast(&problem, &alike, lines.as_ref().map(|lines| lines.forecast_lanes), control)?;
        Ok(Self::planned(problem, alike, lines, forecast))
    }

    /// The forecast decides how finely the count is split.
    pub fn planned(problem: Items<'a, W>, alike: Alike<W>, lines: Option<ExactCover<W>>, forecast: Estimate) -> Self {
        let symmetries = || problem.symmetries(symmetry::of_wording(&problem.facts.written));
        let group = if forecast.seconds < SHORT { Vec::new() } else { symmetries() };
        let best = AtomicI64::new(forecast.score);
        Self { problem, alike, lines, forecast, group, units: OnceLock::new(), best }
    }

    fn subtrees(&self) -> &[Subtree<W>] {
        self.units.get_or_init(|| {
            let Estimate { seconds, score } = self.forecast;
            let even = ((self.cost() / SHORT) as usize).clamp(FEWEST_UNITS, MOST_UNITS).next_power_of_two();
            split(&self.problem, &self.group, score, if seconds < SHORT { 1 } else { even })
        })
    }

    fn count(
        &self,
        subtree: &Subtree<W>,
        walker: &mut Walker<W>,
        descent: Option<&mut Descent<W>>,
        control: &Control,
    ) -> Run<UnitTally> {
        let mut found = UnitTally { score: i64::MIN, by_key: FxHashMap::default() };
        walker.start(&subtree.taken, subtree.free);
        if let Some((lines, descent)) = self.lines.as_ref().zip(descent) {
            let outcome = descent.count(lines.remainder(&subtree.taken, subtree.free), &Pace::new(control))?;
            found.add(walker.score(), walker.key(), outcome.solutions);
            return Ok(found);
        }
        let mut sets = SetCounts::default();
        walker.demand_score(self.best.load(Relaxed));
        while let Some(free) = walker.advance(control)? {
            let verdict = walker.examine(&free);
            if matches!(verdict, NodeState::Dead) {
                continue;
            }
            if let Some(tail) = self.alike.tail(&self.problem, walker, &free) {
                self.alike.count_sets(free, *tail.sizes.end(), &mut sets, control)?;
                for (size, &count) in sets.by_size.iter().enumerate().filter(|(size, _)| tail.sizes.contains(size)) {
                    let size = size as i64;
                    found.add(walker.score() + size * tail.score, walker.key() + size * tail.key, count);
                }
            } else if let NodeState::Open(branch) = verdict {
                walker.descend(free, branch);
            } else {
                found.add(walker.score(), walker.key(), 1);
                walker.descend(free, Children::one_of(free));
            }
            walker.demand_score(found.score);
        }
        self.best.fetch_max(found.score, Relaxed);
        Ok(found)
    }
}

/// A [`Tally`] in machine words. One step adds less than 2^24, so they cannot overflow.
struct UnitTally {
    score: i64,
    by_key: FxHashMap<i64, u128>,
}

impl UnitTally {
    fn add(&mut self, score: i64, key: i64, count: u128) {
        if count == 0 || score < self.score {
            return;
        }
        if score > self.score {
            self.score = score;
            self.by_key.clear();
        }
        *self.by_key.entry(key).or_default() += count;
    }
}

impl<const W: usize> Counter for SubtreeCounter<'_, W> {
    fn units(&self) -> u64 {
        self.subtrees().len().max(1) as u64
    }

    fn split_version(&self) -> u32 {
        1
    }

    fn signature(&self) -> Vec<u64> {
        let mut numbers = Vec::new();
        for pieces in &self.problem.items {
            numbers.extend(pieces.iter().map(|&(pos, kind)| self.problem.facts.puzzle.variable(kind, pos) as u64));
        }
        for Subtree { taken, free, copies } in self.subtrees() {
            numbers.extend([*copies, taken.len() as u64, free.len() as u64]);
            numbers.extend(taken.iter().copied().chain(free.iter()).map(|item| item as u64));
        }
        numbers
    }

    fn cost(&self) -> f64 {
        let order = self.group.len().max(1) as f64;
        self.forecast.seconds / (SYMMETRY_YIELD * order.min((BOARD_SYMMETRIES * order).sqrt())).max(1.0)
    }

    fn is_of_later_release(&self) -> bool {
        self.problem.facts.has_cover()
    }

    fn is_divisible(&self) -> bool {
        true
    }

    fn worker(&self) -> Worker<'_> {
        on_whole_units(self.part_worker())
    }

    fn part_worker(&self) -> PartWorker<'_> {
        let (mut walker, mut descent) = (Walker::new(&self.problem), self.lines.as_ref().map(Descent::new));
        Box::new(move |unit, part, control| {
            let mut tally = Tally::default();
            let Some(root) = self.subtrees().get(unit as usize) else { return Ok(tally) };
            for subtree in part.of_tree(root.clone(), |subtrees| widen(&self.problem, subtrees, self.forecast.score)) {
                let UnitTally { score, by_key } = self.count(&subtree, &mut walker, descent.as_mut(), control)?;
                by_key
                    .into_iter()
                    .for_each(|(key, count)| tally.add(score, key, BigUint::from(count) * subtree.copies));
            }
            Ok(tally)
        })
    }
}
