//! One form for the model's constraints and gates.

use super::{StepOrder, Total, cone::Test};
use crate::{
    error::{Run, decline},
    model::{Constraint, Gate, Lit, Model, Term},
};

/// A constraint or a gate, as a test on a sum.
pub struct Root {
    pub terms: Vec<Term>,
    pub test: Test,
    /// The helper that equals the outcome. Without one, the test has to pass.
    pub output: Option<usize>,
}

impl Root {
    /// `None` for islands, which are no sum.
    pub fn of_constraint(constraint: &Constraint) -> Option<Self> {
        let (terms, test) = match constraint {
            Constraint::Clause(lits) => (units(lits), Test::Between(1, u64::MAX)),
            Constraint::AtMostOne(lits) => (units(lits), Test::Between(0, 1)),
            Constraint::Parity(lits) => (units(lits), Test::Odd),
            Constraint::Linear { terms, min, max } => (terms.clone(), Test::Between(*min as u64, *max as u64)),
            Constraint::Islands(_) => return None,
        };
        Some(Self { terms, test, output: None })
    }

    pub fn of_gate(model: &Model, helper: usize) -> Self {
        let (terms, least) = match &model.gates[helper - model.primaries] {
            Gate::And(inputs) => (units(inputs), inputs.len() as u64),
            Gate::AtLeast(terms, least) => (terms.clone(), *least as u64),
        };
        Self { terms, test: Test::Between(least, u64::MAX), output: Some(helper) }
    }

    /// The same demand as totals. Only a test of a range is ever too wide for a diagram.
    pub fn totals(&self, order: &StepOrder) -> Run<Vec<Total>> {
        let Test::Between(min, max) = self.test else { unreachable!("a parity has two states") };
        let all = Term::total(&self.terms);
        let (min, max) = (min as i64, max.min(all as u64) as i64);
        let Some(output) = self.output.map(Lit::positive) else { return Ok(vec![total(&self.terms, min, max, order)]) };
        if all > i64::MAX / 2 {
            return decline("a sum's weights are too large");
        }
        // One of them makes up for a false output, and the other leaves no room beside it.
        let with = |weight| self.terms.iter().copied().chain([Term { lit: !output, weight }]).collect::<Vec<_>>();
        Ok(vec![total(&with(min), min, all + min, order), total(&with(all - min + 1), 0, all, order)])
    }
}

fn units(lits: &[Lit]) -> Vec<Term> {
    lits.iter().copied().map(Term::unit).collect()
}

fn total(terms: &[Term], min: i64, max: i64, order: &StepOrder) -> Total {
    let signed = |term: &Term| if term.lit.is_positive() { term.weight } else { -term.weight };
    let mut terms: Vec<_> = terms.iter().map(|term| (order.step(term.lit.var()), signed(term))).collect();
    terms.sort_unstable();
    let lowest: i64 = terms.iter().map(|&(_, weight)| weight.min(0)).sum();
    Total { terms, min: min + lowest, max: max + lowest }
}
