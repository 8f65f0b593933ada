//! Hands out the bits of a state to flags and totals.

use itertools::Itertools;

use super::step::{Field, MOST_WORDS, State, Step};

/// The bits of a state that are in use. A free bit is 0 in every state.
#[derive(Default)]
pub struct Space {
    used: State<MOST_WORDS>,
    pub words: usize,
}

impl Space {
    pub fn bits_in_use(&self) -> u32 {
        self.used.iter().map(|bits| bits.count_ones()).sum()
    }

    /// `bits` is from 1 to 63.
    pub fn take(&mut self, bits: u32) -> Option<Field> {
        let run_starts = |used: u64| (0..bits).fold(u64::MAX, |starts, shift| starts & !used >> shift);
        let (word, starts) = self.used.iter().map(|&used| run_starts(used)).find_position(|&starts| starts != 0)?;
        let shift = starts.trailing_zeros();
        let field = Field { word, shift, mask: ((1 << bits) - 1) << shift };
        field.mark(&mut self.used);
        self.words = self.words.max(word + 1);
        Some(field)
    }

    /// Frees `field`, which `step` then clears.
    pub fn release(&mut self, field: Field, step: &mut Step) {
        self.used[field.word] &= !field.mask;
        for branch in step {
            field.mark(&mut branch.cleared);
        }
    }
}
