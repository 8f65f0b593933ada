//! Looks for a solution by rounding one variable after another, and solving the relaxation in between.

use super::{
    node::{Node, cutoff},
    simplex::Termination,
};
use crate::{
    backend::local::{Meter, Solution},
    error::Run,
    model::{Lit, program::Program},
};

/// The steps that one rounding may take to make good.
const MOST_STEPS: usize = 1000;

/// Gives up below `target`, or once the meter reads `end`.
pub fn dive(program: &Program, mut node: Node, target: i64, end: u64, meter: &mut Meter) -> Run<Option<Solution>> {
    while meter.work() < end {
        node.relaxation.compact(program, &node.domain, meter)?;
        // Few variables are true in a typical solution, so making one true settles the most.
        let Some((lit, _)) = node.fractional().into_iter().max_by(|a, b| a.1.total_cmp(&b.1)) else {
            return Ok(node.rounded(program));
        };
        let mut child = node.copy(meter)?;
        if takes(program, &mut child, lit, target, meter)? {
            node = child;
        } else if !takes(program, &mut node, !lit, target, meter)? {
            break;
        }
    }
    Ok(None)
}

fn takes(program: &Program, node: &mut Node, lit: Lit, target: i64, meter: &mut Meter) -> Run<bool> {
    Ok(node.fix(program, vec![lit], meter)?
        && node.relaxation.solve(cutoff(target), MOST_STEPS, meter)? == Termination::Optimal)
}
