//! Shares of a count that run apart, and how their results are put together.

use std::{collections::BTreeMap, fmt, str::FromStr};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    envelope,
    ledger::{ExactCount, Ledger, Reading},
    split::Split,
};
use crate::{error::Error, limits};

const FORMAT: &str = "peaceable shard";
/// An error names no more missing shards than fit on a few lines.
const MOST_NAMED: usize = 50;

/// Share `index`, from 1, of `of`: every `of`-th unit. Neighbouring units are alike, so shares are even.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub(crate) index: u64,
    pub(crate) of: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 1, of: 1 };

    /// The number of the unit that has this rank among the shard's own.
    pub(crate) fn unit(self, rank: u64) -> u64 {
        rank * self.of + self.index - 1
    }

    /// How many of the shard's units come before `unit`.
    pub(crate) fn units_before(self, unit: u64) -> u64 {
        unit.saturating_sub(self.index - 1).div_ceil(self.of)
    }

    fn checked(self) -> Result<Self, String> {
        limits::SHARDS.check(self.of).map_err(|error| error.message().to_string())?;
        if (1..=self.of).contains(&self.index) {
            Ok(self)
        } else {
            Err(format!("there is no shard {self}: I runs from 1 to K"))
        }
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, of)| Some(Self { index: index.parse().ok()?, of: of.parse().ok()? }));
        numbers.ok_or("a shard is I/K, as in 3/8")?.checked()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShardResult {
    pub(super) fingerprint: String,
    pub(super) shard: Shard,
    pub(super) split: Split,
    pub(super) reading: Reading,
    pub(super) ledger: Ledger,
}

impl ShardResult {
    pub fn counts_classes(&self) -> bool {
        self.reading.counts_classes
    }

    pub fn sealed(&self) -> Value {
        envelope::seal(FORMAT, self)
    }

    /// The result, or words that complete "it is …".
    pub fn unsealed(envelope: &Value) -> Result<Self, String> {
        let result: Self = envelope::unseal(FORMAT, envelope)?;
        result.shard.checked().map(|_| result).map_err(|why| format!("damaged: {why}"))
    }
}

/// Adds up one result of every shard. Each comes with the name of its place.
pub fn merge(results: &[(String, ShardResult)]) -> Result<ExactCount, Error> {
    // The odd one out is the foreign one, wherever it stands in the list. Only a signed split can tell all others apart.
    let alike = results.iter().counts_by(|(_, result)| (&result.fingerprint, result.shard.of));
    let authority = |result: &ShardResult| (alike[&(&result.fingerprint, result.shard.of)], result.split.is_signed());
    let usual = results.iter().rev().max_by_key(|(_, result)| authority(result));
    let (usual_name, usual) = usual.ok_or_else(|| Error::input("there are no shard results to merge"))?;
    let (mut seen, mut ledger) = (BTreeMap::new(), Ledger::default());
    for (name, result) in results {
        let fault = if result.fingerprint != usual.fingerprint || result.reading != usual.reading {
            format!("{name} is a foreign shard: its puzzle or question is not that of {usual_name}")
        } else if result.shard.of != usual.shard.of {
            format!("{name} is shard {}, but {usual_name} is shard {}: the splits differ", result.shard, usual.shard)
        } else if !result.split.matches(&usual.split) {
            format!(
                "{name} was split into {}, but {usual_name} into {}",
                result.split.describe(),
                usual.split.describe()
            )
        } else if let Some(earlier) = seen.insert(result.shard.index, name) {
            format!("shard {} is repeated, in {earlier} and {name}", result.shard)
        } else {
            ledger.merge(result.ledger.clone());
            continue;
        };
        return Err(Error::input(fault));
    }
    let missing = (1..=usual.shard.of).filter(|index| !seen.contains_key(index)).collect_vec();
    if !missing.is_empty() {
        let (named, others) = missing.split_at(missing.len().min(MOST_NAMED));
        let listed = named.iter().map(|&index| Shard { index, ..usual.shard }).join(", ");
        let rest = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        return Err(Error::input(format!("shards are missing: {listed}{rest}")));
    }
    ledger.read(&usual.reading)
}
