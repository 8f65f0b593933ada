//! Islands: the largest sets of members that steps join.

use super::{Board, Move, Pos, Set};

#[derive(Clone, Debug)]
pub struct Islands {
    pub of: Set,
    /// Two members are joined if either is `near` the other by this move.
    pub by: Move,
}

impl Islands {
    /// The pairs of `positions`, which are in order, that one step joins: as indices with the lesser
    /// first, in order and each once.
    pub fn links(&self, board: &Board, positions: &[Pos]) -> Vec<(usize, usize)> {
        let mut links = Vec::new();
        for (index, &pos) in positions.iter().enumerate() {
            let reached = self.by.reach(board, pos).into_iter().filter_map(|next| positions.binary_search(&next).ok());
            links.extend(reached.map(|other| (index.min(other), index.max(other))));
        }
        links.sort_unstable();
        links.dedup();
        links
    }
}
