//! Packs one node of each open diagram into a few words.
//!
//! A diagram holds a field of bits from its first step to its last. Its root and its terminal are both node 0, so a
//! field is clear when it is handed on, and the first state and the last are all zeros.

use itertools::Itertools;

use super::{Arcs, Diagram};

/// Where a state keeps a diagram's node.
#[derive(Clone, Copy, Default)]
struct Field {
    word: u32,
    shift: u32,
    mask: u32,
}

impl Field {
    #[inline(always)]
    fn word_of(self, state: &[u64]) -> usize {
        // Known at compile time where the length is, which keeps a state of one word in a register.
        if state.len() == 1 { 0 } else { self.word as usize }
    }

    #[inline(always)]
    fn get(self, state: &[u64]) -> u32 {
        (state[self.word_of(state)] >> self.shift) as u32 & self.mask
    }

    /// Replaces the node `from` by `to`. If that is dead, the state is spoilt.
    #[inline(always)]
    fn change(self, state: &mut [u64], from: u32, to: u32) {
        state[self.word_of(state)] ^= u64::from(from ^ to) << self.shift;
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
                field.change(children[value], node, arcs[node as usize][value]);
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
        let mut moves = Vec::new();
        for (diagram, Diagram { steps, .. }) in diagrams.iter().enumerate() {
            let layers = steps.iter().enumerate();
            moves.extend(layers.map(|(layer, &step)| Transition { step, diagram, layer, field: Field::default() }));
        }
        moves.sort_by_key(|next| next.step);
        let (mut fields, mut space) = (vec![Field::default(); diagrams.len()], UsedBits::default());
        for moves in moves.chunk_by_mut(|a, b| a.step == b.step) {
            for next in moves.iter_mut() {
                if next.layer == 0 {
                    fields[next.diagram] = space.take(diagrams[next.diagram].graph.width());
                }
                next.field = fields[next.diagram];
            }
            let closing = moves.iter().filter(|next| next.layer + 1 == diagrams[next.diagram].steps.len());
            closing.for_each(|last| space.give_back(last.field));
        }
        Self { words: space.taken.len().max(1), moves }
    }

    /// The moves of each step that has any, in order.
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = &[Transition]> {
        self.moves.chunk_by(|a, b| a.step == b.step)
    }
}

/// The bits of each word that are in use.
#[derive(Default)]
struct UsedBits {
    taken: Vec<u64>,
}

impl UsedBits {
    /// The first gap that can tell `width` nodes apart.
    fn take(&mut self, width: usize) -> Field {
        let bits = width.next_power_of_two().ilog2();
        if bits == 0 {
            return Field::default();
        }
        let gaps = |taken: u64| (0..bits).fold(u64::MAX, |gaps, bit| gaps & !taken >> bit);
        let roomy = self.taken.iter().find_position(|&&taken| taken != u64::MAX && gaps(taken) != 0);
        let word = roomy.map_or(self.taken.len(), |(word, _)| word);
        self.taken.resize(self.taken.len().max(word + 1), 0);
        let field = Field { word: word as u32, shift: gaps(self.taken[word]).trailing_zeros(), mask: (1 << bits) - 1 };
        self.taken[word] |= u64::from(field.mask) << field.shift;
        field
    }

    fn give_back(&mut self, field: Field) {
        if field.mask != 0 {
            self.taken[field.word as usize] &= !(u64::from(field.mask) << field.shift);
        }
    }
}
