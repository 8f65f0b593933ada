//! Finds the constraints that together only demand a parity, however it was worded, and states them so.
//! This is XOR extraction, as in CryptoMiniSat (Soos, Nohl and Castelluccia). Keeps every solution.
//!
//! Constraints are grouped by the few variables that they depend on, and a group's truth table decides.
//! A gate that is an exclusive or counts as one such variable, so its chain can be of any length.

use std::collections::{BTreeMap, BTreeSet};

use smallvec::SmallVec;

use super::{effort::Effort, reduced::Reduced};
use crate::{
    error::Run,
    model::{Constraint, Gate, Lit, Model},
};

/// The truth table of a cell and its eight neighbours is still quick to go through.
const MOST_LEAVES: usize = 10;
const MOST_GATES: usize = 32;

type Variables = SmallVec<[usize; MOST_LEAVES]>;

/// Constraints with the same leaves, and the gates between them and those.
#[derive(Default)]
struct Bundle {
    constraints: Vec<usize>,
    gates: Variables,
}

pub fn run(model: &Model, effort: &Effort) -> Run<Option<Reduced>> {
    if model.gates.is_empty() {
        return Ok(None);
    }
    let mut bundles = BTreeMap::<Variables, Bundle>::new();
    for (index, constraint) in model.constraints.iter().enumerate().take_while(|_| !effort.is_spent()) {
        effort.spend(MOST_GATES)?;
        if let Some((leaves, gates)) = leaves_and_gates(model, constraint) {
            let bundle = bundles.entry(leaves).or_default();
            bundle.constraints.push(index);
            bundle.gates.extend(gates);
        }
    }
    let mut is_replaced = vec![false; model.constraints.len()];
    let (mut parities, mut values) = (Vec::new(), vec![false; model.variables()]);
    for (leaves, mut bundle) in bundles {
        bundle.gates.sort_unstable();
        bundle.gates.dedup();
        let has_helper = !bundle.gates.is_empty() || leaves.iter().any(|&var| var >= model.primaries);
        if has_helper && let Some(is_odd) = bundle.parity(model, &leaves, &mut values, effort)? {
            bundle.constraints.iter().for_each(|&index| is_replaced[index] = true);
            parities.extend(flattened(model, &leaves, is_odd, effort)?);
        }
    }
    let kept = model.constraints.iter().zip(&is_replaced).filter(|(_, is_replaced)| !**is_replaced);
    let constraints = kept.map(|(constraint, _)| constraint.clone()).chain(parities);
    Ok(is_replaced.contains(&true).then(|| Reduced::restated(model, constraints.collect())))
}

/// The leaves, in order, are primary variables and exclusive ors.
fn leaves_and_gates(model: &Model, constraint: &Constraint) -> Option<(Variables, Variables)> {
    if constraint.is_parity() || constraint.lits().count() > MOST_GATES {
        return None;
    }
    let (mut leaves, mut gates) = (Variables::new(), Variables::new());
    let mut pending: Variables = constraint.lits().map(Lit::var).collect();
    while let Some(var) = pending.pop() {
        match model.gate(var).filter(|_| xor_inputs(model, var).is_none()) {
            _ if leaves.contains(&var) || gates.contains(&var) => {}
            Some(gate) if gates.len() < MOST_GATES && gate.inputs().count() <= MOST_GATES => {
                gates.push(var);
                pending.extend(gate.inputs().map(Lit::var));
            }
            None if leaves.len() < MOST_LEAVES => leaves.push(var),
            _ => return None,
        }
    }
    leaves.sort_unstable();
    Some((leaves, gates))
}

/// The two literals, if `var` says that they are not both true and not both false.
fn xor_inputs(model: &Model, var: usize) -> Option<[Lit; 2]> {
    let conjuncts = |var: usize| match model.gate(var)? {
        Gate::And(inputs) => <[Lit; 2]>::try_from(&inputs[..]).ok(),
        Gate::AtLeast(..) => None,
    };
    let [not_both, not_neither] = conjuncts(var).filter(|lits| lits.iter().all(|lit| !lit.is_positive()))?;
    let (both, neither) = (conjuncts(not_both.var())?, conjuncts(not_neither.var())?);
    both.iter().all(|&lit| neither.contains(&!lit)).then_some(both)
}

impl Bundle {
    /// Whether the constraints hold just when an odd number of leaves are true, or else an even number.
    fn parity(&self, model: &Model, leaves: &[usize], values: &mut [bool], effort: &Effort) -> Run<Option<bool>> {
        let mut is_odd = None;
        for bits in 0..1_u32 << leaves.len() {
            effort.spend(leaves.len() * (self.gates.len() + self.constraints.len()))?;
            leaves.iter().enumerate().for_each(|(place, &var)| values[var] = bits >> place & 1 == 1);
            for &var in &self.gates {
                values[var] = model.gates[var - model.primaries].holds(values);
            }
            let holds = self.constraints.iter().all(|&index| model.constraints[index].holds(values));
            let wants_odd = holds == (bits.count_ones() % 2 == 1);
            if *is_odd.get_or_insert(wants_odd) != wants_odd {
                return Ok(None);
            }
        }
        Ok(is_odd)
    }
}

/// The parity of the leaves, with each exclusive or replaced by its inputs.
fn flattened(model: &Model, leaves: &[usize], mut is_odd: bool, effort: &Effort) -> Run<Vec<Constraint>> {
    let mut pending: BTreeSet<usize> = leaves.iter().copied().collect();
    let mut lits = Vec::new();
    // From the last variable down, so that one that is reached twice cancels before it is expanded.
    while let Some(var) = pending.pop_last() {
        effort.spend(2)?;
        let Some(inputs) = xor_inputs(model, var) else {
            lits.push(Lit::positive(var));
            continue;
        };
        for input in inputs {
            is_odd ^= !input.is_positive();
            if !pending.insert(input.var()) {
                pending.remove(&input.var());
            }
        }
    }
    Ok(Constraint::parity(lits.into_iter().rev().collect(), is_odd))
}
