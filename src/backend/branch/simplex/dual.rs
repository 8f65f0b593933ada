//! The steps of the dual simplex method, with steepest-edge pricing (Forrest and Goldfarb).

use super::{
    Simplex,
    ratio::{self, Breakpoint, Ratio},
    vector::{Nonzero, PLACE_WORK, Vector, members},
};
use crate::{backend::local::Meter, error::Run};

const LEVEL_TOLERANCE: f64 = 1e-7;
const LEAST_PIVOT: f64 = 1e-7;
/// The factors are made afresh if a pivot differs by this share between its row and its column.
const PIVOT_TOLERANCE: f64 = 1e-7;
const LEAST_EDGE_WEIGHT: f64 = 1e-4;
/// The leaving variable is the best of at most this many, so that a step need not look at every row.
const MOST_PRICED: usize = 512;
/// The work of a step apart from its entries, and of each entry.
const STEP_WORK: usize = 400;
const ENTRY_WORK: usize = 3;
/// The work of a step for each word of a pattern.
const WORD_WORK: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Termination {
    Optimal,
    /// The value has fallen below the cutoff.
    CutOff,
    Unfinished,
}

/// What a step computes. It means nothing between steps.
#[derive(Clone)]
pub struct Scratch {
    /// The leaving row of the basis's inverse, and of the tableau.
    inverse_row: Vector,
    row: Vector,
    column: Vector,
    combination: Vec<Nonzero>,
    spike: Vec<Nonzero>,
    breakpoints: Vec<Breakpoint>,
}

impl Scratch {
    pub fn new(positions: usize, variables: usize) -> Self {
        let (inverse_row, row, column) = (Vector::zero(positions), Vector::zero(variables), Vector::zero(positions));
        Self { inverse_row, row, column, combination: Vec::new(), spike: Vec::new(), breakpoints: Vec::new() }
    }
}

impl Simplex {
    pub fn solve(&mut self, cutoff: f64, steps: usize, meter: &mut Meter) -> Run<Termination> {
        let highest_cost = (self.matrix.offset - cutoff) / self.matrix.unit;
        for _ in 0..steps {
            if self.cost > highest_cost {
                return Ok(Termination::CutOff);
            }
            let Some(position) = self.leaving_position() else { return Ok(Termination::Optimal) };
            let violation = self.variables[self.factors.basics[position]].violation();
            let mut work = self.compute_row(position);
            work += self.list_breakpoints(violation.signum());
            let flips = match ratio::test(&mut self.scratch.breakpoints, violation.abs()) {
                Ratio::Enters(flips) => flips,
                Ratio::Unbounded(slope) => {
                    self.follow_ray(position, violation.signum(), slope, highest_cost);
                    return Ok(Termination::CutOff);
                }
            };
            let is_accurate = self.pivot(position, violation > 0.0, flips, &mut work);
            meter.add(STEP_WORK + WORD_WORK * self.suspects.len() + ENTRY_WORK * work)?;
            if !is_accurate || self.factors.wear() >= 1.0 {
                self.factorise(meter)?;
            }
        }
        Ok(Termination::Unfinished)
    }

    /// The basic variable at `position`, plus these multiples of the others, is constant.
    pub fn tableau_row(&mut self, position: usize, meter: &mut Meter) -> Run<impl Iterator<Item = Nonzero>> {
        meter.add(STEP_WORK + ENTRY_WORK * self.compute_row(position))?;
        Ok(self.scratch.row.entries().filter(|entry| !self.variables[entry.index].is_basic))
    }

    /// Works out the edge weights of the basic slacks, from the program's row `first` on.
    pub fn weigh_edges_from(&mut self, first: usize, meter: &mut Meter) -> Run<()> {
        for (var, position) in self.basics() {
            if self.matrix.row_of_slack(var).is_some_and(|row| self.matrix.origins[row] >= first) {
                let inverse_row = &mut self.scratch.inverse_row;
                inverse_row.clear();
                inverse_row.add(position, 1.0);
                meter.add(ENTRY_WORK * self.factors.solve_transposed(inverse_row, |_| {}))?;
                self.variables[var].edge_weight = inverse_row.entries().map(|entry| entry.value * entry.value).sum();
            }
        }
        Ok(())
    }

    /// The position whose variable is furthest out of its bounds, for the length of its edge.
    fn leaving_position(&mut self) -> Option<usize> {
        let (mut best, mut most, mut priced) = (None, 0.0, 0);
        for (word, bits) in self.suspects.iter_mut().enumerate().filter(|(_, bits)| **bits != 0) {
            for bit in members(&[*bits]) {
                let variable = &self.variables[self.factors.basics[64 * word + bit]];
                let violation = variable.violation();
                let is_out = violation.abs() > LEVEL_TOLERANCE;
                *bits &= !(u64::from(!is_out) << bit);
                priced += usize::from(is_out);
                let square = if is_out { violation * violation } else { 0.0 };
                if square > most * variable.edge_weight {
                    (best, most) = (Some(64 * word + bit), square / variable.edge_weight);
                }
            }
            if priced >= MOST_PRICED {
                break;
            }
        }
        best
    }

