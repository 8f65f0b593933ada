//! Tells the formats of a placement apart, and reads the one that is a grid.

use itertools::Itertools;

use super::{
    grid::GridReader,
    json,
    lists::PlacementList,
    split,
    symbols::{self, Marks, PieceList, quoted},
    tuples,
};
use crate::{
    error::Error,
    limits,
    puzzle::{Board, Form, Lattice, Placement, Pos, Puzzle, Terrain},
    source::{Source, Span},
};

/// Reads a grid, FEN, squares, a column number for each row, or the JSON of `solve`.
pub fn placement(text: &Span, puzzle: &Puzzle) -> Result<Placement, Error> {
    let has_line_numbers = puzzle.board.line_numbers().next().is_some();
    let pieces = if text.text().contains('\x1b') || has_line_numbers {
        let mut plain = anstream::adapter::strip_str(text.text()).to_string();
        if has_line_numbers {
            // The terminal's picture has an arrow before each number beside the board.
            plain = plain.lines().filter_map(|line| line.split(['←', '↓']).next()).join("\n");
        }
        pieces(&Source::new(text.source_name(), plain).whole(), puzzle)?
    } else {
        pieces(text, puzzle)?
    };
    limits::PIECES.check(pieces.len()).map_err(|error| error.at(text))?;
    Ok(Placement::new(pieces))
}

fn pieces(text: &Span, puzzle: &Puzzle) -> Result<PieceList, Error> {
    if json::is_placement(text.text()) {
        return json::placement(text, puzzle).or_else(|error| grid(text, puzzle).or(Err(error)));
    }
    if puzzle.board.form != Form::Rectangle && tuples::is_list(text.text()) {
        return tuples::read(text, puzzle);
    }
    let is_long_enough = text.text().len() as u64 + 1
        >= puzzle.board.area() / if puzzle.board.lattice() == Lattice::Hexagons { 2 } else { 1 };
    match is_long_enough.then(|| grid(text, puzzle)) {
        Some(Ok(pieces)) => Ok(pieces),
        failed => {
            let is_drawn = || failed.is_some() && has_the_boards_outline(text.text(), &puzzle.board);
            let listed = PlacementList::new(text, puzzle).read().filter(|read| read.is_ok() || !is_drawn());
            listed.or(failed).unwrap_or_else(|| grid(text, puzzle))
        }
    }
}

fn has_the_boards_outline(text: &str, board: &Board) -> bool {
    let lines = split::lines(text);
    let is_row = |line: &&str| line.chars().count() == board.cols as usize;
    board.rows > 2 && board.cols > 3 && lines.len() == board.rows as usize && lines.iter().all(is_row)
}

/// What an entry shows, given what the board has at its position.
enum Shown {
    NoPiece,
    Piece,
    /// The board's own feature, unless the entry turns out to be the mark of the pieces.
    Doubtful,
}

fn grid(span: &Span, puzzle: &Puzzle) -> Result<PieceList, Error> {
    let board = &puzzle.board;
    let check = |entry: &str| {
        if entry.is_empty() || symbols::single(entry).is_some() || number(entry).is_some() {
            return Ok(());
        }
        Err(Error::input(format!("{} is neither a piece nor an empty cell", quoted(entry))))
    };
    let span = &json::as_rows(span, board.form, "placement")?;
    let grid =
        GridReader { span, form: board.form, size: Some((board.rows, board.cols)), check: &check, is_numeric: false }
            .read()?;
    let (mut marks, mut pieces, mut doubtful) = (Marks::new(&puzzle.kinds), PieceList::new(), Vec::new());
    for (pos, entry) in grid.entries() {
        let locate = |error: Error| error.at(&span.of(entry));
        // A numerical solver prints its bits as `1.0` and `-0.0`.
        let entry = match symbols::integer(entry) {
            Some(0) => "0",
            Some(1) => "1",
            _ => entry,
        };
        match shown(entry, pos, puzzle).map_err(locate)? {
            Shown::NoPiece => {}
            Shown::Piece => pieces.push((pos, marks.kind(entry).map_err(locate)?)),
            Shown::Doubtful => doubtful.push((pos, entry)),
        }
    }
    if puzzle.kinds.len() == 1 {
        let has_dots = || grid.entries().any(|(_, entry)| symbols::is_free(entry));
        let mark = marks.in_use().or_else(|| unseen_mark(&doubtful, has_dots(), board));
        pieces.extend(doubtful.iter().filter(|(_, entry)| Some(*entry) == mark).map(|&(pos, _)| (pos, 0)));
    }
    Ok(pieces)
}

fn shown(entry: &str, pos: Pos, puzzle: &Puzzle) -> Result<Shown, Error> {
    if symbols::is_free(entry) {
        return Ok(Shown::NoPiece);
    }
    let (board, number) = (&puzzle.board, number(entry));
    let is_its_number = number.is_some() && number == board.number(pos);
    let terrain = board.terrain(pos);
    Ok(match (entry, terrain) {
        ("*" | "#", Terrain::Hole | Terrain::Wall) => Shown::NoPiece,
        ("*" | "#", Terrain::Cell) if board.obstacles().next().is_some() => {
            let message = format!("{} shows a hole or a wall, but {} is a cell", quoted(entry), board.name(pos));
            return Err(Error::input(message));
        }
        (_, Terrain::Wall) if is_its_number => Shown::NoPiece,
        ("x" | "X", Terrain::Hole | Terrain::Wall) if symbols::kind_of(entry, &puzzle.kinds)?.is_none() => {
            Shown::Doubtful
        }
        _ if is_its_number || entry == "0" => Shown::Doubtful,
        _ if symbols::single(entry).is_none() => {
            return Err(Error::input(format!("{} is not the number on {}", quoted(entry), board.name(pos))));
        }
        _ => Shown::Piece,
    })
}

/// A drawing that has numbers on cells too shows a numbered wall as `#2`.
fn number(entry: &str) -> Option<i64> {
    symbols::integer(entry.strip_prefix('#').unwrap_or(entry))
}

/// The mark of the pieces in a grid that has none but doubtful entries.
fn unseen_mark(doubtful: &[(Pos, &str)], has_dots: bool, board: &Board) -> Option<&'static str> {
    let has_bare_zero = doubtful.iter().any(|&(pos, entry)| entry == "0" && board.number(pos) != Some(0));
    if has_bare_zero {
        return Some(if has_dots { "0" } else { "1" });
    }
    // A grid that crosses out walls crosses out all of them.
    ["x", "X"].into_iter().find(|cross| {
        let crosses = doubtful.iter().filter(|(_, entry)| entry == cross).count() as u64;
        (1..board.obstacles().count() as u64).contains(&crosses)
    })
}
