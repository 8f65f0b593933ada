//! Splits a count into stages: one for each heavy colour and number of queens on it.
//!
//! That number fixes how many queens each quarter holds, and so the sizes of A, B, X and Y.

use itertools::Itertools;

use super::{
    orbits::{LineFamily, LineSet, Orbits, Votes, merit, swaps_colours},
    quarter::{LineMask, Quarter, lines_with_parity},
};
use crate::{puzzle::Transform, special::queens::grid::MaskGrid};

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
    /// 2 if the stage also stands for its mirror image, in which the other colour is heavy; else 1.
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

impl Stage {
    /// The most even splits come first: they are the longest.
    pub fn all(grid: &MaskGrid) -> Vec<Self> {
        let size = grid.size;
        let symmetries = grid.symmetries();
        let colours_are_alike = symmetries.iter().any(|&transform| swaps_colours(size, transform));
        let mut stages = Vec::new();
        for heavy in (size.div_ceil(2)..=size).take_while(|&heavy| has_enough_diagonals(size, heavy)) {
            let is_even_split = 2 * heavy == size;
            let keeps_stage = |transform: &Transform| is_even_split || !swaps_colours(size, *transform);
            let group = symmetries.iter().copied().filter(keeps_stage).collect_vec();
            let colours = if is_even_split || colours_are_alike { 0..1 } else { 0..2 };
            stages.extend(colours.filter_map(|colour| {
                Self::new(grid, colour, heavy, group.clone(), (symmetries.len() / group.len()) as u32)
            }));
        }
        stages
    }

    /// `None` if the rows and columns cannot be shared out so that `colour` holds `heavy` queens.
    fn new(grid: &MaskGrid, colour: u32, heavy: u32, group: Vec<Transform>, copies: u32) -> Option<Self> {
        let mut quarters = [Quarter::new(grid, 0, colour), Quarter::new(grid, 1, 1 - colour)];
        // The partner is tested in bulk, so it should be the one with more placements.
        quarters.sort_by_key(Quarter::cell_count);
        let [lead, partner] = quarters;
        let light_list = Quarter::new(grid, partner.row_parity, lead.col_parity);
        let light_lanes = Quarter::new(grid, lead.row_parity, partner.col_parity);
        // The light lanes must be left as many rows as columns.
        let in_lead = (0..=heavy).find(|in_lead| lead.height() + (heavy - in_lead) == partner.width() + in_lead)?;
        let rows = |quarter: &Quarter| LineFamily { is_rows: true, parity: quarter.row_parity };
        let cols = |quarter: &Quarter| LineFamily { is_rows: false, parity: quarter.col_parity };
        let orbits = Orbits::new(grid.size, group, rows(&lead), [rows(&partner), cols(&partner)]);
        let sets = |family, count, usable| line_sets(&orbits, grid.size, family, count, usable);
        Some(Self {
            lead_rows: sets(rows(&lead), in_lead, [&lead, &light_lanes].map(Quarter::usable_rows))?,
            lead_cols: sets(cols(&lead), in_lead, [&lead, &light_list].map(Quarter::usable_cols))?,
            partner_rows: sets(rows(&partner), heavy - in_lead, [&partner, &light_list].map(Quarter::usable_rows))?,
            partner_cols: sets(cols(&partner), heavy - in_lead, [&partner, &light_lanes].map(Quarter::usable_cols))?,
            lead,
            partner,
            light_list,
            light_lanes,
            orbits,
            copies,
            forecast: StageForecast::default(),
        })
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
    size: u32,
    family: LineFamily,
    count: u32,
    usable: [LineMask; 2],
) -> Option<Vec<LineSet>> {
    let [for_heavy, for_light] = usable;
    let all: LineMask = (1 << lines_with_parity(size, family.parity)) - 1;
    let fits = |lines: &LineMask| lines.count_ones() == count && lines & !for_heavy == 0 && lines | for_light == all;
    let mut sets = (0..=all).filter(fits).map(|lines| orbits.line_set(family, lines)).collect_vec();
    sets.retain(LineSet::is_needed);
    // Sets that vote alike are weighted together.
    sets.sort_by_cached_key(|set| (set.peak, set.votes(u32::MAX), merit(set.lines)));
    (!sets.is_empty()).then_some(sets)
}

/// Whether so many queens might stand on one colour.
///
/// From the board's centre, (row + col)² + (row - col)² = 2 row² + 2 col². Summed over the queens, the
/// left is least on the innermost diagonals, and the right is greatest on the outermost lines.
fn has_enough_diagonals(size: u32, queens: u32) -> bool {
    // In half squares, lines are 2 apart, and the diagonals of one colour 4.
    let squared_offsets =
        |count: u32, gap: u32| (0..count).map(move |at| (gap * (2 * at + 1).abs_diff(count) / 2).pow(2));
    let innermost: u32 = squared_offsets(queens, 4).sum();
    let outermost: u32 = squared_offsets(size, 2).sorted().rev().take(queens as usize).sum();
    2 * innermost <= 4 * outermost
}

/// Finds a set's place in a list from its lines.
pub struct Places(Vec<Option<u16>>);

impl Places {
    /// For the columns of `quarter`.
    pub fn new(quarter: &Quarter, sets: impl Iterator<Item = LineMask>) -> Self {
        let mut places = vec![None; 1 << quarter.width()];
        for (place, lines) in (0..).zip(sets) {
            places[usize::from(lines)] = Some(place);
        }
        Self(places)
    }

    pub fn of(&self, lines: LineMask) -> Option<u16> {
        self.0[usize::from(lines)]
    }
}
