//! The CPLEX LP format, in the part of it that glpsol, cbc and HiGHS all read alike.

use super::{
    Export, Output,
    program::{ExportedRows, exact},
};
use crate::{
    encode::{Relation, Size},
    error::Run,
    run::Control,
};

/// These keep the longest line under 255 characters.
const TERMS_ON_A_LINE: usize = 7;
const NAMED_TERMS_ON_A_LINE: usize = 2;

impl Export<'_> {
    pub(super) fn lp(&self, out: &mut Output, control: &Control) -> Run<Size> {
        let program = ExportedRows::new(self, self.minimises);
        let on_a_line = if self.legend.is_some() { NAMED_TERMS_ON_A_LINE } else { TERMS_ON_A_LINE };
        program.header(out)?;
        let maximises = self.model.score.is_some() && !self.minimises;
        write!(out, "{}\n obj:", if maximises { "Maximize" } else { "Minimize" })?;
        // Readers number columns as they meet them, and some answers give only those numbers.
        terms(out, &program, on_a_line, program.dense_objective())?;
        writeln!(out, "\nSubject To")?;
        let size = program.write(out, control, &mut |out, name, row| {
            write!(out, " {name}:")?;
            terms(out, &program, on_a_line, row.coefficients.iter().map(|&(var, weight)| (var, weight.into())))?;
            let relation = match row.relation {
                Relation::AtLeast => ">=",
                Relation::AtMost => "<=",
                Relation::Equal => "=",
            };
            writeln!(out, " {relation} {}", exact(row.bound)?)
        })?;
        write!(out, "Binary")?;
        for var in 0..program.variables {
            write!(out, "{} {}", if var.is_multiple_of(on_a_line) { "\n" } else { "" }, program.name(var))?;
        }
        writeln!(out, "\nEnd").map(|()| size)
    }
}

fn terms(
    out: &mut Output,
    program: &ExportedRows,
    on_a_line: usize,
    terms: impl Iterator<Item = (usize, i128)>,
) -> Run<()> {
    for (index, (var, coefficient)) in terms.enumerate() {
        let indent = if index > 0 && index.is_multiple_of(on_a_line) { "\n  " } else { " " };
        let sign = if coefficient < 0 { '-' } else { '+' };
        match exact(coefficient)?.abs() {
            1 => write!(out, "{indent}{sign} {}", program.name(var))?,
            size => write!(out, "{indent}{sign} {size} {}", program.name(var))?,
        }
    }
    Ok(())
}
