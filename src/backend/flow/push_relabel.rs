//! Moves as much surplus as can be to the nodes that lack some, along edges of unlimited capacity.
//!
//! This is a maximum flow by push and relabel (Goldberg and Tarjan), first in, first out. A breadth-first
//! search makes the distances exact from time to time (Cherkassky and Goldberg).

use std::collections::VecDeque;

use crate::{
    error::Run,
    model::Lists,
    run::{Control, Pace},
};

const UNREACHABLE: u32 = u32::MAX;
/// For its ends, its flow and its two arcs.
const BYTES_FOR_AN_EDGE: u64 = 40;

/// One end of an edge, seen from the other.
#[derive(Clone, Copy, Default)]
struct Neighbour {
    node: u32,
    edge: u32,
    is_head: bool,
}

pub struct Preflow {
    /// What is left at each node. Negative where something is still lacking.
    pub surpluses: Vec<i64>,
    flows: Vec<i64>,
    /// At most the number of edges from a node to one that lacks something. Exact in the end.
    distances: Vec<u32>,
}

impl Preflow {
    /// Each edge is a tail and a head.
    pub fn maximum(surpluses: Vec<i64>, edges: &[(usize, usize)], control: &Control) -> Run<Self> {
        control.reserve_if_large(edges.len() as u64 * BYTES_FOR_AN_EDGE)?;
        let (nodes, pace) = (surpluses.len(), Pace::new(control));
        let ends = edges.iter().zip(0..).flat_map(|(&(tail, head), edge)| {
            let seen = |node: usize, is_head| Neighbour { node: node as u32, edge, is_head };
            [(tail, seen(head, true)), (head, seen(tail, false))]
        });
        let graph = Lists::grouped(nodes, ends);
        let mut preflow = Self { surpluses, flows: vec![0; edges.len()], distances: vec![0; nodes] };
        loop {
            preflow.measure_distances(&graph, &pace)?;
            let is_active = |&node: &usize| preflow.surpluses[node] > 0 && !preflow.is_cut_off(node);
            let mut active: VecDeque<usize> = (0..nodes).filter(is_active).collect();
            if active.is_empty() {
                return Ok(preflow);
            }
            // As much work as the search took.
            for _ in 0..nodes {
                let Some(node) = active.pop_front() else { break };
                pace.tick(graph[node].len() + 1)?;
                preflow.discharge(node, &graph[node], &mut active);
            }
        }
    }

    /// Whether nothing more can get from `node` to where it is lacking. No edge leaves the set of such nodes.
    pub fn is_cut_off(&self, node: usize) -> bool {
        self.distances[node] == UNREACHABLE
    }

    /// Pushes to the nearer neighbours. If some surplus is left, the node is further off than it seemed.
    fn discharge(&mut self, node: usize, neighbours: &[Neighbour], active: &mut VecDeque<usize>) {
        let mut nearest = UNREACHABLE;
        for neighbour in neighbours {
            let (other, flow) = (neighbour.node as usize, &mut self.flows[neighbour.edge as usize]);
            let amount = if neighbour.is_head { self.surpluses[node] } else { self.surpluses[node].min(*flow) };
            if amount == 0 {
                continue;
            }
            if self.distances[other] >= self.distances[node] {
                nearest = nearest.min(self.distances[other]);
                continue;
            }
            *flow += if neighbour.is_head { amount } else { -amount };
            self.surpluses[node] -= amount;
            self.surpluses[other] += amount;
            if (1..=amount).contains(&self.surpluses[other]) {
                active.push_back(other);
            }
            if self.surpluses[node] == 0 {
                return;
            }
        }
        self.distances[node] = nearest.saturating_add(1);
        if !self.is_cut_off(node) {
            active.push_back(node);
        }
    }

    fn measure_distances(&mut self, graph: &Lists<Neighbour>, pace: &Pace) -> Run<()> {
        self.distances.fill(UNREACHABLE);
        let mut queue: VecDeque<usize> = (0..self.distances.len()).filter(|&node| self.surpluses[node] < 0).collect();
        queue.iter().for_each(|&node| self.distances[node] = 0);
        while let Some(node) = queue.pop_front() {
            pace.tick(graph[node].len() + 1)?;
            for neighbour in &graph[node] {
                let other = neighbour.node as usize;
                if self.is_cut_off(other) && (!neighbour.is_head || self.flows[neighbour.edge as usize] > 0) {
                    self.distances[other] = self.distances[node] + 1;
                    queue.push_back(other);
                }
            }
        }
        Ok(())
    }
}
