//! A board's grids as text, in the form in which they are read.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::puzzle::{Board, Lattice, Pos, Terrain};

/// The holes, the walls with their numbers, and the pieces whose letters `piece` gives.
pub fn drawn(board: &Board, piece: impl Fn(Pos) -> Option<char>) -> String {
    grid(board, false, |pos| match (board.terrain(pos), board.number(pos)) {
        (Terrain::Wall, Some(number @ 0..)) => number.to_string(),
        (Terrain::Wall, _) => "#".into(),
        (Terrain::Hole, _) => "*".into(),
        (Terrain::Cell, _) => piece(pos).unwrap_or('.').into(),
    })
}

pub fn regions(board: &Board) -> Option<String> {
    let labels = &board.regions.as_ref()?.labels;
    let quoted = |label: &str| match label.contains(|c: char| c.is_whitespace() || ",;\"".contains(c)) {
        true => format!("\"{}\"", label.replace('"', "\"\"")),
        false => label.into(),
    };
    Some(grid(board, false, |pos| board.region(pos).map_or(".".into(), |region| quoted(&labels[region as usize]))))
}

/// `None` if [`drawn`] shows them all.
pub fn numbers(board: &Board) -> Option<String> {
    let is_needed = board.numbers().any(|(pos, number)| board.terrain(pos) != Terrain::Wall || number < 0);
    is_needed.then(|| grid(board, true, |pos| board.number(pos).map_or(".".into(), |number| number.to_string())))
}

fn grid(board: &Board, is_spaced: bool, entry: impl Fn(Pos) -> String) -> String {
    let entries = board.own_positions().map(entry).collect_vec();
    let has_words = entries.iter().any(|entry| entry.chars().nth(1).is_some());
    let width = entries.iter().map(|entry| entry.width()).max().unwrap_or(0);
    let has_hexagons = board.lattice() == Lattice::Hexagons;
    // A row of hexagons is indented by half an entry with its space.
    let width = width | usize::from(has_hexagons);
    let mut entries = entries.into_iter();
    let line = |row: u32| {
        let entries = entries.by_ref().take(board.cols_of(row).len()).collect_vec();
        let text = match &entries[..] {
            // With no separator on its line, a word would be read as its characters.
            [only] if has_words && board.cols == 1 => format!("[\"{}\"]", only.trim_matches('"')),
            _ if has_words || is_spaced || has_hexagons => {
                entries.iter().map(|entry| format!("{entry:>width$}")).join(" ")
            }
            _ => entries.concat(),
        };
        let gap = if row > 0 && row.is_multiple_of(board.height) { "\n" } else { "" };
        let indent = if has_hexagons { board.indent(row) * width.div_ceil(2) } else { 0 };
        format!("{gap}  {}{text}\n", " ".repeat(indent))
    };
    (0..board.rows).map(line).collect()
}
