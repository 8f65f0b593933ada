//! Makes literals false that some optimum does without: those that help no row (dual fixing), those
//! that another can replace (dominated columns), and those that `conflicts` finds. Keeps one optimum.
//!
//! The reasoning is on the linear program, where a helper may stray from its gate. So only what it
//! shows about primary variables holds for the model.

mod conflicts;

use self::conflicts::Conflicts;
use super::{
    effort::{Effort, Patience},
    reduced::Reduced,
    substitution::Substitution,
};
use crate::{
    error::Run,
    model::{
        Constraint, Lit, Model,
        program::{Domain, Program},
    },
};

pub fn run(model: &Model, effort: &Effort) -> Run<Option<Reduced>> {
    // No literal of a parity constraint or of an island is needless, and their rows are many.
    let in_parities = model.constraints.iter().filter(|constraint| constraint.is_parity()).flat_map(Constraint::lits);
    if 2 * in_parities.count() > model.size() || model.islands().next().is_some() {
        return Ok(None);
    }
    let program = &Program::of(model, effort.control())?;
    effort.spend_on_copying(program.rows.size())?;
    let Some(mut domain) = Domain::new(program) else { return Ok(Some(Reduced::infeasible(model))) };
    let mut conflicts = Conflicts::new(program);
    let mut patience = Patience::new(program.rows.size());
    for lit in program.literals() {
        let searches = !effort.is_spent() && !patience.is_lost();
        let is_needless = domain.is_free(lit)
            && (is_useless(program, lit, &domain)
                || !effort.is_spent() && is_outdone(program, lit, &domain, effort)?
                || searches && conflicts.is_unconfined(lit, &domain));
        let work = std::mem::take(&mut conflicts.work);
        effort.spend(1 + work)?;
        patience.note(work, is_needless);
        if is_needless && !domain.fix(program, vec![!lit]) {
            return Ok(Some(Reduced::infeasible(model)));
        }
    }
    let mut substitution = Substitution::new(model);
    substitution.fix_as_in(&domain, model.primaries);
    let mut is_folded = vec![false; program.variables()];
    for lit in program.literals().filter(|&lit| domain.is_free(lit)) {
        let Some(pair) = conflicts.fold(lit, &domain) else { continue };
        let vars = [lit, pair[0], pair[1]].map(Lit::var);
        // A fold changes what its three variables mean, so it must not overlap another.
        if vars.iter().all(|&var| var < model.primaries && !is_folded[var]) {
            vars.iter().for_each(|&var| is_folded[var] = true);
            pair.iter().for_each(|&neighbour| substitution.equate(neighbour, !lit));
        }
    }
    substitution.apply(effort)
}

fn is_useless(program: &Program, lit: Lit, domain: &Domain) -> bool {
    program.gain(lit) <= 0 && program.uses(!lit).iter().all(|used| !domain.is_open(used.row))
}

/// Whether `lit` only serves to satisfy clauses, all of which a harmless literal satisfies as cheaply.
fn is_outdone(program: &Program, lit: Lit, domain: &Domain, effort: &Effort) -> Run<bool> {
    let served = || program.uses(!lit).iter().map(|used| used.row).filter(|&row| domain.is_open(row));
    if program.gain(lit) > 0 || !served().all(|row| program.rows.get(row).is_clause()) {
        return Ok(false);
    }
    let Some(shortest) = served().map(|row| program.rows.get(row).terms).min_by_key(|terms| terms.len()) else {
        return Ok(false);
    };
    effort.spend(shortest.len())?;
    Ok(shortest.iter().map(|term| !term.lit).any(|other| {
        other != lit
            && domain.is_free(other)
            && program.uses(other).is_empty()
            && program.gain(other) >= program.gain(lit)
            && served().all(|row| program.uses(!other).binary_search_by_key(&row, |used| used.row).is_ok())
    }))
}
