//! Exact counts: a question becomes terms, each term is cut into numbered units, and the units'
//! ledgers add up to the answer, in one process or across checkpoints and shards.

mod bids;
mod by_listing;
mod counting;
mod cubes;
mod driver;
mod fingerprint;
mod key_pair;
mod rivals;
mod subcount;
mod terms;
#[cfg(test)]
mod tests;

pub use self::{
    bids::least_forecast,
    counting::{Counted, count},
    fingerprint::fingerprint,
    key_pair::KeyPair,
};
pub use super::classes::Question;
