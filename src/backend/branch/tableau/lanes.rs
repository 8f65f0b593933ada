//! The loops of a simplex step, over blocks of numbers that the compiler keeps in vector registers.
//!
//! Every instruction set does the same operations in the same order, so all give the same bits.

use std::{array::from_fn, hint::black_box};

pub const LANES: usize = 8;

#[derive(Clone, Copy, Default, PartialEq, Debug)]
#[repr(align(64))]
pub struct Block(pub [f64; LANES]);

#[inline(always)]
fn reduce(lanes: [f64; LANES], join: impl Fn(f64, f64) -> f64) -> f64 {
    // Without this barrier the compiler splits the loop before it into pairs of lanes.
    let lanes = black_box(Block(lanes)).0;
    let four: [f64; 4] = from_fn(|lane| join(lanes[lane], lanes[lane + 4]));
    join(join(four[0], four[2]), join(four[1], four[3]))
}

/// Unlike `f64::max`, this is one instruction.
#[inline(always)]
pub fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// Adds `factor` times `source` to `row`, and returns the row's squared length.
#[inline(always)]
pub fn add_multiple(row: &mut [Block], factor: f64, source: &[Block]) -> f64 {
    let mut squares = [0.0; LANES];
    for (block, source) in row.iter_mut().zip(source) {
        let sum: [f64; LANES] = from_fn(|lane| block.0[lane] + factor * source.0[lane]);
        squares = from_fn(|lane| squares[lane] + sum[lane] * sum[lane]);
        block.0 = sum;
    }
    reduce(squares, |a, b| a + b)
}

/// The greatest of the numbers that `measure` gives for the pairs of entries, or 0.
#[inline(always)]
pub fn greatest(first: &[Block], second: &[Block], measure: impl Fn(f64, f64) -> f64) -> f64 {
    let mut most = [0.0; LANES];
    for (first, second) in first.iter().zip(second) {
        most = from_fn(|lane| greater(measure(first.0[lane], second.0[lane]), most[lane]));
    }
    reduce(most, greater)
}

/// The first place where `test` holds for the pair of entries.
#[inline(always)]
pub fn position(first: &[Block], second: &[Block], test: impl Fn(f64, f64) -> bool) -> Option<usize> {
    for (index, (first, second)) in first.iter().zip(second).enumerate() {
        let hits = (0..LANES).fold(0u32, |hits, lane| hits | u32::from(test(first.0[lane], second.0[lane])) << lane);
        if hits != 0 {
            return Some(index * LANES + hits.trailing_zeros() as usize);
        }
    }
    None
}
