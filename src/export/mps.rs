//! MPS, with fields in the fixed columns, so that it reads as free MPS too.
//!
//! Readers disagree about `OBJSENSE`, so the file minimises the negative of the score. The matrix is
//! written by columns, which makes this the one format that holds it in memory.

use std::fmt::Display;

use super::{
    Export, Output,
    program::{Program, exact},
};
use crate::{encode::Relation, error::Run, run::Control};

const CARD_BYTES: usize = 80;

impl Export<'_> {
    pub(super) fn mps(&self, out: &mut Output, control: &Control) -> Run<()> {
        let program = Program::new(self.model, true);
        out.comments_within(CARD_BYTES, '*', self.comments)?;
        writeln!(out, "NAME          PUZZLE\nROWS\n N  obj")?;
        let (mut columns, mut bounds) = (vec![Vec::new(); program.variables], Vec::new());
        program.rows(control, &mut |row| {
            bounds.push(exact(row.bound)?);
            row.coefficients.iter().for_each(|&(var, coefficient)| columns[var].push((bounds.len(), coefficient)));
            let relation = match row.relation {
                Relation::AtLeast => 'G',
                Relation::AtMost => 'L',
                Relation::Equal => 'E',
            };
            writeln!(out, " {relation}  c{}", bounds.len())
        })?;

        writeln!(out, "COLUMNS\n    MARKER    'MARKER'                 'INTORG'")?;
        for ((var, weight), column) in program.dense_objective().zip(columns) {
            control.check()?;
            let name = format!("x{}", var + 1);
            entry(out, &name, "obj", exact(weight)?)?;
            column.into_iter().try_for_each(|(row, value)| entry(out, &name, format!("c{row}"), exact(value)?))?;
        }
        writeln!(out, "    MARKER    'MARKER'                 'INTEND'\nRHS")?;
        (1..).zip(bounds).try_for_each(|(row, bound): (u64, _)| entry(out, "RHS", format!("c{row}"), bound))?;
        writeln!(out, "BOUNDS")?;
        (1..=program.variables).try_for_each(|number| writeln!(out, " UP BND       x{number:<7}  {:>12}", 1))?;
        writeln!(out, "ENDATA")
    }
}

fn entry(out: &mut Output, column: &str, row: impl Display, value: i128) -> Run<()> {
    writeln!(out, "    {column:<8}  {row:<8}  {value:>12}")
}
