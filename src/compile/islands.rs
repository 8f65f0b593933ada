//! Islands.

use super::{Compiler, bit::Linear, conditions::Spot};
use crate::{
    error::{Run, decline},
    puzzle::{Cond, Islands},
};

impl Compiler<'_> {
    pub fn count_islands(&mut self, islands: &Islands, spot: Spot) -> Run<Linear> {
        let links = islands.links(self.board, &islands.of.positions(self.board, spot.focus)?);
        decline(format!("no model holds islands, which have {} links here", links.len()))
    }

    pub fn each_island(&mut self, _: &Islands, _: &Cond) -> Run<()> {
        decline("no model holds islands")
    }
}
