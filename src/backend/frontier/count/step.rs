//! Packed states, and what deciding one variable does to them.
//!
//! Bans, and diagrams of one bit, all move at once by a few masks. A wider diagram looks its arcs up.

use std::{
    array,
    hash::{Hash, Hasher},
    hint::select_unpredictable,
    ops::RangeInclusive,
    sync::Arc,
};

use super::super::diagram::{Arcs, DEAD, Field, Graph};
use crate::model::Lit;

pub const MOST_WORDS: usize = 8;

/// What the decided variables demand of the others: bans, nodes and running totals.
pub type State<const W: usize> = [u64; W];

/// Calls a function whose first generic parameter is the number of words in a state.
macro_rules! with_words {
    ($words:expr, $function:ident($($argument:expr),*)) => {
        match $words {
            0 | 1 => $function::<1>($($argument),*),
            2 => $function::<2>($($argument),*),
            3 => $function::<3>($($argument),*),
            4 => $function::<4>($($argument),*),
            _ => $function::<{ $crate::backend::frontier::count::step::MOST_WORDS }>($($argument),*),
        }
    };
}
pub(super) use with_words;

/// Equal steps do the same to any state, whatever model they come from.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Step {
    /// For false and for true.
    pub branches: [Branch; 2],
    pub lookups: Vec<Lookup>,
    pub updates: Vec<Update>,
}

/// The effect of giving the variable one value.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Branch {
    /// Whether no state allows the value.
    pub is_barred: bool,
    /// The value is allowed only if the tested bits are as expected.
    pub tested: State<MOST_WORDS>,
    pub expected: State<MOST_WORDS>,
    /// First these, which include the fields of all lookups and updates, and then those.
    pub cleared: State<MOST_WORDS>,
    pub flipped: State<MOST_WORDS>,
    /// What the value adds to the score.
    pub gain: u64,
}

/// A change to a running total.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Update {
    pub field: Field,
    pub adds: [u64; 2],
    pub allowed: RangeInclusive<u64>,
    /// These values have the same future, so one number stands for them.
    pub settled: RangeInclusive<u64>,
    pub settled_as: u64,
}

/// A layer of a diagram.
#[derive(Clone)]
pub struct Lookup {
    field: Field,
    graph: Arc<Graph>,
    layer: usize,
}

impl Lookup {
    fn meaning(&self) -> (Field, &[Arcs]) {
        (self.field, self.graph.arcs(self.layer))
    }
}

impl PartialEq for Lookup {
    fn eq(&self, other: &Self) -> bool {
        self.meaning() == other.meaning()
    }
}

impl Eq for Lookup {}

impl Hash for Lookup {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.meaning().hash(hasher);
    }
}

impl Step {
    pub fn clear(&mut self, field: Field) {
        self.branches.iter_mut().for_each(|branch| field.mark(&mut branch.cleared));
    }

    /// Moves the node in `field` through a layer of `graph`.
    pub fn add_layer(&mut self, field: Field, graph: &Arc<Graph>, layer: usize) {
        if field.mask > 1 {
            self.clear(field);
            self.lookups.push(Lookup { field, graph: Arc::clone(graph), layer });
            return;
        }
        let arcs = graph.arcs(layer);
        for (value, branch) in self.branches.iter_mut().enumerate() {
            // The children of the nodes 0 and 1. If there is one node, it stands for both.
            let [low, high] = [arcs[0][value], arcs[arcs.len() - 1][value]];
            branch.is_barred |= low == DEAD && high == DEAD;
            if (low == DEAD) != (high == DEAD) {
                field.mark(&mut branch.tested);
                field.flip(&mut branch.expected, u64::from(low == DEAD));
            }
            if low == high || low == DEAD || high == DEAD {
                field.mark(&mut branch.cleared);
            }
            field.flip(&mut branch.flipped, u64::from(if low == DEAD { high } else { low } == 1));
        }
    }

