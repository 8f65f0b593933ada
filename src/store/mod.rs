//! What a long count keeps in files: checkpoints, and the results of shards.
//!
//! Later releases must open all of it, so the names of serialised fields never change.

mod checkpoint;
mod envelope;
mod ledger;
mod lock;
mod shard;
mod split;
mod storage;

#[cfg(any(test, fuzzing))]
pub use self::envelope::seal;
pub use self::{
    checkpoint::{Checkpoint, FORMAT as CHECKPOINT_FORMAT},
    envelope::digest,
    ledger::{Balance, ExactCount, KeyCount, Ledger, Reading},
    shard::{Shard, ShardResult, merge},
    split::{CUBES, Split, TermSplit},
    storage::Storage,
};
