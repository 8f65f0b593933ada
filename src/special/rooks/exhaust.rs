//! Decides whether a profile belongs to any placement, by filling the rows one after another.
//!
//! Rows of equal size can be permuted, and so can all columns. The lexicographically greatest of
//! those placements has both in order, so only such placements are tried.

use std::ops::ControlFlow;

use super::{
    dimensions::Dimensions,
    profile::{Allowance, Doubt, Load},
};

/// A set of columns.
type RowMask = u32;

pub const MOST_COLS: usize = RowMask::BITS as usize;
/// The overlaps of rows grow as the rows to the power of the rectangle's height, less one.
pub const MOST_HEIGHT: usize = 4;

pub struct Exhaust<'a, 'b> {
    dimensions: Dimensions,
    profile: &'a [usize],
    load: &'a Load,
    shortest_col: usize,
    budget: &'a mut Allowance<'b>,
    rows: Vec<RowMask>,
    /// At index i, what each i + 1 rows have in common, where that is as wide as the rectangle.
    overlaps: Vec<Vec<RowMask>>,
    col_sizes: [usize; MOST_COLS],
    col_loads: [i64; MOST_COLS],
}

/// A row that is filled from the left.
#[derive(Clone, Copy)]
struct Partial {
    taken: RowMask,
    missing: usize,
    /// The columns further right that complete no rectangle.
    free: RowMask,
    /// The columns that equal their left neighbour in all rows above.
    twins: RowMask,
    /// The pieces of the row above that are not matched yet, while the order of the two is open.
    rival: RowMask,
}

impl<'a, 'b> Exhaust<'a, 'b> {
    /// Continues if no placement has this profile and at least `shortest_col` pieces in each column.
    pub fn refute(
        dimensions: Dimensions,
        profile: &'a [usize],
        load: &'a Load,
        shortest_col: usize,
        budget: &'a mut Allowance<'b>,
    ) -> ControlFlow<Doubt> {
        let (rows, overlaps) = (Vec::new(), vec![Vec::new(); dimensions.height - 1]);
        let (col_sizes, col_loads) = ([0; MOST_COLS], [0; MOST_COLS]);
        Self { dimensions, profile, load, shortest_col, budget, rows, overlaps, col_sizes, col_loads }.start_row(!1)
    }

    fn start_row(&mut self, twins: RowMask) -> ControlFlow<Doubt> {
        let Some(&size) = self.profile.get(self.rows.len()) else { return ControlFlow::Break(Doubt::Reached) };
        let rival = self.rows.last().copied().filter(|above| above.count_ones() as usize == size).unwrap_or(0);
        if !self.columns_have_room(rival) {
            return ControlFlow::Continue(());
        }
        let has_room = |&col: &usize| self.col_loads[col] + self.load.of_row[size] <= self.load.capacity;
        let free = (0..self.dimensions.cols).filter(has_room).fold(0, |free, col| free | 1 << col);
        self.extend_row(Partial { taken: 0, missing: size, free, twins, rival })
    }

    /// Whether the columns can take the pieces to come, if each gets the shortest rows. Those left of
    /// `rival` get no more rows of its size.
    fn columns_have_room(&self, rival: RowMask) -> bool {
        let to_come = &self.profile[self.rows.len()..];
        let shorter = &to_come[to_come.partition_point(|&size| size == to_come[0])..];
        let mut total = 0;
        for col in 0..self.dimensions.cols {
            let rows = if rival != 0 && col < rival.trailing_zeros() as usize { shorter } else { to_come };
            let mut load = self.col_loads[col];
            let fitting = rows.iter().rev().take_while(|&&size| {
                load += self.load.of_row[size];
                load <= self.load.capacity
            });
            let fitting = fitting.count();
            if self.col_sizes[col] + fitting < self.shortest_col {
                return false;
            }
            total += fitting;
        }
        total >= to_come.iter().sum()
    }

    fn extend_row(&mut self, row: Partial) -> ControlFlow<Doubt> {
        self.budget.spend()?;
        if row.missing == 0 {
            return self.finish_row(row);
        }
        let rivals_next = row.rival & row.rival.wrapping_neg();
        let mut free = if row.rival == 0 { row.free } else { row.free & !(rivals_next - 1) };
        while free.count_ones() as usize >= row.missing {
            let col = free & free.wrapping_neg();
            free ^= col;
            if col & row.twins & !(row.taken << 1) != 0 {
                continue;
            }
            let (taken, rival) = (row.taken | col, if col == rivals_next { row.rival ^ col } else { 0 });
            let free = free & !self.completing(taken, col);
            self.extend_row(Partial { taken, missing: row.missing - 1, free, rival, ..row })?;
        }
        ControlFlow::Continue(())
    }

    /// The columns that would complete a rectangle with `taken`, through its `newest` piece.
    fn completing(&self, taken: RowMask, newest: RowMask) -> RowMask {
        let Dimensions { height, width, .. } = self.dimensions;
        let touched = self.overlaps[height - 2].iter().filter(|&overlap| overlap & newest != 0);
        let full = touched.filter(|&overlap| width == 2 || (overlap & taken).count_ones() as usize == width - 1);
        full.fold(0, |cols, overlap| cols | overlap)
    }

    fn finish_row(&mut self, Partial { taken, twins, .. }: Partial) -> ControlFlow<Doubt> {
        let (sizes, loads) = (self.col_sizes, self.col_loads);
        let lengths: [usize; MOST_HEIGHT] = std::array::from_fn(|level| self.overlaps.get(level).map_or(0, Vec::len));
        self.push(taken);
        self.start_row(twins & !(taken ^ taken << 1))?;
        self.rows.pop();
        self.overlaps.iter_mut().zip(lengths).for_each(|(overlaps, length)| overlaps.truncate(length));
        (self.col_sizes, self.col_loads) = (sizes, loads);
        ControlFlow::Continue(())
    }

    fn push(&mut self, row: RowMask) {
        let load = self.load.of_row[self.profile[self.rows.len()]];
        for col in (0..self.dimensions.cols).filter(|col| row >> col & 1 == 1) {
            self.col_sizes[col] += 1;
            self.col_loads[col] += load;
        }
        for level in (1..self.overlaps.len()).rev() {
            let (fewer, more) = self.overlaps.split_at_mut(level);
            let shared = fewer[level - 1].iter().map(|overlap| overlap & row);
            more[0].extend(shared.filter(|shared| shared.count_ones() as usize >= self.dimensions.width));
        }
        self.overlaps[0].push(row);
        self.rows.push(row);
    }
}
