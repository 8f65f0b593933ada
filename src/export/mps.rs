//! MPS, with fields in the fixed columns, so that it reads as free MPS too.
//!
//! Readers disagree about `OBJSENSE`, so the file minimises the negative of the score. The matrix is
//! written by columns, which makes this the one format that holds it in memory.

use super::{
    Export, Output,
    program::{ExportedRows, exact},
};
use crate::{encode::Relation, error::Run, run::Control};

const CARD_BYTES: usize = 80;
/// The numbers that fit in the 12 characters of a field.
const NARROW: std::ops::RangeInclusive<i64> = -99_999_999_999..=999_999_999_999;
/// A wider number is split here. It has at most 16 digits, so both parts fit, the high one as `…e8`.
const LOW_DIGITS: u32 = 8;

/// Rows with their numbers in one column. Row 0 is the objective.
type MpsColumn = Vec<(usize, i64)>;

struct MpsMatrix {
    relations: Vec<Relation>,
    columns: Vec<MpsColumn>,
    bounds: MpsColumn,
}

impl Export<'_> {
    pub(super) fn mps(&self, out: &mut Output, control: &Control) -> Run<()> {
        let mut matrix = MpsMatrix::of(&ExportedRows::new(self.model, true), control)?;
        matrix.split_wide_numbers();
        out.comments_within(CARD_BYTES, '*', self.comments)?;
        writeln!(out, "NAME          PUZZLE\nROWS\n N  obj")?;
        for (index, relation) in matrix.relations.iter().enumerate() {
            let letter = match relation {
                Relation::AtLeast => 'G',
                Relation::AtMost => 'L',
                Relation::Equal => 'E',
            };
            writeln!(out, " {letter}  c{}", index + 1)?;
        }
        writeln!(out, "COLUMNS\n    MARKER    'MARKER'                 'INTORG'")?;
        for (var, column) in matrix.columns.iter().enumerate() {
            control.check()?;
            entries(out, &format!("x{}", var + 1), column)?;
        }
        writeln!(out, "    MARKER    'MARKER'                 'INTEND'\nRHS")?;
        entries(out, "RHS", &matrix.bounds)?;
        writeln!(out, "BOUNDS")?;
        (1..=matrix.columns.len()).try_for_each(|number| writeln!(out, " UP BND       x{number:<7}  {:>12}", 1))?;
        writeln!(out, "ENDATA")
    }
}

impl MpsMatrix {
    fn of(program: &ExportedRows, control: &Control) -> Run<Self> {
        let mut matrix = Self { relations: Vec::new(), columns: Vec::new(), bounds: Vec::new() };
        for (_, weight) in program.dense_objective() {
            matrix.columns.push(vec![(0, exact(weight)?)]);
        }
        program.rows(control, &mut |row| {
            let number = matrix.add_row(row.relation, exact(row.bound)?);
            for (var, coefficient) in row.coefficients {
                matrix.columns[var].push((number, exact(coefficient)?));
            }
            Ok(())
        })?;
        Ok(matrix)
    }

    fn add_row(&mut self, relation: Relation, bound: i64) -> usize {
        self.relations.push(relation);
        self.bounds.push((self.relations.len(), bound));
        self.relations.len()
    }

    /// Moves the low digits of wide coefficients to a copy of their variable, and those of wide bounds to a
    /// variable that is fixed at 1.
    fn split_wide_numbers(&mut self) {
        for var in 0..self.columns.len() {
            let mut copy = take_low_digits(&mut self.columns[var]);
            if !copy.is_empty() {
                let are_equal = self.add_row(Relation::Equal, 0);
                self.columns[var].push((are_equal, 1));
                copy.push((are_equal, -1));
                self.columns.push(copy);
            }
        }
        let mut one: MpsColumn = take_low_digits(&mut self.bounds).into_iter().map(|(row, low)| (row, -low)).collect();
        if !one.is_empty() {
            one.push((self.add_row(Relation::Equal, 1), 1));
            self.columns.push(one);
        }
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

fn entries(out: &mut Output, name: &str, column: &MpsColumn) -> Run<()> {
    for &(row, number) in column {
        let row = if row == 0 { "obj".into() } else { format!("c{row}") };
        if NARROW.contains(&number) {
            writeln!(out, "    {name:<8}  {row:<8}  {number:>12}")?;
        } else {
            writeln!(out, "    {name:<8}  {row:<8}  {:>10}e{LOW_DIGITS}", number / 10_i64.pow(LOW_DIGITS))?;
        }
    }
    Ok(())
}
