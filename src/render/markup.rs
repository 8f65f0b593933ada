//! Tables in Markdown and LaTeX.

use itertools::Itertools;

use super::printable;

/// A language to write a table in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Markup {
    /// A table with pipes, as GitHub and Pandoc read it.
    Markdown,
    /// A `tabular` that needs no package.
    Latex,
}

impl Markup {
    /// The first line is the headers. Every cell stays text, and columns that start with numbers are set to the right.
    ///
    /// ```
    /// let lines = [["a|b", "name"], ["1", "one"]].map(|line| line.map(String::from).to_vec());
    /// assert_eq!(peaceable::Markup::Markdown.table(&lines), "| a\\|b | name |\n|---:|---|\n| 1 | one |\n");
    /// ```
    pub fn table(self, lines: &[Vec<String>]) -> String {
        let Some((headers, rows)) = lines.split_first() else { return String::new() };
        let is_number = |cell: &String| cell.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
        let to_the_right = (0..headers.len()).map(|at| rows.iter().filter_map(|row| row.get(at)).any(is_number));
        let (headers, rows) = (self.line(headers), rows.iter().map(|row| self.line(row)).join(""));
        match self {
            Self::Markdown => {
                let rule = to_the_right.map(|right| if right { "---:" } else { "---" }).join("|");
                format!("{headers}|{rule}|\n{rows}")
            }
            Self::Latex => {
                let columns: String = to_the_right.map(|right| if right { 'r' } else { 'l' }).collect();
                format!("\\begin{{tabular}}{{{columns}}}\n{headers}\\hline\n{rows}\\end{{tabular}}\n")
            }
        }
    }

    fn line(self, cells: &[String]) -> String {
        let mut cells = cells.iter().map(|cell| printable(cell).chars().map(|c| self.escaped(c)).join(""));
        match self {
            Self::Markdown => format!("| {} |\n", cells.join(" | ")),
            Self::Latex => format!("{} \\\\\n", cells.join(" & ")),
        }
    }

    fn escaped(self, character: char) -> String {
        match (self, character) {
            (Self::Markdown, '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '^' | '$')
            | (Self::Latex, '&' | '%' | '$' | '#' | '_' | '{' | '}') => format!("\\{character}"),
            // At the start of a line, the `\\` before them would take these as its own.
            (Self::Latex, '[' | '*') => format!("{{{character}}}"),
            (Self::Latex, '\\') => "\\textbackslash{}".into(),
            (Self::Latex, '~') => "\\textasciitilde{}".into(),
            (Self::Latex, '^') => "\\textasciicircum{}".into(),
            (Self::Latex, '<') => "\\textless{}".into(),
            (Self::Latex, '>') => "\\textgreater{}".into(),
            (Self::Latex, '|') => "\\textbar{}".into(),
            (Self::Latex, '≤') => "$\\le$".into(),
            (Self::Latex, '≥') => "$\\ge$".into(),
            (Self::Latex, '≠') => "$\\ne$".into(),
            (Self::Latex, '−') => "$-$".into(),
            _ => character.into(),
        }
    }
}
