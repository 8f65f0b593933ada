//! Bounds in exact arithmetic.
//!
//! Charge each row's load at any price that is not negative, and refund its capacity. No solution
//! loses by that, and the best assignment at those prices is found one variable at a time. So the
//! simplex only suggests prices: its errors can weaken a bound, but never make it wrong.

use crate::model::{
    Lit,
    program::{Domain, Program},
};

const MOST_FRACTION_BITS: u32 = 60;

/// In fixed point. Prices are below 2^63, a row or the gains weigh less than 2^42, and a tableau prices
/// far fewer than 2^20 rows, so every sum fits.
#[derive(Default)]
pub struct Proof {
    fraction_bits: u32,
    total: i128,
    /// Each variable's gain less the charges on it.
    margins: Vec<i128>,
}

impl Proof {
    /// Each price is for the row's heaviest weight.
    pub fn evaluate(&mut self, program: &Program, domain: &Domain, prices: impl Iterator<Item = (usize, f64)> + Clone) {
        let highest = prices.clone().fold(1.0, |highest, (_, price)| price.max(highest));
        let bits = MOST_FRACTION_BITS.saturating_sub((highest as u64).ilog2());
        self.fraction_bits = bits;
        self.margins.clear();
        self.margins.extend(program.gains.iter().map(|&gain| i128::from(gain) << bits));
        self.total = 0;
        for (index, price) in prices.filter(|&(index, _)| domain.is_open(index)) {
            let row = program.rows.get(index);
            let price = i128::from(((price * (1u64 << bits) as f64 / row.heaviest as f64) as i64).max(0));
            let mut refund = row.capacity;
            for term in row.terms {
                let weight = if term.lit.is_positive() { term.weight } else { -term.weight };
                self.margins[term.lit.var()] -= price * i128::from(weight);
                refund += weight.min(0);
            }
            self.total += price * i128::from(refund);
        }
        let best = |(&margin, value): (&i128, &Option<bool>)| if value.unwrap_or(margin > 0) { margin } else { 0 };
        self.total += self.margins.iter().zip(domain.values()).map(best).sum::<i128>();
    }

    /// No solution in the domain has a greater value.
    pub fn bound(&self) -> i64 {
        (self.total >> self.fraction_bits).clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }

    /// The bound before it is rounded down.
    pub fn level(&self) -> f64 {
        self.total as f64 / (1u64 << self.fraction_bits) as f64
    }

    /// Free literals that hold in every solution whose value is `target` or more.
    pub fn forced(&self, domain: &Domain, target: i64) -> Vec<Lit> {
        let spare = self.total - (i128::from(target) << self.fraction_bits);
        let decisive = self.margins.iter().enumerate().filter(|(_, margin)| margin.abs() > spare);
        decisive.map(|(var, &margin)| Lit::new(var, margin > 0)).filter(|&lit| domain.is_free(lit)).collect()
    }
}
