//! DIMACS CNF and its weighted forms. The clauses are made twice: to count them, and to write them.

use super::{Export, Output};
use crate::{
    encode::{self, Encoder, Size},
    error::Run,
    model::{Lit, Sum, Term},
    run::Control,
};

/// Keeps a line of the projection under 255 characters.
const SHOWN_ON_A_LINE: usize = 20;

/// Where a CNF tells model counters which variables to count over. It is never among the clauses, where
/// drat-trim would take it for an empty clause and then verify anything.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Projection {
    /// In short lines before the header.
    First,
    /// On one line after the clauses, where drat-trim has stopped reading. Ganak takes only one such line,
    /// and only after the header.
    Last,
    None,
}

impl Export<'_> {
    pub(super) fn cnf(&self, out: &mut Output, control: &Control) -> Run<()> {
        let Size { variables, clauses } = encode::size(self.model, self.encodings, control)?;
        let shown = (0..self.model.primaries).map(Lit::positive).collect::<Vec<_>>();
        if self.projection != Projection::None {
            writeln!(out, "c t pmc")?;
        }
        out.comments('c', self.comments)?;
        if self.projection == Projection::First {
            shown.chunks(SHOWN_ON_A_LINE).try_for_each(|line| out.clause("c p show ", line))?;
        }
        writeln!(out, "p cnf {variables} {clauses}")?;
        self.hard_clauses(out, "", None, control)?;
        if self.projection == Projection::Last { out.clause("c p show ", &shown) } else { Ok(()) }
    }

    pub(super) fn wcnf(&self, out: &mut Output, control: &Control) -> Run<()> {
        out.comments('c', self.comments)?;
        out.clause("h ", &self.tautology())?;
        self.hard_clauses(out, "h ", self.model.score.as_ref(), control)?;
        self.soft_clauses(out)
    }

    pub(super) fn old_wcnf(&self, out: &mut Output, control: &Control) -> Run<()> {
        let score = self.model.score.as_ref();
        let Size { variables, clauses } = encode::size_with(self.model, score.as_slice(), self.encodings, control)?;
        let top = Term::total(self.soft_terms()) as u64 + 1;
        out.comments('c', self.comments)?;
        writeln!(out, "p wcnf {variables} {} {top}", clauses + 1 + self.soft_terms().len() as u64)?;
        out.clause(&format!("{top} "), &self.tautology())?;
        self.hard_clauses(out, &format!("{top} "), score, control)?;
        self.soft_clauses(out)
    }

    /// MaxSAT solvers report variables only up to the last that a clause names, whatever a header says.
    fn tautology(&self) -> [Lit; 2] {
        let last = Lit::positive(self.model.primaries - 1);
        [last, !last]
    }

    fn hard_clauses(&self, out: &mut Output, prefix: &str, score: Option<&Sum>, control: &Control) -> Run<()> {
        let sink = |clause: &[Lit]| out.clause(prefix, clause);
        Encoder::new(self.model, score.as_slice(), self.encodings, sink, control).map(drop)
    }

    /// The weight that an assignment loses is the score's maximum less its score.
    fn soft_clauses(&self, out: &mut Output) -> Run<()> {
        self.soft_terms().iter().try_for_each(|term| writeln!(out, "{} {} 0", term.weight, term.lit.dimacs()))
    }

    fn soft_terms(&self) -> &[Term] {
        self.model.score.as_ref().map_or(&[], |score| &score.terms)
    }
}
