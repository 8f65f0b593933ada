//! Lists of fractions.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed};

/// Fractions over their least common denominator, which is positive.
#[derive(Clone, Debug)]
pub struct Rationals {
    pub numerators: Vec<BigInt>,
    pub denominator: BigInt,
}

impl Rationals {
    pub fn new(numerators: Vec<BigInt>, denominator: BigInt) -> Self {
        // Taking the remainder first saves most of the work once the common factor is found.
        let common = numerators.iter().fold(denominator.abs(), |common, numerator| (numerator % &common).gcd(&common));
        let common = common * denominator.signum();
        let numerators = numerators.iter().map(|numerator| numerator / &common).collect();
        Self { numerators, denominator: denominator / common }
    }

    /// Each in its lowest terms, as in `-2` or `3/2`.
    pub fn each(&self) -> impl Iterator<Item = String> {
        self.numerators.iter().map(|numerator| {
            let common = numerator.gcd(&self.denominator);
            let (above, below) = (numerator / &common, &self.denominator / &common);
            if below.is_one() { above.to_string() } else { format!("{above}/{below}") }
        })
    }
}
