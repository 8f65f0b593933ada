//! Packs one node of each open diagram into a few words.
//!
//! A diagram holds a field of bits from its first step to its last. Its root and its terminal are both node 0, so a
//! field is clear when it is handed on, and the first state and the last are all zeros.

use super::{Arcs, Diagram, Field, Lease, Packing};

impl Diagram {
    pub fn lease(&self) -> Lease {
        let [first, last] = [self.steps.first(), self.steps.last()].map(|step| step.copied().unwrap_or(0));
        Lease::new(first, last, self.graph.width() as u64 - 1)
    }
}

/// A layer of one of the diagrams.
#[derive(Clone, Copy)]
pub struct Transition {
    pub step: u32,
    pub diagram: usize,
    pub layer: usize,
    field: Field,
}

impl Transition {
    /// `costs` has an entry for each node of the diagram.
    pub fn through<'a>(&self, diagram: &'a Diagram, costs: &'a [[u64; 2]]) -> Layer<'a> {
        Layer {
            field: self.field,
            arcs: diagram.graph.arcs(self.layer),
            costs: &costs[diagram.graph.nodes(self.layer)],
        }
    }
}

/// A transition with its arcs at hand, and what each of them costs.
pub struct Layer<'a> {
    field: Field,
    arcs: &'a [Arcs],
    costs: &'a [[u64; 2]],
}

impl Layer<'_> {
    /// Writes the states that follow for false and for true, and gives `cost` plus that of reaching each.
    #[inline(always)]
    pub fn branch(layers: &[Self], state: &[u64], cost: u64, mut children: [&mut [u64]; 2]) -> [u64; 2] {
        let mut totals = [cost; 2];
        children.iter_mut().for_each(|child| child.copy_from_slice(state));
        for Self { field, arcs, costs } in layers {
            let node = field.get(state);
            for value in 0..2 {
                field.flip(children[value], node ^ u64::from(arcs[node as usize][value]));
                totals[value] = totals[value].saturating_add(costs[node as usize][value]);
            }
        }
        totals
    }
}

/// Which diagrams move at each step.
#[derive(Default)]
pub struct Timetable {
    /// The length of a state.
    pub words: usize,
    moves: Vec<Transition>,
}

impl Timetable {
    pub fn new(diagrams: &[&Diagram]) -> Self {
        let leases: Vec<_> = diagrams.iter().map(|diagram| diagram.lease()).collect();
        let (Packing { fields, words }, mut moves) = (Packing::of(&leases), Vec::new());
        for (diagram, (Diagram { steps, .. }, field)) in diagrams.iter().zip(fields).enumerate() {
            moves.extend(steps.iter().enumerate().map(|(layer, &step)| Transition { step, diagram, layer, field }));
        }
        moves.sort_by_key(|next| next.step);
        Self { words, moves }
    }

    /// The moves of each step that has any, in order.
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = &[Transition]> {
        self.moves.chunk_by(|a, b| a.step == b.step)
    }
}
