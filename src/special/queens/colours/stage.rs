//! Splits a count into stages: one for each number of queens in each quarter.
//!
//! These fix the sizes of A, B, X and Y.

use itertools::Itertools;

use super::{
    orbits::{LineFamily, LineSet, Orbits, Votes, merit},
    quarter::{LineMask, Quarter},
    shares::{self, Shares},
    tile::Tables,
};
use crate::special::queens::grid::MaskGrid;

pub struct Stage {
    pub lead: Quarter,
    pub partner: Quarter,
    /// It shares its rows with the partner and its columns with the lead.
    pub light_list: Quarter,
    /// It shares its rows with the lead and its columns with the partner.
    pub light_lanes: Quarter,
    /// The sets A, X, B and Y, each in the order of their peaks.
    pub lead_rows: Vec<LineSet>,
    pub lead_cols: Vec<LineSet>,
    pub partner_rows: Vec<LineSet>,
    pub partner_cols: Vec<LineSet>,
    pub orbits: Orbits,
    /// How many stages it stands for: itself, and its other images under symmetry.
    pub copies: u32,
    /// All 0 until it is made.
    pub forecast: StageForecast,
}

#[derive(Default)]
pub struct StageForecast {
    /// On one core.
    pub seconds: f64,
    /// For one set A.
    pub lead_bytes: u64,
    /// For the first pivot and the second, how many of the most central rows are worth using.
    pub pivot_reach: [usize; 2],
}

pub struct QuarterQueens {
    pub lead: u32,
    pub partner: u32,
    pub light_list: u32,
    pub light_lanes: u32,
}

impl Stage {
    pub fn all(grid: &MaskGrid) -> Vec<Self> {
        shares::all(grid).into_iter().filter_map(|shares| Self::new(grid, shares)).collect()
    }

    /// `None` if the closed cells leave no way to give the quarters their lines.
    fn new(grid: &MaskGrid, Shares { queens, heavy_colour, group, copies }: Shares) -> Option<Self> {
        let queens = |quarter: &Quarter| queens[quarter.row_parity as usize][quarter.col_parity as usize];
        let mut quarters = [Quarter::new(grid, 0, heavy_colour), Quarter::new(grid, 1, 1 - heavy_colour)];
        // The partner is tested in bulk, so it should be the one with more placements. But the lead needs a queen,
        // and so does the light list if its colour has one.
        quarters
            .sort_by_key(|quarter| (queens(quarter) == 0, queens(quarter) < quarter.height(), quarter.cell_count()));
        let [lead, partner] = quarters;
        let light_list = Quarter::new(grid, partner.row_parity, lead.col_parity);
        let light_lanes = Quarter::new(grid, lead.row_parity, partner.col_parity);
        let rows = |quarter: &Quarter| LineFamily { is_rows: true, parity: quarter.row_parity };
        let cols = |quarter: &Quarter| LineFamily { is_rows: false, parity: quarter.col_parity };
        let orbits = Orbits::new(grid, group, rows(&lead), [rows(&partner), cols(&partner)]);
        let row_sets = |heavy, light: &Quarter| {
            line_sets(&orbits, rows(heavy), queens(heavy), heavy.usable_rows(), light.usable_rows())
        };
        // On a rectangle, a column that is left to the light colour may stay empty.
        let col_sets = |heavy, light: &Quarter| {
            let for_light = if grid.is_square() { light.usable_cols() } else { light.cols_outside(0) };
            line_sets(&orbits, cols(heavy), queens(heavy), heavy.usable_cols(), for_light)
        };
        Some(Self {
            lead_rows: row_sets(&lead, &light_lanes)?,
            lead_cols: col_sets(&lead, &light_list)?,
            partner_rows: row_sets(&partner, &light_list)?,
            partner_cols: col_sets(&partner, &light_lanes)?,
            lead,
            partner,
            light_list,
            light_lanes,
            orbits,
            copies,
            forecast: StageForecast::default(),
        })
    }

    pub fn queens(&self) -> QuarterQueens {
        let [lead, partner] = [&self.lead_rows, &self.partner_rows].map(|sets| sets[0].lines.count_ones());
        let (light_list, light_lanes) = (self.partner.height() - partner, self.lead.height() - lead);
        QuarterQueens { lead, partner, light_list, light_lanes }
    }

    /// Whether the paths fit their 48 and 32 bits, and what one path of the light list counts fits its table.
    pub fn fits(&self) -> bool {
        let QuarterQueens { lead, partner, light_list, light_lanes } = self.queens();
        let free_cols = self.partner.width() - partner;
        let in_a_lane: u64 = (0..light_lanes).map(|placed| u64::from(free_cols - placed)).product();
        lead <= 12 && light_list <= 8 && in_a_lane >> Tables::COUNT_BITS == 0
    }

    /// All that decides which solutions each set B stands for.
    pub fn signature(&self) -> Vec<u64> {
        let mut numbers = vec![self.lead.row_parity, self.lead.col_parity, self.copies];
        for sets in [&self.lead_rows, &self.lead_cols, &self.partner_rows, &self.partner_cols] {
            numbers.push(sets.len() as u32);
            for set in sets {
                numbers.extend([set.lines.into(), set.peak, set.votes(set.peak).into(), set.votes(u32::MAX).into()]);
            }
        }
        numbers.extend((0..=Votes::MAX).map(|votes| u32::from(self.orbits.weight(votes))));
        numbers.into_iter().map(u64::from).collect()
    }
}

/// The ways to give `count` lines to the heavy colour and the rest to the light, if there are any.
fn line_sets(
    orbits: &Orbits,
    family: LineFamily,
    count: u32,
    for_heavy: LineMask,
    for_light: LineMask,
) -> Option<Vec<LineSet>> {
    let all: LineMask = (1 << orbits.line_count(family)) - 1;
    let fits = |lines: &LineMask| lines.count_ones() == count && lines & !for_heavy == 0 && lines | for_light == all;
    let mut sets = (0..=all).filter(fits).map(|lines| orbits.line_set(family, lines)).collect_vec();
    sets.retain(LineSet::is_needed);
    // Sets that vote alike are weighted together.
    sets.sort_by_cached_key(|set| (set.peak, set.votes(u32::MAX), merit(set.lines)));
    (!sets.is_empty()).then_some(sets)
}
