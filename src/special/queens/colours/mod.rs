//! Counts queens by splitting the board by square colour.
//!
//! Queens on different colours never share a diagonal. So once it is settled which rows and columns
//! each colour gets, the colours are independent, and the count is a sum of products:
//!
//! ```text
//! sum over sets of rows R and columns C of  heavy(R, C) × light(the other rows, the other columns)
//! ```
//!
//! The *heavy* colour is the one with more queens. Each colour is two *quarters*: half-size
//! boards of every other row and column, which share diagonals but no row or column. So R is two sets
//! A and B, one of each parity, C is X and Y, and the four quarters fill these lines:
//!
//! ```text
//!                    columns of one parity      columns of the other
//! rows of one parity   lead     A, X              light lanes   not A, not Y
//! rows of the other    light list  not B, not X   partner       B, Y
//! ```
//!
//! On a rectangle every row is filled, but the light quarters may leave some of their columns empty.
//!
//! A colour's count is the number of pairs of placements, one from each of its quarters, that share no
//! diagonal. One placement of the lead, or of the light list, is tested against up to 512 of the other
//! quarter at once.
//!
//! In reading order:
//! - `quarter` lists a quarter's placements, and `places` sorts them by their columns;
//! - `shares` and `stage` split the count by the number of queens in each quarter, and `forecast` sizes a stage up;
//! - `orbits` lets one choice of A, B, X and Y stand for all its images under the board's symmetries, and
//!   `spread` rules out some that have no solution;
//! - `leads` holds what depends on A alone, `unit` sums for one B, and `tile` for one A and one B;
//! - `chunks`, `planes`, `packed` and `cells` turn placements into planes of bits;
//! - `kernel` counts pairs in these, times their `weights`, with the instructions of `vectors`.
//!
//! Only the light counts are narrow enough to overflow; `tile` notices, and halves its work.

mod cells;
mod chunks;
mod forecast;
mod kernel;
mod leads;
mod orbits;
mod packed;
mod places;
mod planes;
mod quarter;
mod shares;
mod spread;
mod stage;
#[cfg(test)]
mod tests;
mod tile;
mod unit;
mod vectors;
mod weights;

use std::{ops::RangeInclusive, sync::Arc};

use self::{
    leads::{Leads, SharedLeads},
    stage::Stage,
    unit::{Scratch, Unit},
    vectors::{Baseline, Vectors},
};
use super::grid::MaskGrid;
use crate::{
    cpu::{Cpu, Level},
    engine::{Counter, PartWorker, Worker, on_whole_units},
    tally::Tally,
};

/// A narrower board is counted in no time by backtracking. Up to 28, a colour's diagonals fit in 56 bits.
pub const WIDTHS: RangeInclusive<u32> = 8..=28;

/// A count with one unit for each stage and set B.
pub struct ColourSplit {
    stages: Vec<(Stage, SharedLeads)>,
    /// Indices of a stage and of its set B.
    units: Vec<(usize, usize)>,
}

impl ColourSplit {
    /// `None` unless the width is one of [`WIDTHS`], and every stage fits.
    pub fn new(grid: &MaskGrid) -> Option<Self> {
        let stages = (WIDTHS.contains(&grid.width) && grid.height > 1).then(|| Stage::all(grid));
        let mut stages = stages.filter(|stages| stages.iter().all(Stage::fits))?;
        stages.iter_mut().for_each(|stage| stage.forecast = forecast::of(stage));
        let units_of = |(index, stage): (usize, &Stage)| (0..stage.partner_rows.len()).map(move |set| (index, set));
        let units = stages.iter().enumerate().flat_map(units_of).collect();
        Some(Self { stages: stages.into_iter().map(|stage| (stage, SharedLeads::default())).collect(), units })
    }

    fn worker_on(&self, cpu: Cpu) -> PartWorker<'_> {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = vectors::Avx512::of(cpu) {
            return self.worker_with(avx512, Scratch::new());
        } else if let Some(avx2) = vectors::Avx2::of(cpu) {
            return self.worker_with(avx2, Scratch::new());
        }
        debug_assert_eq!(cpu.level(), Level::Portable);
        self.worker_with(Baseline, Scratch::new())
    }

    fn worker_with<V: Vectors>(&self, vectors: V, mut scratch: Scratch) -> PartWorker<'_> {
        // Holding a stage's leads from one unit to the next is what keeps them in memory.
        let mut held: Option<(usize, Arc<Leads>)> = None;
        Box::new(move |unit, part, control| {
            let (index, set) = self.units[unit as usize];
            let (stage, shared) = &self.stages[index];
            held.take_if(|(held_index, _)| *held_index != index);
            let (_, leads) = held.get_or_insert_with(|| (index, shared.get(stage, control)));
            leads.help_to_build(vectors, stage, control)?;
            let unit = Unit { vectors, stage, set: &stage.partner_rows[set], part, control };
            unit.count(leads, &mut scratch).map(Tally::plain)
        })
    }
}

impl Counter for ColourSplit {
    fn units(&self) -> u64 {
        self.units.len() as u64
    }

    /// Far from backtracking's versions, which start at 1.
    fn split_version(&self) -> u32 {
        101
    }

    fn signature(&self) -> Vec<u64> {
        self.stages.iter().flat_map(|(stage, _)| stage.signature()).collect()
    }

    fn cost(&self) -> f64 {
        self.stages.iter().map(|(stage, _)| stage.forecast.seconds).sum()
    }

    fn is_divisible(&self) -> bool {
        true
    }

    fn worker(&self) -> Worker<'_> {
        on_whole_units(self.part_worker())
    }

    fn part_worker(&self) -> PartWorker<'_> {
        self.worker_on(Cpu::best())
    }
}
