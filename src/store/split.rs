//! How a count was cut into numbered units. Partial counts add up only if they were cut alike.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::envelope::digest;

/// Stands for the engine of a term that is cut into cubes, whichever engine counts them. The engine of this name
/// has one unit, which is the same as one cube.
pub const CUBES: &str = "parity";
const MOST_CUBES: u64 = 1 << 24;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Split {
    /// Whether any optimum was found before counting.
    pub pinned: bool,
    /// Whether classes are found one by one, and not by Burnside's lemma.
    pub listed: bool,
    #[serde(rename = "portions")]
    pub terms: Vec<TermSplit>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TermSplit {
    pub engine: String,
    pub version: u32,
    pub units: u64,
    /// Of what the units count. Files of version 1 have none.
    #[serde(default)]
    hash: Option<String>,
}

impl TermSplit {
    pub fn new(engine: &str, version: u32, units: u64) -> Self {
        Self { engine: engine.into(), version, units, hash: None }
    }

    pub fn signed(self, signature: &[u64]) -> Self {
        let bytes = signature.iter().flat_map(|number| number.to_le_bytes()).collect_vec();
        Self { hash: Some(digest(bytes)), ..self }
    }

    fn matches(&self, other: &Self) -> bool {
        let hashes_agree = self.hash.iter().zip(&other.hash).all(|(one, other)| one == other);
        (&self.engine, self.version, self.units) == (&other.engine, other.version, other.units) && hashes_agree
    }
}

impl Split {
    /// Whether some units are an engine's own, which a listing cannot count.
    pub fn needs_counter(&self) -> bool {
        self.terms.iter().any(|term| term.engine != CUBES)
    }

    /// Whether each unit's number means the same in both.
    pub fn matches(&self, other: &Self) -> bool {
        (self.pinned, self.listed, self.terms.len()) == (other.pinned, other.listed, other.terms.len())
            && self.terms.iter().zip(&other.terms).all(|(one, other)| one.matches(other))
    }

    pub fn is_signed(&self) -> bool {
        self.terms.iter().all(|term| term.hash.is_some())
    }

    pub fn is_possible(&self) -> bool {
        self.terms.iter().all(|term| term.engine != CUBES || term.units.is_power_of_two() && term.units <= MOST_CUBES)
    }

    pub fn units(&self) -> u64 {
        self.terms.iter().fold(0, |units, term| term.units.saturating_add(units))
    }

    pub fn describe(&self) -> String {
        let engines = self.terms.iter().map(|term| format!("{} version {}", term.engine, term.version)).unique();
        let scope = if self.pinned { "" } else { " that seek the optimum too" };
        let hashes = self.terms.iter().flat_map(|term| &term.hash).join("");
        let hash = if hashes.is_empty() { String::new() } else { format!(" (hash {:.8})", digest(hashes)) };
        format!("{} units of {}{scope}{hash}", self.units(), engines.format(" and "))
    }
}
