//! Attacks on a Möbius strip, where the way back from a target is not that of the reversed step.
//!
//! So what reaches a cell is gathered from what leaves every cell.

use rustc_hash::FxHashMap;

use super::{Compiler, bit::Bit, hops::End};
use crate::{
    error::Run,
    puzzle::{Hop, Pos, Step},
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Way {
    Ride { step: Step, blockable: bool },
    Hop(Hop),
}

/// For each way, and each position by its index.
pub type Arrivals = FxHashMap<Way, Vec<Vec<(Pos, Bit)>>>;

impl Compiler<'_> {
    /// The cells from which the way leads to `target`, with whether it is open. A cell may come twice.
    pub fn arrivals(&mut self, way: Way, target: Pos) -> Run<Vec<(Pos, Bit)>> {
        let board = self.board;
        if !self.arrivals.contains_key(&way) {
            let mut arrivals = vec![Vec::new(); board.area() as usize];
            for source in board.cells() {
                for (reached, is_open) in self.departures(way, source)? {
                    self.circuit.grow(1)?;
                    arrivals[board.index(reached)].push((source, is_open));
                }
            }
            self.arrivals.insert(way, arrivals);
        }
        Ok(self.arrivals[&way][board.index(target)].clone())
    }

    fn departures(&mut self, way: Way, source: Pos) -> Run<Vec<(Pos, Bit)>> {
        let mut reached = Vec::new();
        match way {
            Way::Hop(hop) => reached = self.hop_paths(source, End::Attacker, hop)?,
            Way::Ride { step, blockable } => {
                self.along_ray(source, End::Attacker, step, blockable, |_, pos, is_open| {
                    reached.push((pos, is_open));
                    Ok(())
                })?
            }
        }
        Ok(reached)
    }
}
