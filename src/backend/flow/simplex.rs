//! The cheapest circulation, by the network simplex method.
//!
//! The tree stays strongly feasible, so the method cannot cycle (Cunningham, 1976), and the entering
//! edge is the best of a block (Grigoriadis, 1986).

pub use super::tree::ROOT;
use super::tree::SpanningTree;
use crate::{
    error::Run,
    run::{Control, Pace},
};

const UNBOUNDED: i64 = 1 << 62;
/// For two arcs, the edge itself and its share of the nodes.
const BYTES_FOR_AN_EDGE: u64 = 128;

#[derive(Clone, Copy)]
pub struct Edge {
    pub tail: usize,
    pub head: usize,
    pub min: i64,
    pub max: i64,
    pub cost: i64,
}

pub struct Circulation {
    pub flows: Vec<i64>,
    /// With these, an edge whose reduced cost is not zero is at the bound that it prefers.
    potentials: Vec<i64>,
}

impl Circulation {
    /// What the potentials prove of every circulation, whatever went wrong in finding them.
    pub fn least_cost(&self, edges: &[Edge]) -> i64 {
        let at_best = |edge: &Edge| {
            let reduced_cost = i128::from(edge.cost + self.potentials[edge.tail] - self.potentials[edge.head]);
            reduced_cost * i128::from(if reduced_cost < 0 { edge.max } else { edge.min })
        };
        edges.iter().map(at_best).sum::<i128>() as i64
    }
}

/// `None` if no circulation keeps to the bounds.
pub fn cheapest_circulation(nodes: usize, edges: &[Edge], control: &Control) -> Run<Option<Circulation>> {
    if edges.iter().any(|edge| edge.min > edge.max) {
        return Ok(None);
    }
    control.reserve_if_large((nodes + edges.len()) as u64 * BYTES_FOR_AN_EDGE)?;
    let (mut basis, pace) = (Basis::new(nodes, edges), Pace::new(control));
    let block = edges.len().isqrt().max(1);
    let (mut next, mut fruitless) = (0, 0);
    while fruitless < edges.len() {
        let end = edges.len().min(next + block);
        pace.tick(block)?;
        match basis.most_promising_arc(next..end) {
            Some(arc) => {
                pace.tick(basis.pivot(arc))?;
                fruitless = 0;
            }
            None => fruitless += end - next,
        }
        next = end % edges.len();
    }
    let (real, artificial) = basis.arcs.split_at(2 * edges.len());
    let flows = real.chunks(2).zip(edges).map(|(arcs, edge)| edge.min + arcs[1].room).collect();
    let is_feasible = artificial.chunks(2).all(|arcs| arcs[1].room == 0);
    Ok(is_feasible.then_some(Circulation { flows, potentials: basis.potentials }))
}

/// One direction of an edge. Arc `2 * edge` adds to its flow, and the next takes from it.
struct ResidualArc {
    head: u32,
    room: i64,
    cost: i64,
}

struct Basis {
    arcs: Vec<ResidualArc>,
    tree: SpanningTree,
    /// For each node, the arc to its parent. It always has room, and no reduced cost.
    upward: Vec<usize>,
    depths: Vec<u32>,
    potentials: Vec<i64>,
}

impl Basis {
    /// Every edge is at its minimum. Artificial edges to or from the root, dearer than any path, balance that.
    fn new(nodes: usize, edges: &[Edge]) -> Self {
        let (upward, depths, potentials) = (vec![0; nodes], vec![0; nodes], vec![0; nodes]);
        let mut basis = Self { arcs: Vec::new(), tree: SpanningTree::star(nodes), upward, depths, potentials };
        let mut surpluses = vec![0; nodes];
        for edge in edges {
            basis.add_edge(edge.tail, edge.head, edge.max - edge.min, 0, edge.cost);
            surpluses[edge.head] += edge.min;
            surpluses[edge.tail] -= edge.min;
        }
        let penalty = 1 + edges.iter().map(|edge| edge.cost.abs()).sum::<i64>();
        for (node, &surplus) in surpluses.iter().enumerate().skip(ROOT + 1) {
            let (tail, head) = if surplus >= 0 { (node, ROOT) } else { (ROOT, node) };
            basis.upward[node] = basis.arcs.len() + usize::from(surplus < 0);
            basis.add_edge(tail, head, UNBOUNDED, surplus.abs(), penalty);
            basis.update_subtree(node);
        }
        basis
    }

