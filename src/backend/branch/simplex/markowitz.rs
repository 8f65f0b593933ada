//! Gaussian elimination on a sparse matrix, with pivots chosen to cause little fill (Markowitz).

use smallvec::SmallVec;

use super::vector::{NOISE, Nonzero};
use crate::{backend::local::Meter, error::Run, model::Lists};

/// A pivot is at least this share of the largest entry in its column.
const THRESHOLD: f64 = 0.1;
/// A column with no larger entry depends on the others.
const LEAST_PIVOT: f64 = 1e-9;
/// How many of the shortest columns are searched for a pivot (Zlatev).
const SEARCHED_COLUMNS: usize = 3;
/// The work of changing a column, apart from its entries, and of each entry.
const COLUMN_WORK: usize = 40;
const ENTRY_WORK: usize = 4;

pub type SparseColumn = SmallVec<[Nonzero; 6]>;

#[derive(Clone, Copy)]
pub struct Pivot {
    pub row: usize,
    pub column: usize,
    pub value: f64,
}

/// The steps of an elimination, in order. A singular matrix has fewer pivots than columns.
#[derive(Default)]
pub struct Steps {
    pub pivots: Vec<Pivot>,
    /// The multiples of each pivot's row that were taken from other rows.
    pub multipliers: Lists<Nonzero>,
    /// The rest of each pivot's row, by column.
    pub rows: Lists<Nonzero>,
}

struct Elimination {
    columns: Vec<SparseColumn>,
    /// The columns in which each row has an entry.
    rows: Vec<SmallVec<[u32; 10]>>,
    /// Columns by their length when they were filed; an entry that has gone stale is skipped.
    by_length: Vec<Vec<usize>>,
    /// Rows that have had a single entry.
    singletons: Vec<usize>,
    /// For each row, its multiplier in the current step, and the last column that was seen to hold it.
    multipliers: Vec<(f64, usize)>,
    steps: Steps,
}

pub fn eliminate(height: usize, columns: Vec<SparseColumn>, meter: &mut Meter) -> Run<Steps> {
    let mut rows = vec![SmallVec::new(); height];
    for (column, entries) in columns.iter().enumerate() {
        entries.iter().for_each(|entry| rows[entry.index].push(column as u32));
    }
    let mut state = Elimination {
        singletons: (0..height).filter(|&row| rows[row].len() == 1).collect(),
        columns,
        rows,
        by_length: Vec::new(),
        multipliers: vec![(0.0, 0); height],
        steps: Steps::default(),
    };
    (0..state.columns.len()).for_each(|column| state.file(column));
    while let Some(pivot) = state.row_singleton().or_else(|| state.search()) {
        meter.add(state.step(pivot))?;
    }
    Ok(state.steps)
}

impl Elimination {
    fn file(&mut self, column: usize) {
        let length = self.columns[column].len();
        if self.by_length.len() <= length {
            self.by_length.resize(length + 1, Vec::new());
        }
        self.by_length[length].push(column);
    }

    /// Such a pivot changes no other entry, so it need not be large.
    fn row_singleton(&mut self) -> Option<Pivot> {
        while let Some(row) = self.singletons.pop() {
            let &[column] = self.rows[row].as_slice() else { continue };
            let entry = self.columns[column as usize].iter().find(|entry| entry.index == row)?;
            if entry.value.abs() > LEAST_PIVOT {
                return Some(Pivot { row, column: column as usize, value: entry.value });
            }
        }
        None
    }

    fn search(&mut self) -> Option<Pivot> {
        let (mut best, mut least_fill, mut searched) = (None, usize::MAX, 0);
        for (length, filed) in self.by_length.iter_mut().enumerate().skip(1) {
            for place in (0..filed.len()).rev() {
                let (column, entries) = (filed[place], &self.columns[filed[place]]);
                let largest = entries.iter().fold(0.0, |largest, entry| entry.value.abs().max(largest));
                if entries.len() != length || largest <= LEAST_PIVOT {
                    filed.swap_remove(place);
                    continue;
                }
                for entry in entries.iter().filter(|entry| entry.value.abs() >= THRESHOLD * largest) {
                    let fill = (length - 1) * (self.rows[entry.index].len() - 1);
                    if fill < least_fill {
                        (best, least_fill) = (Some(Pivot { row: entry.index, column, value: entry.value }), fill);
                    }
                }
                searched += 1;
                if searched == SEARCHED_COLUMNS || least_fill <= 1 {
                    return best;
                }
            }
        }
        best
    }

    /// Returns the work done.
    fn step(&mut self, pivot: Pivot) -> usize {
        let mut below = std::mem::take(&mut self.columns[pivot.column]);
        below.retain(|entry| entry.index != pivot.row);
        for entry in &mut below {
            entry.value /= pivot.value;
            self.multipliers[entry.index] = (entry.value, pivot.column);
            self.unlink(entry.index, pivot.column);
        }
        let (mut rest, mut work) = (SparseColumn::new(), COLUMN_WORK);
        for column in std::mem::take(&mut self.rows[pivot.row]).into_iter().map(|column| column as usize) {
            let Some(place) = self.columns[column].iter().position(|entry| entry.index == pivot.row) else { continue };
            let value = self.columns[column].swap_remove(place).value;
            rest.push(Nonzero { index: column, value });
            if !below.is_empty() {
                self.subtract(column, value, &below);
            }
            self.file(column);
            work += COLUMN_WORK + ENTRY_WORK * (self.columns[column].len() + below.len());
        }
        below.iter().for_each(|entry| self.multipliers[entry.index].0 = 0.0);
        self.steps.pivots.push(pivot);
        self.steps.multipliers.push(below);
        self.steps.rows.push(rest);
        work
    }

    /// Takes `factor` times the multipliers from a column.
    fn subtract(&mut self, column: usize, factor: f64, below: &[Nonzero]) {
        let (entries, mut cancelled) = (&mut self.columns[column], false);
        for entry in entries.iter_mut() {
            let (multiplier, seen_in) = &mut self.multipliers[entry.index];
            entry.value -= factor * *multiplier;
            *seen_in = column;
            cancelled |= entry.value.abs() <= NOISE;
        }
        for entry in below.iter().filter(|entry| self.multipliers[entry.index].1 != column) {
            entries.push(Nonzero { index: entry.index, value: -factor * entry.value });
            self.rows[entry.index].push(column as u32);
        }
        while cancelled && let Some(place) = self.columns[column].iter().position(|entry| entry.value.abs() <= NOISE) {
            let row = self.columns[column].swap_remove(place).index;
            self.unlink(row, column);
        }
    }

    fn unlink(&mut self, row: usize, column: usize) {
        let columns = &mut self.rows[row];
        if let Some(place) = columns.iter().position(|&other| other as usize == column) {
            columns.swap_remove(place);
        }
        if columns.len() == 1 {
            self.singletons.push(row);
        }
    }
}
