//! The finished part of a count, and its file.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use serde::{Deserialize, Serialize};

use super::{
    envelope,
    ledger::{Ledger, Reading},
    shard::{Shard, ShardResult},
    split::Split,
};
use crate::{engine::UnitPart, error::Error, files};

pub const FORMAT: &str = "peaceable checkpoint";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checkpoint {
    pub(super) fingerprint: String,
    pub(super) shard: Option<Shard>,
    pub split: Split,
    /// The ranks, among the shard's own units, of those that are finished.
    pub done: Done,
    /// By rank, the units of which some parts are finished, and are in the ledger.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) begun: BTreeMap<u64, Parts>,
    pub ledger: Ledger,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Parts {
    of: u64,
    done: Done,
}

/// A set of numbers that are nearly all those below some point.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Done {
    all_below: u64,
    also: BTreeSet<u64>,
}

impl Done {
    pub fn contains(&self, rank: u64) -> bool {
        rank < self.all_below || self.also.contains(&rank)
    }

    fn insert(&mut self, rank: u64) {
        self.also.insert(rank);
        while self.also.remove(&self.all_below) {
            self.all_below += 1;
        }
    }

    pub fn len(&self) -> u64 {
        self.all_below.saturating_add(self.also.len() as u64)
    }
}

impl Checkpoint {
    /// The checkpoint, or words that complete "it is …".
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let envelope = serde_json::from_slice(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes))
            .map_err(|error| format!("damaged, or not a {FORMAT}: {error}"))?;
        let checkpoint: Self = envelope::unseal(FORMAT, &envelope)?;
        let is_possible = |parts: &Parts| parts.of.is_power_of_two() && parts.done.len() < parts.of;
        if checkpoint.split.is_possible() && checkpoint.begun.values().all(is_possible) {
            Ok(checkpoint)
        } else {
            Err("damaged: its split is impossible".into())
        }
    }

    /// The checkpoint, if its units mean what those of `split` do.
    pub fn continued(self, split: Split) -> Result<Self, Error> {
        if self.split.matches(&split) {
            return Ok(Self { split, ..self });
        }
        let message = format!("the checkpoint has {}, but this run has {}", self.split.describe(), split.describe());
        Err(Error::input(message).help("it was left untouched; resume with the release and `--engine` that started it"))
    }

    /// What is still to do of a unit. One that is not yet begun is cut into `parts`.
    pub fn lacking(&self, rank: u64, parts: u64) -> impl Iterator<Item = UnitPart> + use<> {
        let unbegun = Parts { of: if self.done.contains(rank) { 0 } else { parts }, done: Done::default() };
        let Parts { of, done } = self.begun.get(&rank).cloned().unwrap_or(unbegun);
        (done.all_below..of).filter(move |&index| !done.contains(index)).map(move |index| UnitPart { index, of })
    }

    /// How much of a unit is finished, from 0 to 1.
    pub fn share_done(&self, rank: u64) -> f64 {
        let in_parts = self.begun.get(&rank).map_or(0.0, |parts| parts.done.len() as f64 / parts.of as f64);
        if self.done.contains(rank) { 1.0 } else { in_parts }
    }

    pub fn record(&mut self, rank: u64, part: UnitPart, ledger: Ledger) {
        self.ledger.merge(ledger);
        let parts = self.begun.entry(rank).or_insert_with(|| Parts { of: part.of, done: Done::default() });
        parts.done.insert(part.index);
        if parts.done.all_below >= parts.of {
            self.begun.remove(&rank);
            self.done.insert(rank);
        }
    }

    pub fn save(&self, path: &Path) -> Result<(), Error> {
        files::replace(path, files::Durability::Synced, |file| {
            writeln!(file, "{}", envelope::seal(FORMAT, self)).map_err(|error| files::unwritable(path, &error))
        })
    }

    /// The result of its shard, once every unit is done. `None` if it is of a whole count.
    pub fn shard_result(&self, reading: &Reading) -> Option<ShardResult> {
        let Self { fingerprint, shard, split, ledger, .. } = self.clone();
        Some(ShardResult { fingerprint, shard: shard?, split, reading: reading.clone(), ledger })
    }
}
