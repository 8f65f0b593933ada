//! Where clauses go, and what a sink that explains them is told.

use crate::{
    error::Run,
    model::{Lit, Term},
};

/// No clause has a variable twice.
pub trait Sink {
    fn add_clause(&mut self, clause: &[Lit]) -> Run<()>;

    /// The clauses that follow state `part`.
    fn begin(&mut self, _part: Part) {}

    /// Says what one of the encoding's own variables stands for. A later call knows better.
    fn define(&mut self, _var: usize, _meaning: Meaning) {}
}

impl<F: FnMut(&[Lit]) -> Run<()>> Sink for F {
    fn add_clause(&mut self, clause: &[Lit]) -> Run<()> {
        self(clause)
    }
}

/// A gate or a constraint of a model, by its index among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Gate(usize),
    Constraint(usize),
}

/// What a helper variable stands for.
#[derive(Clone, Copy)]
pub enum Meaning<'a> {
    /// So many of the literals are true, or more.
    AtLeast(usize, &'a [Lit]),
    /// The true terms weigh so much, or more.
    Reaches(i64, &'a [Term]),
    /// The quotient or the remainder of a count is `least` or more.
    Digit {
        name: &'static str,
        modulus: usize,
        least: usize,
        of: &'a [Lit],
    },
    Words(&'static str),
}
