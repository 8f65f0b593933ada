//! Collects the values and equalities that a pass finds, and takes those variables out of the model.

use super::{
    budget::Budget,
    reduced::{Image, Reduced},
    rewriter::{Folded, Rewriter},
};
use crate::{
    error::Run,
    model::{Lit, Model, program::Domain},
};

pub struct Substitution<'a> {
    model: &'a Model,
    /// A union-find forest with signs, in which a parent has a lower number.
    images: Vec<Image>,
    is_empty: bool,
    is_contradictory: bool,
}

impl<'a> Substitution<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, images: Image::unchanged(model.variables()), is_empty: true, is_contradictory: false }
    }

    /// Makes `lit` true. The gate of a helper then becomes a constraint.
    pub fn fix(&mut self, lit: Lit) {
        match self.resolve(lit) {
            Image::Fixed(holds) => self.is_contradictory |= !holds,
            Image::Same(lit) => self.replace(lit.var(), Image::Fixed(lit.is_positive())),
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
            (Image::Fixed(holds), _) => self.fix(second.negated_if(!holds)),
            (_, Image::Fixed(holds)) => self.fix(first.negated_if(!holds)),
            (Image::Same(first), Image::Same(second)) if first.var() == second.var() => {
                self.is_contradictory |= first != second;
            }
            (Image::Same(first), Image::Same(second)) => {
                let (kept, dropped) = (first.min(second), first.max(second));
                self.replace(dropped.var(), Image::Same(kept.negated_if(!dropped.is_positive())));
            }
        }
    }

    /// The model without the variables that were fixed or equated, or `None` if there are none.
    pub fn apply(self, budget: &Budget) -> Run<Option<Reduced>> {
        let model = self.model;
        if self.is_empty || self.is_contradictory {
            return Ok(self.is_contradictory.then(|| Reduced::infeasible(model)));
        }
        let (mut images, mut primaries) = (Vec::with_capacity(model.variables()), 0);
        for (var, &image) in self.images[..model.primaries].iter().enumerate() {
            images.push(match image {
                Image::Fixed(_) => image,
                Image::Same(parent) if parent.var() < var => Image::of(parent, &images),
                Image::Same(_) => {
                    primaries += 1;
                    Image::Same(Lit::positive(primaries - 1))
                }
            });
        }
        let mut rewriter = Rewriter::new(model, images, primaries, budget);
        for (output, gate) in model.definitions() {
            let image = match (self.images[output.var()], rewriter.fold(gate)?) {
                (Image::Fixed(value), gate) => {
                    rewriter.require(gate, value);
                    Image::Fixed(value)
                }
                (_, Folded::Constant(value)) => Image::Fixed(value),
                (_, Folded::Gate(gate)) => Image::Same(rewriter.define(gate)),
            };
            rewriter.images.push(image);
        }
        rewriter.finish().map(Some)
    }

    fn replace(&mut self, var: usize, image: Image) {
        (self.images[var], self.is_empty) = (image, false);
    }

    fn resolve(&mut self, mut lit: Lit) -> Image {
        while let Image::Same(parent) = self.images[lit.var()]
            && parent.var() != lit.var()
        {
            self.images[lit.var()] = Image::of(parent, &self.images);
            lit = parent.negated_if(!lit.is_positive());
        }
        Image::of(lit, &self.images)
    }
}
