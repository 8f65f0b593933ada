//! Counts placements whose rules are all about two families of lines: rooks, bishops, and sums of rows and columns.
//!
//! `reading` finds the lines, which `grid` holds as the rows and columns of a matrix. `programme` orders the rows,
//! `forecast` rates an order, and `sweep` fills one row at a time. Columns that cross the same rows to come can be
//! exchanged, so a state says only how many of them make each demand. `complement` handles nearly full boards.

mod complement;
mod forecast;
mod grid;
mod polynomial;
mod programme;
mod reading;
mod sweep;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use itertools::iproduct;

use self::{
    complement::Complement,
    grid::Grid,
    programme::{Programme, RowOrder},
};
use super::by_pieces::ByPieces;
use crate::{
    analysis::Facts,
    engine::{Counter, Description, Engine, Job, Method, OneUnit},
    error::{Run, decline},
    puzzle::Placement,
    run::{Control, Pace},
    tally::Tally,
};

pub struct Lines;

impl Engine<Facts, Placement> for Lines {
    fn describe(&self) -> Description {
        Description { name: "lines", method: Method::Sweep, jobs: &[Job::Count], is_parallel: false }
    }

    fn counter<'a>(&self, facts: &'a Facts, control: &Control) -> Run<Box<dyn Counter + 'a>> {
        let pace = Pace::new(control);
        let (grid, pieces) = reading::read(facts, &pace)?;
        let counted = (!pieces.is_indifferent).then(|| pieces.added.clone());
        let (mut programme, mut seconds) = best_programme(&grid, counted, &pace)?;
        let mut complement = None;
        if let Some((candidate, gaps)) = Complement::of(&grid) {
            let (on_gaps, gap_seconds) = best_programme(&gaps, Some(0..=*pieces.added.end()), &pace)?;
            if gap_seconds < seconds {
                (programme, seconds, complement) = (on_gaps, gap_seconds, Some(candidate));
            }
        }
        if seconds.is_infinite() {
            return decline("too few of the lines can be exchanged");
        }
        Ok(Box::new(LineCount { programme, complement, pieces, seconds }))
    }
}

/// The programme with the least forecast, and that forecast.
fn best_programme(grid: &Grid, pieces: Option<RangeInclusive<usize>>, pace: &Pace) -> Run<(Programme, f64)> {
    let mut rated = Vec::new();
    for (side, order) in iproduct!(0..2, [RowOrder::ShortestFirst, RowOrder::AcrossTheBoard]) {
        let programme = Programme::new(grid, side, order, pieces.clone(), pace)?;
        let seconds = forecast::seconds(&programme, pace)?;
        rated.push((programme, seconds));
    }
    Ok(rated.into_iter().min_by(|one, other| one.1.total_cmp(&other.1)).expect("there are orders"))
}

struct LineCount {
    programme: Programme,
    /// If the programme counts on the gaps of the grid.
    complement: Option<Complement>,
    pieces: ByPieces,
    seconds: f64,
}

impl LineCount {
    fn count(&self, control: &Control) -> Run<Tally> {
        if self.pieces.added.is_empty() {
            return Ok(Tally::default());
        }
        let pace = Pace::new(control);
        let counts = sweep::count(&self.programme, &pace)?;
        Ok(self.pieces.tally(match &self.complement {
            Some(complement) => complement.rook_numbers(&counts, self.pieces.added.clone(), &pace)?,
            None => counts,
        }))
    }
}

impl OneUnit for LineCount {
    fn forecast(&self) -> f64 {
        self.seconds
    }

    fn tally(&self, control: &Control) -> Run<Tally> {
        self.count(control)
    }
}
