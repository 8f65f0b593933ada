//! The encodings that a user can choose, and their names.

use std::{fmt, str::FromStr};

use itertools::Itertools;

use crate::error::Error;

/// How counting constraints become clauses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encodings {
    /// For "at most one".
    pub amo: AmoEncoding,
    /// For "at most k" and "at least k", and for the digits of a weighted sum.
    pub cardinality: CardinalityEncoding,
}

/// How "at most one of n" becomes clauses. Unit propagation is complete in each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AmoEncoding {
    /// Chosen for each constraint by its length.
    #[default]
    Auto,
    /// A clause for each pair, and no new variable.
    Pairwise,
    /// A chain of about n variables and 3n clauses.
    Sequential,
    /// A tree of about n/2 variables and 3n clauses.
    Commander,
    /// A grid of about 2√n variables and 2n clauses.
    Product,
    /// Pairs numbered in binary, in about log n variables and n log n clauses.
    Bimander,
}

/// How "at most k of n" and "at least k of n" become clauses. Unit propagation is complete in all but the modulo
/// totalizer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CardinalityEncoding {
    /// A totalizer whose large nodes are merging networks.
    #[default]
    Auto,
    /// A running count, in O(nk) variables and clauses.
    Sequential,
    /// A tree of counts, in O(n log k) variables and O(nk) clauses.
    Totalizer,
    /// An odd-even sorting network, in O(n log² k) variables and clauses.
    SortingNetwork,
    /// A tree of quotients and remainders, in O(n log k) variables and O(n √k) clauses.
    ModuloTotalizer,
    /// A decision diagram, which takes a weighted sum whole. For a count, it has O(nk) variables and clauses.
    Bdd,
}

impl AmoEncoding {
    /// Every encoding, `Auto` first.
    pub const ALL: &'static [Self] =
        &[Self::Auto, Self::Pairwise, Self::Sequential, Self::Commander, Self::Product, Self::Bimander];

    /// The name, then its aliases.
    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Auto => &["auto"],
            Self::Pairwise => &["pairwise", "binomial", "naive"],
            Self::Sequential => &["sequential", "seq", "sequential-counter", "seqcounter", "ladder"],
            Self::Commander => &["commander"],
            Self::Product => &["product"],
            Self::Bimander => &["bimander"],
        }
    }
}

impl CardinalityEncoding {
    /// Every encoding, `Auto` first.
    pub const ALL: &'static [Self] =
        &[Self::Auto, Self::Sequential, Self::Totalizer, Self::SortingNetwork, Self::ModuloTotalizer, Self::Bdd];

    /// The name, then its aliases.
    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Auto => &["auto"],
            Self::Sequential => &["sequential", "seq", "sequential-counter", "seqcounter", "counter"],
            Self::Totalizer => &["totalizer", "totaliser"],
            Self::SortingNetwork => &["sorting-network", "sorting", "network", "sortnet", "sorter", "sort"],
            Self::ModuloTotalizer => &["modulo-totalizer", "modulo-totaliser", "modulo", "mtotalizer", "mto"],
            Self::Bdd => &["bdd", "decision-diagram", "diagram", "mdd"],
        }
    }
}

fn named<T: Copy>(text: &str, what: &str, all: &[T], names: fn(T) -> &'static [&'static str]) -> Result<T, Error> {
    let name = text.to_lowercase().replace(['_', ' '], "-");
    all.iter().copied().find(|&encoding| names(encoding).contains(&name.as_str())).ok_or_else(|| {
        let choices = || all.iter().map(|&encoding| names(encoding)[0]);
        let message = format!("`{text}` is not {what} encoding; there are {}", choices().join(", "));
        Error::input(message).suggest(text, choices())
    })
}

impl FromStr for AmoEncoding {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        named(text, "an at-most-one", Self::ALL, Self::names)
    }
}

impl FromStr for CardinalityEncoding {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        named(text, "a cardinality", Self::ALL, Self::names)
    }
}

impl fmt::Display for AmoEncoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.names()[0])
    }
}

impl fmt::Display for CardinalityEncoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.names()[0])
    }
}
