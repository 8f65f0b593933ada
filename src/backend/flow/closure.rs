//! The heaviest closure of a graph, by a minimum cut (Picard, 1976).
//!
//! If every row forbids a pair of literals, and no cycle of conflicts is odd, then some variables can
//! be negated so that every row says "with this literal, that one". A knight on a white square, say,
//! needs the black squares that it attacks to be empty.

use itertools::Itertools;

use super::{push_relabel::Preflow, two_colouring::two_colouring};
use crate::{
    engine::Scoreboard,
    error::{Run, decline},
    model::{Lit, Model, program::Program},
    run::Control,
};

const NOT_PAIRS: &str = "a rule is on more than a pair";

pub fn solve(model: &Model, scoreboard: &dyn Scoreboard<[bool]>, control: &Control) -> Run<()> {
    if model.constraints.iter().any(|constraint| constraint.lits().count() > 2) {
        return decline(NOT_PAIRS);
    }
    let program = Program::of(model, control)?;
    if !program.rows.iter().all(|row| row.terms.len() == 2 && row.is_at_most_one()) {
        return decline(NOT_PAIRS);
    }
    let conflicts = || program.rows.iter().map(|row| (row.terms[0].lit, row.terms[1].lit));
    let pairs =
        conflicts().map(|(first, second)| (first.var(), second.var(), first.is_positive() == second.is_positive()));
    let signs = two_colouring(program.variables(), pairs)?;
    // A variable's node is in the closure when this literal is true.
    let member = |var: usize| Lit::new(var, signs[var]);
    let implication = |(first, second): (Lit, Lit)| {
        if first == member(first.var()) { (first.var(), second.var()) } else { (second.var(), first.var()) }
    };
    let gains = (0..program.variables()).map(|var| program.gain(member(var))).collect();
    let preflow = Preflow::maximum(gains, &conflicts().map(implication).collect_vec(), control)?;
    scoreboard.offer(&(0..model.primaries).map(|var| preflow.is_cut_off(var) == signs[var]).collect_vec())?;

    // No flow leaves a closure, so none gains more than the surplus that is left.
    let left: i64 = preflow.surpluses.iter().map(|&surplus| surplus.max(0)).sum();
    let value_of_empty_closure = program.value(&signs.iter().map(|&sign| !sign).collect_vec());
    scoreboard.prove_at_most(program.score(value_of_empty_closure + left));
    Ok(())
}
