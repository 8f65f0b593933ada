//! The basis as a product of triangular factors, kept up to date as Forrest and Tomlin do.
//!
//! Rows and basic variables are numbered by *position*, the order of their pivots. An update retires
//! one position and appends another, so the first factors never change and copies can share them.

use std::sync::Arc;

use super::{
    markowitz::{SparseColumn, eliminate},
    matrix::{SparseMatrix, transpose},
    vector::{NOISE, Nonzero, Vector},
};
use crate::{backend::local::Meter, error::Run, model::Lists};

/// The updates for which there is room, and the rows that make room for one more.
const LEAST_UPDATES: usize = 64;
const ROWS_PER_UPDATE: usize = 8;
/// The work of factorising, for each row and for each entry of the factors, apart from the elimination.
const ROW_WORK: usize = 40;
const ENTRY_WORK: usize = 15;
const NOWHERE: usize = usize::MAX;

struct Triangles {
    position_of_row: Vec<usize>,
    row_at: Vec<usize>,
    lower_columns: Lists<Nonzero>,
    lower_rows: Lists<Nonzero>,
    upper_columns: Lists<Nonzero>,
    upper_rows: Lists<Nonzero>,
    /// What it cost to make them.
    work: usize,
}

#[derive(Clone)]
pub struct Factors {
    first: Arc<Triangles>,
    /// The variable at each position, retired ones included.
    pub basics: Vec<usize>,
    /// One over the upper factor's diagonal. It is zero at a retired position, which so drops out of every solve.
    inverses: Vec<f64>,
    /// For each update: the position retired, the combination of rows that replaces it, and the new column.
    retired: Vec<usize>,
    combinations: Lists<Nonzero>,
    spikes: Lists<Nonzero>,
    /// The work that the updates have added to solves.
    burden: usize,
}

impl Factors {
    /// Columns that depend on others are left out, and slacks take their place.
    pub fn new(matrix: &SparseMatrix, basics: &[usize], meter: &mut Meter) -> Run<Self> {
        let (height, started) = (matrix.height(), meter.work());
        let mut row_at: Vec<usize> = basics.iter().filter_map(|&var| matrix.row_of_slack(var)).collect();
        let structurals: Vec<usize> = basics.iter().copied().filter(|&var| var < matrix.width()).collect();
        let (slacks, mut position_of_row) = (row_at.len(), vec![NOWHERE; height]);
        row_at.iter().enumerate().for_each(|(position, &row)| position_of_row[row] = position);
        let is_tight = |entry: &Nonzero| position_of_row[entry.index] == NOWHERE;
        let kernel = structurals.iter().map(|&var| matrix.columns[var].iter().copied().filter(is_tight));
        let steps = eliminate(height, kernel.map(SparseColumn::from_iter).collect(), meter)?;

        let mut basics: Vec<usize> = row_at.iter().map(|&row| matrix.slack(row)).collect();
        let mut position_of_column = vec![NOWHERE; structurals.len()];
        for pivot in &steps.pivots {
            (position_of_row[pivot.row], position_of_column[pivot.column]) = (basics.len(), basics.len());
            row_at.push(pivot.row);
            basics.push(structurals[pivot.column]);
        }
        if basics.len() < height || steps.pivots.len() < structurals.len() {
            basics.extend((0..height).filter(|&row| position_of_row[row] == NOWHERE).map(|row| matrix.slack(row)));
            return Self::new(matrix, &basics, meter);
        }

        let (mut lower_columns, mut upper_rows) = (Lists::default(), Lists::default());
        let mut position_of_var = vec![NOWHERE; matrix.width()];
        (slacks..height).for_each(|position| position_of_var[basics[position]] = position);
        for &row in &row_at[..slacks] {
            lower_columns.push([]);
            upper_rows.push(renumber(&matrix.rows[row], &position_of_var).filter(|entry| entry.index != NOWHERE));
        }
        for step in 0..steps.pivots.len() {
            lower_columns.push(renumber(&steps.multipliers[step], &position_of_row));
            upper_rows.push(renumber(&steps.rows[step], &position_of_column));
        }
        meter.add(ROW_WORK * height + ENTRY_WORK * (lower_columns.size() + upper_rows.size()))?;
        let first = Triangles {
            position_of_row,
            row_at,
            lower_rows: transpose(&lower_columns, height, height),
            lower_columns,
            upper_columns: transpose(&upper_rows, height, height),
            upper_rows,
            work: (meter.work() - started) as usize,
        };
        Ok(Self {
            first: Arc::new(first),
            basics,
            inverses: (0..slacks).map(|_| 1.0).chain(steps.pivots.iter().map(|pivot| 1.0 / pivot.value)).collect(),
            retired: Vec::new(),
            combinations: Lists::default(),
            spikes: Lists::default(),
            burden: 0,
        })
    }

