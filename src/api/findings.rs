//! What reports are made of: counts, their parts, and broken statements.

use std::fmt;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::json;

use super::Position;

/// A number of any size. It displays in decimal, and serialises as that string.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(super) BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        self.0.to_u128()
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The share of a count that has one value of the key.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// The key's value. A class goes under the least among its solutions.
    pub value: i64,
    /// The second key's value, if there are two. JSON then has both as a list under `value`.
    pub second: Option<i64>,
    /// Of solutions, or of classes.
    pub count: Count,
    /// The solutions in those classes, if classes are counted.
    pub solutions: Option<Count>,
}

impl Serialize for Part {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        match self.second {
            Some(second) => object.serialize_entry("value", &[self.value, second])?,
            None => object.serialize_entry("value", &self.value)?,
        }
        object.serialize_entry("count", &self.count)?;
        self.solutions.iter().try_for_each(|solutions| object.serialize_entry("solutions", solutions))?;
        object.end()
    }
}

/// A statement that a placement breaks, with the ways in which it does. On a large board, those are the first few.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breach {
    /// As it was written. `None` for a piece on a hole, on a wall or on another piece.
    pub statement: Option<String>,
    /// The name of the statement's text, and its line there.
    pub place: Option<(String, usize)>,
    /// One sentence for each way.
    pub reasons: Vec<String>,
    /// The positions involved.
    pub positions: Vec<Position>,
    /// Whether there may be more ways than these.
    pub is_cut_short: bool,
    /// Of the positions, as in `c4`.
    pub(super) names: Vec<String>,
}

impl Serialize for Breach {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = self.place.as_ref().map_or_else(
            || json!({}),
            |(source, line)| json!({ "statement": self.statement, "source": source, "line": line }),
        );
        let squares = self.positions.iter().zip(&self.names);
        fields["reasons"] = json!(self.reasons);
        let square = |(at, name)| {
            let mut square = json!(at);
            square["name"] = json!(name);
            square
        };
        fields["squares"] = squares.map(square).collect();
        fields.serialize(serializer)
    }
}
