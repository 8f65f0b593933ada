//! The three grids that describe a board: its cells, its regions and its numbers.

use rustc_hash::FxHashMap;

use super::{
    doubts,
    grid::{GridReader, TextGrid},
    json,
    symbols::{self, is_free, quoted},
};
use crate::{
    error::Error,
    puzzle::{Board, Form, Kind, KindId, Pos, Regions, Terrain},
    source::Span,
};

/// A board with its holes, walls and numbers, and the pieces that were drawn on it.
#[derive(Debug)]
pub struct DrawnBoard {
    pub board: Board,
    pub pieces: Vec<(Pos, KindId)>,
}

enum BoardEntry {
    Plain(Terrain),
    NumberedWall(i64),
    Piece(KindId),
}

fn read<'a>(reader: GridReader<'a, '_>, warnings: &mut Vec<Error>) -> Result<TextGrid<'a>, Error> {
    let grid = reader.read()?;
    warnings.extend(doubts::of(&grid, reader)?);
    Ok(grid)
}

pub fn board_grid(span: &Span, form: Form, kinds: &[Kind], warnings: &mut Vec<Error>) -> Result<DrawnBoard, Error> {
    let check = |entry: &str| board_entry(entry, kinds).map(drop);
    let span = &json::as_rows(span, form, "board")?;
    let grid = read(GridReader { span, form, size: None, check: &check, is_numeric: false }, warnings)?;
    let mut drawn = DrawnBoard { board: Board::new(grid.rows, grid.cols), pieces: Vec::new() };
    if grid.entries().all(|(_, entry)| symbols::integer(entry).is_some()) {
        let first = grid.entries().next().map_or(span.text(), |(_, entry)| entry);
        let help = "write `.` for a cell and `*` for a hole, or give this grid as `numbers` or `regions`";
        return Err(span.of(first).error("a board of digits alone would be all walls").help(help));
    }
    for (pos, entry) in grid.entries() {
        match board_entry(entry, kinds)? {
            BoardEntry::Plain(Terrain::Cell) => {}
            BoardEntry::Plain(terrain) => drawn.board.block(pos, terrain),
            BoardEntry::NumberedWall(number) => {
                drawn.board.block(pos, Terrain::Wall);
                drawn.board.set_number(pos, number);
            }
            BoardEntry::Piece(kind) => drawn.pieces.push((pos, kind)),
        }
    }
    Ok(drawn)
}

fn board_entry(entry: &str, kinds: &[Kind]) -> Result<BoardEntry, Error> {
    Ok(match entry {
        _ if is_free(entry) => BoardEntry::Plain(Terrain::Cell),
        "*" => BoardEntry::Plain(Terrain::Hole),
        "#" => BoardEntry::Plain(Terrain::Wall),
        _ => match symbols::integer(entry).filter(|&number| number >= 0) {
            Some(number) => BoardEntry::NumberedWall(number),
            None => BoardEntry::Piece(symbols::kind_of(entry, kinds)?.ok_or_else(|| not_a_board_entry(entry, kinds))?),
        },
    })
}

fn not_a_board_entry(entry: &str, kinds: &[Kind]) -> Error {
    if matches!(symbols::single(entry), Some('x' | 'X' | '×' | '■' | '█' | '⬛')) {
        return Error::input(format!("{} could be a wall or a hole", quoted(entry)))
            .help("write `#` for a wall, which stops riders, or `*` for a hole, which they pass over");
    }
    let pieces = if kinds.is_empty() { String::new() } else { format!(", {}", symbols::key(kinds)) };
    Error::input(format!("{} is not a cell, a hole, a wall or one of the puzzle's pieces", quoted(entry)))
        .help(format!("write `.` for a cell, `*` for a hole, `#` for a wall{pieces}"))
}

/// The regions, and a plain board of their size.
pub fn regions_grid(span: &Span, form: Form, warnings: &mut Vec<Error>) -> Result<(Board, Regions), Error> {
    let check = |entry: &str| {
        let opens_list = entry.starts_with(['[', '{', '(']) && !entry.contains([']', '}', ')']);
        let is_list_part = opens_list || entry.contains(']') && !entry.contains('[');
        let is_label = !(entry.contains(char::is_control) || is_list_part && entry.contains(char::is_alphanumeric));
        is_label.then_some(()).ok_or_else(|| {
            Error::input(format!("{} has a control character or half a pair of brackets", quoted(entry)))
        })
    };
    let span = &json::as_rows(span, form, "regions")?;
    let grid = read(GridReader { span, form, size: None, check: &check, is_numeric: false }, warnings)?;
    let (mut labels, mut by_label, mut by_entry) = (Vec::new(), FxHashMap::default(), FxHashMap::default());
    // A region is called by the first spelling of its label.
    let mut region = |entry: &str| {
        let label = symbols::bare(entry).replace("\"\"", "\"");
        *by_label.entry(symbols::canonical(&label)).or_insert_with(|| {
            labels.push(label);
            labels.len() as u32 - 1
        })
    };
    let board = Board::new(grid.rows, grid.cols);
    let mut of = vec![None; board.area() as usize];
    for (pos, entry) in grid.entries().filter(|(_, entry)| !is_free(entry)) {
        of[board.index(pos)] = Some(*by_entry.entry(entry).or_insert_with(|| region(entry)));
    }
    let regions = Regions::new(&board, labels, of);
    Ok((board, regions))
}

/// A board of plain cells with these numbers.
pub fn numbers_grid(span: &Span, form: Form, warnings: &mut Vec<Error>) -> Result<Board, Error> {
    let check = |entry: &str| {
        if is_free(entry) || symbols::integer(entry).is_some() {
            return Ok(());
        }
        Err(Error::input(format!("{} is not a 64-bit integer", quoted(entry))).help("write `.` for no number"))
    };
    let span = &json::as_rows(span, form, "numbers")?;
    let grid = read(GridReader { span, form, size: None, check: &check, is_numeric: true }, warnings)?;
    let mut board = Board::new(grid.rows, grid.cols);
    for (pos, entry) in grid.entries() {
        if let Some(number) = symbols::integer(entry) {
            board.set_number(pos, number);
        }
    }
    Ok(board)
}
