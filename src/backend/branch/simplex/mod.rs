//! The linear relaxation in the revised form, whose time and memory follow the non-zeros. Nothing here is trusted.
//!
//! Every structural variable lies between 0 and 1, so the slacks are a dual feasible basis to start from.

mod dual;
mod factors;
mod markowitz;
mod matrix;
mod ratio;
mod variable;
mod vector;

use std::sync::Arc;

pub use self::dual::Termination;
use self::{
    dual::Scratch,
    factors::Factors,
    matrix::SparseMatrix,
    variable::Variable,
    vector::{Nonzero, Vector},
};
use crate::{
    backend::local::Meter,
    error::Run,
    model::program::{Domain, Program},
};

/// The work of setting up, for each entry of the matrix, and of a fresh look at the solution.
const BUILD_WORK: usize = 12;
const REFRESH_WORK: usize = 4;
/// Factors that are more worn than this are not worth copying.
const WEAR_BEFORE_COPIES: f64 = 0.5;

/// What is kept of a basis when the matrix changes, by the program's numbers.
pub struct Basis {
    /// The edge weight of each basic variable, and of each basic slack.
    pub variables: Vec<Option<f64>>,
    pub rows: Vec<Option<f64>>,
}

impl Basis {
    pub fn of_slacks(program: &Program) -> Self {
        Self { variables: vec![None; program.variables()], rows: vec![Some(1.0); program.rows.len()] }
    }
}

#[derive(Clone)]
pub struct Simplex {
    pub matrix: Arc<SparseMatrix>,
    pub variables: Vec<Variable>,
    factors: Factors,
    cost: f64,
    /// A bit for each position whose variable may be out of its bounds.
    suspects: Vec<u64>,
    scratch: Scratch,
}

impl Simplex {
    /// Fixed variables and closed rows are left out, unless the basis needs them.
    pub fn new(program: &Program, domain: &Domain, basis: &Basis, meter: &mut Meter) -> Run<Self> {
        let is_needed = |&var: &usize| domain.values()[var].is_none() || basis.variables[var].is_some();
        let origins = (0..program.rows.len()).filter(|&row| domain.is_open(row) || basis.rows[row].is_none());
        let columns = (0..program.variables()).filter(is_needed);
        let matrix = SparseMatrix::new(program, domain, columns.collect(), origins.collect());
        meter.add(BUILD_WORK * program.rows.size())?;
        let structurals = matrix.variables.iter().map(|&var| {
            let value = domain.values()[var].map(f32::from);
            Variable::new(value.unwrap_or(0.0), value.unwrap_or(1.0), basis.variables[var])
        });
        let slacks = matrix.origins.iter().map(|&row| Variable::new(0.0, f32::INFINITY, basis.rows[row]));
        let variables: Vec<Variable> = structurals.chain(slacks).collect();
        let basics: Vec<usize> = (0..variables.len()).filter(|&var| variables[var].is_basic).collect();
        let positions = Factors::capacity(matrix.height());
        let mut simplex = Self {
            factors: Factors::new(&matrix, &basics, meter)?,
            cost: 0.0,
            suspects: vec![0; positions.div_ceil(64)],
            scratch: Scratch::new(positions, variables.len()),
            matrix: Arc::new(matrix),
            variables,
        };
        simplex.refresh(meter)?;
        Ok(simplex)
    }

    pub fn basis(&self, program: &Program) -> Basis {
        let mut basis = Basis::of_slacks(program);
        let mut weights = self.variables.iter().map(|variable| variable.is_basic.then_some(variable.edge_weight));
        self.matrix.variables.iter().zip(&mut weights).for_each(|(&var, weight)| basis.variables[var] = weight);
        self.matrix.origins.iter().zip(weights).for_each(|(&row, weight)| basis.rows[row] = weight);
        basis
    }

    /// An estimate of the best value, from above.
    pub fn value(&self) -> f64 {
        self.matrix.offset - self.matrix.unit * self.cost
    }

    /// The memory that a copy takes.
    pub fn bytes(&self) -> usize {
        2 * size_of_val(self.variables.as_slice()) + self.factors.own_size() * size_of::<Nonzero>()
    }

