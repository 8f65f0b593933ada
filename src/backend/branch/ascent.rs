//! Prices for a first bound, in linear time: dual ascent (Erlenkotter).
//!
//! A row's price rises while that lowers the bound. The rows that lower it fastest for their size go first,
//! which on a regular board finds a tiling.

use crate::{
    backend::local::Meter,
    error::Run,
    model::{Term, program::Program},
};

/// For each pass, the share of a row's greatest possible overload that it must have to be raised.
const PASSES: [f64; 3] = [1.0, 0.3, 0.0];
/// The work of a pass, for each term.
const TERM_WORK: usize = 3;

/// Each price is for the row's heaviest weight.
pub fn prices(program: &Program, meter: &mut Meter) -> Run<Vec<(usize, f64)>> {
    // For each literal: its gain less the charges so far, which is the opposite of its negation's.
    let mut gains: Vec<i64> = program.literals().map(|lit| program.gain(lit)).collect();
    let mut prices = Vec::new();
    for share in PASSES {
        for (index, row) in program.rows.iter().enumerate() {
            meter.add(TERM_WORK * row.terms.len())?;
            let wanted = || row.terms.iter().filter(|term| gains[term.lit.index()] > 0);
            let overload = wanted().map(|term| term.weight).sum::<i64>() - row.capacity;
            if overload <= 0 || (overload as f64) < share * (Term::total(row.terms) - row.capacity) as f64 {
                continue;
            }
            let rise = wanted().map(|term| gains[term.lit.index()] / term.weight).min().unwrap_or(0);
            for term in row.terms {
                let charge = rise.saturating_mul(term.weight);
                gains[term.lit.index()] = gains[term.lit.index()].saturating_sub(charge);
                gains[(!term.lit).index()] = gains[(!term.lit).index()].saturating_add(charge);
            }
            prices.push((index, rise as f64 * row.heaviest as f64));
        }
    }
    Ok(prices)
}
