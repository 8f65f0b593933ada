//! The choice of the variable to branch on: reliability branching (Achterberg, Koch and Martin).

use super::{node::Node, pseudocosts::Pseudocosts};
use crate::{
    backend::local::Meter,
    error::Run,
    model::{Lit, program::Program},
};

/// So that a side on which nothing falls does not hide the other.
const LEAST_FALL: f64 = 0.01;
/// For the pseudo-costs, a refuted side is taken to have landed this far below the target.
const REFUTED_DEPTH: f64 = 0.1;
/// A variable is probed until both its literals have been tried this often.
const RELIABLE: u64 = 2;
/// The choice is made after this many candidates that are no better.
const LOOKAHEAD: u32 = 3;
/// The work of reading a variable's level, and of ranking a fractional one.
const VARIABLE_WORK: usize = 4;
const CANDIDATE_WORK: usize = 50;

pub enum Branching {
    /// The literal, whose side is the harder to meet, and its level.
    On(Lit, f64),
    Refuted(Lit),
    /// No variable is fractional.
    Integral,
}

/// How far the relaxation has fallen, as far as that is of interest.
pub fn fall(before: f64, after: f64, target: i64) -> f64 {
    before - after.max(target as f64 - REFUTED_DEPTH)
}

pub fn choose(
    program: &Program,
    node: &Node,
    target: i64,
    pseudocosts: &mut Pseudocosts,
    meter: &mut Meter,
) -> Run<Branching> {
    let sides = |lit: Lit, level: f64| [(lit, level), (!lit, 1.0 - level)];
    let forecast =
        |(lit, level)| (lit, level, sides(lit, level).map(|(lit, level)| pseudocosts.expected_fall(lit, level)));
    let mut candidates: Vec<_> = node.fractional().into_iter().map(forecast).collect();
    candidates.sort_unstable_by(|a, b| merit(b.2).total_cmp(&merit(a.2)));
    meter.add(VARIABLE_WORK * program.variables() + CANDIDATE_WORK * candidates.len())?;
    let (mut best, mut most, mut since_best) = (Branching::Integral, -1.0, 0);
    for (lit, level, mut falls) in candidates {
        if pseudocosts.samples(lit) < RELIABLE {
            for (side, (lit, level)) in sides(lit, level).into_iter().enumerate() {
                let after = node.probe(program, lit, target, meter)?;
                falls[side] = fall(node.relaxation.value(), after.unwrap_or(f64::MIN), target);
                pseudocosts.record(lit, level, falls[side]);
                if after.is_none() {
                    return Ok(Branching::Refuted(lit));
                }
            }
        }
        since_best += 1;
        if merit(falls) > most {
            let (lit, level) = sides(lit, level)[usize::from(falls[0] < falls[1])];
            (best, most, since_best) = (Branching::On(lit, level), merit(falls), 0);
        }
        if since_best >= LOOKAHEAD {
            break;
        }
    }
    Ok(best)
}

fn merit(falls: [f64; 2]) -> f64 {
    (falls[0] + LEAST_FALL) * (falls[1] + LEAST_FALL)
}
