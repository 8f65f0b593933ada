//! Pairs of pieces that exclude each other, merged greedily into cliques. For kings these are the
//! 2 x 2 blocks, which bound the number of pieces far better than the pairs do.

use std::ops::Range;

use itertools::Itertools;

use super::{Compiler, bit::Bit};
use crate::{
    error::Run,
    model::{Lit, Lits},
    run::Pace,
};

impl Compiler<'_> {
    /// Demands that `a` and `b` are not both true.
    pub fn exclude(&mut self, a: Bit, b: Bit) -> Run<()> {
        match (a, b) {
            (Bit::Lit(a), Bit::Lit(b))
                if self.infers && a != b && self.circuit.is_placement(a) && self.circuit.is_placement(b) =>
            {
                self.conflicts.push((a, b));
                self.circuit.grow(1)
            }
            _ => self.circuit.clause([!a, !b]),
        }
    }

    /// Grows a clique from each conflict that no earlier clique covers.
    pub fn cover_conflicts(&mut self) -> Run<()> {
        if self.conflicts.is_empty() {
            return Ok(());
        }
        let graph = ConflictGraph::new(std::mem::take(&mut self.conflicts), self.fixed.len(), &self.circuit.pace)?;
        let mut is_covered = vec![false; graph.neighbours.len()];
        for first in (0..self.fixed.len()).map(Lit::positive) {
            for edge in graph.edges(first) {
                let second = graph.neighbours[edge];
                if second < first || is_covered[edge] {
                    continue;
                }
                let mut clique = Lits::from_slice(&[first, second]);
                for &candidate in &graph.neighbours[graph.edges(first)] {
                    if clique[1..].iter().all(|&member| graph.edge(member, candidate).is_some()) {
                        clique.push(candidate);
                    }
                }
                self.circuit.pace.tick(graph.edges(first).len() * clique.len())?;
                clique.sort_unstable();
                let edges = clique.iter().array_combinations().filter_map(|[&low, &high]| graph.edge(low, high));
                edges.for_each(|edge| is_covered[edge] = true);
                self.state_clique(clique)?;
            }
        }
        Ok(())
    }
}

struct ConflictGraph {
    /// Where each variable's neighbours start, and where the last one's end.
    starts: Vec<u32>,
    /// For each variable, in order and each once.
    neighbours: Vec<Lit>,
}

impl ConflictGraph {
    /// Sorts by counting, since one long sort could not be interrupted.
    fn new(conflicts: Vec<(Lit, Lit)>, variables: usize, pace: &Pace) -> Run<Self> {
        let both_ways = || conflicts.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        let mut next = vec![0u32; variables + 1];
        both_ways().for_each(|(from, _)| next[from.var() + 1] += 1);
        (1..=variables).for_each(|var| next[var] += next[var - 1]);
        let mut neighbours = vec![Lit::default(); 2 * conflicts.len()];
        for (from, to) in both_ways() {
            pace.tick(1)?;
            neighbours[next[from.var()] as usize] = to;
            next[from.var()] += 1;
        }
        // Each list now ends where the next one began. Repeats are squeezed out in place.
        let (mut starts, mut start, mut kept) = (vec![0], 0, 0);
        for end in next[..variables].iter().map(|&end| end as usize) {
            pace.tick(end - start)?;
            neighbours[start..end].sort_unstable();
            for index in start..end {
                if index + 1 == end || neighbours[index] != neighbours[index + 1] {
                    neighbours[kept] = neighbours[index];
                    kept += 1;
                }
            }
            starts.push(kept as u32);
            start = end;
        }
        Ok(Self { starts, neighbours })
    }

    fn edges(&self, from: Lit) -> Range<usize> {
        self.starts[from.var()] as usize..self.starts[from.var() + 1] as usize
    }

    fn edge(&self, from: Lit, to: Lit) -> Option<usize> {
        let edges = self.edges(from);
        Some(edges.start + self.neighbours[edges].binary_search(&to).ok()?)
    }
}
