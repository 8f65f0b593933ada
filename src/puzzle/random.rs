//! Random areas and numbers. The manual states this generator, and puzzles depend on every bit of it.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::{Board, Pos};
use crate::error::Error;

impl Board {
    /// The positions with the least draws, in order. `percent` is at most 100.
    pub fn random_area(&self, percent: u64, seed: i64) -> Result<Vec<Pos>, Error> {
        let mut draws = self.draws(seed)?.collect_vec();
        let size = (draws.len() as u64 * percent / 100) as usize;
        if size < draws.len() {
            draws.select_nth_unstable(size);
        }
        Ok(draws[..size].iter().map(|&(_, pos)| pos).sorted_unstable().collect())
    }

    /// Puts one of `numbers`, which is not empty, on every position.
    pub fn set_random_numbers(&mut self, numbers: RangeInclusive<i64>, seed: i64) -> Result<(), Error> {
        let choices = u128::from(numbers.end().abs_diff(*numbers.start())) + 1;
        for (draw, pos) in self.draws(seed)? {
            self.set_number(pos, numbers.start().wrapping_add_unsigned((u128::from(draw) % choices) as u64));
        }
        Ok(())
    }

    /// The outputs of SplitMix64 (Steele, Lea and Flood, 2014), one for each position. No two are equal.
    fn draws(&self, seed: i64) -> Result<impl Iterator<Item = (u64, Pos)> + use<>, Error> {
        self.check_walkable()?;
        let draw = move |number: u64| {
            let mut bits = (seed as u64).wrapping_add(number.wrapping_mul(0x9e37_79b9_7f4a_7c15));
            bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            bits ^ bits >> 31
        };
        Ok((1..).map(draw).zip(self.own_positions()))
    }
}
