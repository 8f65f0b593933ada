//! Bounds in exact arithmetic.
//!
//! Charge each row's load at any price that is not negative, and refund its capacity. No solution
//! loses by that, and the best assignment at those prices is found one variable at a time. So the
//! simplex only suggests prices: its errors can weaken a bound, but never make it wrong.

use crate::{
    backend::local::Meter,
    error::Run,
    model::{
        Lit,
        program::{Domain, Program},
    },
};

/// No term is charged more than about 2^60 in fixed point, and the gains add up to less than 2^42.
/// So every sum fits in 128 bits.
const PRICE_BITS: u32 = 60;
const HIGHEST_PRICE: f64 = (1u64 << PRICE_BITS) as f64;
const ROW_WORK: usize = 10;
const TERM_WORK: usize = 2;
const VARIABLE_WORK: usize = 6;

pub struct Proof {
    fraction_bits: u32,
    total: i128,
    /// Each variable's gain less the charges on it.
    reduced_gains: Vec<i128>,
}

impl Proof {
    /// Each price is for the row's heaviest weight.
    pub fn new(program: &Program, domain: &Domain, prices: &[(usize, f64)], meter: &mut Meter) -> Run<Self> {
        let highest = prices.iter().fold(1.0, |highest, &(_, price)| price.max(highest)).min(HIGHEST_PRICE);
        let fraction_bits = PRICE_BITS - (highest as u64).ilog2();
        let scale = (1u64 << fraction_bits) as f64;
        let mut reduced_gains: Vec<i128> =
            program.gains.iter().map(|&gain| i128::from(gain) << fraction_bits).collect();
        let mut total = 0;
        for &(index, price) in prices.iter().filter(|&&(index, price)| price > 0.0 && domain.is_open(index)) {
            let row = program.rows.get(index);
            let price = i128::from((price.min(highest) * scale / row.heaviest as f64) as i64);
            let mut refund = row.capacity;
            for term in row.terms {
                let weight = if term.lit.is_positive() { term.weight } else { -term.weight };
                reduced_gains[term.lit.var()] -= price * i128::from(weight);
                refund += weight.min(0);
            }
            total += price * i128::from(refund);
            meter.add(ROW_WORK + TERM_WORK * row.terms.len())?;
        }
        let best = |(&gain, value): (&i128, &Option<bool>)| if value.unwrap_or(gain > 0) { gain } else { 0 };
        total += reduced_gains.iter().zip(domain.values()).map(best).sum::<i128>();
        meter.add(VARIABLE_WORK * reduced_gains.len())?;
        Ok(Self { fraction_bits, total, reduced_gains })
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
        let decisive = self.reduced_gains.iter().enumerate().filter(|(_, gain)| gain.abs() > spare);
        decisive.map(|(var, &gain)| Lit::new(var, gain > 0)).filter(|&lit| domain.is_free(lit)).collect()
    }
}
