//! Writes a disjunction out in the clauses that read it, if nothing else does: variable elimination
//! by substitution (Eén and Biere). "One of these lines is taken" becomes a plain cover, in which
//! dominance shows. Keeps every solution.

use super::{effort::Effort, reduced::Reduced};
use crate::{
    error::Run,
    model::{Constraint, Gate, Lit, Lits, Model},
};

/// A clause takes in the inputs of its gates while it stays this short.
const LONGEST_CLAUSE: usize = 256;

pub fn run(model: &Model, effort: &Effort) -> Run<Option<Reduced>> {
    let inputs = inlined_inputs(model);
    if inputs.iter().all(Option::is_none) {
        return Ok(None);
    }
    let mut constraints = Vec::new();
    for constraint in &model.constraints {
        let Constraint::Clause(lits) = constraint else {
            constraints.push(constraint.clone());
            continue;
        };
        let mut flat = Lits::new();
        for &lit in lits {
            match inputs[lit.var()] {
                Some(inputs) => flat.extend(inputs.iter().map(|&input| !input)),
                None => flat.push(lit),
            }
        }
        effort.spend_on_copying(flat.len())?;
        flat.sort_unstable();
        flat.dedup();
        if flat.windows(2).all(|pair| pair[0] != !pair[1]) {
            constraints.push(Constraint::Clause(flat));
        }
    }
    Ok(Some(Reduced::restated(model, constraints)))
}

/// For each variable whose negation is a disjunction that is to be written out, the inputs of its gate.
fn inlined_inputs(model: &Model) -> Vec<Option<&[Lit]>> {
    if model.gates.is_empty() {
        return Vec::new();
    }
    let (mut readers, mut is_needed) = (vec![0_usize; model.variables()], vec![false; model.variables()]);
    let conjuncts = |var: usize| match model.gate(var) {
        Some(Gate::And(inputs)) => Some(&inputs[..]),
        _ => None,
    };
    for constraint in &model.constraints {
        let length: usize = constraint.lits().map(|lit| conjuncts(lit.var()).map_or(1, <[Lit]>::len)).sum();
        let has_room = matches!(constraint, Constraint::Clause(_)) && length <= LONGEST_CLAUSE;
        for lit in constraint.lits() {
            readers[lit.var()] += 1;
            is_needed[lit.var()] |= lit.is_positive() || !has_room;
        }
    }
    let in_sums = model.sums().flat_map(|sum| &sum.terms).map(|term| term.lit);
    in_sums.chain(model.gates.iter().flat_map(Gate::inputs)).for_each(|lit| is_needed[lit.var()] = true);

    let inlined = |var: usize| {
        let inputs = conjuncts(var).filter(|_| readers[var] > 0 && !is_needed[var])?;
        // A chain of gates that many clauses read would unroll into the square of its length.
        (readers[var] == 1 || inputs.iter().all(|input| input.var() < model.primaries)).then_some(inputs)
    };
    (0..model.variables()).map(inlined).collect()
}
