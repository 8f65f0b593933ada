//! Collects the values and equalities that a pass finds, and takes those variables out of the model.

use super::{
    effort::Effort,
    reduced::{Reduced, Replacement},
    rewriter::{Folded, Rewriter},
};
use crate::{
    error::Run,
    model::{Lit, Model, program::Domain},
};

pub struct Substitution<'a> {
    model: &'a Model,
    /// A union-find forest with signs, in which a parent has a lower number.
    replacements: Vec<Replacement>,
    is_empty: bool,
    is_contradictory: bool,
}

impl<'a> Substitution<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, replacements: Replacement::unchanged(model.variables()), is_empty: true, is_contradictory: false }
    }

    /// Makes `lit` true. The gate of a helper then becomes a constraint.
    pub fn fix(&mut self, lit: Lit) {
        match self.resolve(lit) {
            Replacement::Fixed(holds) => self.is_contradictory |= !holds,
            Replacement::Same(lit) => self.replace(lit.var(), Replacement::Fixed(lit.is_positive())),
        }
    }

    /// Takes over the values of the first `variables`.
    pub fn fix_as_in(&mut self, domain: &Domain, variables: usize) {
        for (var, value) in domain.values()[..variables].iter().enumerate() {
            if let Some(value) = *value {
                self.fix(Lit::new(var, value));
            }
        }
    }

    /// Makes two literals equal, if both are primary. A helper has to keep its own definition.
    pub fn equate(&mut self, first: Lit, second: Lit) {
        if first.var().max(second.var()) >= self.model.primaries {
            return;
        }
        match (self.resolve(first), self.resolve(second)) {
            (Replacement::Fixed(holds), _) => self.fix(second.negated_if(!holds)),
            (_, Replacement::Fixed(holds)) => self.fix(first.negated_if(!holds)),
            (Replacement::Same(first), Replacement::Same(second)) if first.var() == second.var() => {
                self.is_contradictory |= first != second;
            }
            (Replacement::Same(first), Replacement::Same(second)) => {
                let (kept, dropped) = (first.min(second), first.max(second));
                self.replace(dropped.var(), Replacement::Same(kept.negated_if(!dropped.is_positive())));
            }
        }
    }

    /// The model without the variables that were fixed or equated, or `None` if there are none.
    pub fn apply(self, effort: &Effort) -> Run<Option<Reduced>> {
        let model = self.model;
        if self.is_empty || self.is_contradictory {
            return Ok(self.is_contradictory.then(|| Reduced::infeasible(model)));
        }
        let (mut replacements, mut primaries) = (Vec::with_capacity(model.variables()), 0);
        for (var, &replacement) in self.replacements[..model.primaries].iter().enumerate() {
            replacements.push(match replacement {
                Replacement::Fixed(_) => replacement,
                Replacement::Same(parent) if parent.var() < var => Replacement::of(parent, &replacements),
                Replacement::Same(_) => {
                    primaries += 1;
                    Replacement::Same(Lit::positive(primaries - 1))
                }
            });
        }
        let mut rewriter = Rewriter::new(model, replacements, primaries, effort);
        for (output, gate) in model.definitions() {
            let replacement = match (self.replacements[output.var()], rewriter.fold(gate)?) {
                (Replacement::Fixed(value), gate) => {
                    rewriter.require(gate, value);
                    Replacement::Fixed(value)
                }
                (_, Folded::Constant(value)) => Replacement::Fixed(value),
                (_, Folded::Gate(gate)) => Replacement::Same(rewriter.define(gate)),
            };
            rewriter.replacements.push(replacement);
        }
        rewriter.finish().map(Some)
    }

    fn replace(&mut self, var: usize, replacement: Replacement) {
        (self.replacements[var], self.is_empty) = (replacement, false);
    }

    fn resolve(&mut self, mut lit: Lit) -> Replacement {
        while let Replacement::Same(parent) = self.replacements[lit.var()]
            && parent.var() != lit.var()
        {
            self.replacements[lit.var()] = Replacement::of(parent, &self.replacements);
            lit = parent.negated_if(!lit.is_positive());
        }
        Replacement::of(lit, &self.replacements)
    }
}
