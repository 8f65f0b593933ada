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

/// So does a contest's size line, if it has as many entries as a row.
pub fn kept_size(lines: &[&str], grid: &Grid, form: Form) -> Option<Error> {
    let first = lines.first().filter(|_| grid.rows > 1 && grid.cols <= 3 && grid.split != Split::Characters)?;
    let size: (u32, u32) = split::words(first).take(2).map_while(|word| word.parse().ok()).collect_tuple()?;
    let message = format!("this looks like the size, but is read as a row of a {} x {} grid", grid.rows, grid.cols);
    (size == (grid.rows - 1, grid.cols)).then(|| form.error(first, message).help("if it is the size, remove it"))
}

/// Blank lines are dropped, even between the square grids of several puzzles.
pub fn several_grids(grid: &Grid, form: Form) -> Option<Error> {
    let lines = form.span.text().trim().lines().collect_vec();
    let mut blocks =
        lines.split(|line| line.trim_matches(split::is_space).is_empty()).filter(|block| !block.is_empty());
    let second = blocks.next().filter(|first| grid.cols > 1 && first.len() == grid.cols as usize).and(blocks.next())?;
    let message = format!("this is read as more rows of one {} x {} grid", grid.rows, grid.cols);
    Some(form.error(second[0], message).help("give each puzzle a file of its own"))
}

/// With no separator, a column of numbers is cut into digits.
pub fn split_numbers(grid: &Grid, form: Form) -> Option<Error> {
    let (_, first) = grid.entries().next().filter(|_| grid.split == Split::Characters && grid.cols == 2)?;
    let warning = form.error(first, "each character is read as an entry, which makes 2 columns");
    Some(warning.help("for one column, put each number in brackets: `[12]`"))
}

/// A line that was left out as a title may be a row with one bad entry. It is an error if it can hardly be else.
pub fn lost_row(line: &str, grid: &Grid, form: Form) -> Result<Option<Error>, Error> {
    let entries = grid.split.entries(line).collect_vec();
    let filled = entries.iter().filter(|entry| !entry.is_empty());
    let mut faults = filled.clone().filter_map(|entry| Some((form.check)(entry).err()?.at(&form.span.of(entry))));
    // Where the size is known, a lost row is missed anyway.
    let Some(fault) = faults.next().filter(|_| form.size.is_none()) else { return Ok(None) };
    let (is_mostly_sound, fits) = (2 * (1 + faults.count()) < filled.count(), entries.len() == grid.cols as usize);
    let fields = line.split(['\t', ',', ';']).count();
    if is_mostly_sound && fields > 1 && fields == grid.cols as usize && grid.split != Split::Characters {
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
    if line.contains('"') {
        None
    } else if line.contains([';', '\t']) && joins(',') {
        Some("a comma separates entries too, so write whole numbers with digits alone")
    } else if line.contains([';', '\t', ',']) && joins(' ') {
        Some("a space separates entries too, so put a label such as \"sky blue\" in double quotes")
    } else {
        None
    }
}
