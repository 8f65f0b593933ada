//! What a pass returns: a model, and the way back from its solutions.

use super::hints;
use crate::{
    engine::Scoreboard,
    error::Run,
    model::{Constraint, Lists, Lit, Model, Sum},
    run::{CancelToken, Control},
};

/// What has become of a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replacement {
    Fixed(bool),
    /// A literal of a variable that remains.
    Same(Lit),
}

impl Replacement {
    /// `replacements` has one for each variable.
    pub fn of(lit: Lit, replacements: &[Self]) -> Self {
        match replacements[lit.var()] {
            Self::Fixed(value) => Self::Fixed(value == lit.is_positive()),
            Self::Same(replacement) => Self::Same(replacement.negated_if(!lit.is_positive())),
        }
    }

    pub fn unchanged(variables: usize) -> Vec<Self> {
        (0..variables).map(|var| Self::Same(Lit::positive(var))).collect()
    }

    fn var(self) -> Option<usize> {
        match self {
            Self::Fixed(_) => None,
            Self::Same(lit) => Some(lit.var()),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Reduced {
    /// It may have no variables at all.
    pub model: Model,
    /// One for each primary variable of the original. The variables that remain keep their order.
    pub replacements: Vec<Replacement>,
}

impl Reduced {
    /// What is left of a model that has no solution: the empty clause.
    pub(super) fn infeasible(original: &Model) -> Self {
        let score = original.score.as_ref().map(|score| Sum { offset: score.min(), terms: Vec::new() });
        let model = Model { constraints: vec![Constraint::IMPOSSIBLE], score, ..Model::free(0) };
        Self { model, replacements: vec![Replacement::Fixed(false); original.primaries] }
    }

    /// The original with other constraints on the same variables.
    pub(super) fn restated(original: &Model, constraints: Vec<Constraint>) -> Self {
        let Model { gates, score, ceilings, key, .. } = original;
        let (gates, score, ceilings, key) = (gates.clone(), score.clone(), ceilings.clone(), key.clone());
        let model = Model { gates, constraints, score, ceilings, key, ..Model::free(original.primaries) };
        Self { model, replacements: Replacement::unchanged(original.primaries) }
    }

    /// Whether presolve has shown that there is no solution.
    pub fn is_infeasible(&self) -> bool {
        self.model.constraints == [Constraint::IMPOSSIBLE]
    }

    /// The original's primary variables for a solution of the reduced model.
    pub fn restore(&self, values: &[bool]) -> Vec<bool> {
        let value = |replacement: &Replacement| match *replacement {
            Replacement::Fixed(value) => value,
            Replacement::Same(lit) => lit.holds(values),
        };
        self.replacements.iter().map(value).collect()
    }

    /// A scoreboard for the reduced model that reports to one for the original.
    pub fn scoreboard<'a>(&'a self, original: &'a dyn Scoreboard<[bool]>) -> impl Scoreboard<[bool]> + 'a {
        Restoring { reduced: self, original }
    }

    /// Extends the way back through the reduction that came before this one.
    pub(super) fn after(self, earlier: Option<Self>) -> Self {
        let Some(Self { mut replacements, .. }) = earlier else { return self };
        for replacement in &mut replacements {
            if let Replacement::Same(lit) = *replacement {
                *replacement = Replacement::of(lit, &self.replacements);
            }
        }
        Self { replacements, ..self }
    }

    pub(super) fn inherit_hints(&mut self, original: &Model, control: &Control) -> Run<()> {
        let origins =
            self.replacements.iter().enumerate().filter_map(|(origin, replacement)| Some((replacement.var()?, origin)));
        let origins = Lists::grouped(self.model.primaries, origins);
        hints::inherit(&mut self.model, original, origins, |origin| self.replacements[origin].var(), control)
    }
}

struct Restoring<'a> {
    reduced: &'a Reduced,
    original: &'a dyn Scoreboard<[bool]>,
}

impl Scoreboard<[bool]> for Restoring<'_> {
    fn offer(&self, solution: &[bool]) -> Run<()> {
        self.original.offer(&self.reduced.restore(solution))
    }

    fn prove_at_most(&self, score: i64) {
        self.original.prove_at_most(score);
    }

    fn best(&self) -> Option<i64> {
        self.original.best()
    }

    fn bound(&self) -> i64 {
        self.original.bound()
    }

    fn when_decided(&self, score: i64) -> CancelToken {
        self.original.when_decided(score)
    }
}
