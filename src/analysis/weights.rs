//! Weighted totals of pieces.

use std::ops::RangeInclusive;

use num_integer::Integer;

use crate::puzzle::KindSet;

/// A constant plus a weight for each piece of each kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    pub offset: i64,
    pub per_kind: Vec<i64>,
}

impl Weights {
    pub fn constant(kinds: usize, offset: i64) -> Self {
        Self { offset, per_kind: vec![0; kinds] }
    }

    /// The value with so many pieces of each kind.
    pub fn value(&self, pieces: &[usize]) -> i64 {
        self.offset + self.per_kind.iter().zip(pieces).map(|(weight, &pieces)| weight * pieces as i64).sum::<i64>()
    }

    pub(super) fn add(&mut self, factor: i64, other: &Self) {
        self.offset += factor * other.offset;
        self.per_kind.iter_mut().zip(&other.per_kind).for_each(|(own, other)| *own += factor * other);
    }

    /// The kinds whose weight is not 0.
    pub(super) fn kinds(&self) -> KindSet {
        (0..self.per_kind.len()).filter(|&kind| self.per_kind[kind] != 0).collect()
    }

    /// Uses the knowledge that there are `pieces` pieces of `kinds` in all, if those weigh the same.
    pub(super) fn substitute(&mut self, kinds: KindSet, pieces: i64) {
        let mut weights = kinds.iter().map(|kind| self.per_kind[kind]);
        if let Some(weight) = weights.next().filter(|&first| weights.all(|weight| weight == first)) {
            self.offset += weight * pieces;
            kinds.iter().for_each(|kind| self.per_kind[kind] = 0);
        }
    }
}

/// The numbers that are in `range` when multiplied by `weight`. An end may stand for "no bound".
pub fn divide_range(range: &RangeInclusive<i64>, weight: i64) -> RangeInclusive<i64> {
    let (low, high) = (*range.start(), *range.end());
    let (low, high) = if weight < 0 { (high.saturating_neg(), low.saturating_neg()) } else { (low, high) };
    match weight.abs() {
        0 if range.contains(&0) => i64::MIN..=i64::MAX,
        0 => RangeInclusive::new(0, -1),
        weight => Integer::div_ceil(&low, &weight)..=high.div_euclid(weight),
    }
}
