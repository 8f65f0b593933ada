//! An assignment, the rows that it breaks, and what each flip would do to their weighted overflow.

use super::subset::Subset;
use crate::model::{
    Lit, Term,
    program::{Program, Use},
};

pub struct Penalty {
    pub values: Vec<bool>,
    pub broken: Subset,
    /// Each row's load less its capacity.
    overflow: Vec<i64>,
    /// The price of each row's unit of overflow.
    prices: Vec<f64>,
    /// For each literal, how much the penalty would fall if its weight left all its rows.
    relief: Vec<f64>,
    /// For each literal, how much the penalty would rise if its weight joined all its rows.
    harm: Vec<f64>,
    /// Rows that were full before the last flip and have room after it.
    pub opened: Vec<usize>,
    /// About one for each term read.
    pub work: u64,
}

impl Penalty {
    pub fn new(program: &Program, values: Vec<bool>) -> Self {
        let mut penalty = Self {
            overflow: program.rows.iter().map(|row| Term::weight_of_true(row.terms, &values) - row.capacity).collect(),
            broken: Subset::new(program.rows.len()),
            prices: vec![0.0; program.rows.len()],
            relief: vec![0.0; 2 * values.len()],
            harm: vec![0.0; 2 * values.len()],
            values,
            opened: Vec::new(),
            work: 0,
        };
        for row in 0..program.rows.len() {
            penalty.broken.set(row, penalty.overflow[row] > 0);
            penalty.raise_price(program, row);
        }
        penalty
    }

    /// How much the penalty falls if the false literal `lit` turns true.
    pub fn benefit(&self, lit: Lit) -> f64 {
        self.relief[(!lit).index()] - self.harm[lit.index()]
    }

    /// Whether the false literal `lit` has room in all its rows.
    pub fn fits(&self, program: &Program, lit: Lit) -> bool {
        program.uses(lit).iter().all(|used| self.overflow[used.row] + used.weight <= 0)
    }

    pub fn make_true(&mut self, program: &Program, lit: Lit) {
        self.values[lit.var()] = lit.is_positive();
        self.opened.clear();
        for &Use { row, weight } in program.uses(!lit) {
            self.shift(program, row, -weight);
        }
        for &Use { row, weight } in program.uses(lit) {
            self.shift(program, row, weight);
        }
    }

    pub fn raise_price(&mut self, program: &Program, index: usize) {
        let (row, overflow) = (program.rows.get(index), self.overflow[index]);
        let rise = 1.0 / row.heaviest as f64;
        self.prices[index] += rise;
        self.work += row.terms.len() as u64;
        for &Term { lit, weight } in row.terms {
            self.relief[lit.index()] += rise * relief(overflow, weight) as f64;
            self.harm[lit.index()] += rise * harm(overflow, weight) as f64;
        }
    }

    #[inline]
    fn shift(&mut self, program: &Program, index: usize, change: i64) {
        let (row, price) = (program.rows.get(index), self.prices[index]);
        let (old, new) = (self.overflow[index], self.overflow[index] + change);
        self.overflow[index] = new;
        self.work += 2;
        if old.max(new) <= -row.heaviest || old.min(new) >= row.heaviest {
            return;
        }
        self.work += row.terms.len() as u64;
        if (old > 0) != (new > 0) {
            self.broken.set(index, new > 0);
        } else if new < old && new < 0 {
            self.opened.push(index);
        }
        if row.heaviest == 1 {
            let table = if old.max(new) > 0 { &mut self.relief } else { &mut self.harm };
            let difference = price * change as f64;
            row.terms.iter().for_each(|term| table[term.lit.index()] += difference);
            return;
        }
        for &Term { lit, weight } in row.terms {
            self.relief[lit.index()] += price * (relief(new, weight) - relief(old, weight)) as f64;
            self.harm[lit.index()] += price * (harm(new, weight) - harm(old, weight)) as f64;
        }
    }
}

fn relief(overflow: i64, weight: i64) -> i64 {
    overflow.max(0).min(weight)
}

fn harm(overflow: i64, weight: i64) -> i64 {
    relief(overflow + weight, weight)
}
