//! Guesses the rule of a sequence, in exact arithmetic.

mod polynomials;
mod rationals;
mod recurrence;

use num_bigint::BigInt;

pub use self::{rationals::Rationals, recurrence::SPARE_TERMS};
use crate::{error::Run, run::Control};

#[derive(Clone, Debug)]
pub struct Conjecture {
    /// The coefficients of a(n-1), a(n-2) and so on. The last is not 0.
    pub recurrence: Rationals,
    /// The least n from which it gives a(n).
    pub from: i64,
    /// The terms that it gives, less its unknowns.
    pub spare: usize,
    /// For each remainder of n by the period, the coefficients of 1, n, n² and so on. Empty if there are none.
    pub polynomials: Vec<Rationals>,
}

impl Conjecture {
    /// `start` is the index of the first term.
    pub fn about(terms: &[BigInt], start: i64, control: &Control) -> Run<Option<Self>> {
        let Some((recurrence, obeying)) = recurrence::least(terms, control)? else { return Ok(None) };
        let (order, skipped) = (recurrence.numerators.len(), terms.len() - obeying);
        let first = start + skipped as i64;
        let polynomials = polynomials::of(&recurrence, &terms[skipped..], first, control)?;
        Ok(Some(Self { recurrence, from: first + order as i64, spare: obeying - 2 * order, polynomials }))
    }
}
