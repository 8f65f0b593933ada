//! Partial counts, which add up in any order to the answer.

use std::{cmp::Ordering, collections::BTreeMap};

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::Zero;
use serde::{Deserialize, Serialize};

use crate::{
    error::{Error, ErrorKind},
    puzzle::Sense,
};

/// Like a tally, it holds only what reaches the best score. Its entries may be negative on the way.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ledger {
    best: Option<i64>,
    by_key: BTreeMap<i64, Balance>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Balance {
    /// The number of classes, times the order of the group.
    #[serde(with = "decimal")]
    pub weighted_classes: BigInt,
    #[serde(with = "decimal")]
    pub solutions: BigInt,
}

/// What turns a complete ledger into the answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    pub group_order: u64,
    /// `None` without an objective.
    pub maximizes: Option<bool>,
    pub is_split: bool,
    pub counts_classes: bool,
}

/// An exact count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExactCount {
    pub count: BigUint,
    /// What the counted solutions reach, if there is an objective and a solution.
    pub objective: Option<i64>,
    /// In the order of the key, if the count is split.
    pub by: Option<Vec<KeyCount>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyCount {
    pub value: i64,
    pub count: BigUint,
    /// The solutions in these classes, if classes are counted.
    pub solutions: Option<BigUint>,
}

impl Ledger {
    pub fn add(&mut self, score: i64, key: i64, entry: Balance) {
        match Some(score).cmp(&self.best) {
            Ordering::Less => return,
            Ordering::Equal => {}
            Ordering::Greater => *self = Self { best: Some(score), by_key: BTreeMap::new() },
        }
        let known = self.by_key.entry(key).or_default();
        known.weighted_classes += entry.weighted_classes;
        known.solutions += entry.solutions;
    }

    pub fn merge(&mut self, other: Self) {
        for (key, entry) in other.by_key {
            self.add(other.best.unwrap_or_default(), key, entry);
        }
    }

    /// Burnside's lemma gives whole numbers, so anything else shows that a part was miscounted.
    pub fn read(&self, reading: &Reading) -> Result<ExactCount, Error> {
        let mut parts = Vec::new();
        for (&value, entry) in self.by_key.iter().filter(|(_, entry)| **entry != Balance::default()) {
            let (classes, rest) = entry.weighted_classes.div_rem(&reading.group_order.max(1).into());
            let (Some(count), Some(solutions), true) =
                (classes.to_biguint(), entry.solutions.to_biguint(), rest.is_zero())
            else {
                return Err(Error::new(
                    ErrorKind::Rejected,
                    "the parts of the count do not add up to a whole number of classes",
                ));
            };
            parts.push(KeyCount { value, count, solutions: reading.counts_classes.then_some(solutions) });
        }
        Ok(ExactCount {
            count: parts.iter().map(|part| &part.count).sum(),
            objective: self.best.and_then(|score| reading.objective(score)),
            by: reading.is_split.then_some(parts),
        })
    }
}

impl Reading {
    pub fn objective(&self, score: i64) -> Option<i64> {
        self.maximizes.map(|maximizes| if maximizes { Sense::Maximize } else { Sense::Minimize }.orient(score))
    }
}

/// Big integers as decimal strings, which JSON tools do not round.
mod decimal {
    use num_bigint::BigInt;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(number: &BigInt, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(number)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BigInt, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
