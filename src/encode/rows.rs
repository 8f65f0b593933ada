//! A model as linear inequalities over its own 0/1 variables, for ILP and pseudo-Boolean solvers.

use super::Part;
use crate::{
    error::Run,
    model::{Lit, Model, Relation, Sum, Term},
    run::Control,
};

/// A constant plus multiples of distinct variables, with no negated literal.
#[derive(Clone, Debug, Default)]
pub struct Affine {
    pub constant: i128,
    pub coefficients: Vec<(usize, i64)>,
}

impl Affine {
    pub fn of(sum: &Sum) -> Self {
        Self::new(sum.offset, sum.terms.iter().copied())
    }

    fn new(offset: i64, terms: impl IntoIterator<Item = Term>) -> Self {
        let mut affine = Self { constant: offset.into(), coefficients: Vec::new() };
        for Term { lit, weight } in terms {
            affine.coefficients.push((lit.var(), if lit.is_positive() { weight } else { -weight }));
            affine.constant += if lit.is_positive() { 0 } else { i128::from(weight) };
        }
        affine
    }

    pub fn negated(mut self) -> Self {
        self.coefficients.iter_mut().for_each(|(_, coefficient)| *coefficient = -*coefficient);
        Self { constant: -self.constant, ..self }
    }
}

/// Multiples of distinct variables, compared with a constant.
#[derive(Clone, Debug)]
pub struct Inequality {
    pub coefficients: Vec<(usize, i64)>,
    pub relation: Relation,
    pub bound: i128,
}

impl Inequality {
    pub fn new(terms: impl IntoIterator<Item = Term>, relation: Relation, bound: i64) -> Self {
        let Affine { constant, coefficients } = Affine::new(0, terms);
        Self { coefficients, relation, bound: i128::from(bound) - constant }
    }

    pub fn clause(lits: impl IntoIterator<Item = Lit>) -> Self {
        Self::new(lits.into_iter().map(Term::unit), Relation::AtLeast, 1)
    }
}

/// Visits the rows for the constraints, and for the gates that they and lower bounds on the `raised` sums need.
/// The model has been lowered.
pub fn rows(
    model: &Model,
    raised: &[&Sum],
    control: &Control,
    visit: &mut dyn FnMut(Part, Inequality) -> Run<()>,
) -> Run<()> {
    let mut rows = Vec::new();
    let mut flush = |part, rows: &mut Vec<Inequality>| {
        control.check().and_then(|()| rows.drain(..).try_for_each(|row| visit(part, row)))
    };
    let row = |terms: &[Term], relation, bound| Inequality::new(terms.iter().copied(), relation, bound);
    for (index, constraint) in model.constraints.iter().enumerate() {
        constraint.linearise(|terms, relation, bound| rows.push(row(terms, relation, bound)));
        flush(Part::Constraint(index), &mut rows)?;
    }
    for (output, gate, polarity) in model.used_gates(raised) {
        gate.linearise(output, polarity, |terms, relation, bound| rows.push(row(terms, relation, bound)));
        flush(Part::Gate(output.var() - model.primaries), &mut rows)?;
    }
    Ok(())
}
