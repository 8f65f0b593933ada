//! MPS, with fields in the fixed columns, so that it reads as free MPS too. The names that a legend
//! gives are too long for those columns.
//!
//! Readers disagree about `OBJSENSE`, so the file minimises the negative of the score. The matrix is
//! written by columns, which makes this the one format that holds it in memory.

use std::fmt::Display;

use super::{
    Export, Output,
    program::{ExportedRows, exact},
};
use crate::{
    encode::{Relation, Size},
    error::Run,
    run::Control,
};

/// The numbers that fit in the 12 characters of a field.
const NARROW: std::ops::RangeInclusive<i64> = -99_999_999_999..=999_999_999_999;
/// A wider number is split here. It has at most 16 digits, so both parts fit, the high one as `…e8`.
const LOW_DIGITS: u32 = 8;

/// Rows with their numbers in one column. Row 0 is the objective.
type MpsColumn = Vec<(usize, i64)>;

struct MpsMatrix {
    /// Of the rows.
    names: Vec<String>,
    columns: Vec<MpsColumn>,
    bounds: MpsColumn,
}

impl Export<'_> {
    pub(super) fn mps(&self, out: &mut Output, control: &Control) -> Run<Size> {
        let program = ExportedRows::new(self, true);
        let columns = program.dense_objective().map(|(_, weight)| Ok(vec![(0, exact(weight)?)]));
        let columns = columns.collect::<Run<_>>()?;
        let mut matrix = MpsMatrix { names: vec!["obj".into()], columns, bounds: Vec::new() };
        program.header(out)?;
        writeln!(out, "NAME          PUZZLE\nROWS\n N  obj")?;
        program.write(out, control, &mut |out, name, row| {
            let number = matrix.add_row(out, name, row.relation, exact(row.bound)?)?;
            for &(var, coefficient) in &row.coefficients {
                matrix.columns[var].push((number, exact(coefficient)?));
            }
            Ok(())
        })?;
        matrix.split_wide_numbers(out)?;
        writeln!(out, "COLUMNS\n    MARKER    'MARKER'                 'INTORG'")?;
        let name = |var| program.name(var).to_string();
        for (var, column) in matrix.columns.iter().enumerate() {
            control.check()?;
            matrix.entries(out, &name(var), column)?;
        }
        writeln!(out, "    MARKER    'MARKER'                 'INTEND'\nRHS")?;
        matrix.entries(out, "RHS", &matrix.bounds)?;
        writeln!(out, "BOUNDS")?;
        (0..matrix.columns.len()).try_for_each(|var| writeln!(out, " UP BND       {:<8}  {:>12}", name(var), 1))?;
        writeln!(out, "ENDATA")?;
        Ok(Size { variables: matrix.columns.len() as u64, clauses: matrix.bounds.len() as u64 })
    }
}

impl MpsMatrix {
    /// Declares the row, and gives its number.
    fn add_row(&mut self, out: &mut Output, name: &dyn Display, relation: Relation, bound: i64) -> Run<usize> {
        let letter = match relation {
            Relation::AtLeast => 'G',
            Relation::AtMost => 'L',
            Relation::Equal => 'E',
        };
        writeln!(out, " {letter}  {name}")?;
        self.bounds.push((self.names.len(), bound));
        self.names.push(name.to_string());
        Ok(self.bounds.len())
    }

    fn add_equation(&mut self, out: &mut Output, bound: i64) -> Run<usize> {
        self.add_row(out, &format!("c{}", self.names.len()), Relation::Equal, bound)
    }

    /// Moves the low digits of wide coefficients to a copy of their variable, and those of wide bounds to a
    /// variable that is fixed at 1.
    fn split_wide_numbers(&mut self, out: &mut Output) -> Run<()> {
        for var in 0..self.columns.len() {
            let mut copy = take_low_digits(&mut self.columns[var]);
            if !copy.is_empty() {
                let are_equal = self.add_equation(out, 0)?;
                self.columns[var].push((are_equal, 1));
                copy.push((are_equal, -1));
                self.columns.push(copy);
            }
        }
        let mut one: MpsColumn = take_low_digits(&mut self.bounds).into_iter().map(|(row, low)| (row, -low)).collect();
        if !one.is_empty() {
            one.push((self.add_equation(out, 1)?, 1));
            self.columns.push(one);
        }
        Ok(())
    }

    fn entries(&self, out: &mut Output, name: &str, column: &MpsColumn) -> Run<()> {
        for &(row, number) in column {
            let row = &self.names[row];
            if NARROW.contains(&number) {
                writeln!(out, "    {name:<8}  {row:<8}  {number:>12}")?;
            } else {
                writeln!(out, "    {name:<8}  {row:<8}  {:>10}e{LOW_DIGITS}", number / 10_i64.pow(LOW_DIGITS))?;
            }
        }
        Ok(())
    }
}

fn take_low_digits(column: &mut MpsColumn) -> MpsColumn {
    let mut taken = MpsColumn::new();
    for (row, number) in column {
        let low = *number % 10_i64.pow(LOW_DIGITS);
        if !NARROW.contains(number) && low != 0 {
            *number -= low;
            taken.push((*row, low));
        }
    }
    taken
}
