//! Profiles: the numbers of pieces in the rows, largest first, that counting does not rule out.
//!
//! The counting bound holds for each column by itself. A row of d pieces through a column fills
//! C(d - 1, width - 1) of the sets of columns that contain it, and each set can be filled
//! `height - 1` times. Rounding that down for each column gives the inequality of Davies, Gill and
//! Horsley ("Improved upper bounds on Zarankiewicz numbers").

use std::ops::ControlFlow;

use super::dimensions::{Dimensions, binomial};
use crate::run::Control;

/// What rows use up of each column that they have a piece in.
pub struct Load {
    /// By the row's number of pieces.
    pub of_row: Vec<i64>,
    pub capacity: i64,
}

impl Load {
    /// `None` if the numbers are so large that sums of them could overflow.
    pub fn new(dimensions: Dimensions) -> Option<Self> {
        let Dimensions { cols, height, width, .. } = dimensions;
        let small = |number: u64| i32::try_from(number).ok().map(i64::from);
        let of_row = (0..=cols).map(|size| small(binomial(size.saturating_sub(1), width - 1)?));
        let of_row: Vec<i64> = of_row.collect::<Option<_>>()?;
        Some(Self { capacity: small(of_row[cols] as u64 * (height as u64 - 1))?, of_row })
    }

    fn over_all_columns(&self, size: usize) -> i64 {
        size as i64 * self.of_row[size]
    }

    /// The least that `rows` rows with `pieces` in all can use up.
    fn of_even_rows(&self, rows: usize, pieces: usize) -> i64 {
        let (size, longer) = (pieces / rows, pieces % rows);
        let of_longer = if longer > 0 { longer as i64 * self.over_all_columns(size + 1) } else { 0 };
        (rows - longer) as i64 * self.over_all_columns(size) + of_longer
    }

    /// Say a column has room for `whole` rows of load `unit`, with `rest` left over. Let a row weigh
    /// its load, but at most `unit`, less `rest`. Then the rows of a column weigh at most
    /// `whole * (unit - rest)`: plainly if they are `whole` or fewer, and else since their loads add
    /// up to at most `whole * unit + rest`.
    fn survives_rounding(&self, profile: &[usize], cols: usize) -> bool {
        let units = profile.chunk_by(|a, b| a == b).map(|rows| self.of_row[rows[0]]);
        units.filter(|&unit| unit > 0).all(|unit| {
            let (whole, rest) = (self.capacity / unit, self.capacity % unit);
            let weight: i64 = profile.iter().map(|&size| size as i64 * (self.of_row[size].min(unit) - rest)).sum();
            weight <= cols as i64 * whole * (unit - rest)
        })
    }
}

/// The search for the profiles of placements with exactly `pieces` pieces.
pub struct Profiles<'a> {
    pub dimensions: Dimensions,
    pub pieces: usize,
    pub load: &'a Load,
    /// For each smaller number of rows, a bound on the pieces in them.
    pub most_in_rows: Vec<usize>,
}

type VisitProfile<'a> = dyn FnMut(&[usize], &mut Allowance) -> ControlFlow<Doubt> + 'a;

/// Why a number of pieces was not refuted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    Reached,
    Undecided,
}

/// The steps that are left for one question.
#[derive(Clone, Copy)]
pub struct Allowance<'a> {
    pub steps: u64,
    pub control: &'a Control,
}

impl Allowance<'_> {
    /// Gives up when no step is left or the run is stopped.
    pub fn spend(&mut self) -> ControlFlow<Doubt> {
        if self.steps.is_multiple_of(1024) && (self.steps == 0 || self.control.check().is_err()) {
            return ControlFlow::Break(Doubt::Undecided);
        }
        self.steps -= 1;
        ControlFlow::Continue(())
    }
}

impl Profiles<'_> {
    /// The fewest pieces that a row can have.
    pub fn shortest_row(&self) -> usize {
        self.pieces.saturating_sub(self.most_in_rows[self.dimensions.rows - 1])
    }

    /// Visits the most even profiles first.
    pub fn each(&self, mut budget: Allowance, visit: &mut VisitProfile) -> ControlFlow<Doubt> {
        let room = self.dimensions.cols as i64 * self.load.capacity;
        self.extend(&mut Vec::with_capacity(self.dimensions.rows), self.pieces, room, &mut budget, visit)
    }

    fn extend(
        &self,
        profile: &mut Vec<usize>,
        pieces: usize,
        room: i64,
        budget: &mut Allowance,
        visit: &mut VisitProfile,
    ) -> ControlFlow<Doubt> {
        budget.spend()?;
        let Dimensions { rows, cols, .. } = self.dimensions;
        let Some(later_rows) = (rows - profile.len()).checked_sub(1) else {
            return if self.load.survives_rounding(profile, cols) {
                visit(profile, budget)
            } else {
                ControlFlow::Continue(())
            };
        };
        let longest =
            profile.last().map_or(cols, |&last| last).min(pieces.saturating_sub(later_rows * self.shortest_row()));
        for size in pieces.div_ceil(later_rows + 1)..=longest {
            let (pieces, room) = (pieces - size, room - self.load.over_all_columns(size));
            let needed = if later_rows == 0 { 0 } else { self.load.of_even_rows(later_rows, pieces) };
            if needed > room
                || self.most_in_rows.get(profile.len() + 1).is_some_and(|&most| self.pieces - pieces > most)
            {
                break;
            }
            profile.push(size);
            self.extend(profile, pieces, room, budget, visit)?;
            profile.pop();
        }
        ControlFlow::Continue(())
    }
}
