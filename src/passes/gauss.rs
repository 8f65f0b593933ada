//! Solves the parity constraints together, by Gaussian elimination, and takes out the variables that
//! they fix or make equal. Keeps every solution.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{effort::Effort, reduced::Reduced, substitution::Substitution};
use crate::{
    error::Run,
    model::{AffineSpace, Constraint, Lit, Model},
    run::Pace,
};

pub fn run(model: &Model, effort: &Effort) -> Run<Option<Reduced>> {
    let parities = model.constraints.iter().filter(|constraint| constraint.is_parity());
    let members = parities.clone().flat_map(Constraint::lits).map(Lit::var).sorted_unstable().dedup().collect_vec();
    if members.is_empty() {
        return Ok(None);
    }
    let mut numbers = vec![0; model.variables()];
    members.iter().enumerate().for_each(|(number, &var)| numbers[var] = number);
    let equations = parities.map(|parity| parity.lits().map(|lit| lit.renamed(&numbers)).collect_vec()).collect_vec();
    let equations = equations.iter().map(Vec::as_slice).collect_vec();
    let Some(space) = AffineSpace::solve(members.len(), &equations, &Pace::new(effort.control()))? else {
        return Ok(Some(Reduced::infeasible(model)));
    };

    let mut substitution = Substitution::new(model);
    let mut by_parameters = FxHashMap::default();
    for (number, &var) in members.iter().enumerate() {
        let form = space.form(number);
        effort.spend_on_copying(form.len())?;
        let (low, high) = (form[0] >> 1, &form[1..]);
        // This literal is the sum of the parameters alone, without the constant.
        let lit = Lit::new(var, form[0] & 1 == 0);
        if low == 0 && high.iter().all(|&word| word == 0) {
            substitution.fix(!lit);
        } else {
            substitution.equate(*by_parameters.entry((low, high)).or_insert(lit), lit);
        }
    }
    substitution.apply(effort)
}
