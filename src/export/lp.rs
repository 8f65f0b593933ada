//! The CPLEX LP format, in the part of it that glpsol, cbc and HiGHS all read alike.

use super::{
    Export, Output,
    program::{ExportedRows, exact},
};
use crate::{encode::Relation, error::Run, run::Control};

/// Keeps the longest line under 255 characters.
const TERMS_ON_A_LINE: usize = 7;

impl Export<'_> {
    pub(super) fn lp(&self, out: &mut Output, control: &Control) -> Run<()> {
        let program = ExportedRows::new(self.model, self.minimises);
        out.comments('\\', self.comments)?;
        let maximises = self.model.score.is_some() && !self.minimises;
        write!(out, "{}\n obj:", if maximises { "Maximize" } else { "Minimize" })?;
        // Readers number columns as they meet them, and some answers give only those numbers.
        terms(out, program.dense_objective())?;
        writeln!(out, "\nSubject To")?;
        let mut number = 0u64;
        program.rows(control, &mut |row| {
            number += 1;
            write!(out, " c{number}:")?;
            terms(out, row.coefficients.iter().map(|&(var, coefficient)| (var, coefficient.into())))?;
            let relation = match row.relation {
                Relation::AtLeast => ">=",
                Relation::AtMost => "<=",
                Relation::Equal => "=",
            };
            writeln!(out, " {relation} {}", exact(row.bound)?)
        })?;
        write!(out, "Binary")?;
        for var in 0..program.variables {
            write!(out, "{} x{}", if var.is_multiple_of(TERMS_ON_A_LINE) { "\n" } else { "" }, var + 1)?;
        }
        writeln!(out, "\nEnd")
    }
}

fn terms(out: &mut Output, terms: impl Iterator<Item = (usize, i128)>) -> Run<()> {
    for (index, (var, coefficient)) in terms.enumerate() {
        let indent = if index > 0 && index.is_multiple_of(TERMS_ON_A_LINE) { "\n  " } else { " " };
        let sign = if coefficient < 0 { '-' } else { '+' };
        match exact(coefficient)?.abs() {
            1 => write!(out, "{indent}{sign} x{}", var + 1)?,
            size => write!(out, "{indent}{sign} {size} x{}", var + 1)?,
        }
    }
    Ok(())
}
