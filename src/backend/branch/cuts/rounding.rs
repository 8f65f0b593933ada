//! Mixed-integer rounding of a sum of rows (Nemhauser and Wolsey), in exact arithmetic.
//!
//! Every cut but a clique is made here. Whatever multipliers a separator suggests, the cut is valid.

use super::{Cut, Vertex};
use crate::model::{Lit, Term, program::Row};

/// With these limits on a row's weights, on the terms of all rows, and on the denominator, no sum passes 2^60.
const HEAVIEST_WEIGHT: i64 = 1 << 12;
const MOST_TERMS: usize = 1 << 14;
const GREATEST_DENOMINATOR: i64 = 1 << 8;
const TERM_WORK: usize = 8;

/// An inequality that is being built: the weights of the true variables add up to `capacity` at most.
pub struct Rounder {
    weights: Vec<i64>,
    /// Those that may have a weight, some more than once.
    variables: Vec<usize>,
    capacity: i64,
    work: usize,
}

impl Rounder {
    pub fn new(variables: usize) -> Self {
        Self { weights: vec![0; variables], variables: Vec::new(), capacity: 0, work: 0 }
    }

    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }

    /// Takes each row `multiplier / denominator` times. Only the fractional part of that matters.
    pub fn round(&mut self, vertex: &Vertex, multipliers: &[(usize, i64)], denominator: i64) -> Option<Cut> {
        let reduced =
            multipliers.iter().map(|&(row, times)| (vertex.program.rows.get(row), times.rem_euclid(denominator)));
        let rows: Vec<(Row, i64)> = reduced.filter(|&(_, times)| times > 0).collect();
        let size: usize = rows.iter().map(|(row, _)| row.terms.len()).sum();
        let is_heavy = rows.iter().any(|(row, _)| row.heaviest > HEAVIEST_WEIGHT);
        if size > MOST_TERMS || denominator > GREATEST_DENOMINATOR || is_heavy {
            return None;
        }
        self.work += TERM_WORK * size;
        rows.iter().for_each(|&(row, times)| self.add_row(vertex, row, times));
        // Rounding loses least on literals that are nearly false.
        let (terms, capacity) = self.take(|var, _| vertex.levels[var] <= 0.5);
        let remainder = capacity.rem_euclid(denominator);
        if remainder == 0 {
            return None;
        }
        let rounded = |weight: i64| {
            let (whole, part) = (weight.div_euclid(denominator), weight.rem_euclid(denominator));
            whole * (denominator - remainder) + (part - remainder).max(0)
        };
        self.capacity = rounded(capacity);
        terms.into_iter().for_each(|(lit, weight)| self.add_term(lit, rounded(weight)));
        // A row's slack is an integer too. It is rounded like any term, and then replaced by what it stands for.
        for &(row, times) in rows.iter().filter(|&&(_, times)| times > remainder) {
            self.add_row(vertex, row, -rounded(times));
        }
        let (terms, capacity) = self.take(|_, weight| weight > 0);
        Cut::new(vertex, terms.into_iter().map(|(lit, weight)| Term { lit, weight }).collect(), capacity)
    }

    fn add_row(&mut self, vertex: &Vertex, row: Row, times: i64) {
        self.capacity += times * row.capacity;
        for term in row.terms {
            match vertex.domain.truth(term.lit) {
                Some(truth) => self.capacity -= times * term.weight * i64::from(truth),
                None => self.add_term(term.lit, times * term.weight),
            }
        }
    }

    fn add_term(&mut self, lit: Lit, weight: i64) {
        self.variables.push(lit.var());
        self.weights[lit.var()] += if lit.is_positive() { weight } else { -weight };
        self.capacity -= if lit.is_positive() { 0 } else { weight };
    }

    /// Hands the inequality over, with each variable as the literal that `is_positive` asks for.
    fn take(&mut self, is_positive: impl Fn(usize, i64) -> bool) -> (Vec<(Lit, i64)>, i64) {
        let (mut terms, mut capacity) = (Vec::with_capacity(self.variables.len()), std::mem::take(&mut self.capacity));
        for var in self.variables.drain(..) {
            match std::mem::take(&mut self.weights[var]) {
                0 => {}
                weight if is_positive(var, weight) => terms.push((Lit::new(var, true), weight)),
                weight => {
                    terms.push((Lit::new(var, false), -weight));
                    capacity -= weight;
                }
            }
        }
        (terms, capacity)
    }
}
