//! Pseudo-costs: how far the relaxation has fallen when each literal was made true.

use crate::model::Lit;

/// A smaller rise of a level counts as this one, or its rate would be mostly rounding error.
const LEAST_RISE: f64 = 0.01;

#[derive(Clone, Copy, Default)]
struct Mean {
    sum: f64,
    count: u64,
}

impl Mean {
    fn add(&mut self, sample: f64) {
        self.sum += sample;
        self.count += 1;
    }
}

#[derive(Clone)]
pub struct Pseudocosts {
    /// The fall for each unit by which the literal's level had to rise.
    by_literal: Vec<Mean>,
    /// The same over all negative and all positive literals, for those never tried.
    by_sign: [Mean; 2],
}

impl Pseudocosts {
    pub fn new(variables: usize) -> Self {
        Self { by_literal: vec![Mean::default(); 2 * variables], by_sign: [Mean { sum: 1.0, count: 1 }; 2] }
    }

    pub fn record(&mut self, lit: Lit, level: f64, fall: f64) {
        let rate = fall.max(0.0) / (1.0 - level).max(LEAST_RISE);
        self.by_literal[lit.index()].add(rate);
        self.by_sign[usize::from(lit.is_positive())].add(rate);
    }

    pub fn expected_fall(&self, lit: Lit, level: f64) -> f64 {
        let own = self.by_literal[lit.index()];
        let mean = if own.count > 0 { own } else { self.by_sign[usize::from(lit.is_positive())] };
        mean.sum / mean.count as f64 * (1.0 - level)
    }

    /// How often the less tried of a variable's literals was tried.
    pub fn samples(&self, lit: Lit) -> u64 {
        self.by_literal[lit.index()].count.min(self.by_literal[(!lit).index()].count)
    }
}
