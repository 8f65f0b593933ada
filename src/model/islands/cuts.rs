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

    /// Clauses that are false under `truth`, which may leave members open. If it leaves none, there are clauses just if
    /// the demand fails. They are about the vertices of the highest `rank`, where there is a choice.
    pub fn cuts(&self, truth: impl Fn(Bit) -> Option<bool>, rank: impl Fn(usize) -> u32) -> Vec<Lits> {
        let mut cuts = Vec::new();
        if self.measure == Measure::Number || self.min > 0 {
            cuts.extend(self.crossings(&truth, rank));
        }
        if self.measure == Measure::Weight && self.max < i64::MAX {
            let islands = self.graph.islands(|member| truth(member) == Some(true));
            let heavy = islands.iter().filter(|island| self.weight_of(island) > self.max);
            cuts.extend(heavy.flat_map(|island| self.heavy_subtrees(island)));
        }
        cuts
    }

    /// The cuts around each region that absent vertices enclose, and that has members but not what they need.
    fn crossings(&self, truth: impl Fn(Bit) -> Option<bool>, rank: impl Fn(usize) -> u32) -> Vec<Lits> {
        let (members, is_counted) = (&self.graph.members, self.measure == Measure::Number);
        let is_member = |vertex: &usize| truth(members[*vertex]) == Some(true);
        let mut regions = self.graph.islands(|member| truth(member) != Some(false));
        regions.retain(|region| region.iter().any(is_member) && (is_counted || self.weight_of(region) < self.min));
        if is_counted && regions.len() < 2 {
            return Vec::new();
        }
        let precedence = |&vertex: &usize| Reverse((members[vertex] == Bit::TRUE, rank(vertex)));
        let sources = |region: &[usize]| {
            region.iter().copied().filter(is_member).k_smallest_by_key(CUTS_PER_ISLAND, precedence).collect_vec()
        };
        let mut regions = regions.iter().map(|region| (region, sources(region))).collect_vec();
        regions.sort_by_key(|(region, sources)| (precedence(&sources[0]), Reverse(region.len())));
        let mut cuts = Vec::new();
        for (place, (region, sources)) in regions.iter().enumerate() {
            let goal = is_counted.then(|| regions[usize::from(place == 0)].1[0]);
            let separator = self.separator(region, goal);
            let sources = if members[sources[0]] == Bit::TRUE { &sources[..1] } else { sources };
            cuts.extend(sources.iter().filter_map(|&source| self.crossing(source, &separator, goal)));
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
