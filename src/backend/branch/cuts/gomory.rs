//! Gomory's cuts, from those rows of the tableau whose multipliers have a small common denominator.
//!
//! Such a row describes a small knot in the relaxation's solution, and gives a short cut with small weights.

use std::sync::Arc;

use super::{Cut, Vertex, rounding::Rounder};
use crate::{
    backend::{branch::simplex::Simplex, local::Meter},
    error::Run,
};

/// A number this near to an integer is taken for it.
const TOLERANCE: f64 = 1e-6;
/// Larger ones give dense cuts with large weights.
const GREATEST_DENOMINATOR: i64 = 64;

pub fn separate(
    vertex: &Vertex,
    simplex: &mut Simplex,
    rounder: &mut Rounder,
    cuts: &mut Vec<Cut>,
    meter: &mut Meter,
) -> Run<()> {
    let matrix = Arc::clone(&simplex.matrix);
    for (var, position) in simplex.basics().into_iter().filter(|&(var, _)| var < matrix.width()) {
        if denominator([simplex.variables[var].level]).is_none_or(|denominator| denominator == 1) {
            continue;
        }
        let multiplier = |slack: usize, value: f64| {
            let row = matrix.origins[matrix.row_of_slack(slack)?];
            Some((row, value / vertex.program.rows.get(row).heaviest as f64))
        };
        let entries = simplex.tableau_row(position, meter)?;
        let shares: Vec<(usize, f64)> = entries.filter_map(|entry| multiplier(entry.index, entry.value)).collect();
        let Some(denominator) = denominator(shares.iter().map(|&(_, share)| share)) else { continue };
        let whole = |&(row, share): &(usize, f64)| (row, (share * denominator as f64).round() as i64);
        let multipliers: Vec<_> = shares.iter().map(whole).collect();
        cuts.extend(rounder.round(vertex, &multipliers, denominator));
        meter.add(rounder.take_work())?;
    }
    Ok(())
}

/// The least common denominator, if it is small.
fn denominator(numbers: impl IntoIterator<Item = f64>) -> Option<i64> {
    let is_whole = |number: f64| {
        let fraction = (number - number as i64 as f64).abs();
        fraction.min(1.0 - fraction) < TOLERANCE
    };
    numbers.into_iter().try_fold(1, |common, number| {
        (common..=GREATEST_DENOMINATOR).step_by(common as usize).find(|&multiple| is_whole(number * multiple as f64))
    })
}
