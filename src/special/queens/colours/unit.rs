//! One unit: the sum over all sets A, X and Y for one set B.
//!
//! The partners are packed once for each choice of pivots, and then meet every lead with those pivots.

use itertools::Itertools;

use super::{
    chunks::{self, PlacementChunk},
    leads::Leads,
    orbits::LineSet,
    packed::Packed,
    places::Places,
    planes::Planes,
    quarter::{Placed, SIDE},
    stage::Stage,
    tile::{Tables, Tile},
    vectors::{SLAB, Vectors},
};
use crate::{
    engine::UnitPart,
    error::Run,
    run::{Control, Pace},
    special::queens::grid::bits,
};

/// Memory that a thread keeps from one unit to the next.
pub struct Scratch {
    pub tables: Tables,
    /// The partners that each path of the pivots leaves.
    partners: Vec<Packed>,
    planes: Planes,
}

impl Scratch {
    pub fn new() -> Self {
        Self { tables: Tables::new(), partners: vec![Packed::default(); SIDE * SIDE], planes: Planes::default() }
    }
}

#[derive(Clone, Copy)]
pub struct Unit<'a, V> {
    pub vectors: V,
    pub stage: &'a Stage,
    /// B.
    pub set: &'a LineSet,
    /// It picks every so many of the sets A.
    pub part: UnitPart,
    pub control: &'a Control,
}

impl<V: Vectors> Unit<'_, V> {
    /// The solutions that this B stands for. Even 28! would fit.
    pub fn count(self, leads: &Leads, scratch: &mut Scratch) -> Run<u128> {
        let Self { vectors, stage, set, part, control } = self;
        let is_spread = leads.spread.suffices(set);
        // No set of a foremost choice has a higher peak than its A.
        let is_wanted = |&place: &usize| {
            place as u64 % part.of == part.index && stage.lead_rows[place].peak >= set.peak && is_spread(place)
        };
        if !(0..stage.lead_rows.len()).any(|place| is_wanted(&place)) {
            return Ok(0);
        }
        let (light_paths, partners) =
            (self.light_paths(&leads.places.light_list)?, self.partners(&leads.places.partner)?);
        let light_paths = light_paths.iter().map(Vec::as_slice).collect_vec();
        let (mut total, pace) = (0, &Pace::new(control));
        for (pivot_rows, places) in &leads.by_pivot_rows {
            let places = places.iter().copied().filter(is_wanted).collect_vec();
            let Some(peak) = places.last().map(|&last| stage.lead_rows[last].peak) else { continue };
            let needed = partners.partition_point(|chunk| stage.partner_cols[chunk.set].peak <= peak);
            for partners in partners[..needed].chunk_by(|a, b| a.set / SLAB == b.set / SLAB) {
                let slab = partners[0].set / SLAB;
                self.pack(partners, pivot_rows, Placed::default(), scratch)?;
                for &place in &places {
                    let lead = &leads.get(vectors, stage, place, control)?;
                    let tile = Tile { vectors, stage, set, lead, slab, partners: &scratch.partners, pace };
                    total += tile.count(&light_paths[..lead.col_votes.len()], &mut scratch.tables)?;
                }
            }
        }
        Ok(total * u128::from(stage.copies))
    }

    /// By X. The light list has at most 8 queens, so a path fits in 32 bits.
    fn light_paths(self, places: &Places) -> Run<Vec<Vec<u32>>> {
        let Stage { light_list, lead_cols, .. } = self.stage;
        let mut paths = vec![Vec::new(); lead_cols.len()];
        light_list.each_placement(&light_list.rows_outside(self.set.lines), self.control, |queens| {
            places.of(queens.cols).for_each(|place| paths[place].push(queens.path as u32));
        })?;
        Ok(paths)
    }

    fn partners(self, places: &Places) -> Run<Vec<PlacementChunk>> {
        let Stage { partner, partner_cols, .. } = self.stage;
        let rows = bits(self.set.lines.into()).collect_vec();
        chunks::chunks(self.vectors, partner, &rows, (places, partner_cols.len()), self.control)
    }

    /// Packs the partners that are left by each way to add pivots in `rows`.
    fn pack(self, partners: &[PlacementChunk], rows: &[u32], pivots: Placed, scratch: &mut Scratch) -> Run<()> {
        self.control.check()?;
        let lead = &self.stage.lead;
        match *rows {
            [] => {
                let packed = &mut scratch.partners[pivots.path as usize];
                packed.fill(self.vectors, lead, partners, pivots.diagonals, &mut scratch.planes);
                Ok(())
            }
            [last] => lead.extensions(pivots, last).try_for_each(|pivots| self.pack(partners, &[], pivots, scratch)),
            [first, ref rest @ ..] => lead.extensions(pivots, first).try_for_each(|pivots| {
                let fewer = chunks::avoiding(self.vectors, lead, partners, pivots.diagonals);
                self.pack(&fewer, rest, pivots, scratch)
            }),
        }
    }
}