    /// The dual values: the program's binding rows, each with the worth of its heaviest weight.
    pub fn prices(&self) -> impl Iterator<Item = (usize, f64)> {
        let slacks = self.matrix.origins.iter().zip(&self.variables[self.matrix.width()..]);
        slacks.map(|(&row, slack)| (row, self.matrix.unit * slack.reduced_cost)).filter(|&(_, price)| price > 0.0)
    }

    /// The program's variables that are in the matrix, with their levels.
    pub fn levels(&self) -> impl Iterator<Item = (usize, f64)> {
        self.matrix.variables.iter().zip(&self.variables).map(|(&var, variable)| (var, variable.level))
    }

    /// Each basic variable with its position.
    pub fn basics(&self) -> Vec<(usize, usize)> {
        self.factors.positions().map(|position| (self.factors.basics[position], position)).collect()
    }

    /// Gets in step with a domain that has narrowed.
    pub fn restrict(&mut self, domain: &Domain, meter: &mut Meter) -> Run<()> {
        let mut moves = Vec::new();
        for (index, (&var, variable)) in self.matrix.variables.iter().zip(&mut self.variables).enumerate() {
            let Some(value) = domain.values()[var].map(f32::from) else { continue };
            (variable.lower, variable.upper, variable.direction) = (value, value, 0.0);
            if !variable.is_basic && variable.level != f64::from(value) {
                moves.push((index, f64::from(value)));
            }
        }
        self.suspect_all();
        meter.add(self.variables.len() + self.shift(&moves))
    }

    /// Factorises now if that would soon be due, since every copy would have to.
    pub fn prepare_for_copies(&mut self, meter: &mut Meter) -> Run<()> {
        if self.factors.wear() > WEAR_BEFORE_COPIES { self.factorise(meter) } else { Ok(()) }
    }

    fn factorise(&mut self, meter: &mut Meter) -> Run<()> {
        let basics: Vec<usize> = self.factors.positions().map(|position| self.factors.basics[position]).collect();
        self.factors = Factors::new(&self.matrix, &basics, meter)?;
        self.refresh(meter)
    }

    /// Works out reduced costs and levels from fresh factors, which rids them of rounding errors.
    fn refresh(&mut self, meter: &mut Meter) -> Run<()> {
        let (matrix, factors) = (&self.matrix, &mut self.factors);
        self.variables.iter_mut().for_each(|variable| variable.is_basic = false);
        let mut prices = Vector::zero(matrix.height());
        for (position, &var) in factors.basics.iter().enumerate() {
            self.variables[var].enter();
            prices.add(position, -matrix.costs.get(var).unwrap_or(&0.0));
        }
        let mut work = factors.solve_transposed(&mut prices, |_| {});
        let mut reduced_costs = matrix.costs.clone();
        reduced_costs.resize(self.variables.len(), 0.0);
        for Nonzero { index, value: price } in prices.entries().filter(|price| price.value > 0.0) {
            let row = factors.row_at(index);
            reduced_costs[matrix.slack(row)] = price;
            matrix.rows[row].iter().for_each(|entry| reduced_costs[entry.index] += price * entry.value);
        }

        let mut levels = Vector::zero(matrix.height());
        (0..matrix.height()).for_each(|position| levels.add(position, matrix.capacities[factors.row_at(position)]));
        for (var, variable) in self.variables.iter_mut().enumerate().filter(|(_, variable)| !variable.is_basic) {
            variable.rest(reduced_costs[var]);
            if variable.level != 0.0 {
                factors.load(&mut levels, -variable.level, &matrix.columns[var]);
            }
        }
        work += factors.solve(&mut levels, |_| {});
        factors.basics.iter().enumerate().for_each(|(position, &var)| self.variables[var].level = levels.get(position));
        self.cost = matrix.costs.iter().zip(&self.variables).map(|(cost, variable)| cost * variable.level).sum();
        work += REFRESH_WORK * (matrix.rows.size() + self.variables.len());
        self.suspect_all();
        meter.add(work)
    }

    fn suspect_all(&mut self) {
        self.suspects.fill(0);
        self.factors.positions().for_each(|position| self.suspects[position / 64] |= 1 << (position % 64));
    }
}
