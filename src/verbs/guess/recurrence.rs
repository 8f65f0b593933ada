//! The linear recurrence of least order that the end of a sequence obeys.
//!
//! The Berlekamp-Massey algorithm reads the terms from the last to the first, so that irregular early terms
//! come too late to matter. It keeps the shortest relation among the terms read so far. One whose last
//! coefficient is not 0 can be solved for the latest of its terms, and is then a recurrence.

use num_bigint::BigInt;
use num_traits::Zero;

use super::rationals::Rationals;
use crate::{error::Run, run::Control};

/// A recurrence must give so many terms more than it has unknowns.
pub const SPARE_TERMS: usize = 3;

/// The coefficients of a(n-1), a(n-2) and so on, and how many of the last terms obey them, the initial ones included.
pub fn least(terms: &[BigInt], control: &Control) -> Run<Option<(Rationals, usize)>> {
    // The factors of a term and of those after it, whose products add up to 0.
    let mut relation = vec![BigInt::from(1)];
    // The relation before the order last rose, how far it missed, and how many terms ago.
    let (mut earlier, mut earlier_miss, mut shift) = (relation.clone(), BigInt::from(1), 0);
    for (read, at) in (0..terms.len()).rev().enumerate() {
        control.check()?;
        shift += 1;
        let miss: BigInt = relation.iter().zip(&terms[at..]).map(|(factor, term)| factor * term).sum();
        if miss.is_zero() {
            continue;
        }
        if let Some(found) = confirmed(&relation, read) {
            return Ok(Some(found));
        }
        let order = relation.len() - 1;
        let mut mended: Vec<BigInt> = relation.iter().map(|factor| factor * &earlier_miss).collect();
        mended.resize(order.max(read + 1 - order) + 1, BigInt::ZERO);
        mended[shift..].iter_mut().zip(&earlier).for_each(|(factor, old)| *factor -= old * &miss);
        if mended.len() > relation.len() {
            (earlier, earlier_miss, shift) = (relation, miss, 0);
        }
        let leading = mended[0].clone();
        relation = Rationals::new(mended, leading).numerators;
    }
    Ok(confirmed(&relation, terms.len()))
}

fn confirmed(relation: &[BigInt], obeying: usize) -> Option<(Rationals, usize)> {
    let (latest, others) = relation.split_last()?;
    let is_confirmed = !latest.is_zero() && obeying >= 2 * others.len() + SPARE_TERMS;
    is_confirmed.then(|| (Rationals::new(others.iter().rev().cloned().collect(), -latest), obeying))
}