    fn add_edge(&mut self, tail: usize, head: usize, room: i64, flow: i64, cost: i64) {
        self.arcs.push(ResidualArc { head: head as u32, room, cost });
        self.arcs.push(ResidualArc { head: tail as u32, room: flow, cost: -cost });
    }

    /// Of these edges' arcs with room, the one with the lowest reduced cost, if that is negative.
    fn most_promising_arc(&self, edges: std::ops::Range<usize>) -> Option<usize> {
        let (mut best, mut greatest_saving) = (None, 0);
        for edge in edges {
            let (forward, backward) = (&self.arcs[2 * edge], &self.arcs[2 * edge + 1]);
            let reduced_cost =
                forward.cost + self.potentials[backward.head as usize] - self.potentials[forward.head as usize];
            let room = if reduced_cost < 0 { forward.room } else { backward.room };
            let saving = if room > 0 { reduced_cost.abs() } else { 0 };
            if saving > greatest_saving {
                (best, greatest_saving) = (Some(2 * edge + usize::from(reduced_cost > 0)), saving);
            }
        }
        best
    }

    /// Sends flow round the cycle that `entering` closes, and exchanges it for the last arc from the
    /// cycle's apex that this fills. Returns the work done.
    fn pivot(&mut self, entering: usize) -> usize {
        let (tail, head) = (self.arcs[entering ^ 1].head as usize, self.arcs[entering].head as usize);
        let apex = self.common_ancestor(tail, head);
        let mut amount = self.arcs[entering].room;
        // The node whose arc leaves the tree, with the arc that its end of `entering` then hangs from.
        let mut leaving = None;
        for node in path(&self.tree, tail, apex) {
            if self.arcs[self.upward[node] ^ 1].room < amount {
                (amount, leaving) = (self.arcs[self.upward[node] ^ 1].room, Some((node, entering)));
            }
        }
        for node in path(&self.tree, head, apex) {
            if self.arcs[self.upward[node]].room <= amount {
                (amount, leaving) = (self.arcs[self.upward[node]].room, Some((node, entering ^ 1)));
            }
        }
        let downward = path(&self.tree, tail, apex).map(|node| self.upward[node] ^ 1);
        let cycle = downward.chain([entering]).chain(path(&self.tree, head, apex).map(|node| self.upward[node]));
        for arc in cycle.take_while(|_| amount > 0) {
            self.arcs[arc].room -= amount;
            self.arcs[arc ^ 1].room += amount;
        }
        let length = (self.depths[tail] + self.depths[head]) as usize;
        length + leaving.map_or(0, |(node, arc)| self.rehang(node, arc))
    }

    fn common_ancestor(&self, mut first: usize, mut second: usize) -> usize {
        while first != second {
            let deeper = if self.depths[first] > self.depths[second] { &mut first } else { &mut second };
            *deeper = self.tree.parent(*deeper);
        }
        first
    }

    /// Cuts off the subtree of `old_top`, and hangs it from `arc`, which starts in it. Returns its size.
    fn rehang(&mut self, old_top: usize, mut arc: usize) -> usize {
        let new_top = self.arcs[arc ^ 1].head as usize;
        loop {
            let node = self.arcs[arc ^ 1].head as usize;
            self.tree.reparent(node, self.arcs[arc].head as usize);
            arc = std::mem::replace(&mut self.upward[node], arc) ^ 1;
            if node == old_top {
                return self.update_subtree(new_top);
            }
        }
    }

    fn update_subtree(&mut self, top: usize) -> usize {
        let mut size = 0;
        for node in self.tree.subtree(top) {
            let parent = self.tree.parent(node);
            self.depths[node] = self.depths[parent] + 1;
            self.potentials[node] = self.potentials[parent] - self.arcs[self.upward[node]].cost;
            size += 1;
        }
        size
    }
}

/// From `node` up to just below `ancestor`.
fn path(tree: &SpanningTree, node: usize, ancestor: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(node), |&node| Some(tree.parent(node))).take_while(move |&node| node != ancestor)
}
