//! Two literals that can be neither both true nor both false are opposites, so one variable serves
//! for both (equivalent-literal substitution). A symmetric placement is halved so. Keeps every solution.

use rustc_hash::FxHashSet;

use super::{effort::Effort, reduced::Reduced, substitution::Substitution};
use crate::{
    error::Run,
    model::{Constraint, Lit, Model},
};

pub fn run(model: &Model, effort: &Effort) -> Run<Option<Reduced>> {
    let conflicts = || model.constraints.iter().filter_map(conflict);
    // Most conflicts are between true variables, so only the others go into the table.
    let rare: FxHashSet<_> = conflicts().filter(|(first, _)| !first.is_positive()).collect();
    if rare.is_empty() {
        return Ok(None);
    }
    let mut substitution = Substitution::new(model);
    for (first, second) in conflicts() {
        effort.spend(2)?;
        if rare.contains(&(!first, !second)) {
            substitution.equate(first, !second);
        }
    }
    substitution.apply(effort)
}

/// The two literals, in order, of a constraint that only forbids that both are true.
fn conflict(constraint: &Constraint) -> Option<(Lit, Lit)> {
    let (first, second) = match constraint {
        Constraint::Clause(lits) if lits.len() == 2 => (!lits[0], !lits[1]),
        Constraint::AtMostOne(lits) if lits.len() == 2 => (lits[0], lits[1]),
        _ => return None,
    };
    Some((first.min(second), first.max(second)))
}
