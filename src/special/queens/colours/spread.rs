//! Rules out sets A and B whose rows are too close together for the heavy colour.
//!
//! Let the *spread* of some numbers be the sum of their squared distances from their mean. Over the queens of one
//! colour, the spreads of row + col and of row - col add up to twice those of row and of col. The diagonals differ,
//! and are 2 apart, so with q queens each spreads by (q³ - q) / 3 at least.

use itertools::iproduct;

use super::{orbits::LineSet, stage::Stage};
use crate::special::queens::grid::bits;

/// Of the numbers of some lines on the whole board.
#[derive(Clone, Copy)]
struct Moments {
    sum: i32,
    squares: i32,
}

impl Moments {
    fn of(set: &LineSet, parity: u32) -> Self {
        let lines = bits(set.lines.into()).map(|line| (2 * line + parity) as i32);
        Self { sum: lines.clone().sum(), squares: lines.map(|line| line * line).sum() }
    }

    /// The spread of both together, times their `queens`.
    fn spread_with(self, other: Self, queens: i32) -> i32 {
        queens * (self.squares + other.squares) - (self.sum + other.sum).pow(2)
    }
}

pub struct RowSpread {
    queens: i32,
    /// By the place of A.
    leads: Vec<Moments>,
    partner_parity: u32,
    /// What the most spread columns leave to the rows, times the queens.
    least: i32,
}

impl RowSpread {
    pub fn new(stage: &Stage) -> Self {
        let moments = |sets: &[LineSet], parity| sets.iter().map(|set| Moments::of(set, parity)).collect::<Vec<_>>();
        let queens = (stage.queens().lead + stage.queens().partner) as i32;
        let cols = iproduct!(
            moments(&stage.lead_cols, stage.lead.col_parity),
            &moments(&stage.partner_cols, stage.partner.col_parity)
        )
        .map(|(x, &y)| x.spread_with(y, queens))
        .max();
        let least = queens * (queens.pow(3) - queens) / 3 - cols.unwrap_or(0);
        let leads = moments(&stage.lead_rows, stage.lead.row_parity);
        Self { queens, leads, partner_parity: stage.partner.row_parity, least }
    }

    /// For each place of A, whether it may have solutions with this B.
    pub fn suffices(&self, partner_rows: &LineSet) -> impl Fn(usize) -> bool {
        let partner = Moments::of(partner_rows, self.partner_parity);
        move |place| self.leads[place].spread_with(partner, self.queens) >= self.least
    }
}
