//! The attacks of cannons, grasshoppers and lame leapers, with one bit for each pair of cells.

use super::{Compiler, bit::Bit, twist::Way};
use crate::{
    error::Run,
    puzzle::{Hop, KindSet, Manner, Pos, Terrain, Vector},
};

/// Which end of an attack a position is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Attacker,
    Target,
}

impl Compiler<'_> {
    /// Bits of which one is true exactly when a piece of `kinds` attacks the cell `pos` by a hop.
    pub fn hop_threats(&mut self, kinds: KindSet, pos: Pos) -> Run<Vec<Bit>> {
        let mut threats = Vec::new();
        for kind in kinds.iter() {
            for &hop in self.puzzle.kinds[kind].moves.parts().1 {
                for (source, is_open) in self.hop_paths(pos, End::Target, hop)? {
                    threats.push(self.circuit.and([self.piece(kind, source), is_open])?);
                }
            }
        }
        Ok(threats)
    }

    /// Each cell that may be the other end of the hop, with whether what stands between lets it happen.
    pub fn hop_paths(&mut self, pos: Pos, end: End, Hop { manner, step }: Hop) -> Run<Vec<(Pos, Bit)>> {
        let (board, mut paths) = (self.board, Vec::new());
        if end == End::Target && !board.retraces(step) {
            return self.arrivals(Way::Hop(Hop { manner, step }), pos);
        }
        // Of the positions passed: whether none holds a piece, and whether just one does, in a hurdle's place.
        let (mut all_clear, mut has_hurdle, mut is_first) = (Bit::TRUE, Bit::FALSE, true);
        for other in board.ray(pos, if end == End::Attacker { step } else { step.reversed() }) {
            self.circuit.pace.tick(4)?;
            if manner == Manner::Lame {
                let first = board.lattice().first_of_leap(step.by);
                let is_open = self.may_leap(if end == End::Attacker { pos } else { other }, first)?;
                paths.push((other, is_open));
                break;
            }
            paths.push((other, has_hurdle));
            let is_clear = self.is_clear(other)?;
            let is_hurdle = self.circuit.and([all_clear, !is_clear])?;
            has_hurdle = match (manner, end) {
                (Manner::Grasshopper, End::Attacker) => is_hurdle,
                (Manner::Grasshopper, End::Target) if is_first => is_hurdle,
                (Manner::Grasshopper, End::Target) => self.circuit.and([has_hurdle, is_clear])?,
                _ => self.circuit.and([has_hurdle, is_clear]).and_then(|kept| self.circuit.or([kept, is_hurdle]))?,
            };
            (all_clear, is_first) = (self.circuit.and([all_clear, is_clear])?, false);
        }
        paths.retain(|&(other, is_open)| board.is_cell(other) && is_open != Bit::FALSE);
        Ok(paths)
    }

    fn may_leap(&mut self, from: Pos, first: Vector) -> Run<Bit> {
        match self.board.offset(from, first) {
            Some(first) if self.board.terrain(first) == Terrain::Wall => Ok(Bit::FALSE),
            Some(first) if first != from => self.is_clear(first),
            _ => Ok(Bit::TRUE),
        }
    }
}
