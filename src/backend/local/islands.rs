//! How far an assignment is from its demands on islands, and what each flip would do to that.
//!
//! A vertex that joins merges the islands around it. One that leaves may split its island, which a depth-first search
//! tells for all of them at once (Hopcroft and Tarjan).

use itertools::Itertools;

use crate::model::{Islands, Lit, Measure, program::Program};

const NONE: usize = usize::MAX;

/// For each of a program's demands on islands, as [`Penalty`](super::penalty::Penalty) is for its rows.
pub struct IslandPenalty {
    demands: Vec<Demand>,
    /// For each variable, how much the penalty would rise with its flip. It is exact if no two vertices share it.
    pub harm: Vec<f64>,
}

struct Demand {
    price: f64,
    defect: f64,
    /// For each vertex, how much the defect would rise with its flip.
    changes: Vec<f64>,
}

impl IslandPenalty {
    pub fn new(program: &Program, values: &[bool]) -> Self {
        let demands = program.islands.iter().map(|islands| Demand::assess(islands, values, 1.0)).collect();
        let mut penalty = Self { demands, harm: vec![0.0; values.len()] };
        (0..program.islands.len()).for_each(|index| penalty.add_harm(program, index, 1.0));
        penalty
    }

    /// The numbers of the demands that do not hold.
    pub fn broken(&self) -> impl Iterator<Item = usize> {
        self.demands.iter().positions(|demand| demand.defect > 0.0)
    }

    /// Follows a change of the variables that are `flipped`, and returns the work.
    pub fn update(&mut self, program: &Program, values: &[bool], flipped: &[Lit]) -> u64 {
        let mut work = 0;
        for (index, islands) in program.islands.iter().enumerate() {
            if flipped.iter().any(|lit| islands.reads(lit.var())) {
                let price = self.demands[index].price;
                self.add_harm(program, index, -price);
                self.demands[index] = Demand::assess(islands, values, price);
                self.add_harm(program, index, price);
                work += 2 * islands.graph.size() as u64;
            }
            work += 1;
        }
        work
    }

    /// Makes the broken demands dearer.
    pub fn raise_prices(&mut self, program: &Program) {
        for index in self.broken().collect_vec() {
            self.demands[index].price += 1.0;
            self.add_harm(program, index, 1.0);
        }
    }

    fn add_harm(&mut self, program: &Program, index: usize, price: f64) {
        for (member, change) in program.islands[index].graph.members.iter().zip(&self.demands[index].changes) {
            member.lit().into_iter().for_each(|lit| self.harm[lit.var()] += price * change);
        }
    }
}

/// A member in the depth-first search.
#[derive(Clone, Copy, Default)]
struct Node {
    /// When it was reached, and the earliest vertex that its subtree touches.
    time: usize,
    low: usize,
    root: usize,
    /// That of its subtree.
    weight: i64,
    /// The weight and the cost of the subtrees that only it holds on.
    held_weight: i64,
    held_cost: f64,
}

impl Demand {
    /// The defect is the number of islands after the first, or else the weight by which they miss their range.
    fn assess(islands: &Islands, values: &[bool], price: f64) -> Self {
        let (Islands { graph, weights, min, max, .. }, is_counted) = (islands, islands.measure == Measure::Number);
        let cost =
            |weight: i64| if is_counted { 1.0 } else { (min - weight).max(weight.saturating_sub(*max)).max(0) as f64 };
        let nodes = search(islands, values, cost);
        let total: f64 =
            graph.vertices().filter(|&vertex| nodes[vertex].root == vertex).map(|root| cost(nodes[root].weight)).sum();
        let defect = |total: f64| (total - f64::from(is_counted)).max(0.0);
        let mut met_by = vec![NONE; nodes.len()];
        let change = |vertex: usize| {
            let Node { root, held_weight, held_cost, .. } = nodes[vertex];
            let mut change = held_cost;
            if root == NONE {
                let mut merged = weights[vertex];
                for root in graph.neighbours(vertex).map(|other| nodes[other].root) {
                    if root != NONE && std::mem::replace(&mut met_by[root], vertex) != vertex {
                        merged += nodes[root].weight;
                        change -= cost(nodes[root].weight);
                    }
                }
                change += cost(merged);
            } else {
                let whole = nodes[root].weight;
                change += if root == vertex { 0.0 } else { cost(whole - held_weight - weights[vertex]) } - cost(whole);
            }
            defect(total + change) - defect(total)
        };
        Self { price, defect: defect(total), changes: graph.vertices().map(change).collect() }
    }
}

/// A node for each vertex. Those of the absent ones have no root.
fn search(islands: &Islands, values: &[bool], cost: impl Fn(i64) -> f64) -> Vec<Node> {
    let graph = &islands.graph;
    let (mut nodes, mut path, mut time) =
        (vec![Node { root: NONE, ..Node::default() }; graph.members.len()], Vec::new(), 0);
    for root in graph.vertices() {
        let mut next = Some(root);
        loop {
            if let Some(vertex) =
                next.filter(|&vertex| nodes[vertex].root == NONE && graph.members[vertex].holds(values))
            {
                time += 1;
                nodes[vertex] = Node { time, low: time, root, weight: islands.weights[vertex], ..Node::default() };
                path.push((vertex, graph.neighbours(vertex)));
            }
            let Some((vertex, neighbours)) = path.last_mut() else { break };
            let vertex = *vertex;
            next = neighbours.next();
            match next {
                Some(other) if nodes[other].root != NONE => {
                    nodes[vertex].low = nodes[vertex].low.min(nodes[other].time)
                }
                Some(_) => {}
                None => {
                    path.pop();
                    let Some(&(parent, _)) = path.last() else { break };
                    let (Node { low, weight, .. }, parent) = (nodes[vertex], &mut nodes[parent]);
                    (parent.low, parent.weight) = (parent.low.min(low), parent.weight + weight);
                    if low >= parent.time {
                        (parent.held_weight, parent.held_cost) =
                            (parent.held_weight + weight, parent.held_cost + cost(weight));
                    }
                }
            }
        }
    }
    nodes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::samples::random_islands_model;

    #[test]
    fn a_flip_changes_the_defect_as_foretold() {
        for seed in 0..500 {
            let (model, mut rng) = (random_islands_model(seed), fastrand::Rng::with_seed(seed));
            let mut values = (0..model.variables()).map(|_| rng.bool()).collect_vec();
            for islands in model.islands().filter(|islands| islands.has_cuts()) {
                let vars = islands.graph.members.iter().map(|member| member.lit().map(Lit::var)).collect_vec();
                for (vertex, var) in vars.iter().enumerate().filter_map(|(vertex, var)| Some((vertex, (*var)?))) {
                    let before = Demand::assess(islands, &values, 1.0);
                    assert_eq!(before.defect == 0.0, islands.holds(&values));
                    values[var] ^= true;
                    let is_shared = vars.iter().filter(|&&other| other == Some(var)).count() > 1;
                    let after = Demand::assess(islands, &values, 1.0).defect;
                    assert!(is_shared || after == before.defect + before.changes[vertex], "{islands:?}");
                }
            }
        }
    }
}
