//! Fixes the variables that single constraints force, until none forces more: unit propagation
//! (Davis, Logemann and Loveland), and its form for sums. Keeps every solution.

use super::{effort::Effort, reduced::Reduced, substitution::Substitution};
use crate::{
    error::Run,
    model::{
        Constraint, Gate, Model, Term,
        program::{Domain, Program},
    },
};

pub fn everything(model: &Model, effort: &Effort) -> Run<Option<Reduced>> {
    if !model.constraints.iter().any(forces_something) {
        return Ok(None);
    }
    fix_forced(model, &rows(model, effort)?, effort)
}

/// All that propagates but islands, and parity, which is left to `gauss`.
pub fn rows(model: &Model, effort: &Effort) -> Run<Program> {
    let constraints = model.constraints.iter().filter(|constraint| constraint.is_linear());
    Program::of_some(model.variables(), constraints, model.definitions(), effort.control())
}

/// Leaves sums out too.
pub fn clauses(model: &Model, effort: &Effort) -> Run<Option<Reduced>> {
    let is_clausal = |constraint: &&Constraint| matches!(constraint, Constraint::Clause(_) | Constraint::AtMostOne(_));
    let constraints = model.constraints.iter().filter(is_clausal);
    if !constraints.clone().any(forces_something) {
        return Ok(None);
    }
    let gates = model.definitions().filter(|(_, gate)| matches!(gate, Gate::And(_)));
    fix_forced(model, &Program::of_some(model.variables(), constraints, gates, effort.control())?, effort)
}

fn forces_something(constraint: &Constraint) -> bool {
    match constraint {
        Constraint::Clause(lits) => lits.len() < 2,
        Constraint::AtMostOne(_) | Constraint::Parity(_) | Constraint::Islands(_) => false,
        Constraint::Linear { terms, min, max } => {
            let slack = (Term::total(terms) - min).min(*max);
            terms.iter().any(|term| term.weight > slack)
        }
    }
}

fn fix_forced(model: &Model, program: &Program, effort: &Effort) -> Run<Option<Reduced>> {
    effort.spend_on_copying(program.rows.size())?;
    let Some(domain) = Domain::new(program) else { return Ok(Some(Reduced::infeasible(model))) };
    let mut substitution = Substitution::new(model);
    substitution.fix_as_in(&domain, model.variables());
    substitution.apply(effort)
}
