//! Tries both values of each variable and propagates (Savelsbergh, "Preprocessing and probing
//! techniques for mixed integer programming problems"). A value that fails is ruled out, what both
//! imply holds, and what they imply oppositely follows the variable. Keeps every solution.

use super::{
    effort::{Effort, Patience},
    propagate,
    reduced::Reduced,
    substitution::Substitution,
};
use crate::{
    error::Run,
    model::{Lit, Model, program::Domain},
};

pub fn run(model: &Model, effort: &Effort) -> Run<Option<Reduced>> {
    if is_monotone(model) {
        return Ok(None);
    }
    let program = &propagate::rows(model, effort)?;
    effort.spend_on_copying(program.rows.size())?;
    let Some(mut domain) = Domain::new(program) else { return Ok(Some(Reduced::infeasible(model))) };
    let mut substitution = Substitution::new(model);
    // For each literal, the last variable whose truth implied it.
    let mut implied_by = vec![usize::MAX; 2 * program.variables()];
    let mut patience = Patience::new(program.rows.size());
    for var in 0..model.variables() {
        if effort.is_spent() || patience.is_lost() {
            break;
        }
        let lit = Lit::positive(var);
        if !domain.is_free(lit) {
            continue;
        }
        let mut work = 0;
        let forced = match [lit, !lit].map(|lit| domain.consequences(program, lit, &mut work)) {
            [None, _] => vec![!lit],
            [_, None] => vec![lit],
            [Some(if_true), Some(mut if_false)] => {
                if_true.iter().for_each(|other| implied_by[other.index()] = var);
                for &other in if_false.iter().filter(|&&other| implied_by[(!other).index()] == var) {
                    substitution.equate(other, !lit);
                }
                if_false.retain(|other| implied_by[other.index()] == var);
                if_false
            }
        };
        effort.spend(work)?;
        patience.note(work, !forced.is_empty());
        if !domain.fix(program, forced) {
            return Ok(Some(Reduced::infeasible(model)));
        }
    }
    substitution.fix_as_in(&domain, model.variables());
    substitution.apply(effort)
}

/// Whether each variable is pushed one way only, as in a packing or a cover. No consequence then has one of its own.
fn is_monotone(model: &Model) -> bool {
    let mut is_wanted = vec![false; 2 * model.variables()];
    for constraint in model.constraints.iter().filter(|constraint| constraint.is_linear()) {
        let polarity = constraint.polarity();
        for lit in constraint.lits() {
            is_wanted[lit.index()] |= polarity.positive;
            is_wanted[(!lit).index()] |= polarity.negative;
        }
    }
    model.gates.is_empty() && is_wanted.chunks(2).all(|signs| signs != [true, true])
}
