//! Numbers of placements, by their number of pieces.

use std::{iter, ops::RangeInclusive};

use num_bigint::BigUint;

#[derive(Clone, Default)]
pub struct Polynomial {
    /// The number of pieces of the first count.
    lowest: usize,
    counts: Vec<BigUint>,
}

impl Polynomial {
    /// The one placement of no pieces.
    pub fn one() -> Self {
        Self { lowest: 0, counts: vec![1_u8.into()] }
    }

    /// Which of `allowed` its placements can have with `more` pieces. It may be empty.
    pub fn reach(&self, more: usize, allowed: &RangeInclusive<usize>) -> RangeInclusive<usize> {
        let lowest = self.lowest + more;
        lowest.max(*allowed.start())..=(lowest + self.counts.len() - 1).min(*allowed.end())
    }

    /// Adds each placement of `other` in so many `ways` with `more` pieces, if their number is then in `reach`.
    pub fn add(&mut self, other: &Self, ways: &BigUint, more: usize, reach: RangeInclusive<usize>) {
        if self.counts.is_empty() {
            self.lowest = *reach.start();
        }
        let lacking = self.lowest.saturating_sub(*reach.start());
        self.counts.splice(..0, iter::repeat_n(BigUint::ZERO, lacking));
        self.lowest -= lacking;
        self.counts.resize(self.counts.len().max(reach.end() + 1 - self.lowest), BigUint::ZERO);
        for pieces in reach {
            self.counts[pieces - self.lowest] += &other.counts[pieces - more - other.lowest] * ways;
        }
    }

    /// From that of no pieces.
    pub fn into_counts(self) -> Vec<BigUint> {
        iter::repeat_n(BigUint::ZERO, self.lowest).chain(self.counts).collect()
    }
}
