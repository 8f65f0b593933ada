//! Gives each gate its simplest form, merges equal ones (structural hashing), and drops those that
//! nothing reads. Keeps every solution.

use rustc_hash::FxHashMap;

use super::{
    effort::Effort,
    reduced::{Reduced, Replacement},
    rewriter::{Folded, Rewriter},
};
use crate::{
    error::Run,
    model::{Gate, Model, Term},
};

pub fn run(model: &Model, effort: &Effort) -> Run<Option<Reduced>> {
    if model.gates.is_empty() {
        return Ok(None);
    }
    let is_read = read_variables(model);
    let mut rewriter = Rewriter::with_same_primaries(model, effort);
    let mut outputs = FxHashMap::default();
    for (output, gate) in model.definitions() {
        let replacement = match rewriter.fold(gate)? {
            _ if !is_read[output.var()] => Replacement::Fixed(false),
            Folded::Constant(value) => Replacement::Fixed(value),
            Folded::Gate(gate) => {
                let (gate, is_negated) = simplest(gate);
                let output = match &gate {
                    Gate::And(inputs) if inputs.len() == 1 => inputs[0],
                    _ => *outputs.entry(gate).or_insert_with_key(|gate| rewriter.define(gate.clone())),
                };
                Replacement::Same(output.negated_if(is_negated))
            }
        };
        rewriter.replacements.push(replacement);
    }
    if rewriter.model.gates == model.gates { Ok(None) } else { rewriter.finish().map(Some) }
}

fn read_variables(model: &Model) -> Vec<bool> {
    let mut is_read = vec![false; model.variables()];
    let in_sums = model.sums().flat_map(|sum| &sum.terms).map(|term| term.lit);
    let in_constraints = model.constraints.iter().flat_map(|constraint| constraint.lits());
    in_sums.chain(in_constraints).for_each(|lit| is_read[lit.var()] = true);
    for (output, gate) in model.definitions().rev() {
        if is_read[output.var()] {
            gate.inputs().for_each(|input| is_read[input.var()] = true);
        }
    }
    is_read
}

/// A threshold that needs all of its terms, or any, is a conjunction. Also says whether that is negated.
fn simplest(gate: Gate) -> (Gate, bool) {
    let Gate::AtLeast(terms, least) = &gate else { return (gate, false) };
    let spare = Term::total(terms) - least;
    if terms.iter().all(|term| term.weight > spare) {
        (Gate::And(gate.inputs().collect()), false)
    } else if terms.iter().all(|term| term.weight >= *least) {
        (Gate::And(gate.inputs().map(|input| !input).collect()), true)
    } else {
        (gate, false)
    }
}
