//! Hands out the bits of a state. A field is clear while nobody holds it.

use itertools::Itertools;

/// Adjacent bits within one word of a state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Field {
    pub word: u32,
    pub shift: u32,
    /// The largest value.
    pub mask: u64,
}

impl Field {
    #[inline(always)]
    fn word_of(self, state: &[u64]) -> usize {
        // Known at compile time where the length is, which keeps a state of one word in a register.
        if state.len() == 1 { 0 } else { self.word as usize }
    }

    #[inline(always)]
    pub fn get(self, state: &[u64]) -> u64 {
        state[self.word_of(state)] >> self.shift & self.mask
    }

    /// Flips the bits of `value`. One that is too large spoils the state.
    #[inline(always)]
    pub fn flip(self, state: &mut [u64], value: u64) {
        state[self.word_of(state)] ^= value << self.shift;
    }

    /// Sets all of its bits.
    pub fn mark(self, state: &mut [u64]) {
        state[self.word_of(state)] |= self.mask << self.shift;
    }
}

/// A claim on some bits from one step to another, both included.
#[derive(Clone, Copy)]
pub struct Lease {
    pub first: u32,
    pub last: u32,
    pub bits: u32,
}

impl Lease {
    /// For values from 0 to `largest`, which is below 2^63.
    pub fn new(first: u32, last: u32, largest: u64) -> Self {
        Self { first, last, bits: u64::BITS - largest.leading_zeros() }
    }

    /// The bits that are held after each step.
    pub fn widths(leases: impl IntoIterator<Item = Self>, steps: usize) -> Vec<u32> {
        let mut changes = vec![0; steps + 1];
        for Self { first, last, bits } in leases {
            changes[first as usize] += bits as i32;
            changes[last as usize] -= bits as i32;
        }
        let running = changes[..steps].iter().scan(0, |width, change| {
            *width += change;
            Some(*width as u32)
        });
        running.collect()
    }
}

pub struct Packing {
    /// One for each lease.
    pub fields: Vec<Field>,
    /// The length of a state.
    pub words: usize,
}

impl Packing {
    /// Each lease takes the first gap that fits. So a field depends only on the leases that begin no later.
    pub fn of(leases: &[Lease]) -> Self {
        let by = |step: fn(&Lease) -> u32| (0..leases.len()).sorted_by_key(move |&index| step(&leases[index]));
        let (mut fields, mut taken) = (vec![Field::default(); leases.len()], vec![0]);
        let mut ending = by(|lease| lease.last).peekable();
        for index in by(|lease| lease.first) {
            while let Some(ended) = ending.next_if(|&other| leases[other].last < leases[index].first) {
                fields[ended].flip(&mut taken, fields[ended].mask);
            }
            fields[index] = first_gap(&taken, leases[index].bits);
            taken.resize(taken.len().max(fields[index].word as usize + 1), 0);
            fields[index].mark(&mut taken);
        }
        Self { fields, words: taken.len() }
    }
}

fn first_gap(taken: &[u64], bits: u32) -> Field {
    if bits == 0 {
        return Field::default();
    }
    let gaps = |taken: u64| (0..bits).fold(u64::MAX, |gaps, bit| gaps & !taken >> bit);
    let roomy = taken.iter().find_position(|&&taken| taken != u64::MAX && gaps(taken) != 0);
    let (word, shift) = roomy.map_or((taken.len(), 0), |(word, &taken)| (word, gaps(taken).trailing_zeros()));
    Field { word: word as u32, shift, mask: (1 << bits) - 1 }
}
