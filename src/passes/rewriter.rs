//! Writes a model out again with each variable replaced by its image, folding the constants.

use super::{
    budget::Budget,
    reduced::{Image, Reduced},
};
use crate::{
    error::Run,
    model::{Constraint, Gate, Lit, Lits, Model, Sum, Term},
};

/// Each gate of the original, in order, is given an image, and then [`finish`](Self::finish) does the rest.
pub struct Rewriter<'a> {
    original: &'a Model,
    budget: &'a Budget<'a>,
    /// For the original's variables, as far as they have been rewritten.
    pub images: Vec<Image>,
    pub model: Model,
}

/// A gate on the images of its inputs.
pub enum Folded {
    Constant(bool),
    Gate(Gate),
}

impl<'a> Rewriter<'a> {
    /// `images` take the original's primary variables to a number of new `primaries`.
    pub fn new(original: &'a Model, images: Vec<Image>, primaries: usize, budget: &'a Budget) -> Self {
        Self { original, budget, images, model: Model::free(primaries) }
    }

    pub fn with_same_primaries(original: &'a Model, budget: &'a Budget) -> Self {
        Self::new(original, Image::unchanged(original.primaries), original.primaries, budget)
    }

    /// The same model, less the constraints that demand nothing.
    pub fn copy(original: &'a Model, budget: &'a Budget) -> Run<Reduced> {
        let mut rewriter = Self::with_same_primaries(original, budget);
        (rewriter.model.gates, rewriter.images) = (original.gates.clone(), Image::unchanged(original.variables()));
        rewriter.finish()
    }

    pub fn fold(&self, gate: &Gate) -> Run<Folded> {
        self.budget.spend_on_copying(gate.inputs().count())?;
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
        self.budget.control().reserve_if_large(size_of_val(&original.constraints[..]) as u64)?;
        for constraint in &original.constraints {
            self.budget.spend_on_copying(constraint.lits().count())?;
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
        self.images.truncate(original.primaries);
        Ok(Reduced { model: Model { score, ceilings, key, ..self.model }, images: self.images })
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

    /// The images that may still be true, in order and each once. `None` if one of them always is.
    fn disjunction(&self, lits: impl Iterator<Item = Lit>) -> Option<Lits> {
        let mut rest = Lits::new();
        for lit in lits {
            match Image::of(lit, &self.images) {
                Image::Fixed(true) => return None,
                Image::Fixed(false) => {}
                Image::Same(image) => rest.push(image),
            }
        }
        rest.sort_unstable();
        rest.dedup();
        rest.windows(2).all(|pair| pair[0] != !pair[1]).then_some(rest)
    }

    fn sum(&self, terms: impl Iterator<Item = Term>) -> Sum {
        let mut sum = Sum::default();
        for Term { lit, weight } in terms {
            match Image::of(lit, &self.images) {
                Image::Fixed(holds) => sum.offset += i64::from(holds) * weight,
                Image::Same(lit) => sum.terms.push(Term { lit, weight }),
            }
        }
        sum.offset += Term::merge_repeats(&mut sum.terms);
        sum
    }
}
