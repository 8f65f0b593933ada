//! Reshapes regions until a chosen solution is the only one.
//!
//! The regions shrink to what the solution needs, and grow back layer by layer. A position that is in no region is
//! held to the solution. Whenever the solver finds a rival, a position on which the two differ is given up again:
//! by preference a new one, and one that has not often been given up, as in the breakout method (Morris, 1993).

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Setter, layout::neighbours};
use crate::{
    error::Run,
    puzzle::{Placement, Pos, Puzzle, Regions},
    run::Control,
    verbs::deduce::reading::{self, Feature},
    verify,
};

/// Sizes stay within these shares of the mean, in percent. Smaller regions give their pieces away.
const SMALLEST: usize = 34;
const LARGEST: usize = 250;
/// Most maps are done in twenty layers. One that is not done after so many is likely to be stuck.
const MOST_LAYERS: usize = 60;
/// A position that is old, inside its region or needed for its size is kept as if it had been given up so many more times.
const RELUCTANCE: usize = 2;

impl Setter<'_> {
    /// The puzzle has no objective. Gives its new regions, unless the search stalls.
    pub(super) fn reshape_regions(&mut self, puzzle: &Puzzle, solution: &Placement) -> Run<Option<Puzzle>> {
        let mut map = Map::new(puzzle, solution, self.context.control);
        for pos in self.shuffled(puzzle.board.own_positions()) {
            if let Some(branch) = map.branch(pos)?.filter(|branch| map.size_at(pos) - branch.len() >= map.smallest) {
                branch.into_iter().for_each(|pos| map.set(pos, None));
            }
        }
        for _ in 0..MOST_LAYERS {
            map.grow(&self.shuffled(puzzle.board.own_positions()))?;
            let grown = map.on(puzzle);
            let (mut oracle, mut is_unique) = (self.rivals(grown.clone(), solution)?, map.is_finished());
            loop {
                let loose = puzzle.board.cells().filter(|&pos| map.region(pos).is_none());
                let held = loose.flat_map(|pos| oracle.holding(pos, solution.at(pos))).collect_vec();
                let Some(rival) = oracle.find(held)? else { break };
                is_unique = false;
                let differing = puzzle.board.cells().filter(|&pos| rival.placement().at(pos) != solution.at(pos));
                if !map.give_up_one(&self.shuffled(differing))? {
                    return Ok(None);
                }
            }
            if is_unique {
                return Ok(Some(grown));
            }
        }
        Ok(None)
    }
}

/// Regions that may leave positions out. They are always edge-joined, and the solution always keeps their rules.
struct Map<'a> {
    /// With only the rules that speak of regions.
    rules: Puzzle,
    solution: &'a Placement,
    labels: Vec<String>,
    of: Vec<Option<u32>>,
    sizes: Vec<usize>,
    smallest: usize,
    largest: usize,
    /// The positions of the latest layer.
    new: FxHashSet<Pos>,
    given_up: FxHashMap<(Pos, u32), usize>,
    control: &'a Control,
}

impl<'a> Map<'a> {
    fn new(puzzle: &Puzzle, solution: &'a Placement, control: &'a Control) -> Self {
        let Regions { labels, of, members } = puzzle.board.regions.as_deref().cloned().unwrap_or_default();
        let mut rules = Puzzle { objective: None, ..puzzle.clone() };
        rules.rules.retain(|rule| reading::depends_on(&rule.demand, Feature::Regions));
        let sizes = members.iter().map(Vec::len).collect_vec();
        let share = |percent: usize| sizes.iter().sum::<usize>() * percent / (100 * sizes.len());
        let (smallest, largest) = (share(SMALLEST).max(2).min(share(100)), share(LARGEST));
        let (new, given_up) = Default::default();
        Self { rules, solution, labels, of, sizes, smallest, largest, new, given_up, control }
    }

    fn on(&self, puzzle: &Puzzle) -> Puzzle {
        let mut puzzle = puzzle.clone();
        puzzle.board.regions = Some(Arc::new(Regions::new(&puzzle.board, self.labels.clone(), self.of.clone())));
        puzzle
    }

    fn region(&self, pos: Pos) -> Option<u32> {
        self.of[self.rules.board.index(pos)]
    }

    fn size_at(&self, pos: Pos) -> usize {
        self.region(pos).map_or(0, |region| self.sizes[region as usize])
    }

