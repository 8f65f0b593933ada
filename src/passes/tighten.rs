//! States each side of a linear constraint as a clause or as "at most one" where it has become one,
//! since other passes and engines know more about those. Keeps every solution.

use super::{effort::Effort, reduced::Reduced};
use crate::{
    error::Run,
    model::{Constraint, Model, Term},
};

pub fn run(model: &Model, effort: &Effort) -> Run<Option<Reduced>> {
    if !model.constraints.iter().any(|constraint| simpler(constraint).is_some()) {
        return Ok(None);
    }
    let mut constraints = Vec::new();
    for constraint in &model.constraints {
        effort.spend_on_copying(constraint.lits().count())?;
        match simpler(constraint) {
            Some(replacements) => constraints.extend(replacements),
            None => constraints.push(constraint.clone()),
        }
    }
    Ok(Some(Reduced::restated(model, constraints)))
}

fn simpler(constraint: &Constraint) -> Option<Vec<Constraint>> {
    let &Constraint::Linear { ref terms, min, max } = constraint else { return None };
    let total = Term::total(terms);
    let simple_side = |terms: &[Term], capacity: i64| {
        let side = (capacity < total).then(|| Constraint::at_most(terms, capacity));
        side.filter(|side| !matches!(side, Constraint::Linear { .. }))
    };
    let (lower, upper) = (simple_side(&Term::negated(terms), total - min), simple_side(terms, max));
    if lower.is_none() && upper.is_none() {
        return None;
    }
    let (min, max) = (if lower.is_some() { 0 } else { min }, if upper.is_some() { total } else { max });
    let rest = (min > 0 || max < total).then(|| Constraint::Linear { terms: terms.clone(), min, max });
    Some([lower, upper, rest].into_iter().flatten().collect())
}
