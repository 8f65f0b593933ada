//! Tables, aligned for people or as CSV.

use std::{borrow::Cow, io, iter};

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

/// Columns of numbers are set to the right. Every line ends with a line end.
pub fn aligned(headers: &[String], rows: &[Vec<String>]) -> String {
    let lines = iter::once(headers).chain(rows.iter().map(Vec::as_slice));
    let lines: Vec<Vec<String>> =
        lines.map(|line| line.iter().map(|cell| cell.replace(char::is_control, " ")).collect()).collect();
    let columns: Vec<Alignment> = (0..lines.iter().map(Vec::len).max().unwrap_or(0))
        .map(|at| Alignment::new(lines.iter().map(|line| line.get(at).map_or("", String::as_str))))
        .collect();
    let set = |line: &Vec<String>| {
        let text = line.iter().zip(&columns).map(|(cell, column)| column.pad(cell)).join("  ");
        format!("{}\n", text.trim_end())
    };
    lines.iter().map(set).collect()
}

struct Alignment {
    width: usize,
    to_the_right: bool,
}

impl Alignment {
    /// The first cell is the header.
    fn new<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> Self {
        let filled = cells.clone().skip(1).filter(|cell| !matches!(*cell, "" | "-"));
        let numbers = filled.clone().filter(|cell| is_quantity(cell)).count();
        Self { width: cells.map(str::width).max().unwrap_or(0), to_the_right: 2 * numbers >= filled.count().max(1) }
    }

    fn pad(&self, cell: &str) -> String {
        let padding = " ".repeat(self.width - cell.width());
        if self.to_the_right { padding + cell } else { format!("{cell}{padding}") }
    }
}

/// A number, perhaps with a bound's sign before it or a unit after it.
fn is_quantity(cell: &str) -> bool {
    let mut words = cell.trim_start_matches(['<', '>', '=', '≤', '≥', ' ']).split(' ');
    words.next().is_some_and(is_number) && words.count() <= 1
}

fn is_number(cell: &str) -> bool {
    let digits = cell.strip_prefix('-').unwrap_or(cell);
    digits.starts_with(|c: char| c.is_ascii_digit()) && digits.parse::<f64>().is_ok()
}

pub fn write_csv(out: &mut dyn io::Write, lines: &[Vec<String>]) -> io::Result<()> {
    let mut csv = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for line in lines {
        csv.write_record(line.iter().map(|cell| inert(cell).into_owned()))?;
    }
    // Written in one piece, since the csv crate would hide the kind of an I/O error, such as a closed pipe.
    out.write_all(&csv.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
fn inert(cell: &str) -> Cow<'_, str> {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']) && !is_number(cell) && cell != "-";
    if is_formula || cell.starts_with(['\t', '\r']) { format!("'{cell}").into() } else { cell.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(line: &str) -> Vec<String> {
        line.split('|').map(String::from).collect()
    }

    #[test]
    fn numbers_are_set_right_and_words_left() {
        let rows = [cells("8|92|queens"), cells("10|-|王"), cells("-11|2680")];
        let expected = "  n  count  engine\n  8     92  queens\n 10      -  王\n-11   2680\n";
        assert_eq!(aligned(&cells("n|count|engine"), &rows), expected);
    }

    #[test]
    fn csv_keeps_text_from_running_as_a_formula() {
        let mut out = Vec::new();
        write_csv(&mut out, &[cells("-queens|a,\"b\""), cells("-3|=1+1"), cells("@x|-1+2")]).unwrap();
        assert_eq!(String::from_utf8(out).unwrap(), "'-queens,\"a,\"\"b\"\"\"\n-3,'=1+1\n'@x,'-1+2\n");
    }
}
