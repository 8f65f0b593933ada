//! Where each run of a model's gates and constraints comes from.

use super::circuit::Circuit;
use crate::{
    model::{Constraint, Model},
    source::Span,
};

/// A model with its sections, in order.
pub struct Traced {
    pub model: Model,
    pub sections: Vec<Section>,
}

impl Traced {
    /// The index of the section that has constraint `index`.
    pub fn section_of(&self, index: usize) -> usize {
        self.sections.partition_point(|section| section.first_constraint <= index) - 1
    }

    /// The index of the empty clause, if there is one.
    pub fn contradiction(&self) -> Option<usize> {
        self.model.constraints.iter().position(|constraint| *constraint == Constraint::IMPOSSIBLE)
    }
}

/// The gates and constraints from these on, up to the next section's.
#[derive(Clone)]
pub struct Section {
    pub first_gate: usize,
    pub first_constraint: usize,
    pub reason: Reason,
    /// The statements that it rests on, as far as those are known.
    pub statements: Vec<Span>,
}

impl Section {
    /// For what is added to `model` next.
    pub fn after(model: &Model, reason: Reason, statements: &[Span]) -> Self {
        let (first_gate, first_constraint) = (model.gates.len(), model.constraints.len());
        Self { first_gate, first_constraint, reason, statements: statements.into() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    Statement,
    OnePiece,
    Fixed,
    Cliques,
    Capacity,
    Recount,
    Pairs,
    Crowding,
    LinesTaken,
    Symmetry,
}

impl Reason {
    /// A name, and what it means. `None` for a statement's own translation.
    pub fn words(self) -> Option<(&'static str, &'static str)> {
        Some(match self {
            Self::Statement => return None,
            Self::OnePiece => ("One piece", "a cell holds no more"),
            Self::Fixed => ("Fixed", "holes and walls hold nothing, nor do cells that given pieces and bans rule out"),
            Self::Cliques => ("Cliques", "pieces that exclude each other in pairs are taken together"),
            Self::Capacity => ("Capacity", "a total must fit into lines, regions or cliques that split the board"),
            Self::Recount => ("Recount", "a total is the sum of the counts of lines, regions or cliques"),
            Self::Pairs => ("Pair counting", "with no rectangles, the pairs within lines are at most all pairs"),
            Self::Crowding => ("Crowding", "riders with few targets each take many lines"),
            Self::LinesTaken => ("Lines taken", "no more parallel lines are taken than there are pieces"),
            Self::Symmetry => ("Symmetry breaking", "of solutions that a symmetry exchanges, a greatest one is kept"),
        })
    }
}

impl From<Circuit<'_>> for Traced {
    fn from(Circuit { model, sections, .. }: Circuit) -> Self {
        Self { model, sections }
    }
}

impl Circuit<'_> {
    /// Starts a section with what is built next.
    pub fn begin(&mut self, reason: Reason, statements: &[Span]) {
        self.sections.push(Section::after(&self.model, reason, statements));
    }

    /// Those of the current section.
    pub fn statements(&self) -> Vec<Span> {
        self.sections.last().map(|section| section.statements.clone()).unwrap_or_default()
    }

    /// Starts a section for another step from the same statements.
    pub fn go_on(&mut self, reason: Reason) {
        self.begin(reason, &self.statements());
    }
}
