//! The sum over all sets X and a slab of the sets Y, for one A and one B.
//!
//! First the light colour is counted into a table by X and Y. Then every pair of a lead and a partner
//! adds its entry of that table to the sum.

use std::ops::Range;

use itertools::Itertools;

use super::{
    cells::{PASS, RowPlanes, passes},
    kernel::{self, LeadRecord},
    leads::Lead,
    orbits::{LineSet, Orbits},
    packed::Packed,
    quarter::SIDE,
    stage::Stage,
    vectors::{BYTES, SLAB, Vectors},
    weights::{Counts, Digits, Factors, LaneWeights},
};
use crate::{error::Run, run::Pace};

/// Memory that a thread keeps from one tile to the next.
pub struct Tables {
    /// The light counts must fit in so many bits, to leave room for their weights under symmetry.
    pub count_bits: u32,
    /// For each queen of the light list, from the last.
    light_cells: Vec<RowPlanes>,
    /// Of one block, by X.
    counts: Vec<Counts>,
    weights: LaneWeights,
}

impl Tables {
    pub const COUNT_BITS: u32 = u16::BITS - Orbits::HEAVIEST.ilog2();

    pub fn new() -> Self {
        Self {
            count_bits: Self::COUNT_BITS,
            light_cells: Vec::new(),
            counts: Vec::new(),
            weights: LaneWeights::default(),
        }
    }
}

pub struct Tile<'a, V> {
    pub vectors: V,
    pub stage: &'a Stage,
    /// B.
    pub set: &'a LineSet,
    /// The tables of A.
    pub lead: &'a Lead,
    pub slab: usize,
    /// Of this slab, by the path of the pivots.
    pub partners: &'a [Packed],
    pub pace: &'a Pace<'a>,
}

impl<V: Vectors> Tile<'_, V> {
    /// The solutions that have one of `paths`, which are by X, as their light list.
    pub fn count(&self, paths: &[&[u32]], tables: &mut Tables) -> Run<u128> {
        match self.fill_weights(paths, tables)? {
            0 => Ok(0),
            all_counts if all_counts >> tables.count_bits == 0 => self.weigh_heavy_pairs(&tables.weights),
            // Halving ends, since the stage has made sure that the count of a single path fits.
            _ => {
                let (first, second): (Vec<_>, Vec<_>) =
                    paths.iter().map(|paths| paths.split_at(paths.len() / 2)).unzip();
                Ok(self.count(&first, tables)? + self.count(&second, tables)?)
            }
        }
    }

    /// Returns the OR of all light counts.
    fn fill_weights(&self, paths: &[&[u32]], tables: &mut Tables) -> Run<u16> {
        let Self { vectors, stage, lead, .. } = *self;
        let row_votes = lead.row_votes & self.set.votes(lead.merit);
        let in_slab = |sets: usize| sets.saturating_sub(self.slab * SLAB).min(SLAB).div_ceil(BYTES);
        tables.weights.reset(paths.len(), in_slab(lead.lane_votes.len())..in_slab(stage.partner_cols.len()));
        let mut all_counts = 0;
        let blocks = lead.light_lanes.blocks.iter().enumerate();
        for (block, layers) in blocks.skip(self.slab * SLAB / BYTES).take(SLAB / BYTES) {
            self.count_light_pairs(paths, layers.clone(), tables)?;
            let mut first = 0;
            for alike in lead.col_votes.chunk_by(|a, b| a == b) {
                let factors = Factors::new(&stage.orbits, row_votes & alike[0], &lead.lane_votes[block * BYTES..]);
                let counts = &tables.counts[first..][..alike.len()];
                all_counts |= tables.weights.enter(vectors, first, block, counts, factors);
                first += alike.len();
            }
        }
        Ok(all_counts)
    }

    /// Sets the counts to those of the block that has these layers.
    fn count_light_pairs(&self, paths: &[&[u32]], layers: Range<usize>, tables: &mut Tables) -> Run<()> {
        let Tables { light_cells, counts, .. } = tables;
        let light = &self.stage.light_list;
        let mut rows = light.rows_outside(self.set.lines);
        // Then the light colour is empty, and the plane of any cell tells which lanes hold that placement.
        rows.extend(rows.is_empty().then_some(0));
        light_cells.resize(rows.len(), RowPlanes::ZERO);
        counts.clear();
        counts.resize(paths.len(), Counts::ZERO);
        for pass in passes(layers, PASS) {
            self.pace.tick(paths.len() * (1 + paths[0].len()))?;
            for (cells, &row) in light_cells.iter_mut().zip(rows.iter().rev()) {
                cells.fill(self.vectors, light, row, &self.lead.light_lanes.planes, pass.clone());
            }
            kernel::count_pairs(self.vectors, &light_cells.iter().collect_vec(), pass.len(), paths, counts);
        }
        Ok(())
    }

    fn weigh_heavy_pairs(&self, LaneWeights { low, high, has_high }: &LaneWeights) -> Run<u128> {
        let any_high = has_high.contains(&true);
        let mut total = 0;
        for (pivots, records) in self.lead.groups() {
            total += self.weigh(&self.partners[pivots], records, low)?;
            if any_high {
                let records = records.iter().copied().filter(|record| has_high[record.place()]).collect_vec();
                total += self.weigh(&self.partners[pivots], &records, high)? << u8::BITS;
            }
        }
        Ok(total)
    }

    /// The sum of `digits` over all pairs of a record and a partner.
    fn weigh(&self, partners: &Packed, records: &[LeadRecord], digits: &[Digits]) -> Run<u128> {
        let Lead { rows, lane_votes, .. } = self.lead;
        let mut total = 0;
        for (cells, sets) in partners.passes::<V>(lane_votes.len() - self.slab * SLAB) {
            let mut by_queen = [&cells[0]; SIDE];
            for (planes, &row) in by_queen.iter_mut().zip(rows.iter().rev()) {
                *planes = &cells[row as usize];
            }
            for records in records.chunks(LeadRecord::MOST) {
                self.pace.tick(records.len())?;
                total += u128::from(kernel::weigh_pairs(self.vectors, &by_queen[..rows.len()], sets, records, digits));
            }
        }
        Ok(total)
    }
}
