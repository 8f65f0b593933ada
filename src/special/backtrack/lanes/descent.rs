//! Branches near the root until the rest is small, and hands that to the narrowest table that holds it.
//!
//! A few items taken leave fewer and shorter lines, and a node of half the bytes takes little over half the time.

use itertools::Itertools;

use super::{
    ExactCover, MOST_LINES, Remainder,
    table::{LaneTable, Outcome, Table},
};
use crate::{error::Run, run::Pace};

/// Packing takes time with the square of the items. Below so many nodes for each pair, it is not worth doing again
/// for each child.
const NODES_FOR_A_PAIR: f64 = 4.0;
/// The weight of the latest subtree in the mean of their sizes.
const LATEST_WEIGHT: f64 = 0.125;

pub struct Descent<'a, const W: usize> {
    cover: &'a ExactCover<W>,
    /// The narrowest first.
    tables: [Box<dyn Table<W>>; 8],
    /// By the number of open lines, the mean nodes of recent subtrees. It decides the speed, and never the count.
    recent_nodes: [Option<f64>; MOST_LINES + 1],
}

impl<'a, const W: usize> Descent<'a, W> {
    pub fn new(cover: &'a ExactCover<W>) -> Self {
        let tables: [Box<dyn Table<W>>; _] = [
            Box::<LaneTable<1, 32>>::default(),
            Box::<LaneTable<2, 32>>::default(),
            Box::<LaneTable<2, 64>>::default(),
            Box::<LaneTable<4, 32>>::default(),
            Box::<LaneTable<2, 96>>::default(),
            Box::<LaneTable<3, 64>>::default(),
            Box::<LaneTable<8, 32>>::default(),
            Box::<LaneTable<4, 96>>::default(),
        ];
        Self { cover, tables, recent_nodes: [None; _] }
    }

    pub fn count(&mut self, rest: Remainder<W>, pace: &Pace) -> Run<Outcome> {
        let (cover, lines) = (self.cover, rest.open.len());
        let choices = rest.open.iter().map(|line| cover.lines[line] & rest.free);
        let Some((fewest, most)) = choices.minmax_by_key(|items| items.len()).into_option() else {
            return Ok(Outcome { solutions: 1, nodes: 1 });
        };
        pace.tick(lines)?;
        let table = self.tables.iter().position(|table| table.holds(lines, most.len())).expect("the problem fits");
        let worth_branching = NODES_FOR_A_PAIR * rest.free.len().pow(2) as f64;
        let mut outcome = Outcome { solutions: 0, nodes: 1 };
        if fewest.len() <= 1 || table > 0 && self.recent_nodes[lines].is_none_or(|nodes| nodes > worth_branching) {
            for item in fewest.iter() {
                outcome += self.count(cover.after(rest, item), pace)?;
            }
        } else {
            outcome += self.tables[table].count(cover, rest, pace)?;
        }
        let mean = self.recent_nodes[lines].get_or_insert(outcome.nodes as f64);
        *mean += LATEST_WEIGHT * (outcome.nodes as f64 - *mean);
        Ok(outcome)
    }
}
