//! DIMACS CNF and its weighted forms.

use super::{Export, ExportFormat, Output, clauses::ExportedClauses};
use crate::{
    encode::{self, Size},
    error::Run,
    model::{Lit, Term},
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
    pub(super) fn cnf(&self, out: &mut Output, control: &Control) -> Run<Size> {
        let helpers = self.defines_helpers.then(|| encode::every_helper(self.model));
        let raised: Vec<_> = helpers.iter().flatten().collect();
        let clauses = ExportedClauses::new(self, &raised, control)?;
        let shown = (0..self.model.primaries).map(Lit::positive).collect::<Vec<_>>();
        if self.projection != Projection::None {
            writeln!(out, "c t pmc")?;
        }
        clauses.header(out)?;
        if self.projection == Projection::First {
            shown.chunks(SHOWN_ON_A_LINE).try_for_each(|line| out.clause("c p show ", line))?;
        }
        writeln!(out, "p cnf {} {}", clauses.size.variables, clauses.size.clauses)?;
        clauses.write(out, "")?;
        if self.projection == Projection::Last {
            out.clause("c p show ", &shown)?;
        }
        Ok(clauses.size)
    }

    /// The weight that an assignment loses is the score's maximum less its score.
    pub(super) fn wcnf(&self, format: ExportFormat, out: &mut Output, control: &Control) -> Run<Size> {
        let score = self.model.score.as_ref();
        let hard = ExportedClauses::new(self, score.as_slice(), control)?;
        let mut soft: Vec<Term> = score.iter().flat_map(|score| score.terms.clone()).collect();
        soft.iter_mut().for_each(|term| term.lit = hard.lit(term.lit));
        soft.sort_unstable();
        let size = Size { clauses: hard.size.clauses + 1 + soft.len() as u64, ..hard.size };
        hard.header(out)?;
        let mut prefix = "h ".to_owned();
        if format == ExportFormat::WcnfOld {
            let top = Term::total(&soft) as u64 + 1;
            writeln!(out, "p wcnf {} {} {top}", size.variables, size.clauses)?;
            prefix = format!("{top} ");
        }
        // MaxSAT solvers report variables only up to the last that a clause names, whatever a header says.
        let last = Lit::positive(self.model.primaries - 1);
        out.clause(&prefix, &[last, !last])?;
        hard.write(out, &prefix)?;
        if self.legend.is_some() && !soft.is_empty() {
            out.comments(&["The objective, as a soft clause for each of its terms".into()])?;
        }
        soft.iter().try_for_each(|term| writeln!(out, "{} {} 0", term.weight, term.lit.dimacs()))?;
        Ok(size)
    }
}