    /// Takes the bits that it may change out of `bits`.
    pub fn remove_changed<const W: usize>(&self, bits: &mut State<W>) {
        for Branch { cleared, flipped, .. } in &self.branches {
            *bits = array::from_fn(|word| bits[word] & !(cleared[word] | flipped[word]));
        }
    }

    /// Calls `visit` with each item, the states that follow it for false and for true, and whether each is alive.
    /// Nothing here branches on a state, since such branches cannot be predicted.
    #[inline(always)]
    pub fn apply<const W: usize, T>(
        &self,
        items: &[T],
        state_of: impl Fn(&T) -> State<W>,
        mut visit: impl FnMut(&T, [State<W>; 2], [bool; 2]),
    ) {
        let [low, high] = [Masks::<W>::of(&self.branches[0]), Masks::<W>::of(&self.branches[1])];
        if self.lookups.is_empty() && self.updates.is_empty() {
            for item in items {
                let state = state_of(item);
                visit(item, [low.next(&state), high.next(&state)], [low.allows(&state), high.allows(&state)]);
            }
            return;
        }
        let in_word = |word: usize| self.lookups.iter().filter(move |lookup| lookup.field.word as usize == word);
        let lookups: [Vec<_>; W] = array::from_fn(|word| in_word(word).map(Lookup::meaning).collect());
        for item in items {
            let state = state_of(item);
            let (mut next, mut nodes) = ([low.next(&state), high.next(&state)], [0; 2]);
            for word in 0..W {
                for &(Field { shift, mask, .. }, arcs) in &lookups[word] {
                    let children = arcs[(state[word] >> shift & mask) as usize];
                    for value in 0..2 {
                        next[value][word] |= u64::from(children[value]) << shift;
                        nodes[value] |= children[value];
                    }
                }
            }
            let mut alive = [low.allows(&state) & (nodes[0] != DEAD), high.allows(&state) & (nodes[1] != DEAD)];
            for update in &self.updates {
                let before = update.field.get(&state);
                for value in 0..2 {
                    alive[value] &= update.write(before + update.adds[value], &mut next[value]);
                }
            }
            visit(item, next, alive);
        }
    }
}

impl Update {
    /// Returns whether the total is allowed. Going through all words lets the state stay in registers.
    #[inline(always)]
    fn write<const W: usize>(&self, total: u64, state: &mut State<W>) -> bool {
        let within = |range: &RangeInclusive<u64>| (*range.start() <= total) & (total <= *range.end());
        let bits = select_unpredictable(within(&self.settled), self.settled_as, total) << self.field.shift;
        for (word, old) in state.iter_mut().enumerate() {
            *old |= if word == self.field.word as usize % W { bits } else { 0 };
        }
        within(&self.allowed)
    }
}

/// A branch, cut down to the words in use.
struct Masks<const W: usize> {
    barred: u64,
    tested: State<W>,
    expected: State<W>,
    kept: State<W>,
    flipped: State<W>,
}

impl<const W: usize> Masks<W> {
    #[inline(always)]
    fn of(branch: &Branch) -> Self {
        let cut = |bits: &State<MOST_WORDS>| -> State<W> { array::from_fn(|word| bits[word]) };
        let (tested, expected, flipped) = (cut(&branch.tested), cut(&branch.expected), cut(&branch.flipped));
        Self {
            barred: branch.is_barred.into(),
            tested,
            expected,
            kept: cut(&branch.cleared).map(|bits| !bits),
            flipped,
        }
    }

    #[inline(always)]
    fn allows(&self, state: &State<W>) -> bool {
        (0..W).fold(self.barred, |clash, word| clash | (state[word] & self.tested[word] ^ self.expected[word])) == 0
    }

    #[inline(always)]
    fn next(&self, state: &State<W>) -> State<W> {
        array::from_fn(|word| state[word] & self.kept[word] ^ self.flipped[word])
    }
}

/// The index of the branch on which `lit` holds.
pub fn branch_of(lit: Lit) -> usize {
    lit.is_positive().into()
}
