//! Writes a model out again with each variable replaced by its replacement, folding the constants.

use super::{
    effort::Effort,
    reduced::{Reduced, Replacement},
};
use crate::{
    error::Run,
    model::{Bit, Constraint, Gate, Lit, Lits, Model, Sum, Term},
};

/// Each gate of the original, in order, is given a replacement, and then [`finish`](Self::finish) does the rest.
pub struct Rewriter<'a> {
    original: &'a Model,
    effort: &'a Effort<'a>,
    /// For the original's variables, as far as they have been rewritten.
    pub replacements: Vec<Replacement>,
    pub model: Model,
}

/// A gate on the replacements of its inputs.
pub enum Folded {
    Constant(bool),
    Gate(Gate),
}

impl<'a> Rewriter<'a> {
    /// `replacements` take the original's primary variables to a number of new `primaries`.
    pub fn new(original: &'a Model, replacements: Vec<Replacement>, primaries: usize, effort: &'a Effort) -> Self {
        Self { original, effort, replacements, model: Model::free(primaries) }
    }

    pub fn with_same_primaries(original: &'a Model, effort: &'a Effort) -> Self {
        Self::new(original, Replacement::unchanged(original.primaries), original.primaries, effort)
    }

    /// The same model, less the constraints that demand nothing.
    pub fn copy(original: &'a Model, effort: &'a Effort) -> Run<Reduced> {
        let mut rewriter = Self::with_same_primaries(original, effort);
        (rewriter.model.gates, rewriter.replacements) =
            (original.gates.clone(), Replacement::unchanged(original.variables()));
        rewriter.finish()
    }

    pub fn fold(&self, gate: &Gate) -> Run<Folded> {
        self.effort.spend_on_copying(gate.inputs().count())?;
        Ok(match gate {
            Gate::And(inputs) => match self.disjunction(inputs.iter().map(|&input| !input)) {
                None => Folded::Constant(false),
                Some(failures) if failures.is_empty() => Folded::Constant(true),
                Some(failures) => Folded::Gate(Gate::And(failures.iter().map(|&lit| !lit).collect())),
            },
            Gate::AtLeast(terms, least) => match self.sum(terms.iter().copied()) {
                sum if sum.min() >= *least => Folded::Constant(true),
                sum if sum.max() < *least => Folded::Constant(false),
                sum => Folded::Gate(Gate::AtLeast(sum.terms, least - sum.offset)),
            },
        })
    }

    /// Adds a gate to the new model, and returns its output.
    pub fn define(&mut self, gate: Gate) -> Lit {
        self.model.gates.push(gate);
        Lit::positive(self.model.variables() - 1)
    }

    /// Demands that a gate's output is `value`.
    pub fn require(&mut self, gate: Folded, value: bool) {
        match (gate, value) {
            (Folded::Constant(constant), _) if constant == value => {}
            (Folded::Constant(_), _) => self.add_clause([]),
            (Folded::Gate(Gate::And(inputs)), true) => inputs.iter().for_each(|&input| self.add_clause([input])),
            (Folded::Gate(Gate::And(inputs)), false) => self.add_clause(inputs.iter().map(|&input| !input)),
            (Folded::Gate(Gate::AtLeast(terms, least)), true) => self.add_range(terms, least, i64::MAX),
            (Folded::Gate(Gate::AtLeast(terms, least)), false) => self.add_range(terms, 0, least - 1),
        }
    }

    pub fn finish(mut self) -> Run<Reduced> {
        let original = self.original;
        self.effort.control().reserve_if_large(size_of_val(&original.constraints[..]) as u64)?;
        for constraint in &original.constraints {
            self.effort.spend_on_copying(constraint.size())?;
            self.rewrite(constraint);
        }
        if self.model.constraints.contains(&Constraint::IMPOSSIBLE) {
            return Ok(Reduced::infeasible(original));
        }
        let rewritten = |sum: &Sum| {
            let Sum { offset, terms } = self.sum(sum.terms.iter().copied());
            Sum { offset: sum.offset + offset, terms }
        };
        let (score, key) = (original.score.as_ref().map(rewritten), original.key.as_ref().map(rewritten));
        let ceilings = original.ceilings.iter().map(rewritten).collect();
        self.replacements.truncate(original.primaries);
        Ok(Reduced { model: Model { score, ceilings, key, ..self.model }, replacements: self.replacements })
    }

    fn rewrite(&mut self, constraint: &Constraint) {
        match constraint {
            Constraint::Clause(_) => {
                let rest = self.disjunction(constraint.lits());
                self.model.constraints.extend(rest.map(Constraint::Clause));
            }
            Constraint::AtMostOne(_) => self.add_at_most_one(self.sum(constraint.lits().map(Term::unit))),
            Constraint::Linear { terms, min, max } => {
                let Sum { offset, terms } = self.sum(terms.iter().copied());
                self.add_range(terms, min - offset, max - offset);
            }
            Constraint::Parity(_) => {
                let Sum { offset, terms } = self.sum(constraint.lits().map(Term::unit));
                let lits = terms.iter().filter(|term| term.weight % 2 == 1).map(|term| term.lit);
                self.model.constraints.extend(Constraint::parity(lits.collect(), offset % 2 == 0));
            }
            Constraint::Islands(islands) => {
                let replaced = islands.substituted(|lit| match Replacement::of(lit, &self.replacements) {
                    Replacement::Fixed(value) => Bit::Known(value),
                    Replacement::Same(lit) => Bit::Lit(lit),
                });
                self.model.constraints.extend(replaced.into_constraint());
            }
        }
    }

    fn add_clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.model.constraints.push(Constraint::clause(lits));
    }

    fn add_at_most_one(&mut self, Sum { offset, terms }: Sum) {
        let room = 1 - offset;
        if room < 0 {
            return self.add_clause([]);
        }
        terms.iter().filter(|term| term.weight > room).for_each(|term| self.add_clause([!term.lit]));
        let possible: Lits = terms.iter().filter(|term| term.weight <= room).map(|term| term.lit).collect();
        if possible.len() > 1 {
            self.model.constraints.push(Constraint::AtMostOne(possible));
        }
    }

    fn add_range(&mut self, terms: Vec<Term>, min: i64, max: i64) {
        let total = Term::total(&terms);
        let (min, max) = (min.max(0), max.min(total));
        if min > max {
            self.add_clause([]);
        } else if min > 0 || max < total {
            self.model.constraints.push(Constraint::Linear { terms, min, max });
        }
    }

    /// The replacements that may still be true, in order and each once. `None` if one of them always is.
    fn disjunction(&self, lits: impl Iterator<Item = Lit>) -> Option<Lits> {
        let mut rest = Lits::new();
        for lit in lits {
            match Replacement::of(lit, &self.replacements) {
                Replacement::Fixed(true) => return None,
                Replacement::Fixed(false) => {}
                Replacement::Same(replacement) => rest.push(replacement),
            }
        }
        rest.sort_unstable();
        rest.dedup();
        rest.windows(2).all(|pair| pair[0] != !pair[1]).then_some(rest)
    }

    fn sum(&self, terms: impl Iterator<Item = Term>) -> Sum {
        let mut sum = Sum::default();
        for Term { lit, weight } in terms {
            match Replacement::of(lit, &self.replacements) {
                Replacement::Fixed(holds) => sum.offset += i64::from(holds) * weight,
                Replacement::Same(lit) => sum.terms.push(Term { lit, weight }),
            }
        }
        sum.offset += Term::merge_repeats(&mut sum.terms);
        sum
    }
}
