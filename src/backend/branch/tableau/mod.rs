//! The linear relaxation as a dense tableau. Nothing here is trusted.
//!
//! Each row gives one basic quantity as its level plus multiples of the columns' quantities, which
//! rest at 0. The first row is the objective, and its entries are never positive. The tableau
//! shrinks as variables are fixed, so deep in the tree it fits the fastest cache.

mod lanes;
mod matrix;
mod simplex;

use fastrand::Rng;
pub use simplex::Status;

use self::{
    lanes::{Block, add_multiple},
    matrix::{Matrix, entry, entry_mut},
};
use crate::model::{
    Lit, Term,
    program::{Domain, Program},
};

const OBJECTIVE: usize = 0;
/// Gains are changed by up to this share of the largest, since ties make the simplex stall.
const PERTURBATION: f64 = 1e-5;

#[derive(Clone, Copy, PartialEq)]
enum Quantity {
    Objective,
    Literal(Lit),
    /// The room left in a row of the program, in units of its heaviest weight.
    Room(u32),
}

#[derive(Clone)]
pub struct Tableau {
    matrix: Matrix,
    columns: Vec<Quantity>,
    basics: Vec<Quantity>,
    levels: Vec<f64>,
    /// The most that each basic quantity may be: 0 for a false literal. The least is always 0.
    ceilings: Vec<f64>,
    /// One more than each row's squared length.
    norms: Vec<f64>,
    /// The program's value is `origin + unit * level` of the objective.
    origin: f64,
    unit: f64,
}

impl Tableau {
    /// Starts with every free variable at the value that it prefers.
    pub fn new(program: &Program, domain: &Domain) -> Self {
        let preferred = |var: usize| domain.values()[var].unwrap_or(program.gains[var] > 0);
        let start: Vec<bool> = (0..program.variables()).map(preferred).collect();
        let free: Vec<Lit> = program.literals().filter(|&lit| domain.is_free(lit) && !lit.holds(&start)).collect();
        let mut tableau = Self {
            matrix: Matrix::new(free.len()),
            columns: free.iter().copied().map(Quantity::Literal).collect(),
            basics: Vec::new(),
            levels: Vec::new(),
            ceilings: Vec::new(),
            norms: Vec::new(),
            origin: program.value(&start) as f64,
            unit: free.iter().map(|&lit| -program.gain(lit)).max().unwrap_or(0).max(1) as f64,
        };
        let mut entries = vec![Block::default(); tableau.matrix.width()];
        let mut rng = Rng::with_seed(0);
        for (column, &lit) in free.iter().enumerate() {
            *entry_mut(&mut entries, column) = program.gain(lit) as f64 / tableau.unit - PERTURBATION * rng.f64();
        }
        tableau.push(Quantity::Objective, 0.0, &entries);
        for (index, row) in program.rows.iter().enumerate().filter(|&(index, _)| domain.is_open(index)) {
            let share = |weight: i64| weight as f64 / row.heaviest as f64;
            entries.fill(Block::default());
            for &Term { lit, weight } in row.terms {
                if let Ok(column) = free.binary_search_by_key(&lit.var(), |lit| lit.var()) {
                    *entry_mut(&mut entries, column) = share(if free[column] == lit { -weight } else { weight });
                }
            }
            let room = row.capacity - Term::weight_of_true(row.terms, &start);
            tableau.push(Quantity::Room(index as u32), share(room), &entries);
        }
        tableau
    }

    /// The number of blocks, which measures the work of a step or a copy.
    pub fn size(&self) -> u64 {
        (self.basics.len() * (self.matrix.width() + 2)) as u64
    }

    pub fn bytes(&self) -> u64 {
        (self.size() + 1) * size_of::<Block>() as u64
    }

    /// How far rounding and perturbation may take the value from the true one.
    pub fn tolerance(&self) -> f64 {
        self.unit * (0.05 + PERTURBATION * self.columns.len() as f64)
    }

    /// An estimate of the best value, from above.
    pub fn value(&self) -> f64 {
        self.origin + self.unit * self.levels[OBJECTIVE]
    }

    /// Gets in step with a domain that has narrowed.
    pub fn restrict(&mut self, domain: &Domain) {
        for row in (0..self.basics.len()).rev() {
            match self.basics[row] {
                Quantity::Room(index) if !domain.is_open(index as usize) => self.remove_row(row),
                Quantity::Literal(lit) if !domain.is_free(lit) => {
                    if domain.truth(lit) == Some(true) {
                        self.complement(row);
                    }
                    self.ceilings[row] = 0.0;
                }
                _ => {}
            }
        }
        for column in (0..self.columns.len()).rev() {
            if let Quantity::Literal(lit) = self.columns[column]
                && let Some(truth) = domain.truth(lit)
            {
                self.remove_column(column, f64::from(truth));
            }
        }
    }

    /// The basic literals with their levels. No other literal is fractional.
    pub fn basic_literals(&self) -> impl Iterator<Item = (Lit, f64)> {
        literals(&self.basics).map(|(row, lit)| (lit, self.levels[row]))
    }

    /// The nearest assignment.
    pub fn rounded(&self, domain: &Domain) -> Vec<bool> {
        let mut values: Vec<bool> = domain.values().iter().map(|&value| value == Some(true)).collect();
        let levels = literals(&self.columns).map(|(_, lit)| (lit, 0.0)).chain(self.basic_literals());
        for (lit, level) in levels.filter(|&(lit, _)| domain.is_free(lit)) {
            values[lit.var()] = lit.is_positive() == (level > 0.5);
        }
        values
    }

    /// The dual values: the program's binding rows, each with the worth of its heaviest weight.
    pub fn prices(&self) -> impl Iterator<Item = (usize, f64)> + Clone {
        let costs = self.matrix.row(OBJECTIVE);
        self.columns.iter().enumerate().filter_map(move |(column, quantity)| match *quantity {
            Quantity::Room(index) => Some((index as usize, -self.unit * entry(costs, column))),
            _ => None,
        })
    }

    fn push(&mut self, quantity: Quantity, level: f64, entries: &[Block]) {
        self.matrix.push_row(entries);
        self.norms.push(1.0 + add_multiple(self.matrix.row_mut(self.basics.len()), 0.0, entries));
        self.basics.push(quantity);
        self.levels.push(level);
        self.ceilings.push(f64::INFINITY);
    }

    fn remove_row(&mut self, row: usize) {
        self.matrix.swap_remove_row(row);
        self.basics.swap_remove(row);
        self.levels.swap_remove(row);
        self.ceilings.swap_remove(row);
        self.norms.swap_remove(row);
    }

    fn remove_column(&mut self, column: usize, level: f64) {
        self.columns.swap_remove(column);
        self.matrix.swap_remove_column(column, |row, entry| {
            self.levels[row] += level * entry;
            self.norms[row] = (self.norms[row] - entry * entry).max(1.0);
        });
    }

    /// Lets a row stand for the opposite literal.
    fn complement(&mut self, row: usize) {
        if let Quantity::Literal(lit) = &mut self.basics[row] {
            *lit = !*lit;
        }
        self.levels[row] = 1.0 - self.levels[row];
        self.matrix.row_mut(row).iter_mut().for_each(|block| block.0 = block.0.map(|entry| -entry));
    }
}

fn literals(quantities: &[Quantity]) -> impl Iterator<Item = (usize, Lit)> {
    quantities.iter().enumerate().filter_map(|(place, quantity)| match *quantity {
        Quantity::Literal(lit) => Some((place, lit)),
        _ => None,
    })
}
