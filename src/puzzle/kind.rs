//! Kinds of piece, and sets of them.

use super::Gait;

pub const COLOURS: [&str; 12] =
    ["white", "black", "red", "green", "blue", "yellow", "orange", "purple", "pink", "brown", "grey", "cyan"];

/// An index into the puzzle's kinds.
pub type KindId = usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kind {
    /// In the singular.
    pub name: String,
    /// One of [`COLOURS`].
    pub colour: Option<&'static str>,
    /// The letter that it was declared with. Another kind may share it.
    pub letter: char,
    /// The letter that output uses: `letter` unless that is shared, and then one that no kind has.
    pub mark: char,
    /// Already reversed for a black piece.
    pub moves: Gait,
}

impl Kind {
    /// `queen` or `white queen`.
    pub fn full_name(&self) -> String {
        match self.colour {
            Some(colour) => format!("{colour} {}", self.name),
            None => self.name.clone(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KindSet(u64);

impl KindSet {
    pub fn only(kind: KindId) -> Self {
        Self(1 << kind)
    }

    pub fn contains(self, kind: KindId) -> bool {
        self.0 >> kind & 1 == 1
    }

    pub fn includes(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = KindId> + Clone {
        (0..(u64::BITS - self.0.leading_zeros()) as usize).filter(move |&kind| self.contains(kind))
    }
}

impl FromIterator<KindId> for KindSet {
    fn from_iter<I: IntoIterator<Item = KindId>>(kinds: I) -> Self {
        Self(kinds.into_iter().fold(0, |bits, kind| bits | 1 << kind))
    }
}
