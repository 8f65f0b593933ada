//! Finite fields. An element is a polynomial modulo a prime, written as a number in that base.

use std::iter::successors;

pub struct FiniteField {
    prime: u32,
    /// The powers of a generator, twice round.
    powers: Vec<u32>,
    logarithms: Vec<usize>,
}

impl FiniteField {
    /// `None` unless `order` is a prime power.
    pub fn new(order: u32) -> Option<Self> {
        let prime = prime_base(order)?;
        let (top, units) = (order / prime, order as usize - 1);
        // Tries each value for the first power of x that is too long, until x generates all units.
        let cycle = (1..order).filter(|carry| carry % prime != 0).find_map(|carry| {
            let times_x = |&value: &u32| add_multiple(prime, value % top * prime, value / top, carry);
            let cycle: Vec<u32> = successors(Some(1), |value| Some(times_x(value)).filter(|&next| next != 1)).collect();
            (cycle.len() == units).then_some(cycle)
        })?;
        let mut logarithms = vec![0; order as usize];
        for (exponent, &power) in cycle.iter().enumerate() {
            logarithms[power as usize] = exponent;
        }
        Some(Self { prime, powers: cycle.repeat(2), logarithms })
    }

    pub fn add(&self, a: u32, b: u32) -> u32 {
        add_multiple(self.prime, a, 1, b)
    }

    pub fn multiply(&self, a: u32, b: u32) -> u32 {
        if a == 0 || b == 0 { 0 } else { self.powers[self.logarithms[a as usize] + self.logarithms[b as usize]] }
    }
}

/// The prime of which `number` is a power, if there is one.
pub fn prime_base(number: u32) -> Option<u32> {
    let prime = (2..=number).find(|&divisor| number.is_multiple_of(divisor))?;
    (prime.pow(number.ilog(prime)) == number).then_some(prime)
}

/// `a + factor * b`, digit by digit.
fn add_multiple(prime: u32, mut a: u32, factor: u32, mut b: u32) -> u32 {
    let (mut sum, mut place) = (0, 1);
    while a > 0 || b > 0 {
        sum += (a % prime + factor * (b % prime)) % prime * place;
        (a, b, place) = (a / prime, b / prime, place * prime);
    }
    sum
}
