//! The work that presolve may do, in steps of a few nanoseconds.

use std::cell::Cell;

use crate::{
    error::Run,
    model::Model,
    run::{Control, Pace},
};

/// The work allowed for each literal of the model, and in all, which is under a second.
const WORK_PER_LITERAL: usize = 1000;
const MOST_WORK: usize = 1 << 27;
/// What it costs to write one literal into a new model or program.
const COPY_WORK: usize = 8;
/// A fruitless search may cost about as much as copying the model did, and a small model is searched in full.
const PATIENCE_PER_LITERAL: usize = COPY_WORK;
const LEAST_PATIENCE: usize = 1 << 15;

pub struct Effort<'a> {
    pace: Pace<'a>,
    left: Cell<usize>,
}

impl<'a> Effort<'a> {
    pub fn for_model(model: &Model, control: &'a Control) -> Self {
        let work = WORK_PER_LITERAL.saturating_mul(model.size() + model.variables() + 1);
        Self { pace: Pace::new(control), left: work.min(MOST_WORK).into() }
    }

    pub fn unlimited(control: &'a Control) -> Self {
        Self { pace: Pace::new(control), left: usize::MAX.into() }
    }

    pub fn control(&self) -> &'a Control {
        self.pace.control
    }

    /// Fails only if the run must stop. A pass that overspends ends with what it has found.
    pub fn spend(&self, work: usize) -> Run<()> {
        self.left.set(self.left.get().saturating_sub(work));
        self.pace.tick(work)
    }

    pub fn spend_on_copying(&self, literals: usize) -> Run<()> {
        self.spend(COPY_WORK * literals)
    }

    pub fn is_spent(&self) -> bool {
        self.left.get() == 0
    }
}

/// Tells a pass that tries one variable after another when it has gone too long without a find.
pub struct Patience {
    allowed: usize,
    fruitless: usize,
}

impl Patience {
    pub fn new(literals: usize) -> Self {
        Self { allowed: LEAST_PATIENCE.max(PATIENCE_PER_LITERAL * literals), fruitless: 0 }
    }

    pub fn note(&mut self, work: usize, has_found: bool) {
        self.fruitless = if has_found { 0 } else { self.fruitless + work };
    }

    pub fn is_lost(&self) -> bool {
        self.fruitless > self.allowed
    }
}
