//! The islands of a placement, found by joining each member to those that it reaches.

use itertools::Itertools;

use super::occupancy::Occupancy;
use crate::{
    error::Run,
    puzzle::{Focus, Islands, Pos},
};

impl Occupancy<'_> {
    /// Each island's positions in order, and the islands in the order of their first positions.
    pub fn islands(&self, Islands { of, by }: &Islands, focus: Focus) -> Run<Vec<Vec<Pos>>> {
        let members = self.members(of, focus)?;
        // Each member points to an earlier one of its island, or to itself if none is known.
        let mut earlier = (0..members.len()).collect_vec();
        for (index, &pos) in members.iter().enumerate() {
            let reached = by.reach(self.board, pos);
            self.pace.tick(4 * reached.len() + 1)?;
            for other in reached.iter().filter_map(|next| members.binary_search(next).ok()) {
                let (own, others) = (first(&mut earlier, index), first(&mut earlier, other));
                earlier[own.max(others)] = own.min(others);
            }
        }
        let mut islands = vec![Vec::new(); members.len()];
        members.iter().enumerate().for_each(|(index, &pos)| islands[first(&mut earlier, index)].push(pos));
        islands.retain(|island| !island.is_empty());
        Ok(islands)
    }
}

/// Follows the pointers to their end, and halves the path on its way.
fn first(earlier: &mut [usize], mut member: usize) -> usize {
    while earlier[member] != member {
        earlier[member] = earlier[earlier[member]];
        member = earlier[member];
    }
    member
}
