//! Pieces on positions.

use super::{KindId, Pos};

/// Pieces sorted by position. Whether they keep any rule, even "one to a cell", is for the verifier
/// to say.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement(Vec<(Pos, KindId)>);

impl Placement {
    pub fn new(mut pieces: Vec<(Pos, KindId)>) -> Self {
        pieces.sort_unstable();
        Self(pieces)
    }

    /// Pieces of the puzzle's first kind.
    pub fn of_one_kind(positions: impl IntoIterator<Item = Pos>) -> Self {
        Self::new(positions.into_iter().map(|pos| (pos, 0)).collect())
    }

    /// The pieces whose kinds come before `end`.
    pub fn without_kinds_from(&self, end: KindId) -> Self {
        let mut pieces = self.0.clone();
        pieces.retain(|&(_, kind)| kind < end);
        Self(pieces)
    }

    pub fn pieces(&self) -> &[(Pos, KindId)] {
        &self.0
    }

    pub fn at(&self, pos: Pos) -> Option<KindId> {
        self.0.binary_search_by_key(&pos, |piece| piece.0).ok().map(|index| self.0[index].1)
    }
}
