//! What OPB, LP and MPS share: a model as rows and an objective, in a shape that every reader takes.

use crate::{
    encode::{self, Affine, Inequality, Relation},
    error::{Error, ErrorKind, Run},
    model::{Lit, Model},
    run::Control,
};

/// Readers of LP and MPS hold numbers as doubles.
const LARGEST_EXACT_DOUBLE: u128 = 1 << 53;

pub struct ExportedRows<'a> {
    model: &'a Model,
    /// Not every reader takes a constant here, so it is the weight of one more variable, fixed at 1.
    pub objective: Vec<(usize, i128)>,
    pub variables: usize,
}

impl<'a> ExportedRows<'a> {
    /// The objective is the score, or its negative.
    pub fn new(model: &'a Model, negated: bool) -> Self {
        let score = model.score.as_ref().map(Affine::of).unwrap_or_default();
        let Affine { constant, coefficients } = if negated { score.negated() } else { score };
        let mut objective: Vec<_> = coefficients.into_iter().map(|(var, weight)| (var, weight.into())).collect();
        objective.extend((constant != 0).then_some((model.variables(), constant)));
        Self { model, objective, variables: model.variables() + usize::from(constant != 0) }
    }

    /// The objective's coefficient for every variable, in order.
    pub fn dense_objective(&self) -> impl Iterator<Item = (usize, i128)> {
        let mut weighted = self.objective.iter().copied().peekable();
        (0..self.variables).map(move |var| weighted.next_if(|&(next, _)| next == var).unwrap_or((var, 0)))
    }

    /// Visits at least one row, and no empty one.
    pub fn rows(&self, control: &Control, visit: &mut dyn FnMut(Inequality) -> Run<()>) -> Run<()> {
        let on_first_variable = |bound| Inequality { coefficients: vec![(0, 1)], relation: Relation::AtLeast, bound };
        let mut any = false;
        encode::rows(self.model, self.model.score.as_ref(), control, &mut |row| {
            any = true;
            let holds_when_empty = row.relation == Relation::AtMost || row.bound == 0;
            visit(if row.coefficients.is_empty() {
                on_first_variable(if holds_when_empty { 0 } else { 2 })
            } else {
                row
            })
        })?;
        if self.variables > self.model.variables() {
            return visit(Inequality::clause([Lit::positive(self.model.variables())]));
        }
        if any { Ok(()) } else { visit(on_first_variable(0)) }
    }
}

/// `number`, if a reader that uses doubles will get it right.
pub fn exact(number: impl Into<i128>) -> Result<i64, Error> {
    let number = number.into();
    if number.unsigned_abs() > LARGEST_EXACT_DOUBLE {
        let message = format!("the number {number} is past 2^53, so a reader of LP or MPS would round it");
        return Err(Error::new(ErrorKind::Limit, message).help("OPB and WCNF hold any weight"));
    }
    Ok(number as i64)
}
