//! Clauses that follow from a demand on islands, and that a given assignment breaks.
//!
//! An island that is stranded, or too light, has to cross a minimal vertex separator (Fischetti and others, "Thinning
//! out Steiner trees"). One that is too heavy has to lose a vertex of some heavy subtree.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Islands, Measure};
use crate::model::{Bit, Lits};

/// A separator is stated for so many vertices of its island, since a solver may just give up one of them.
const CUTS_PER_ISLAND: usize = 4;
/// Thinning a separator reads the whole graph, so it is done for islands with one in so many of the vertices.
const MOST_THINNED: usize = 256;

impl Islands {
    /// Whether [`cuts`](Self::cuts) can enforce it. Other numbers of islands have no short clauses.
    pub fn has_cuts(&self) -> bool {
        self.measure == Measure::Weight || (self.min, self.max) == (0, 1)
    }

    /// None if the members that hold meet the demand. The cuts are about the vertices of the highest `rank`, where there is a choice.
    pub fn cuts(&self, holds: impl Fn(Bit) -> bool, rank: impl Fn(usize) -> u32) -> Vec<Lits> {
        let (members, mut islands) = (&self.graph.members, self.graph.islands(holds));
        let precedence = |&vertex: &usize| Reverse((members[vertex] == Bit::TRUE, rank(vertex)));
        islands.iter_mut().for_each(|island| island.sort_by_key(precedence));
        islands.sort_by_key(|island| (precedence(&island[0]), Reverse(island.len())));
        let mut cuts = Vec::new();
        for (place, island) in islands.iter().enumerate() {
            let (goal, weight) = (islands.get(usize::from(place == 0)).map(|other| other[0]), self.weight_of(island));
            let goal = match self.measure {
                Measure::Number if goal.is_some() => goal,
                Measure::Weight if weight < self.min => None,
                Measure::Weight if weight > self.max => {
                    cuts.extend(self.heavy_subtrees(island));
                    continue;
                }
                Measure::Number | Measure::Weight => continue,
            };
            let separator = self.separator(island, goal);
            let sources = if members[island[0]] == Bit::TRUE { 1 } else { CUTS_PER_ISLAND };
            cuts.extend(island.iter().take(sources).filter_map(|&source| self.crossing(source, &separator, goal)));
        }
        cuts
    }

    /// The clause that some vertex of `separator` is a member, if `source` and the goal are.
    fn crossing(&self, source: usize, separator: &[usize], goal: Option<usize>) -> Option<Lits> {
        let members = &self.graph.members;
        let ends = goal.into_iter().chain([source]).map(|end| !members[end]);
        Bit::disjuncts(ends.chain(separator.iter().map(|&vertex| members[vertex])))
    }

    /// Neighbours of `region` that cut it off from the goal, or else from all the weight outside it.
    fn separator(&self, region: &[usize], goal: Option<usize>) -> Vec<usize> {
        let (graph, inside) = (&self.graph, region.iter().copied().sorted_unstable().collect_vec());
        let around = region.iter().flat_map(|&vertex| graph.neighbours(vertex)).sorted_unstable().dedup();
        let mut around = around.filter(|vertex| inside.binary_search(vertex).is_err()).collect_vec();
        if region.len() * MOST_THINNED >= graph.members.len() {
            let mut is_beyond = vec![true; graph.members.len()];
            region.iter().chain(&around).for_each(|&vertex| is_beyond[vertex] = false);
            let is_goal = |vertex: usize| goal.map_or(self.weights[vertex] > 0, |goal| vertex == goal);
            let mut is_unreached = is_beyond.clone();
            graph.flood(graph.vertices().filter(|&vertex| is_goal(vertex)), &mut is_unreached);
            let leads_on = |other: usize| is_beyond[other] && !is_unreached[other];
            around.retain(|&vertex| is_goal(vertex) || graph.neighbours(vertex).any(leads_on));
        }
        around
    }

    /// Clauses against disjoint subtrees of the island, each just too heavy. The first search finds one.
    fn heavy_subtrees(&self, island: &[usize]) -> Vec<Lits> {
        let mut unused: FxHashSet<usize> = island.iter().copied().collect();
        let mut cuts = Vec::new();
        // A search that starts on weight wastes no vertex on the way there.
        for &start in island.iter().sorted_by_key(|&&vertex| self.weights[vertex] == 0) {
            // Each vertex of the search, with the place of its parent.
            let mut tree = Vec::from_iter(unused.remove(&start).then_some((start, 0)));
            let (mut weight, mut next) = (0, 0);
            while let Some(&(vertex, _)) = tree.get(next).filter(|_| next == 0 || weight <= self.max) {
                weight += self.weights[vertex];
                tree.extend(
                    self.graph.neighbours(vertex).filter(|other| unused.remove(other)).map(|other| (other, next)),
                );
                next += 1;
            }
            if next > 0 && weight > self.max {
                let mut is_needed = tree[..next].iter().map(|&(vertex, _)| self.weights[vertex] > 0).collect_vec();
                is_needed[0] = true;
                (1..next).rev().for_each(|place| is_needed[tree[place].1] |= is_needed[place]);
                let needed = is_needed.iter().positions(|&is_needed| is_needed);
                cuts.extend(Bit::disjuncts(needed.map(|place| !self.graph.members[tree[place].0])));
            }
        }
        cuts
    }
}
