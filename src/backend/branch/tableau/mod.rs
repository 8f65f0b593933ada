//! The linear relaxation as a dense tableau, for small subproblems. Nothing here is trusted.
//!
//! Each row gives one basic quantity as its level plus multiples of the columns' quantities, which
//! rest at 0. The first row is the objective, and its entries are never positive. The tableau
//! shrinks as variables are fixed, so deep in the tree it fits the fastest cache.

mod lanes;
mod matrix;
mod simplex;

use self::{
    lanes::{Block, add_multiple},
    matrix::{DenseMatrix, entry, entry_mut},
};
use super::simplex::Simplex;
use crate::{
    backend::local::Meter,
    error::Run,
    model::{Lit, program::Domain},
};

const OBJECTIVE: usize = 0;

#[derive(Clone, Copy, PartialEq)]
enum Quantity {
    Objective,
    Literal(Lit),
    /// The room left in a row of the program, in units of its heaviest weight.
    Slack(u32),
}

impl Quantity {
    fn ceiling(self) -> f64 {
        if matches!(self, Self::Literal(_)) { 1.0 } else { f64::INFINITY }
    }
}

#[derive(Clone)]
pub struct Tableau {
    matrix: DenseMatrix,
    columns: Vec<Quantity>,
    basics: Vec<Quantity>,
    levels: Vec<f64>,
    /// The most that each basic quantity may be: 0 for a false literal. The least is always 0.
    ceilings: Vec<f64>,
    /// One more than each row's squared length.
    norms: Vec<f64>,
    /// The program's value is `origin + unit * level` of the objective.
    origin: f64,
    pub unit: f64,
}

impl Tableau {
    /// Writes out the simplex's basis, but for fixed columns and closed rows.
    pub fn new(simplex: &mut Simplex, domain: &Domain, meter: &mut Meter) -> Run<Self> {
        let sparse = simplex.matrix.clone();
        let quantity = |var: usize, is_rising: bool| match sparse.row_of_slack(var) {
            Some(row) => Quantity::Slack(sparse.origins[row] as u32),
            None => Quantity::Literal(Lit::new(sparse.variables[var], is_rising)),
        };
        let (mut columns, mut costs, mut places) = (Vec::new(), Vec::new(), vec![None; simplex.variables.len()]);
        for (var, variable) in simplex.variables.iter().enumerate().filter(|(_, variable)| variable.direction != 0.0) {
            places[var] = Some((columns.len(), f64::from(variable.direction)));
            columns.push(quantity(var, variable.direction > 0.0));
            costs.push(variable.reduced_cost * f64::from(variable.direction));
        }
        let mut tableau = Self {
            matrix: DenseMatrix::new(columns.len()),
            columns,
            basics: Vec::new(),
            levels: Vec::new(),
            ceilings: Vec::new(),
            norms: Vec::new(),
            origin: simplex.value(),
            unit: sparse.unit,
        };
        let mut entries = vec![Block::default(); tableau.matrix.width()];
        costs.iter().enumerate().for_each(|(column, cost)| *entry_mut(&mut entries, column) = -cost);
        tableau.push(Quantity::Objective, 0.0, &entries);
        for (var, position) in simplex.basics() {
            if sparse.row_of_slack(var).is_some_and(|row| !domain.is_open(sparse.origins[row])) {
                continue;
            }
            entries.fill(Block::default());
            simplex.tableau_row(position, meter)?.for_each(|entry| {
                if let Some((column, direction)) = places[entry.index] {
                    *entry_mut(&mut entries, column) = -direction * entry.value;
                }
            });
            tableau.push(quantity(var, true), simplex.variables[var].level, &entries);
        }
        tableau.restrict(domain);
        Ok(tableau)
    }

    /// The number of blocks, which measures the work of a step or a copy.
    pub fn size(&self) -> usize {
        self.basics.len() * (self.matrix.width() + 2)
    }

    pub fn bytes(&self) -> usize {
        self.size() * size_of::<Block>()
    }

    /// An estimate of the best value, from above.
    pub fn value(&self) -> f64 {
        self.origin + self.unit * self.levels[OBJECTIVE]
    }

    /// Gets in step with a domain that has narrowed.
    pub fn restrict(&mut self, domain: &Domain) {
        for row in (0..self.basics.len()).rev() {
            match self.basics[row] {
                Quantity::Slack(index) if !domain.is_open(index as usize) => self.remove_row(row),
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

    /// The variables that are in the tableau, with their levels.
    pub fn levels(&self) -> impl Iterator<Item = (usize, f64)> {
        let resting = literals(&self.columns).map(|(_, lit)| (lit, 0.0));
        let all = resting.chain(literals(&self.basics).map(|(row, lit)| (lit, self.levels[row])));
        all.map(|(lit, level)| (lit.var(), if lit.is_positive() { level } else { 1.0 - level }))
    }

    /// The dual values: the program's binding rows, each with the worth of its heaviest weight.
    pub fn prices(&self) -> impl Iterator<Item = (usize, f64)> {
        let costs = self.matrix.row(OBJECTIVE);
        self.columns.iter().enumerate().filter_map(move |(column, quantity)| match *quantity {
            Quantity::Slack(index) => Some((index as usize, -self.unit * entry(costs, column))),
            _ => None,
        })
    }

    fn push(&mut self, quantity: Quantity, level: f64, entries: &[Block]) {
        self.matrix.push_row(entries);
        self.norms.push(1.0 + add_multiple(self.matrix.row_mut(self.basics.len()), 0.0, entries));
        self.basics.push(quantity);
        self.levels.push(level);
        self.ceilings.push(quantity.ceiling());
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
