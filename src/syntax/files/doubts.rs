//! Warnings of grids that can be read, but perhaps not as they were meant.

use itertools::Itertools;

use super::{
    grid::{GridReader, TextGrid},
    margins,
    split::{self, DELIMITERS, SplitBy},
};
use crate::{error::Error, puzzle::Form};

/// Fails if a line that was left out is surely a damaged row.
pub fn of(grid: &TextGrid, reader: GridReader) -> Result<Vec<Error>, Error> {
    let lost: Vec<_> = grid.margins.iter().map(|line| lost_row(line, grid, reader)).try_collect()?;
    let checks = [kept_margin, several_grids, split_entries];
    Ok(lost.into_iter().flatten().take(1).chain(checks.iter().filter_map(|check| check(grid, reader))).collect())
}

/// A header or a size line stays in the grid if it is a valid row.
fn kept_margin(grid: &TextGrid, reader: GridReader) -> Option<Error> {
    // A program's list has no header.
    let first = grid.lines.first().filter(|_| !reader.span.text().contains('['))?;
    let (below, cols) = (grid.rows as usize - 1, grid.cols as usize);
    let labels_ranked_rows = || {
        margins::Page::ranked(&grid.lines)
            .is_some_and(|page| page.rows.len() > 1 && page.has_file_labels(grid.cols - 1))
    };
    let heads_a_square =
        cols > 1 && below == cols && margins::has_header(&grid.lines) && split::words(first).count() == cols;
    let (what, help) = if grid.split.by != SplitBy::Character && below > 1 && margins::is_size(first, below, cols) {
        ("this looks like the size, but is", "if it is the size, remove it")
    } else if heads_a_square || labels_ranked_rows() {
        ("these look like labels, but are", "if they are labels, remove them, and any beside the rows")
    } else {
        return None;
    };
    Some(reader.error(first, format!("{what} read as part of a {} x {cols} grid", grid.rows)).help(help))
}

/// Blank lines are dropped, even between the square grids of several puzzles.
fn several_grids(grid: &TextGrid, reader: GridReader) -> Option<Error> {
    let lines = reader.span.text().trim().lines().collect_vec();
    let mut blocks =
        lines.split(|line| line.trim_matches(split::is_space).is_empty()).filter(|block| !block.is_empty());
    let is_square = |block: &&[&str]| block.len() == grid.cols as usize && (2..grid.rows).contains(&grid.cols);
    let second = blocks.next().filter(is_square).and(blocks.next()).filter(|_| reader.form == Form::Rectangle)?;
    let message = format!("this is read as more rows of one {} x {} grid", grid.rows, grid.cols);
    Some(reader.error(second[0], message).help("give each puzzle a file of its own"))
}

/// A number or a label may have been cut in two.
fn split_entries(grid: &TextGrid, reader: GridReader) -> Option<Error> {
    let (line, help) = match grid.split.by {
        SplitBy::Character if reader.is_numeric && grid.cols == 2 => {
            (grid.lines[0], "for one column, put each number in brackets: `[12]`")
        }
        SplitBy::Word => grid.lines.iter().find_map(|line| Some((*line, split::mixed_separators(line)?)))?,
        _ => return None,
    };
    Some(reader.error(line, format!("this row is read as {} entries", grid.cols)).help(help))
}

/// A line that was left out as a title may be a row with one bad entry.
fn lost_row(line: &str, grid: &TextGrid, reader: GridReader) -> Result<Option<Error>, Error> {
    let entries = grid.split.entries(line).collect_vec();
    let filled = entries.iter().filter(|entry| !entry.is_empty());
    let mut faults = filled.clone().filter_map(|entry| Some((reader.check)(entry).err()?.at(&reader.span.of(entry))));
    let Some(fault) = faults.next().filter(|_| margins::has_word(line)) else { return Ok(None) };
    let (is_mostly_sound, fits) = (2 * (1 + faults.count()) < filled.count(), entries.len() == grid.cols as usize);
    let fields = line.split(DELIMITERS).count();
    if is_mostly_sound && fields > 1 && fields == grid.cols as usize && grid.split.by != SplitBy::Character {
        return Err(fault);
    }
    let doubt = || reader.error(line, "this line is taken for a title, and left out of the grid");
    Ok((is_mostly_sound || fits).then(|| doubt().help(format!("if it is a row: {}", fault.message()))))
}
