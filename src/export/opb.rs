//! The OPB format of the pseudo-Boolean competitions: `min:`, `>=` and `=` only, and counts on line 1.

use super::{Export, Output, program::Program};
use crate::{encode::Relation, error::Run, run::Control};

impl Export<'_> {
    pub(super) fn opb(&self, out: &mut Output, control: &Control) -> Run<()> {
        let program = Program::new(self.model, true);
        let mut rows = 0u64;
        program.rows(control, &mut |_| {
            rows += 1;
            Ok(())
        })?;
        writeln!(out, "* #variable= {} #constraint= {rows}", program.variables)?;
        out.comments('*', self.comments)?;
        if self.model.score.is_some() {
            write!(out, "min: ")?;
            terms(out, program.objective.iter().copied().chain(program.objective.is_empty().then_some((0, 0))))?;
            writeln!(out, ";")?;
        }
        program.rows(control, &mut |row| {
            let sign = if row.relation == Relation::AtMost { -1 } else { 1 };
            terms(out, row.coefficients.iter().map(|&(var, coefficient)| (var, sign * i128::from(coefficient))))?;
            writeln!(out, "{} {} ;", if row.relation == Relation::Equal { "=" } else { ">=" }, sign * row.bound)
        })
    }
}

fn terms(out: &mut Output, mut terms: impl Iterator<Item = (usize, i128)>) -> Run<()> {
    terms.try_for_each(|(var, coefficient)| write!(out, "{coefficient:+} x{} ", var + 1))
}
