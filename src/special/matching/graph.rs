//! Maximum matching in a bipartite graph, by push and relabel.
//!
//! An unmatched left vertex takes the neighbour that seems nearest to an unmatched right vertex,
//! and evicts its mate. A breadth-first search makes the distances exact from time to time (Kaya,
//! Langguth, Manne and Uçar, "Push-relabel based algorithms for the maximum transversal problem").

use std::collections::VecDeque;

use crate::{
    error::Run,
    run::{Control, Pace},
};

const NONE: u32 = u32::MAX;
const UNREACHABLE: u32 = u32::MAX;

/// Every edge joins a left and a right vertex, and is listed at both.
pub struct BipartiteGraph {
    pub is_left: Vec<bool>,
    /// Where each vertex's neighbours start, and where the last one's end.
    pub starts: Vec<usize>,
    pub neighbours: Vec<u32>,
}

impl BipartiteGraph {
    /// The memory that a graph and its matching take.
    pub fn bytes(vertices: usize, edge_ends: usize) -> u64 {
        // A side and a start, then a mate, a distance and a place in each of two queues.
        let for_a_vertex = size_of::<bool>() + size_of::<usize>() + 4 * size_of::<u32>();
        for_a_vertex as u64 * vertices as u64 + size_of::<u32>() as u64 * edge_ends as u64
    }

    fn around(&self, vertex: u32) -> &[u32] {
        &self.neighbours[self.starts[vertex as usize]..self.starts[vertex as usize + 1]]
    }

    fn side(&self, left: bool) -> impl Iterator<Item = u32> {
        (0..self.is_left.len() as u32).filter(move |&vertex| self.is_left[vertex as usize] == left)
    }
}

pub struct MaximumMatching<'a> {
    graph: &'a BipartiteGraph,
    mates: Vec<u32>,
    /// For a right vertex, at most the number of evictions that it takes to free it. Exact once the
    /// matching is maximum.
    distances: Vec<u32>,
}

impl<'a> MaximumMatching<'a> {
    pub fn maximum(graph: &'a BipartiteGraph, control: &Control) -> Run<Self> {
        let vertices = graph.is_left.len();
        let mut matching = Self { graph, mates: vec![NONE; vertices], distances: vec![0; vertices] };
        let pace = Pace::new(control);
        let mut waiting: VecDeque<u32> = graph.side(true).collect();
        while !waiting.is_empty() {
            for _ in 0..vertices.div_ceil(2) {
                let Some(left) = waiting.pop_front() else { break };
                pace.tick(graph.around(left).len() + 1)?;
                waiting.extend(matching.push(left));
            }
            matching.measure_distances(&pace)?;
        }
        Ok(matching)
    }

    pub fn mate(&self, vertex: usize) -> Option<usize> {
        (self.mates[vertex] != NONE).then_some(self.mates[vertex] as usize)
    }

    /// Whether `vertex` is in the largest independent set that Kőnig's theorem gives: it has every
    /// unmatched vertex and one end of every matched edge.
    pub fn is_independent(&self, vertex: usize) -> bool {
        match self.mate(vertex) {
            None => true,
            Some(right) if self.graph.is_left[vertex] => self.distances[right] == UNREACHABLE,
            Some(_) => self.distances[vertex] != UNREACHABLE,
        }
    }

    /// Matches `left` unless no augmenting path starts there, and returns the vertex it evicts.
    fn push(&mut self, left: u32) -> Option<u32> {
        let (mut nearest, mut least, mut second) = (NONE, UNREACHABLE, UNREACHABLE);
        for &right in self.graph.around(left) {
            let distance = self.distances[right as usize];
            second = second.min(distance.max(least));
            if distance < least {
                (nearest, least) = (right, distance);
            }
        }
        if nearest == NONE {
            return None;
        }
        self.distances[nearest as usize] = second.saturating_add(1);
        self.mates[left as usize] = nearest;
        let evicted = std::mem::replace(&mut self.mates[nearest as usize], left);
        (evicted != NONE).then(|| {
            self.mates[evicted as usize] = NONE;
            evicted
        })
    }

    fn measure_distances(&mut self, pace: &Pace) -> Run<()> {
        self.distances.fill(UNREACHABLE);
        let mut queue: VecDeque<u32> =
            self.graph.side(false).filter(|&right| self.mates[right as usize] == NONE).collect();
        for &right in &queue {
            self.distances[right as usize] = 0;
        }
        while let Some(right) = queue.pop_front() {
            pace.tick(self.graph.around(right).len() + 1)?;
            for &left in self.graph.around(right) {
                if let Some(next) = self.mate(left as usize)
                    && self.distances[next] == UNREACHABLE
                {
                    self.distances[next] = self.distances[right as usize] + 1;
                    queue.push_back(next as u32);
                }
            }
        }
        Ok(())
    }
}
