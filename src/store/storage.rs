//! Where a count is stored, and which share of it is done here.

use std::{collections::BTreeMap, fs, io, path::Path};

use super::{
    checkpoint::{Checkpoint, Done},
    ledger::Ledger,
    lock::Lock,
    shard::Shard,
    split::Split,
};
use crate::{error::Error, files, run::Shelf};

#[derive(Default)]
pub struct Storage<'a> {
    /// Names the puzzle and the question in what is stored.
    pub fingerprint: String,
    pub checkpoint: Option<&'a Path>,
    pub shard: Option<Shard>,
}

impl Storage<'_> {
    /// Whether the units' numbers outlive this run, so that no clock or memory may decide them.
    pub fn is_stored(&self) -> bool {
        self.checkpoint.is_some() || self.shard.is_some()
    }

    pub fn share(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    /// Keeps other processes off the checkpoint for as long as the result lives.
    pub fn lock(&self) -> Result<Option<Lock>, Error> {
        self.checkpoint.map(Lock::take).transpose()
    }

    /// Its folder is beside the checkpoint. It holds nothing of other runs, which must not sway the choice of an engine.
    pub fn shelf(&self) -> Shelf {
        Shelf::new(self.checkpoint.map(|path| path.with_added_extension("peaceable-layers")))
    }

    /// For when the checkpoint holds all units. A folder that is left does no harm.
    pub fn clear_shelf(&self) {
        let _ = self.shelf().folder().map(fs::remove_dir_all);
    }

    /// A checkpoint with no unit done.
    pub fn start(&self, split: Split) -> Checkpoint {
        let (fingerprint, shard) = (self.fingerprint.clone(), self.shard);
        Checkpoint {
            fingerprint,
            shard,
            split,
            done: Done::default(),
            begun: BTreeMap::new(),
            ledger: Ledger::default(),
        }
    }

    /// `None` if there is no checkpoint yet.
    pub fn load(&self) -> Result<Option<Checkpoint>, Error> {
        let is_absent =
            |path: &Path| fs::symlink_metadata(path).is_err_and(|error| error.kind() == io::ErrorKind::NotFound);
        let Some(path) = self.checkpoint.filter(|path| !is_absent(path)) else { return Ok(None) };
        let refuse = |why: String| {
            Error::input(format!("the checkpoint {} is {why}", path.display()))
                .help("it was left untouched; name another file to start afresh")
        };
        let checkpoint = Checkpoint::parse(&files::read(path)?).map_err(refuse)?;
        if checkpoint.fingerprint != self.fingerprint {
            return Err(refuse("of another puzzle, or of another question about it".into()));
        }
        match checkpoint.shard {
            shard if shard == self.shard => Ok(Some(checkpoint)),
            Some(shard) => Err(refuse(format!("of shard {shard}"))),
            None => Err(refuse("of the whole count".into())),
        }
    }

    /// How far the checkpoint has come, in words, if there is a sound one that is not finished.
    pub fn progress(&self) -> Option<String> {
        let path = self.checkpoint.filter(|path| path.is_file())?;
        let Checkpoint { split, done, begun, .. } = self.load().ok()??;
        let (done, all) = (done.len(), self.share().units_before(split.units()));
        let parts = if begun.is_empty() { String::new() } else { format!(", and parts of {},", begun.len()) };
        (done < all).then(|| format!("{} holds {done}{parts} of {all} units", path.display()))
    }
}