    /// Returns the number of entries read, as do the functions below.
    fn compute_row(&mut self, position: usize) -> usize {
        let Scratch { inverse_row, row, combination, .. } = &mut self.scratch;
        inverse_row.clear();
        inverse_row.add(position, 1.0);
        let mut work = self.factors.solve_transposed(inverse_row, |halfway| store(halfway, combination));
        row.clear();
        inverse_row.entries().for_each(|Nonzero { index, value }| {
            let index = self.factors.row_at(index);
            row.add_multiple(value, &self.matrix.rows[index]);
            row.add(self.matrix.slack(index), value);
            work += PLACE_WORK + self.matrix.rows[index].len();
        });
        work
    }

    fn list_breakpoints(&mut self, sign: f64) -> usize {
        let (breakpoints, mut work) = (&mut self.scratch.breakpoints, 0);
        breakpoints.clear();
        self.scratch.row.entries().for_each(|Nonzero { index: var, value }| {
            let variable = &self.variables[var];
            let rate = sign * value * f64::from(variable.direction);
            if rate > LEAST_PIVOT {
                let cost = variable.reduced_cost * f64::from(variable.direction);
                breakpoints.push(Breakpoint { var, rate, cost, reach: rate * f64::from(variable.upper) });
            }
            work += PLACE_WORK;
        });
        work
    }

    /// Prices a row that cannot be met so high that the cost rises well above `highest_cost`.
    fn follow_ray(&mut self, position: usize, sign: f64, slope: f64, highest_cost: f64) {
        let rise = 2.0 * (highest_cost - self.cost) + 1.0;
        let last_flip = self.scratch.breakpoints.iter().map(|flip| flip.cost / flip.rate).fold(0.0, f64::max);
        self.move_prices(position, sign * (last_flip + rise / slope));
        self.cost += rise;
    }

    fn move_prices(&mut self, position: usize, step: f64) {
        self.scratch.row.entries().for_each(|entry| {
            let variable = &mut self.variables[entry.index];
            variable.reduced_cost -= step * entry.value * f64::from(!variable.is_basic);
        });
        self.variables[self.factors.basics[position]].reduced_cost = -step;
    }

    /// Exchanges the variable at `position` for the chosen breakpoint. Returns whether the factors are still accurate.
    fn pivot(&mut self, position: usize, to_upper: bool, flips: usize, work: &mut usize) -> bool {
        let (leaving, chosen) = (self.factors.basics[position], self.scratch.breakpoints[flips]);
        let flip = |flip: &Breakpoint| (flip.var, 1.0 - self.variables[flip.var].level);
        let moves: Vec<(usize, f64)> = self.scratch.breakpoints[..flips].iter().map(flip).collect();
        *work += self.shift(&moves);

        let Scratch { inverse_row, column, spike, row, .. } = &mut self.scratch;
        column.clear();
        self.factors.load(column, 1.0, &self.matrix.columns[chosen.var]);
        *work += self.factors.solve(column, |halfway| store(halfway, spike));
        let pivot = row.get(chosen.var);
        let is_accurate = (column.get(position) - pivot).abs() <= PIVOT_TOLERANCE * pivot.abs();
        let edge_weight: f64 = inverse_row.entries().map(|entry| entry.value * entry.value).sum();
        *work += self.factors.solve(inverse_row, |_| {});

        let old = self.variables[leaving];
        let distance = (old.level - f64::from(if to_upper { old.upper } else { old.lower })) / pivot;
        column.entries().for_each(|Nonzero { index, value }| {
            let (variable, ratio) = (&mut self.variables[self.factors.basics[index]], value / pivot);
            variable.level -= distance * value;
            let weight = variable.edge_weight + ratio * (ratio * edge_weight - 2.0 * inverse_row.get(index));
            variable.edge_weight = if weight > LEAST_EDGE_WEIGHT { weight } else { LEAST_EDGE_WEIGHT };
            self.suspects[index / 64] |= 1 << (index % 64);
            *work += PLACE_WORK;
        });
        // Harris's test may choose a variable whose reduced cost has just the wrong sign; it counts as zero.
        let reduced_cost = if chosen.cost > 0.0 { self.variables[chosen.var].reduced_cost } else { 0.0 };
        self.cost += reduced_cost * distance;
        self.move_prices(position, reduced_cost / pivot);

        self.variables[leaving].leave_at(to_upper);
        let entering = &mut self.variables[chosen.var];
        entering.enter();
        entering.level += distance;
        entering.edge_weight = (edge_weight / (pivot * pivot)).max(LEAST_EDGE_WEIGHT);
        let new = self.factors.update(position, chosen.var, pivot, &self.scratch.combination, &self.scratch.spike);
        self.suspects[position / 64] &= !(1 << (position % 64));
        self.suspects[new / 64] |= 1 << (new % 64);
        is_accurate
    }

    /// Moves variables that are not basic to the given levels; the basic ones follow.
    pub(super) fn shift(&mut self, moves: &[(usize, f64)]) -> usize {
        if moves.is_empty() {
            return 0;
        }
        let column = &mut self.scratch.column;
        column.clear();
        for &(var, level) in moves {
            let variable = &mut self.variables[var];
            self.factors.load(column, level - variable.level, &self.matrix.columns[var]);
            self.cost += variable.reduced_cost * (level - variable.level);
            (variable.level, variable.direction) = (level, -variable.direction);
        }
        let work = self.factors.solve(column, |_| {});
        column.entries().for_each(|Nonzero { index, value }| {
            self.variables[self.factors.basics[index]].level -= value;
            self.suspects[index / 64] |= 1 << (index % 64);
        });
        work
    }
}

fn store(vector: &Vector, entries: &mut Vec<Nonzero>) {
    entries.clear();
    vector.entries().for_each(|entry| entries.push(entry));
}
