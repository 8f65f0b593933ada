//! The OPB format of the pseudo-Boolean competitions: `min:`, `>=` and `=` only, and counts on line 1.

use super::{Export, Output, program::ExportedRows};
use crate::{
    encode::{Relation, Size},
    error::Run,
    run::Control,
};

impl Export<'_> {
    pub(super) fn opb(&self, out: &mut Output, control: &Control) -> Run<Size> {
        let program = ExportedRows::new(self, true);
        let (mut rows, mut equalities) = (0u64, 0u64);
        let mut heaviest: u128 = program.objective.iter().map(|(_, weight)| weight.unsigned_abs()).sum();
        program.rows(control, &mut |_, row| {
            rows += 1;
            equalities += u64::from(row.relation == Relation::Equal);
            let weights = row.coefficients.iter().map(|(_, coefficient)| u128::from(coefficient.unsigned_abs()));
            heaviest = heaviest.max(weights.sum::<u128>() + row.bound.unsigned_abs());
            Ok(())
        })?;
        // The bits of the greatest sum of magnitudes on a line, from which a solver picks its integer type.
        let bits = heaviest.max(1).ilog2() + 1;
        // clasp 3.3 fails on the newer fields unless a `*` starts a comment first. The second is for readers
        // that take the words in pairs.
        writeln!(
            out,
            "* #variable= {} #constraint= {rows} * * #equal= {equalities} intsize= {bits}",
            program.variables
        )?;
        program.header(out)?;
        if self.model.score.is_some() {
            write!(out, "min: ")?;
            terms(out, program.objective.iter().copied().chain(program.objective.is_empty().then_some((0, 0))))?;
            writeln!(out, ";")?;
        }
        program.write(out, control, &mut |out, _, row| {
            let sign = if row.relation == Relation::AtMost { -1 } else { 1 };
            terms(out, row.coefficients.iter().map(|&(var, coefficient)| (var, sign * i128::from(coefficient))))?;
            writeln!(out, "{} {} ;", if row.relation == Relation::Equal { "=" } else { ">=" }, sign * row.bound)
        })
    }
}

fn terms(out: &mut Output, mut terms: impl Iterator<Item = (usize, i128)>) -> Run<()> {
    terms.try_for_each(|(var, coefficient)| write!(out, "{coefficient:+} x{} ", var + 1))
}
