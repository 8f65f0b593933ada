//! Visits each connected set of cells once (Redelmeier, "Counting polyominoes: yet another attack", 1981).

use super::graph::ConflictGraph;
use crate::{error::Run, run::Pace};

/// The conflicts within a set. Each member has a bit for each earlier one, after the bits of those.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Shape {
    pub size: usize,
    pairs: u64,
}

impl Shape {
    fn first_bit(member: usize) -> usize {
        member * member.saturating_sub(1) / 2
    }

    fn with(self, earlier_neighbours: u16) -> Self {
        Self { size: self.size + 1, pairs: self.pairs | u64::from(earlier_neighbours) << Self::first_bit(self.size) }
    }

    /// A bit for each earlier member that `member` is in conflict with.
    pub fn earlier_neighbours(self, member: usize) -> usize {
        (self.pairs >> Self::first_bit(member)) as usize & ((1 << member) - 1)
    }
}

pub struct Grower<'a> {
    graph: &'a ConflictGraph,
    largest: usize,
    members: Vec<u32>,
    /// The root and the later cells next to the members, in the order in which they were met.
    met: Vec<u32>,
    /// For each cell, a bit for each member next to it.
    contacts: Vec<u16>,
    pace: &'a Pace<'a>,
}

impl<'a> Grower<'a> {
    pub fn new(graph: &'a ConflictGraph, largest: usize, pace: &'a Pace<'a>) -> Self {
        Self { graph, largest, members: Vec::new(), met: Vec::new(), contacts: vec![0; graph.cells.len()], pace }
    }

    /// Visits the sets of up to `largest` cells whose first is `root`.
    pub fn visit(&mut self, root: u32, visit: &mut impl FnMut(&[u32], Shape)) -> Run<()> {
        self.met = vec![root];
        if self.largest == 0 { Ok(()) } else { self.grow(Shape::default(), 0, visit) }
    }

    fn grow(&mut self, shape: Shape, first_untried: usize, visit: &mut impl FnMut(&[u32], Shape)) -> Run<()> {
        let (graph, known, bit) = (self.graph, self.met.len(), 1 << shape.size);
        self.pace.tick(4 * (known - first_untried))?;
        for index in first_untried..known {
            let cell = self.met[index];
            let grown = shape.with(self.contacts[cell as usize]);
            self.members.push(cell);
            visit(&self.members, grown);
            if grown.size < self.largest {
                let neighbours = &graph.neighbours[cell as usize];
                for &other in neighbours {
                    if other > self.met[0] && self.contacts[other as usize] == 0 {
                        self.met.push(other);
                    }
                    self.contacts[other as usize] |= bit;
                }
                self.grow(grown, index + 1, visit)?;
                neighbours.iter().for_each(|&other| self.contacts[other as usize] &= !bit);
                self.met.truncate(known);
            }
            self.members.pop();
        }
        Ok(())
    }
}
