//! The finished part of a count, and its file.

use std::{collections::BTreeSet, path::Path};

use serde::{Deserialize, Serialize};

use super::{
    envelope,
    ledger::{Ledger, Reading},
    shard::{Shard, ShardResult},
    split::Split,
};
use crate::{error::Error, files};

pub const FORMAT: &str = "peaceable checkpoint";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checkpoint {
    pub(super) fingerprint: String,
    pub(super) shard: Option<Shard>,
    pub split: Split,
    /// The ranks, among the shard's own units, of those that are finished.
    pub done: Done,
    pub ledger: Ledger,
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
        if checkpoint.split.is_possible() { Ok(checkpoint) } else { Err("damaged: its split is impossible".into()) }
    }

    /// The checkpoint, if its units mean what those of `split` do.
    pub fn continued(self, split: Split) -> Result<Self, Error> {
        if self.split.matches(&split) {
            return Ok(Self { split, ..self });
        }
        let message = format!("the checkpoint has {}, but this run has {}", self.split.describe(), split.describe());
        Err(Error::input(message).help("it was left untouched; resume with the release and `--engine` that started it"))
    }

    pub fn record(&mut self, rank: u64, ledger: Ledger) {
        self.ledger.merge(ledger);
        self.done.also.insert(rank);
        while self.done.also.remove(&self.done.all_below) {
            self.done.all_below += 1;
        }
    }

    pub fn save(&self, path: &Path) -> Result<(), Error> {
        files::replace(path, files::Durability::Synced, |file| {
            writeln!(file, "{}", envelope::seal(FORMAT, self)).map_err(|error| files::unwritable(path, &error))
        })
    }

    /// The result of its shard, once every unit is done. `None` if it is of a whole count.
    pub fn shard_result(&self, reading: &Reading) -> Option<ShardResult> {
        let Self { fingerprint, shard, split, done: _, ledger } = self.clone();
        Some(ShardResult { fingerprint, shard: shard?, split, reading: reading.clone(), ledger })
    }
}
