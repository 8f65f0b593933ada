//! What the compiler infers, as claims about the literal model: each is one literal, of a gate that says it.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    compile::Traced,
    error::Run,
    model::{Constraint, Gate, Lit, Model, Term},
    run::Control,
};

#[derive(Clone, Copy)]
pub struct Lemma {
    pub lit: Lit,
    /// The index of its section in the aided model.
    pub section: usize,
}

/// Adds the gates of `aided` to `model`, and gives a lemma for each of its constraints that `model` lacks.
/// Gates only define their outputs, so the solutions stay the same. `aided` has no empty clause.
pub fn add_lemmas(model: &mut Model, aided: &Traced, control: &Control) -> Run<Vec<Lemma>> {
    let mut known: FxHashMap<Gate, usize> = model.definitions().map(|(lit, gate)| (gate.clone(), lit.var())).collect();
    let mut names = (0..model.primaries).collect_vec();
    for gate in &aided.model.gates {
        control.check()?;
        let gate = gate.renamed(&names);
        names.push(known.remove(&gate).unwrap_or_else(|| define(model, gate).var()));
    }
    let stated: FxHashSet<Constraint> = model.constraints.iter().cloned().collect();
    let mut lemmas = Vec::new();
    for (index, constraint) in aided.model.constraints.iter().enumerate() {
        control.check()?;
        let section = aided.section_of(index);
        let constraint = constraint.renamed(&names);
        if !stated.contains(&constraint) {
            lemmas.extend(claims(model, constraint).into_iter().map(|lit| Lemma { lit, section }));
        }
    }
    Ok(lemmas)
}

/// Literals that are all true exactly when the constraint holds.
fn claims(model: &mut Model, constraint: Constraint) -> Vec<Lit> {
    match constraint {
        Constraint::Clause(lits) if lits.len() == 1 => lits.to_vec(),
        Constraint::Clause(lits) => vec![!define(model, Gate::And(lits.iter().map(|&lit| !lit).collect()))],
        Constraint::AtMostOne(lits) if lits.len() < 2 => Vec::new(),
        Constraint::AtMostOne(lits) => {
            vec![!define(model, Gate::AtLeast(lits.into_iter().map(Term::unit).collect(), 2))]
        }
        Constraint::Linear { terms, min, max } => {
            let enough = (min > 0).then(|| define(model, Gate::AtLeast(terms.clone(), min)));
            let not_too_much = (max < Term::total(&terms)).then(|| !define(model, Gate::AtLeast(terms, max + 1)));
            enough.into_iter().chain(not_too_much).collect()
        }
        _ => unreachable!("the model is lowered first"),
    }
}

fn define(model: &mut Model, gate: Gate) -> Lit {
    model.gates.push(gate);
    Lit::positive(model.variables() - 1)
}
