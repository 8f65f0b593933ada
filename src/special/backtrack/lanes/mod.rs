//! Counts puzzles in which every line takes exactly one item, such as n riders on n rows and n columns.
//!
//! Each line is one lane of a `vector`. Taking an item is one AND, and the most constrained line is a minimum over the
//! lanes. Nodes go through a `batch` at a time, in a `table` that is packed afresh once `descent` has made the lines
//! few and short.

mod batch;
mod descent;
mod table;
mod vector;

use std::ops::BitOr;

use itertools::Itertools;

pub use self::descent::Descent;
use super::items::{Items, KEY};
use crate::{bits::Bits, cpu::Cpu};

const MOST_LINES: usize = 96;

/// The most items in a line, the most lines, and the lanes that a node is forecast to cost. Stored splits rest on that
/// forecast, so this must not change.
const FORECAST_LANES: [(usize, usize, usize); 5] =
    [(16, 32, 32), (32, 16, 16), (32, 48, 48), (32, MOST_LINES, 96), (64, 32, 32)];

pub struct ExactCover<const W: usize> {
    cpu: Cpu,
    /// The items of each line.
    lines: Vec<Bits<W>>,
    /// For each item, those that cannot be taken with it: all on its lines too.
    conflicts: Vec<Bits<W>>,
    pub forecast_lanes: usize,
}

/// The items that can still be taken, and the lines that have none yet.
#[derive(Clone, Copy)]
pub struct Remainder<const W: usize> {
    free: Bits<W>,
    open: Bits<{ MOST_LINES.div_ceil(64) }>,
}

impl<const W: usize> ExactCover<W> {
    /// `None` unless the problem is nothing but such lines, and they fit.
    pub fn of(problem: &Items<W>) -> Option<Self> {
        let (tracked, quotas) = problem.sums.split_at(KEY + 1);
        let in_a_line_alone = |item: usize| problem.shares[item].first().is_some_and(|&(sum, _)| sum >= tracked.len());
        if !quotas.iter().all(|sum| (sum.least, sum.most) == (1, 1)) || !problem.free.iter().all(in_a_line_alone) {
            return None;
        }
        let lines = problem.demands.iter().filter(|&&sum| sum >= tracked.len());
        let lines = lines.map(|&sum| problem.sums[sum].raising & problem.free).collect_vec();
        let longest = lines.iter().map(Bits::len).max()?;
        let (.., forecast_lanes) =
            FORECAST_LANES.into_iter().find(|&(items, most, _)| longest <= items && lines.len() <= most)?;
        let conflicts = problem.shares.iter().zip(&problem.conflicts).map(|(shares, &conflicts)| {
            shares.iter().map(|&(sum, _)| problem.sums[sum].raising).fold(conflicts, Bits::bitor)
        });
        Some(Self { cpu: problem.cpu, lines, conflicts: conflicts.collect(), forecast_lanes })
    }

    pub fn remainder(&self, taken: &[usize], free: Bits<W>) -> Remainder<W> {
        let whole = Remainder { free, open: (0..self.lines.len()).collect() };
        taken.iter().fold(whole, |rest, &item| self.after(rest, item))
    }

    fn after(&self, Remainder { free, open }: Remainder<W>, item: usize) -> Remainder<W> {
        Remainder { free: free - self.conflicts[item], open: open.filter(|line| !self.lines[line].contains(item)) }
    }
}
