//! Upper bounds for a board, from those for all smaller boards.
//!
//! Deleting a sparsest line leaves a placement on a smaller board, which bounds the total and, for a
//! given total, how uneven the lines can be. Few profiles are left, and on small boards each can be
//! refuted by search. The arguments go back to Guy.

use std::ops::ControlFlow;

use super::{
    dimensions::Dimensions,
    exhaust::{Exhaust, MOST_COLS, MOST_HEIGHT},
    profile::{Allowance, Doubt, Load, Profiles},
};
use crate::{error::Run, run::Control};

#[derive(Clone, Copy)]
struct TableEntry {
    /// Some placement has this many pieces.
    reached: usize,
    bound: usize,
}

pub struct BoundTable {
    dimensions: Dimensions,
    /// By rows and then columns, both from 0.
    entries: Vec<Vec<TableEntry>>,
}

impl BoundTable {
    pub fn new(dimensions: Dimensions) -> Self {
        let entry = |rows, cols| {
            let fits_rectangle = rows >= dimensions.height && cols >= dimensions.width;
            TableEntry { reached: if fits_rectangle { 0 } else { rows * cols }, bound: rows * cols }
        };
        let entries = (0..=dimensions.rows).map(|rows| (0..=dimensions.cols).map(|cols| entry(rows, cols)).collect());
        Self { dimensions, entries: entries.collect() }
    }

    /// The bound for the whole board, after up to `steps` of search on each question on the way.
    pub fn tighten(&mut self, steps: u64, control: &Control) -> Run<u64> {
        let Dimensions { rows: all_rows, cols: all_cols, height, width } = self.dimensions;
        for rows in height..=all_rows {
            for cols in width..=all_cols {
                let is_mirrored = height == width && cols < rows && rows <= all_cols;
                self.entries[rows][cols] = match is_mirrored {
                    true => self.entries[cols][rows],
                    false => self.tightened(Dimensions { rows, cols, height, width }, steps, control)?,
                };
            }
        }
        Ok(self.entries[all_rows][all_cols].bound as u64)
    }

    fn tightened(&self, part: Dimensions, steps: u64, control: &Control) -> Run<TableEntry> {
        let Dimensions { rows, cols, .. } = part;
        let TableEntry { mut reached, mut bound } = self.entries[rows][cols];
        bound = bound.min(part.counting_bound() as usize);
        for (smaller, lines) in [(self.entries[rows - 1][cols], rows), (self.entries[rows][cols - 1], cols)] {
            bound = bound.min(smaller.bound * lines / (lines - 1));
            // One piece on a line of its own is in no rectangle.
            reached = reached.max(smaller.reached + 1);
        }
        while reached < bound {
            control.check()?;
            match self.refute(part, bound, Allowance { steps, control }) {
                ControlFlow::Continue(()) => bound -= 1,
                ControlFlow::Break(Doubt::Reached) => reached = bound,
                ControlFlow::Break(Doubt::Undecided) => break,
            }
        }
        Ok(TableEntry { reached, bound })
    }

    /// Continues if no placement on `part` has `pieces` pieces.
    fn refute(&self, part: Dimensions, pieces: usize, budget: Allowance) -> ControlFlow<Doubt> {
        const UNDECIDED: ControlFlow<Doubt> = ControlFlow::Break(Doubt::Undecided);
        let (Some(load), Some(transposed_load)) = (Load::new(part), Load::new(part.transposed())) else {
            return UNDECIDED;
        };
        let most_in_rows = (0..part.rows).map(|rows| self.entries[rows][part.cols].bound).collect();
        let most_in_cols = (0..part.cols).map(|cols| self.entries[part.rows][cols].bound).collect();
        let mut sides = [
            Profiles { dimensions: part, pieces, load: &load, most_in_rows },
            Profiles { dimensions: part.transposed(), pieces, load: &transposed_load, most_in_rows: most_in_cols },
        ];
        if sides.iter().any(|side| side.each(budget, &mut |_, _| UNDECIDED).is_continue()) {
            return ControlFlow::Continue(());
        }
        // A few long rows are searched faster than many short ones.
        sides.sort_by_key(|side| side.dimensions.rows);
        let [side, across] = &sides;
        if side.dimensions.longer_side() > MOST_COLS || side.dimensions.height > MOST_HEIGHT {
            return UNDECIDED;
        }
        side.each(budget, &mut |profile, budget| {
            Exhaust::refute(side.dimensions, profile, side.load, across.shortest_row(), budget)
        })
    }
}
