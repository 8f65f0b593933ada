//! Drops the counting constraints that follow from one other (subsumption, or row dominance): a clique
//! inside a clique, a clause around a clause. Keeps every solution.

use itertools::Itertools;

use super::{effort::Effort, reduced::Reduced};
use crate::{
    error::Run,
    model::{
        Constraint, Model,
        program::{Program, Rows},
    },
};

pub fn run(model: &Model, effort: &Effort) -> Run<Option<Reduced>> {
    let (mut rows, mut rows_of) = (Rows::default(), Vec::new());
    for constraint in &model.constraints {
        effort.spend_on_copying(constraint.lits().count())?;
        let first = rows.len();
        rows_of.push(is_count(constraint).then(|| {
            rows.add_constraint(constraint);
            first..rows.len()
        }));
    }
    let is_implied = implied_rows(&Program::new(vec![0; model.variables()], rows), effort)?;
    let is_needed = rows_of.into_iter().map(|rows| rows.is_none_or(|rows| is_implied[rows].contains(&false)));
    let kept = model.constraints.iter().zip(is_needed).filter(|(_, is_needed)| *is_needed).collect_vec();
    let restated = || Reduced::restated(model, kept.iter().map(|&(constraint, _)| constraint.clone()).collect());
    Ok((kept.len() < model.constraints.len()).then(restated))
}

fn is_count(constraint: &Constraint) -> bool {
    match constraint {
        Constraint::Clause(_) | Constraint::AtMostOne(_) => true,
        Constraint::Linear { terms, .. } => terms.iter().all(|term| term.weight == 1),
        Constraint::Parity(_) | Constraint::Islands(_) => false,
    }
}

/// A row that is marked implies no other from then on, so two equal rows are not both marked.
fn implied_rows(program: &Program, effort: &Effort) -> Run<Vec<bool>> {
    let mut is_implied = vec![false; program.rows.len()];
    let mut shared = vec![0; program.rows.len()];
    let mut met = Vec::new();
    for (index, row) in program.rows.iter().enumerate().take_while(|_| !effort.is_spent()) {
        if is_implied[index] {
            continue;
        }
        for term in row.terms {
            effort.spend(program.uses(term.lit).len())?;
            for used in program.uses(term.lit) {
                if shared[used.row] == 0 {
                    met.push(used.row);
                }
                shared[used.row] += 1;
            }
        }
        for other in met.drain(..) {
            let weaker = program.rows.get(other);
            let most = row.capacity + weaker.terms.len() as i64 - std::mem::take(&mut shared[other]);
            is_implied[other] |= other != index && most <= weaker.capacity;
        }
    }
    Ok(is_implied)
}
