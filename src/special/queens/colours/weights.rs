//! What a pair of heavy placements is worth: the light count for its X and Y, times their weight
//! under symmetry. The kernel multiplies bytes, so this is kept as two digits in base 256.

use std::ops::Range;

use super::{
    orbits::{Orbits, Votes},
    vectors::{BYTES, BySet, Plane, SLAB, Vectors},
};

const WORDS: usize = BYTES / 2;

/// The light counts of one X and one block, as 16-bit words: the even lanes, and the odd lanes.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Counts(pub [Plane; 2]);

impl Counts {
    pub const ZERO: Self = Self([[0; BYTES]; 2]);

    #[inline(always)]
    fn word(&self, parity: usize, word: usize) -> u16 {
        u16::from_le_bytes(self.0[parity].as_chunks().0[word])
    }
}

/// The weights under symmetry of a block's even and odd lanes.
pub struct Factors([[u16; WORDS]; 2]);

impl Factors {
    /// `votes` are those of A, B and X; `lane_votes` those of each Y.
    pub fn new(orbits: &Orbits, votes: Votes, lane_votes: &[Votes]) -> Self {
        let mut factors = [[0; WORDS]; 2];
        for (lane, lane_votes) in lane_votes.iter().take(BYTES).enumerate() {
            factors[lane % 2][lane / 2] = orbits.weight(votes & lane_votes);
        }
        Self(factors)
    }
}

/// One digit for each Y of a slab.
#[derive(Clone)]
#[repr(align(64))]
pub struct Digits(pub BySet);

impl Digits {
    const ZERO: Self = Self([0; _]);

    #[inline(always)]
    fn block(&mut self, block: usize) -> &mut Plane {
        &mut self.0.as_chunks_mut().0[block % (SLAB / BYTES)]
    }
}

/// By X.
#[derive(Default)]
pub struct LaneWeights {
    pub low: Vec<Digits>,
    /// Valid only where `has_high`, which is rare below 22 queens.
    pub high: Vec<Digits>,
    pub has_high: Vec<bool>,
}

impl LaneWeights {
    /// Starts afresh for so many sets X. The `unused` blocks become zero, and those before them must be entered.
    pub fn reset(&mut self, col_sets: usize, unused: Range<usize>) {
        self.low.resize(col_sets.max(self.low.len()), Digits::ZERO);
        for block in unused {
            self.low[..col_sets].iter_mut().for_each(|digits| *digits.block(block) = [0; BYTES]);
        }
        self.high.resize(col_sets.max(self.high.len()), Digits::ZERO);
        self.has_high.clear();
        self.has_high.resize(col_sets, false);
    }

    /// Enters a block's counts for the sets X from `first` on. Returns the OR of the counts, from which
    /// the caller must tell whether every product fitted in 16 bits.
    pub fn enter<V: Vectors>(
        &mut self,
        vectors: V,
        first: usize,
        block: usize,
        counts: &[Counts],
        factors: Factors,
    ) -> u16 {
        vectors.run(
            #[inline(always)]
            || {
                let (factors, mut all_counts, mut all_products) = (factors, [0; WORDS], [0; WORDS]);
                for (counts, low) in counts.iter().zip(&mut self.low[first..]) {
                    let [even, odd] = multiply(counts, &factors);
                    write_words(low.block(block), |word| even[word] & 0xff | odd[word] << 8);
                    for word in 0..WORDS {
                        all_counts[word] |= counts.word(0, word) | counts.word(1, word);
                        all_products[word] |= even[word] | odd[word];
                    }
                }
                if or_of(&all_products) > 0xff {
                    self.enter_high(first, block, counts, &factors);
                }
                or_of(&all_counts)
            },
        )
    }

    #[inline(always)]
    fn enter_high(&mut self, first: usize, block: usize, counts: &[Counts], factors: &Factors) {
        for (x, counts) in (first..).zip(counts) {
            let [even, odd] = multiply(counts, factors);
            if or_of(&even) | or_of(&odd) > 0xff {
                if !std::mem::replace(&mut self.has_high[x], true) {
                    self.high[x] = Digits::ZERO;
                }
                write_words(self.high[x].block(block), |word| even[word] >> 8 | odd[word] & 0xff00);
            }
        }
    }
}

/// The products for the even and the odd lanes.
#[inline(always)]
fn multiply(counts: &Counts, factors: &Factors) -> [[u16; WORDS]; 2] {
    let mut products = factors.0;
    for (parity, products) in products.iter_mut().enumerate() {
        for (word, product) in products.iter_mut().enumerate() {
            *product = product.wrapping_mul(counts.word(parity, word));
        }
    }
    products
}

#[inline(always)]
fn or_of(words: &[u16; WORDS]) -> u16 {
    words.iter().fold(0, |all, word| all | word)
}

#[inline(always)]
fn write_words(plane: &mut Plane, value: impl Fn(usize) -> u16) {
    for (word, bytes) in plane.as_chunks_mut().0.iter_mut().enumerate() {
        *bytes = value(word).to_le_bytes();
    }
}
