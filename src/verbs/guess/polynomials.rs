//! The polynomial or quasi-polynomial that a recurrence stands for.
//!
//! There is one exactly if the characteristic polynomial is a product of cyclotomic polynomials. Its period is the
//! least common multiple of their indices, and its degree is one less than the greatest multiplicity.

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::rationals::Rationals;
use crate::{error::Run, run::Control};

/// Each remainder takes a line, so the recurrence says it better past this period, the least that 1 to 8 all divide.
const LONGEST_PERIOD: usize = 840;

/// Coefficients, from the constant up.
type Polynomial = Vec<BigInt>;

/// One for each remainder of the index by the period, or none. `terms` obey the recurrence, and start at `first`.
pub fn of(recurrence: &Rationals, terms: &[BigInt], first: i64, control: &Control) -> Run<Vec<Rationals>> {
    let Some((period, points)) = period_and_multiplicity(recurrence, control)? else { return Ok(Vec::new()) };
    let mut terms = terms.to_vec();
    while terms.len() < period * points {
        let products = recurrence.numerators.iter().zip(terms.iter().rev()).map(|(factor, term)| factor * term);
        terms.push(products.sum());
    }
    let polynomial = |at: usize| {
        let values = terms[at..].iter().step_by(period).take(points).cloned().collect();
        through(values, BigInt::from(first) + at, period)
    };
    let mut polynomials = (0..period).map(polynomial).collect_vec();
    polynomials.rotate_right(first.rem_euclid(period as i64) as usize);
    Ok(polynomials)
}

fn period_and_multiplicity(recurrence: &Rationals, control: &Control) -> Run<Option<(usize, usize)>> {
    if !recurrence.denominator.is_one() || recurrence.numerators.is_empty() {
        return Ok(None);
    }
    let mut rest: Polynomial = recurrence.numerators.iter().rev().map(|factor| -factor).chain([1.into()]).collect();
    let (mut cyclotomic, mut period, mut greatest) = (Vec::new(), 1, 0);
    // Below 2310, the degree of a cyclotomic polynomial is more than a fifth of its index.
    for index in 1..=LONGEST_PERIOD.min(5 * rest.len()) {
        control.check()?;
        let factor = next_cyclotomic(&cyclotomic);
        let mut multiplicity = 0;
        while let Some(quotient) = divided(&rest, &factor) {
            (rest, multiplicity, period) = (quotient, multiplicity + 1, num_integer::lcm(period, index));
        }
        if period > LONGEST_PERIOD {
            break;
        }
        greatest = greatest.max(multiplicity);
        if rest.len() == 1 {
            return Ok(Some((period, greatest)));
        }
        cyclotomic.push(factor);
    }
    Ok(None)
}

/// x^m - 1 is the product of those whose index divides m.
fn next_cyclotomic(earlier: &[Polynomial]) -> Polynomial {
    let index = earlier.len() + 1;
    let mut whole = vec![BigInt::ZERO; index + 1];
    (whole[0], whole[index]) = ((-1).into(), 1.into());
    let factors = earlier.iter().zip(1..).filter(|&(_, divisor)| index.is_multiple_of(divisor));
    factors.fold(whole, |rest, (factor, _)| divided(&rest, factor).expect("it is a factor"))
}

/// The quotient, if there is no remainder. The divisor is monic.
fn divided(dividend: &[BigInt], divisor: &[BigInt]) -> Option<Polynomial> {
    let (mut rest, degree) = (dividend.to_vec(), divisor.len() - 1);
    let mut quotient = vec![BigInt::ZERO; dividend.len().checked_sub(degree)?];
    for at in (0..quotient.len()).rev() {
        quotient[at] = rest[at + degree].clone();
        rest[at..].iter_mut().zip(divisor).for_each(|(left, factor)| *left -= factor * &quotient[at]);
    }
    rest.iter().all(Zero::is_zero).then_some(quotient)
}

/// The polynomial with these values at `first`, `first + step` and so on, by Newton's forward differences.
fn through(mut values: Vec<BigInt>, first: BigInt, step: usize) -> Rationals {
    let mut differences = Vec::new();
    while let Some(difference) = values.first() {
        differences.push(difference.clone());
        values = values.iter().tuple_windows().map(|(value, next)| next - value).collect();
    }
    let (mut numerators, mut denominator) = (Polynomial::new(), BigInt::one());
    for (depth, difference) in differences.iter().enumerate().rev() {
        // Horner's rule: multiply by (n - root) / ((depth + 1) step), and add the difference.
        let root = &first + depth * step;
        denominator *= (depth + 1) * step;
        numerators.insert(0, difference * &denominator);
        for at in 1..numerators.len() {
            let product = &numerators[at] * &root;
            numerators[at - 1] -= product;
        }
    }
    Rationals::new(numerators, denominator)
}