    /// The number of positions that a basis of this height may come to have.
    pub fn capacity(height: usize) -> usize {
        height + LEAST_UPDATES + height / ROWS_PER_UPDATE
    }

    /// From 0 when fresh to 1 when it is time to factorise again.
    pub fn wear(&self) -> f64 {
        let room = Self::capacity(self.height()) - self.height();
        (self.retired.len() as f64 / room as f64).max(self.burden as f64 / (self.first.work + 1) as f64)
    }

    /// The number of entries that a copy does not share.
    pub fn own_size(&self) -> usize {
        self.combinations.size() + self.spikes.size()
    }

    pub fn positions(&self) -> impl Iterator<Item = usize> {
        (0..self.basics.len()).filter(|&position| self.inverses[position] != 0.0)
    }

    pub fn row_at(&self, position: usize) -> usize {
        self.first.row_at[position]
    }

    /// Adds a multiple of a column of the matrix to a right-hand side.
    pub fn load(&self, vector: &mut Vector, factor: f64, column: &[Nonzero]) {
        column.iter().for_each(|entry| vector.add(self.first.position_of_row[entry.index], factor * entry.value));
    }

    /// Multiplies by the inverse of the basis. `halfway` sees the spike. Returns the work done.
    pub fn solve(&mut self, vector: &mut Vector, halfway: impl FnOnce(&Vector)) -> usize {
        let height = self.height();
        let mut work = vector.solve_forward(height, &self.first.lower_columns, |_, value| value);
        for (update, &retired) in self.retired.iter().enumerate() {
            let value = vector.dot(&self.combinations[update]);
            vector.take(retired);
            if value.abs() > NOISE {
                vector.add(height + update, value);
            }
        }
        halfway(vector);
        let mut extra = self.combinations.size() + 2 * self.retired.len();
        for update in (0..self.retired.len()).rev() {
            let value = vector.take(height + update) * self.inverses[height + update];
            if value.abs() > NOISE {
                vector.add(height + update, value);
                vector.add_multiple(-value, &self.spikes[update]);
                extra += self.spikes[update].len();
            }
        }
        work += vector.solve_backward(height, &self.first.upper_columns, |at, value| value * self.inverses[at]);
        self.burden += extra;
        work + extra
    }

    /// The same for the transposed basis. For a unit vector, `halfway` sees the combination that retires its position.
    pub fn solve_transposed(&mut self, vector: &mut Vector, halfway: impl FnOnce(&Vector)) -> usize {
        let height = self.height();
        let mut work = vector.solve_forward(height, &self.first.upper_rows, |at, value| value * self.inverses[at]);
        for update in 0..self.retired.len() {
            let position = height + update;
            let value = (vector.take(position) - vector.dot(&self.spikes[update])) * self.inverses[position];
            if value.abs() > NOISE {
                vector.add(position, value);
            }
        }
        halfway(vector);
        let mut extra = self.spikes.size() + 2 * self.retired.len();
        for update in (0..self.retired.len()).rev() {
            let value = vector.take(height + update);
            if value.abs() > NOISE {
                vector.add_multiple(value, &self.combinations[update]);
                extra += self.combinations[update].len();
            }
        }
        work += vector.solve_backward(height, &self.first.lower_rows, |_, value| value);
        self.burden += extra;
        work + extra
    }

    /// Puts `var` in the place of the variable at `position`, and returns its own position.
    pub fn update(
        &mut self,
        position: usize,
        var: usize,
        pivot: f64,
        combination: &[Nonzero],
        spike: &[Nonzero],
    ) -> usize {
        self.inverses[position] = 0.0;
        self.inverses.push(1.0 / pivot);
        self.retired.push(position);
        self.combinations.push(combination.iter().copied());
        self.spikes.push(spike.iter().copied());
        self.basics.push(var);
        self.basics.len() - 1
    }

    fn height(&self) -> usize {
        self.first.row_at.len()
    }
}

fn renumber(entries: &[Nonzero], numbers: &[usize]) -> impl Iterator<Item = Nonzero> {
    entries.iter().map(|entry| Nonzero { index: numbers[entry.index], ..*entry })
}
