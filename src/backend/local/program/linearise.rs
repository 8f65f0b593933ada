//! From a model to a program on the same variables.
//!
//! A gate is tied to its inputs only in the direction in which it could cheat (Plaisted and
//! Greenbaum). So every solution of the model solves the program with the same score, and the
//! primary variables of a solution of the program solve the model with that score or more.

use num_integer::gcd;

use super::{Program, Rows};
use crate::{
    error::{Run, decline},
    model::{Constraint, Gate, Lit, Model, Term},
    run::Control,
};

/// The most that a row or the score may weigh, which keeps all later sums far from overflow.
const HEAVIEST_SUM: i64 = 1 << 40;
/// A clause takes in the inputs of its gates while it stays this short.
const LONGEST_FLAT_CLAUSE: usize = 256;
/// For the rows, their index by literal, and a second copy of both during presolve.
const BYTES_PER_TERM: usize = 96;
const TERMS_PER_CHECK: usize = 1 << 16;

/// The model's score is `offset + unit * value`.
#[derive(Clone, Copy)]
pub struct Scale {
    pub offset: i64,
    pub unit: i64,
}

pub fn linearise(model: &Model, control: &Control) -> Run<(Program, Scale)> {
    let (gains, scale) = gains(model)?;
    let mut builder =
        Builder { model, control, rows: Rows::default(), costly: vec![false; 2 * gains.len()], terms: Vec::new() };
    for (var, &gain) in gains.iter().enumerate().filter(|(_, gain)| **gain != 0) {
        builder.costly[Lit::new(var, gain < 0).index()] = true;
    }
    model.constraints.iter().try_for_each(|constraint| builder.constrain(constraint))?;
    model.definitions().rev().try_for_each(|(output, gate)| builder.define(output, gate))?;
    Ok((Program::new(gains, builder.rows), scale))
}

fn gains(model: &Model) -> Run<(Vec<i64>, Scale)> {
    let score = model.score.clone().unwrap_or_default();
    let unit = score.terms.iter().fold(0, |all, term| gcd(all, term.weight)).max(1);
    check_weight(Term::total(&score.terms) / unit)?;
    let mut gains = vec![0; model.variables()];
    for term in &score.terms {
        gains[term.lit.var()] = if term.lit.is_positive() { term.weight / unit } else { -term.weight / unit };
    }
    Ok((gains, Scale { offset: score.value(&vec![false; model.variables()]), unit }))
}

fn check_weight(total: i64) -> Run<()> {
    if total > HEAVIEST_SUM { decline("its weights are too large") } else { Ok(()) }
}

struct Builder<'a> {
    model: &'a Model,
    control: &'a Control,
    rows: Rows,
    /// Which literals fill a row or lower the score.
    costly: Vec<bool>,
    terms: Vec<Term>,
}

impl Builder<'_> {
    fn constrain(&mut self, constraint: &Constraint) -> Run<()> {
        match constraint {
            Constraint::Clause(lits) => self.forbid(self.flatten(lits.iter().map(|&lit| !lit).collect())),
            Constraint::AtMostOne(lits) => self.row(lits.iter().copied().map(Term::unit), 1),
            Constraint::Linear { terms, min, max } => {
                check_weight(Term::total(terms))?;
                self.row(terms.iter().copied(), *max)?;
                self.row(Term::negated(terms), Term::total(terms) - min)
            }
        }
    }

    fn define(&mut self, output: Lit, gate: &Gate) -> Run<()> {
        let (tempted_true, tempted_false) = (self.costly[(!output).index()], self.costly[output.index()]);
        match gate {
            Gate::And(inputs) => {
                if tempted_true {
                    inputs.iter().try_for_each(|&input| self.forbid(vec![output, !input]))?;
                }
                if tempted_false {
                    self.forbid(inputs.iter().copied().chain([!output]).collect())?;
                }
            }
            Gate::AtLeast(terms, least) => {
                let total = Term::total(terms);
                check_weight(total)?;
                if tempted_true {
                    self.row(Term::negated(terms).into_iter().chain([Term { lit: output, weight: *least }]), total)?;
                }
                if tempted_false {
                    self.row(terms.iter().copied().chain([Term { lit: !output, weight: total - least + 1 }]), total)?;
                }
            }
        }
        Ok(())
    }

    /// Forbids that all of `lits` hold.
    fn forbid(&mut self, mut lits: Vec<Lit>) -> Run<()> {
        lits.sort_unstable();
        lits.dedup();
        self.row(lits.iter().copied().map(Term::unit), lits.len() as i64 - 1)
    }

    /// Replaces conjunctions by their inputs, so that "one of these lines is taken" becomes a plain cover.
    fn flatten(&self, mut pending: Vec<Lit>) -> Vec<Lit> {
        let mut flat = Vec::with_capacity(pending.len());
        while let Some(lit) = pending.pop() {
            match lit.var().checked_sub(self.model.primaries()).map(|gate| &self.model.gates[gate]) {
                Some(Gate::And(inputs))
                    if lit.is_positive() && flat.len() + pending.len() + inputs.len() <= LONGEST_FLAT_CLAUSE =>
                {
                    pending.extend(inputs);
                }
                _ => flat.push(lit),
            }
        }
        flat
    }

    fn row(&mut self, terms: impl IntoIterator<Item = Term>, capacity: i64) -> Run<()> {
        let (count, size) = (self.rows.len(), self.rows.size());
        self.terms.extend(terms);
        self.rows.add(&mut self.terms, capacity);
        if self.rows.len() > count {
            self.rows.get(count).terms.iter().for_each(|term| self.costly[term.lit.index()] = true);
        }
        if size / TERMS_PER_CHECK != self.rows.size() / TERMS_PER_CHECK {
            self.control.check()?;
            self.control.reserve((self.rows.size() * BYTES_PER_TERM) as u64)?;
        }
        Ok(())
    }
}
