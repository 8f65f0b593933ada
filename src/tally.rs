//! The result of counting some of a puzzle's solutions.

use std::{cmp::Ordering, collections::BTreeMap};

use num_bigint::BigUint;
use num_traits::Zero;

use crate::{
    error::Run,
    run::{Control, Pace},
};

/// What a product of two counts costs, in the steps of a [`Pace`].
const PRODUCT_STEPS: usize = 32;

/// The solutions with the best score among those seen, counted for each value of the key.
///
/// Without an objective every score is 0, and without a key every key is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// `None` exactly when nothing is counted.
    pub best: Option<i64>,
    /// No count here is zero.
    pub by_key: BTreeMap<i64, BigUint>,
}

impl Tally {
    /// `count` solutions of a puzzle with no objective and no key.
    pub fn plain(count: impl Into<BigUint>) -> Self {
        let mut tally = Self::default();
        tally.add(0, 0, count.into());
        tally
    }

    pub fn add(&mut self, score: i64, key: i64, count: BigUint) {
        if count.is_zero() {
            return;
        }
        match Some(score).cmp(&self.best) {
            Ordering::Less => return,
            Ordering::Equal => {}
            Ordering::Greater => *self = Self { best: Some(score), by_key: BTreeMap::new() },
        }
        *self.by_key.entry(key).or_default() += count;
    }

    pub fn merge(&mut self, other: Self) {
        for (key, count) in other.by_key {
            self.add(other.best.unwrap_or_default(), key, count);
        }
    }

    /// The pairs of a solution of this and one of `other`. Their scores add up, and so do their keys.
    pub fn times(&self, other: &Self, control: &Control) -> Run<Self> {
        let (mut product, pace) = (Self::default(), Pace::new(control));
        let score = self.best.unwrap_or(0) + other.best.unwrap_or(0);
        for ((key, count), (other_key, other_count)) in itertools::iproduct!(&self.by_key, &other.by_key) {
            pace.tick(PRODUCT_STEPS)?;
            product.add(score, key + other_key, count * other_count);
        }
        Ok(product)
    }

    pub fn total(&self) -> BigUint {
        self.by_key.values().sum()
    }
}
