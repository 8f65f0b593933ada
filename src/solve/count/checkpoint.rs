//! The finished part of a count, and its file.

use std::{collections::BTreeSet, fs, io, path::Path};

use serde::{Deserialize, Serialize};

use super::{
    Keeping, cubes,
    ledger::Ledger,
    shard::Shard,
    stored::{self, Split},
};
use crate::{error::Error, files};

pub const FORMAT: &str = "peaceable checkpoint";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checkpoint {
    pub(super) fingerprint: String,
    shard: Option<Shard>,
    pub(super) split: Split,
    pub(super) done: Done,
    pub(super) ledger: Ledger,
}

/// A set of numbers that are nearly all those below some point.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Done {
    all_below: u64,
    also: BTreeSet<u64>,
}

impl Done {
    pub fn contains(&self, turn: u64) -> bool {
        turn < self.all_below || self.also.contains(&turn)
    }

    pub fn len(&self) -> u64 {
        self.all_below.saturating_add(self.also.len() as u64)
    }
}

impl Keeping<'_> {
    /// How far the checkpoint has come, in words, if there is a sound one that is not finished.
    pub fn progress(&self) -> Option<String> {
        let path = self.checkpoint.filter(|path| path.is_file())?;
        let Checkpoint { split, shard, done, .. } = Checkpoint::load(path, self).ok()??;
        let units = split.portions.iter().try_fold(0_u64, |units, portion| units.checked_add(portion.units))?;
        let (done, all) = (done.len(), shard.unwrap_or(Shard::WHOLE).turns_before(units));
        (done < all).then(|| format!("{} holds {done} of {all} units", path.display()))
    }
}

impl Checkpoint {
    pub(super) fn new(keeping: &Keeping, split: &Split) -> Self {
        Self {
            fingerprint: keeping.fingerprint.clone(),
            shard: keeping.shard,
            split: split.clone(),
            done: Done::default(),
            ledger: Ledger::default(),
        }
    }

    /// `None` if there is no such file yet.
    pub(super) fn load(path: &Path, keeping: &Keeping) -> Result<Option<Self>, Error> {
        if fs::symlink_metadata(path).is_err_and(|error| error.kind() == io::ErrorKind::NotFound) {
            return Ok(None);
        }
        let refuse = |why: String| {
            Error::input(format!("the checkpoint {} is {why}", path.display()))
                .help("it was left untouched; name another file to start afresh")
        };
        let checkpoint = Self::parse(&files::read(path)?).map_err(refuse)?;
        if checkpoint.fingerprint != keeping.fingerprint {
            return Err(refuse("of another puzzle, or of another question about it".into()));
        }
        if checkpoint.shard != keeping.shard {
            return Err(refuse(
                checkpoint.shard.map_or("of the whole count".into(), |shard| format!("of shard {shard}")),
            ));
        }
        Ok(Some(checkpoint))
    }

    /// The checkpoint, or words that complete "it is …".
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let envelope = serde_json::from_slice(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes))
            .map_err(|error| format!("damaged, or not a {FORMAT}: {error}"))?;
        let checkpoint: Self = stored::unseal(FORMAT, &envelope)?;
        let is_sane = |portion: &stored::StoredPortion| {
            portion.engine != cubes::NAME || portion.units.is_power_of_two() && portion.units <= cubes::MOST
        };
        if checkpoint.split.portions.iter().all(is_sane) {
            Ok(checkpoint)
        } else {
            Err("damaged: its split is impossible".into())
        }
    }

    /// The checkpoint, if its units mean what those of `split` do.
    pub(super) fn continued(self, split: &Split) -> Result<Self, Error> {
        if self.split == *split {
            return Ok(self);
        }
        let error = Error::input(format!(
            "the checkpoint has {}, but this run has {}",
            self.split.describe(),
            split.describe()
        ));
        Err(error.help("it was left untouched; resume with the `--engine` that started it"))
    }

    pub(super) fn record(&mut self, turn: u64, ledger: Ledger) {
        self.ledger.merge(ledger);
        self.done.also.insert(turn);
        while self.done.also.remove(&self.done.all_below) {
            self.done.all_below += 1;
        }
    }

    pub(super) fn save(&self, path: &Path) -> Result<(), Error> {
        files::replace(path, files::Durability::Synced, |file| {
            writeln!(file, "{}", stored::seal(FORMAT, self)).map_err(|error| files::unwritable(path, &error))
        })
    }
}
