//! A weighted sum at every point of a block of an affine space, by the fast Walsh-Hadamard transform.
//!
//! As +1 for false and -1 for true, each literal is a Walsh function of the parameters. So the sums at
//! all 2^k points take k additions each, however many terms there are. Decoders of linear codes do the
//! same (Be'ery and Snyders).

use std::array;

use crate::model::{AffineSpace, Term};

/// A block's table fits the first-level cache.
pub const BLOCK_BITS: usize = 12;
/// The lowest parameters are spelt out side by side, so that every addition is of whole vectors.
const LANE_BITS: usize = 3;
const ROWS: usize = 1 << (BLOCK_BITS - LANE_BITS);

type Octet = [i32; 1 << LANE_BITS];

pub struct BlockSums {
    /// For each term, its higher parameters, and its signed weight at each choice of the lowest ones.
    terms: Vec<(u64, Octet)>,
    total: i32,
    table: Box<[Octet; ROWS]>,
}

impl BlockSums {
    pub fn can_hold(terms: &[Term]) -> bool {
        Term::total(terms) <= i64::from(i32::MAX / 2)
    }

    /// The space has fewer than 64 dimensions.
    pub fn new(terms: &[Term], space: &AffineSpace) -> Self {
        let spelt_out = |term: &Term| {
            let form = space.form(term.lit.var())[0] ^ u64::from(!term.lit.is_positive());
            (form >> (1 + LANE_BITS), array::from_fn(|lane| term.weight as i32 * sign(form & ((lane as u64) << 1 | 1))))
        };
        let table = Box::new([Octet::default(); ROWS]);
        Self { terms: terms.iter().map(spelt_out).collect(), total: Term::total(terms) as i32, table }
    }

    /// `block` has the values of the parameters beyond the first [`BLOCK_BITS`].
    pub fn compute(&mut self, block: u64) {
        if self.terms.is_empty() {
            return;
        }
        self.table.fill(Octet::default());
        for (parameters, weights) in &self.terms {
            let (row, sign) = (&mut self.table[*parameters as usize % ROWS], sign((parameters / ROWS as u64) & block));
            *row = array::from_fn(|lane| row[lane] + sign * weights[lane]);
        }
        for stride in (0..BLOCK_BITS - LANE_BITS).map(|bit| 1 << bit) {
            for pair in self.table.chunks_exact_mut(2 * stride) {
                let (low, high) = pair.split_at_mut(stride);
                for (low, high) in low.iter_mut().zip(high) {
                    (*low, *high) =
                        (array::from_fn(|lane| low[lane] + high[lane]), array::from_fn(|lane| low[lane] - high[lane]));
                }
            }
        }
    }

    /// The weight of the true terms at a point of the block last computed.
    pub fn sum_at(&self, index: usize) -> i64 {
        ((self.total - self.table.as_flattened()[index]) >> 1).into()
    }
}

fn sign(bits: u64) -> i32 {
    if bits.count_ones().is_multiple_of(2) { 1 } else { -1 }
}
