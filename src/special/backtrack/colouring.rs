//! The most pieces, where conflicts are all that limits them and no fixed cover comes near their number.
//!
//! Queens in a cube are such: n² lines cover it, but far fewer queens fit. So each node covers its own free items
//! with cliques, greedily. If k more are needed, one of them lies outside the first k − 1 cliques (Tomita and Seki,
//! 2003). Near the root an item that has been tried takes its images with it.

use itertools::Itertools;

use super::items::{Items, KEY, SCORE};
use crate::{
    bits::Bits,
    engine::Scoreboard,
    error::Run,
    puzzle::{Placement, Symmetry},
    run::{Control, queue},
};

/// This bounds the depth of the recursion too.
const MOST_ITEMS: usize = 1024;
/// An item is in conflict with at least one in so many. Among fewer, cliques are small and fixed covers do as well.
const SPARSEST: usize = 10;
/// A cover is loose if it exceeds a greedy solution by one part in so many.
const LOOSE_DIVISOR: i64 = 2;
/// The items taken at the root of a subtree. Few symmetries are left below that, and the subtrees are hundreds.
const SPLIT_DEPTH: usize = 2;
const NODES_BETWEEN_CHECKS: u32 = 128;

pub struct Colouring<'a, const W: usize> {
    problem: &'a Items<'a, W>,
    scoreboard: &'a dyn Scoreboard<Placement>,
    /// The score is this offset, and this weight for each item.
    offset: i64,
    weight: i64,
}

struct Walk {
    taken: Vec<usize>,
    /// How many items make a better solution.
    wanted: usize,
    nodes: u32,
}

impl<'a, const W: usize> Colouring<'a, W> {
    pub fn of(problem: &'a Items<'a, W>, scoreboard: &'a dyn Scoreboard<Placement>) -> Option<Self> {
        let (items, offset) = (problem.items.len(), problem.facts.score.as_ref()?.offset);
        let [(weight, scoring)] = problem.sums[SCORE].by_weight[..] else { return None };
        let conflicts: usize = problem.conflicts.iter().map(Bits::len).sum();
        let is_dense = items <= MOST_ITEMS && conflicts * SPARSEST >= items * items;
        if problem.sums.len() > KEY + 1 || scoring != problem.free || !is_dense {
            return None;
        }
        let after_first = |free: &Bits<W>| Some(*free - problem.conflicts[free.first()?]);
        let greedy = weight * (std::iter::successors(Some(problem.free), after_first).count() as i64 - 1);
        (problem.ceiling - offset > greedy + greedy / LOOSE_DIVISOR).then_some(Self {
            problem,
            scoreboard,
            offset,
            weight,
        })
    }

    /// Returns once no better solution is left.
    pub fn search(&self, group: &[Symmetry], control: &Control) -> Run<()> {
        let mut subtrees = Vec::new();
        self.split(Vec::new(), self.problem.free, &group.iter().collect_vec(), &mut subtrees, control)?;
        queue::share(&subtrees, 0..control.threads.min(subtrees.len()), |_, subtrees| {
            for (taken, free) in subtrees {
                if !self.scoreboard.is_settled() {
                    self.walk(&mut Walk { taken: taken.clone(), wanted: self.wanted(), nodes: 0 }, *free, control)?;
                }
            }
            Ok(())
        })?;
        Ok(())
    }

    fn wanted(&self) -> usize {
        self.scoreboard.best().map_or(0, |best| ((best - self.offset).div_euclid(self.weight) + 1).max(0) as usize)
    }

    /// The items of which a solution with `needed` more, which is not 0, takes one.
    fn branches(&self, mut free: Bits<W>, needed: usize) -> Bits<W> {
        for _ in 1..needed {
            let mut joiners = free;
            while let Some(item) = joiners.first() {
                free.remove(item);
                joiners = joiners & free & self.problem.conflicts[item];
            }
        }
        free
    }

    /// `group` keeps `taken` and `free`.
    fn split(
        &self,
        taken: Vec<usize>,
        mut free: Bits<W>,
        group: &[&Symmetry],
        subtrees: &mut Vec<(Vec<usize>, Bits<W>)>,
        control: &Control,
    ) -> Run<()> {
        control.check()?;
        let needed = self.wanted().saturating_sub(taken.len());
        if needed == 0 || taken.len() == SPLIT_DEPTH {
            subtrees.push((taken, free));
            return Ok(());
        }
        while let Some(item) = self.branches(free, needed).first() {
            let image = |symmetry: &Symmetry| self.problem.image(symmetry, item);
            let fixing = group.iter().copied().filter(|symmetry| image(symmetry) == Some(item)).collect_vec();
            self.split(
                [&taken[..], &[item]].concat(),
                free - self.problem.conflicts[item],
                &fixing,
                subtrees,
                control,
            )?;
            free -= group.iter().filter_map(|symmetry| image(symmetry)).chain([item]).collect();
        }
        Ok(())
    }

    fn walk(&self, walk: &mut Walk, mut free: Bits<W>, control: &Control) -> Run<()> {
        walk.nodes = (walk.nodes + 1) % NODES_BETWEEN_CHECKS;
        if walk.nodes == 0 {
            control.check()?;
            walk.wanted = if self.scoreboard.is_settled() { MOST_ITEMS + 1 } else { walk.wanted.max(self.wanted()) };
        }
        if walk.taken.len() >= walk.wanted {
            let pieces = walk.taken.iter().flat_map(|&item| &self.problem.items[item]);
            self.scoreboard.offer(&Placement::new(pieces.copied().collect()))?;
            walk.wanted = walk.taken.len() + 1;
        }
        for item in self.branches(free, walk.wanted - walk.taken.len()).iter() {
            walk.taken.push(item);
            self.walk(walk, free - self.problem.conflicts[item], control)?;
            walk.taken.pop();
            free.remove(item);
        }
        Ok(())
    }
}
