//! A model as linear inequalities over its own 0/1 variables, for ILP and pseudo-Boolean solvers.

use super::{Polarity, polarity::used_gates};
use crate::{
    error::Run,
    model::{Constraint, Gate, Lit, Model, Sum, Term},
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    AtLeast,
    AtMost,
    Equal,
}

/// Multiples of distinct variables, compared with a constant.
#[derive(Clone, Debug)]
pub struct Row {
    pub coefficients: Vec<(usize, i64)>,
    pub relation: Relation,
    pub bound: i128,
}

impl Row {
    pub fn new(terms: impl IntoIterator<Item = Term>, relation: Relation, bound: i64) -> Self {
        let Affine { constant, coefficients } = Affine::new(0, terms);
        Self { coefficients, relation, bound: i128::from(bound) - constant }
    }

    pub fn clause(lits: impl IntoIterator<Item = Lit>) -> Self {
        Self::new(lits.into_iter().map(Term::unit), Relation::AtLeast, 1)
    }

    /// The terms reach `least`, unless `excuse` is true.
    fn unless(excuse: Lit, terms: &[Term], least: i64) -> Self {
        Self::new(terms.iter().copied().chain([Term { lit: excuse, weight: least }]), Relation::AtLeast, least)
    }
}

/// Visits the rows for the constraints, and for the gates that they and a `score` to maximise need.
pub fn rows(model: &Model, score: Option<&Sum>, control: &Control, visit: &mut dyn FnMut(Row) -> Run<()>) -> Run<()> {
    let gates = used_gates(model, score.as_slice());
    let definitions = gates.into_iter().flat_map(|(output, gate, polarity)| gate_rows(output, gate, polarity));
    for row in model.constraints.iter().flat_map(constraint_rows).chain(definitions) {
        control.check()?;
        visit(row)?;
    }
    Ok(())
}

fn constraint_rows(constraint: &Constraint) -> Vec<Row> {
    match constraint {
        Constraint::Clause(lits) => vec![Row::clause(lits.iter().copied())],
        Constraint::AtMostOne(lits) => vec![Row::new(lits.iter().copied().map(Term::unit), Relation::AtMost, 1)],
        Constraint::Linear { terms, min, max } => {
            let sides = [
                (min == max, Relation::Equal, min),
                (min != max && *min > 0, Relation::AtLeast, min),
                (min != max && *max < Term::total(terms), Relation::AtMost, max),
            ];
            let needed = sides.into_iter().filter(|&(needed, ..)| needed);
            needed.map(|(_, relation, &bound)| Row::new(terms.iter().copied(), relation, bound)).collect()
        }
    }
}

fn gate_rows(output: Lit, gate: &Gate, polarity: Polarity) -> Vec<Row> {
    let mut rows = Vec::new();
    if polarity.positive {
        match gate {
            Gate::And(inputs) => rows.extend(inputs.iter().map(|&input| Row::clause([input, !output]))),
            Gate::AtLeast(terms, least) => rows.push(Row::unless(!output, terms, *least)),
        }
    }
    if polarity.negative {
        rows.push(match gate {
            Gate::And(inputs) => Row::clause(inputs.iter().map(|&input| !input).chain([output])),
            Gate::AtLeast(terms, least) => Row::unless(output, &Term::negated(terms), Term::total(terms) - least + 1),
        });
    }
    rows
}
