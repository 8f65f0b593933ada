//! The limits on input. `docs/limits.md` lists them for users.

use crate::error::{Error, ErrorKind};

/// A bound on one measure of the input.
#[derive(Clone, Copy)]
pub struct Limit {
    pub most: u64,
    measure: &'static str,
}

pub const FILE_BYTES: Limit = Limit { most: 256 << 20, measure: "bytes in a file" };
pub const WORDS: Limit = Limit { most: 4_000_000, measure: "words in a puzzle" };
pub const NESTING: Limit = Limit { most: 64, measure: "levels of nesting" };
pub const KINDS: Limit = Limit { most: 64, measure: "kinds of piece" };
pub const SWAPPED_COLOURS: Limit = Limit { most: 5, measure: "colours to swap" };
pub const SIDE: Limit = Limit { most: 10_000_000, measure: "rows or columns" };
pub const HEXAGON_SIDE: Limit = Limit { most: 2000, measure: "rows or columns of hexagons" };
pub const POSITIONS: Limit = Limit { most: 1 << 25, measure: "positions to go through one by one" };
pub const PIECES: Limit = Limit { most: 1 << 25, measure: "pieces in a placement" };
pub const SHAPE: Limit = Limit { most: 1000, measure: "positions in a shape" };
pub const COPIES: Limit = Limit { most: 100_000_000, measure: "positions in all copies of a shape" };
pub const MODEL_SIZE: Limit = Limit { most: 40_000_000, measure: "variables and literals in a model" };
pub const CNF_SIZE: Limit = Limit { most: 2_000_000_000, measure: "variables and literals in a CNF" };
pub const THREADS: Limit = Limit { most: 4096, measure: "threads" };
pub const SHARDS: Limit = Limit { most: 1_000_000, measure: "shards" };
pub const RUNS: Limit = Limit { most: 1_000_000, measure: "runs in a range" };
pub const TERMS: Limit = Limit { most: 1_000_000, measure: "terms from the least value of a key to the greatest" };

impl Limit {
    pub fn check(self, size: impl TryInto<u64>) -> Result<(), Error> {
        match size.try_into() {
            Ok(size) if size <= self.most => Ok(()),
            _ => Err(Error::new(ErrorKind::Limit, format!("past the limit of {} {}", self.most, self.measure))),
        }
    }
}
