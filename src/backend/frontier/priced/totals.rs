//! A total's part in the relaxation. Its shares are one price times its weights: a plain Lagrange multiplier.

use super::super::diagram::{ENDLESS, Reach, Total};

/// One change of the price moves a mean share by at most this many temperatures.
const LONGEST_MOVE: f64 = 4.0;
/// The stride grows while the price moves one way, and shrinks when it turns, as in Riedmiller and Braun's Rprop.
const STRIDE_GROWTH: f64 = 1.5;
const STRIDE_SHRINKAGE: f64 = 0.4;
const LONGEST_STRIDE: f64 = 16.0;

pub struct PricedTotal {
    pub total: Total,
    pub price: i64,
}

impl PricedTotal {
    /// The most that it can gain.
    pub fn best(&self) -> i128 {
        i128::from(self.price) * i128::from(self.total.reach().ends(0)[usize::from(self.price > 0)])
    }

    /// What it does at each of its steps. `word` is its place in a state.
    pub fn counts(&self, word: usize) -> impl Iterator<Item = TotalStep> {
        self.total.terms.iter().scan(self.total.reach(), move |reach, &(step, weight)| {
            let before = std::mem::replace(reach, reach.after(weight));
            Some(TotalStep { step, word, weight, price: self.price, before, after: *reach })
        })
    }
}

/// One step of a total.
pub struct TotalStep {
    pub step: u32,
    word: usize,
    weight: i64,
    price: i64,
    before: Reach,
    after: Reach,
}

impl TotalStep {
    /// Advances the running sum in `state`, and gives the loss.
    #[inline(always)]
    pub fn advance(&self, state: &mut [u64], value: bool) -> u64 {
        let old = state[self.word] as i64;
        let new = old + i64::from(value) * self.weight;
        let (ends, best_end) = (self.after.ends(new), usize::from(self.price > 0));
        state[self.word] = self.after.canonical(new) as u64;
        let shortfall = self.before.ends(old)[best_end].abs_diff(ends[best_end]);
        if ends[0] > ends[1] { ENDLESS } else { self.price.unsigned_abs() * shortfall }
    }
}

/// Moves a price by Newton's method until the diagrams expect the total to be in its range.
pub struct Multiplier {
    pub price: f64,
    stride: f64,
    last_change: f64,
}

impl Multiplier {
    pub fn new(priced: &PricedTotal) -> Self {
        Self { price: priced.price as f64, stride: 1.0, last_change: 0.0 }
    }

    /// Returns the change. `chances` has, for each step, its chance of being true and how fast that follows its weight.
    pub fn adjust(&mut self, total: &Total, chances: &[[f64; 2]], temperature: f64) -> f64 {
        let (mut expected, mut slope, mut magnitude) = (0.0, f64::MIN_POSITIVE, 0.0);
        for &(step, weight) in &total.terms {
            let ([chance, response], weight) = (chances[step as usize], weight as f64);
            expected += weight * chance;
            slope += weight * weight * response;
            magnitude += weight.abs();
        }
        let longest = LONGEST_MOVE * total.terms.len() as f64 / magnitude;
        let aim = |end: i64| {
            self.price + temperature * (self.stride * (expected - end as f64) / slope).clamp(-longest, longest)
        };
        // A positive price holds the total down to its maximum, and a negative one up to its minimum.
        let change = aim(total.max).max(0.0) + aim(total.min).min(0.0) - self.price;
        let factor = if change * self.last_change < 0.0 { STRIDE_SHRINKAGE } else { STRIDE_GROWTH };
        (self.price, self.stride, self.last_change) =
            (self.price + change, LONGEST_STRIDE.min(factor * self.stride), change);
        change
    }
}
