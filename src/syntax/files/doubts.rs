//! Grids that can be read, but perhaps not as they were meant.

use itertools::Itertools;

use super::{
    grid::{Form, Grid},
    margins::Page,
    split::{self, Split},
};
use crate::error::Error;

/// Labels that are valid entries stay in the grid. A spreadsheet's headers are, among regions and numbers.
pub fn kept_labels(lines: &[&str], grid: &Grid, form: Form) -> Option<Error> {
    let page = Page::ranked(lines).filter(|page| page.rows.len() > 1 && page.has_file_labels(grid.cols - 1))?;
    let message = format!("these look like labels, but are read as part of a {} x {} grid", grid.rows, grid.cols);
    Some(form.error(page.margins.first()?, message).help("if they are labels, remove them, and those beside the rows"))
}

/// A line that was left out as a title may be a row with one bad entry. It is an error if it can hardly be else.
pub fn lost_row(line: &str, grid: &Grid, form: Form) -> Result<Option<Error>, Error> {
    let entries = grid.split.entries(line).collect_vec();
    let filled = entries.iter().filter(|entry| !entry.is_empty());
    let mut faults = filled.clone().filter_map(|entry| Some((form.check)(entry).err()?.at(&form.span.of(entry))));
    let Some(fault) = faults.next() else { return Ok(None) };
    let (is_mostly_sound, fits) = (2 * (1 + faults.count()) < filled.count(), entries.len() == grid.cols as usize);
    if is_mostly_sound && fits && grid.split != Split::Characters && line.contains(['\t', ',', ';']) {
        return Err(fault);
    }
    let doubt = || form.error(line, "this line is taken for a title, and left out of the grid");
    Ok((is_mostly_sound || fits).then(|| doubt().help(format!("if it is a row: {}", fault.message()))))
}

/// In `1,5;2,5` and `sky blue,red`, the writer meant one kind of separator, but both kinds split.
pub fn mixed_separators(line: &str) -> Option<&'static str> {
    let joins = |separator: char| {
        line.chars().tuple_windows().any(|(a, b, c)| b == separator && a.is_alphanumeric() && c.is_alphanumeric())
    };
    if line.contains('"') || split::words(line).nth(1).is_none() {
        None
    } else if line.contains([';', '\t']) && joins(',') {
        Some("a comma separates entries too, so write whole numbers with digits alone")
    } else if line.contains([';', '\t', ',']) && joins(' ') {
        Some("a space separates entries too, so put a label such as \"sky blue\" in double quotes")
    } else {
        None
    }
}