    fn set(&mut self, pos: Pos, region: Option<u32>) {
        let old = std::mem::replace(&mut self.of[self.rules.board.index(pos)], region);
        old.into_iter().for_each(|old| self.sizes[old as usize] -= 1);
        region.into_iter().for_each(|region| self.sizes[region as usize] += 1);
    }

    fn is_finished(&self) -> bool {
        self.rules.board.own_positions().all(|pos| (self.smallest..=self.largest).contains(&self.size_at(pos)))
    }

    /// Whether the solution would still be one if the positions were in that region.
    fn allows(&mut self, positions: &[Pos], region: Option<u32>) -> Run<bool> {
        self.control.check()?;
        let before = positions.iter().map(|&pos| self.region(pos)).collect_vec();
        positions.iter().for_each(|&pos| self.set(pos, region));
        let kept = verify::solution(&self.on(&self.rules), self.solution.clone(), self.control);
        positions.iter().zip(before).for_each(|(&pos, region)| self.set(pos, region));
        Ok(kept?.is_some())
    }

    /// The position with all that it alone joins to its region, if the region can do without them.
    fn branch(&mut self, cut: Pos) -> Run<Option<Vec<Pos>>> {
        let Some(region) = self.region(cut) else { return Ok(None) };
        let board = self.rules.board.clone();
        let mut parts: Vec<Vec<Pos>> = Vec::new();
        for start in neighbours(&board, cut) {
            let (mut part, mut open) = (Vec::new(), vec![start]);
            while let Some(pos) = open.pop() {
                if pos != cut && self.region(pos) == Some(region) && !parts.iter().flatten().chain(&part).contains(&pos)
                {
                    part.push(pos);
                    open.extend(neighbours(&board, pos));
                }
            }
            parts.extend((!part.is_empty()).then_some(part));
        }
        for kept in parts.iter().sorted_by_key(|part| part.len()).rev() {
            let branch = parts.iter().filter(|&part| part != kept).flatten().copied().chain([cut]).collect_vec();
            if self.allows(&branch, None)? {
                return Ok(Some(branch));
            }
        }
        Ok(None)
    }

    /// Gives each free position beside a region to one. Positions also pass from a region that is too large, or to one
    /// that is too small.
    fn grow(&mut self, order: &[Pos]) -> Run<()> {
        self.new.clear();
        for &pos in order {
            let beside = neighbours(&self.rules.board, pos).into_iter().filter(|next| !self.new.contains(next));
            let takers = beside.filter_map(|next| self.region(next)).filter(|&taker| Some(taker) != self.region(pos));
            let room = match self.size_at(pos) {
                0 => self.largest + 1,
                size if size > self.largest => self.largest,
                size if size > self.smallest => self.smallest,
                _ => 0,
            };
            let cost = |taker: u32| (self.given_up.get(&(pos, taker)).copied(), self.sizes[taker as usize]);
            let takers = takers.filter(|&taker| self.sizes[taker as usize] < room).sorted_by_key(|&taker| cost(taker));
            for taker in takers.dedup().collect_vec() {
                let is_free = self.region(pos).is_none() || self.branch(pos)?.is_some_and(|branch| branch.len() == 1);
                if is_free && self.allows(&[pos], Some(taker))? {
                    self.set(pos, Some(taker));
                    self.new.insert(pos);
                    break;
                }
            }
        }
        Ok(())
    }

    /// `false` if the regions need all of the positions.
    fn give_up_one(&mut self, positions: &[Pos]) -> Run<bool> {
        let mut choices = Vec::new();
        for &pos in positions {
            let (Some(region), Some(branch)) = (self.region(pos), self.branch(pos)?) else { continue };
            let is_inside =
                neighbours(&self.rules.board, pos).into_iter().all(|next| self.region(next) == Some(region));
            let is_needed = self.size_at(pos) - branch.len() < self.smallest;
            let reasons = [!self.new.contains(&pos), is_inside, is_needed].into_iter().filter(|&holds| holds).count();
            let cost = self.given_up.get(&(pos, region)).copied().unwrap_or(0) + RELUCTANCE * reasons + branch.len();
            choices.push((cost, pos, region, branch));
        }
        let Some((_, pos, region, branch)) = choices.into_iter().min_by_key(|choice| choice.0) else {
            return Ok(false);
        };
        *self.given_up.entry((pos, region)).or_default() += 1;
        branch.into_iter().for_each(|pos| self.set(pos, None));
        Ok(true)
    }
}
