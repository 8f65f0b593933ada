//! The part of a program that a relaxation works on, in floating point.
//!
//! Each row is divided by its heaviest weight and made an equation by a slack, which is never negative.
//! The variables are the *structural* ones, which come from the program, and then the slacks.

use super::vector::Nonzero;
use crate::model::{
    Lists,
    program::{Domain, Program},
};

/// Ties make the simplex stall, so the costs are perturbed: in all by about this much of the program's value,
const TOTAL_PERTURBATION: f64 = 0.02;
/// and each by a share of the largest that lies between these.
const LEAST_PERTURBATION: f64 = 1e-8;
const MOST_PERTURBATION: f64 = 1e-5;

pub struct SparseMatrix {
    /// The number in the program of each structural variable, and of each row.
    pub variables: Vec<usize>,
    pub origins: Vec<usize>,
    /// Without the slacks.
    pub rows: Lists<Nonzero>,
    pub columns: Lists<Nonzero>,
    pub capacities: Vec<f64>,
    /// To be minimised. The program's value is `offset - unit * cost`.
    pub costs: Vec<f64>,
    pub offset: f64,
    pub unit: f64,
}

impl SparseMatrix {
    /// `variables` includes all that are free.
    pub fn new(program: &Program, domain: &Domain, variables: Vec<usize>, origins: Vec<usize>) -> Self {
        let mut numbers = vec![None; program.variables()];
        variables.iter().enumerate().for_each(|(number, &var)| numbers[var] = Some(number));
        let (mut rows, mut capacities) = (Lists::default(), Vec::with_capacity(origins.len()));
        for row in origins.iter().map(|&index| program.rows.get(index)) {
            let (mut capacity, scale) = (row.capacity, 1.0 / row.heaviest as f64);
            rows.push(row.terms.iter().filter_map(|term| {
                let Some(index) = numbers[term.lit.var()] else {
                    capacity -= term.weight * i64::from(domain.truth(term.lit) == Some(true));
                    return None;
                };
                let weight = if term.lit.is_positive() { term.weight } else { -term.weight };
                capacity += weight.min(0);
                Some(Nonzero { index, value: weight as f64 * scale })
            }));
            capacities.push(capacity as f64 * scale);
        }
        let mut columns = transpose(&rows, origins.len(), variables.len());
        (0..origins.len()).for_each(|index| columns.push([Nonzero { index, value: 1.0 }]));

        let unit = program.gains.iter().map(|gain| gain.abs()).max().unwrap_or(0).max(1) as f64;
        let share = TOTAL_PERTURBATION / unit / program.variables() as f64;
        let perturbation = share.clamp(LEAST_PERTURBATION, MOST_PERTURBATION);
        let cost = |&var: &usize| perturbation * (1.0 + scatter(var)) / 2.0 - program.gains[var] as f64 / unit;
        let is_left_true = |&var: &usize| numbers[var].is_none() && domain.values()[var] == Some(true);
        Self {
            costs: variables.iter().map(cost).collect(),
            offset: (0..program.variables()).filter(is_left_true).map(|var| program.gains[var] as f64).sum(),
            unit,
            variables,
            origins,
            rows,
            columns,
            capacities,
        }
    }

    /// The number of structural variables.
    pub fn width(&self) -> usize {
        self.variables.len()
    }

    pub fn height(&self) -> usize {
        self.origins.len()
    }

    pub fn slack(&self, row: usize) -> usize {
        self.width() + row
    }

    pub fn row_of_slack(&self, var: usize) -> Option<usize> {
        var.checked_sub(self.width())
    }
}

/// A number below 1 that looks random, and is the same for a variable in every matrix.
fn scatter(var: usize) -> f64 {
    fastrand::Rng::with_seed(var as u64).f64()
}

pub fn transpose(lists: &Lists<Nonzero>, height: usize, width: usize) -> Lists<Nonzero> {
    let transposed = |index: usize| lists[index].iter().map(move |entry| (entry.index, Nonzero { index, ..*entry }));
    Lists::grouped(width, (0..height).flat_map(transposed))
}
