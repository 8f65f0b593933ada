//! Packed states, and what deciding one variable does to them.

use std::ops::RangeInclusive;

use crate::model::Lit;

pub const MOST_WORDS: usize = 8;

/// What the decided variables demand of the others: flags of one bit, and running totals.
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

/// Different seeds give unrelated hashes.
#[inline(always)]
pub fn hash<const W: usize>(state: &State<W>, seed: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let fold = |hash: u64, word: &u64| {
        let product = u128::from(hash ^ word) * u128::from(ODD);
        product as u64 ^ (product >> 64) as u64
    };
    state.iter().fold(seed, fold).wrapping_mul(ODD)
}

/// Adjacent bits within one word of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    pub word: usize,
    pub shift: u32,
    /// The field's bits, in place.
    pub mask: u64,
}

impl Field {
    #[inline(always)]
    pub fn read<const W: usize>(self, state: &State<W>) -> u64 {
        (state[self.word % W] & self.mask) >> self.shift
    }

    /// Sets the bits of `value`. Going through all words lets the state stay in registers.
    #[inline(always)]
    fn write<const W: usize>(self, state: &mut State<W>, value: u64) {
        for (word, bits) in state.iter_mut().enumerate() {
            *bits |= if word == self.word % W { value << self.shift } else { 0 };
        }
    }

    pub fn mark(self, bits: &mut State<MOST_WORDS>) {
        bits[self.word] |= self.mask;
    }
}

/// A change to a running total. Values with the same future get one representative.
#[derive(Clone, Debug)]
pub struct Update {
    pub field: Field,
    pub add: u64,
    pub allowed: RangeInclusive<u64>,
    /// Values under this become 0.
    pub floor: u64,
    /// These values become the least of them.
    pub settled: RangeInclusive<u64>,
    /// At this value no more terms can hold, so the `moot` flags, which only forbid some, are cleared.
    pub full: u64,
    pub moot: State<MOST_WORDS>,
}

/// The effect of giving a variable one value.
#[derive(Clone, Debug, Default)]
pub struct Branch {
    /// Flags that rule this value out.
    pub blocked: State<MOST_WORDS>,
    pub cleared: State<MOST_WORDS>,
    pub raised: State<MOST_WORDS>,
    /// The first flag raises the second.
    pub handovers: Vec<(Field, Field)>,
    /// Their fields are among the cleared bits.
    pub updates: Vec<Update>,
    /// What this value adds to the score.
    pub gain: u64,
}

impl Branch {
    /// Calls `visit` with each item, its next state, and whether that is alive. Nothing here branches
    /// on a state, since such branches cannot be predicted.
    #[inline(always)]
    pub fn apply<const W: usize, T>(
        &self,
        items: &[T],
        state_of: impl Fn(&T) -> State<W>,
        mut visit: impl FnMut(&T, State<W>, bool),
    ) {
        let [blocked, cleared, raised]: [State<W>; 3] =
            [&self.blocked, &self.cleared, &self.raised].map(|bits| std::array::from_fn(|word| bits[word]));
        let apply_masks = |state: &State<W>| {
            let clash = (0..W).fold(0, |clash, word| clash | state[word] & blocked[word]);
            (std::array::from_fn(|word| state[word] & !cleared[word] | raised[word]), clash == 0)
        };
        if self.handovers.is_empty() && self.updates.is_empty() {
            for item in items {
                let (next, alive) = apply_masks(&state_of(item));
                visit(item, next, alive);
            }
            return;
        }
        for item in items {
            let state = state_of(item);
            let (mut next, mut alive): (State<W>, bool) = apply_masks(&state);
            for (from, to) in &self.handovers {
                to.write(&mut next, from.read(&state));
            }
            for Update { field, add, allowed, floor, settled, full, moot } in &self.updates {
                let value = field.read(&state) + add;
                let within = |range: &RangeInclusive<u64>| (*range.start() <= value) & (value <= *range.end());
                alive &= within(allowed);
                let kept = std::hint::select_unpredictable(within(settled), *settled.start(), value);
                field.write(&mut next, kept * u64::from(value >= *floor));
                let is_full = u64::from(value == *full).wrapping_neg();
                next = std::array::from_fn(|word| next[word] & !(moot[word] & is_full));
            }
            visit(item, next, alive);
        }
    }
}

/// The branches for false and for true.
pub type Step = [Branch; 2];

/// Takes out of `bits` those that `step` may change in a state whose totals are not full.
pub fn remove_changed<const W: usize>(step: &Step, bits: &mut State<W>) {
    for branch in step {
        for (word, bits) in bits.iter_mut().enumerate() {
            *bits &= !(branch.cleared[word] | branch.raised[word]);
        }
        for (_, to) in &branch.handovers {
            bits[to.word] &= !to.mask;
        }
    }
}

/// The index of the branch on which `lit` holds.
pub fn branch_of(lit: Lit) -> usize {
    lit.is_positive().into()
}
