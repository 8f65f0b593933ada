//! The three grids that describe a board: its cells, its regions and its numbers.

use rustc_hash::FxHashMap;

use super::{
    doubts,
    grid::{Form, Grid},
    symbols::{self, is_free, quoted},
};
use crate::{
    error::Error,
    puzzle::{Board, Kind, KindId, Pos, Regions, Terrain},
    source::Span,
};

/// A board with its holes, walls and numbers, and the pieces that were drawn on it.
#[derive(Debug)]
pub struct DrawnBoard {
    pub board: Board,
    pub pieces: Vec<(Pos, KindId)>,
}

enum Square {
    Plain(Terrain),
    NumberedWall(i64),
    Piece(KindId),
}

fn read<'a>(
    span: &'a Span,
    check: &'a dyn Fn(&str) -> Result<(), Error>,
    warnings: &mut Vec<Error>,
) -> Result<Grid<'a>, Error> {
    let mut grid = Form { span, size: None, check }.read()?;
    warnings.append(&mut grid.doubts);
    Ok(grid)
}

pub fn board_grid(span: &Span, kinds: &[Kind], warnings: &mut Vec<Error>) -> Result<DrawnBoard, Error> {
    let check = |entry: &str| square(entry, kinds).map(drop);
    let grid = read(span, &check, warnings)?;
    let mut drawn = DrawnBoard { board: Board::new(grid.rows, grid.cols), pieces: Vec::new() };
    if grid.entries().all(|(_, entry)| symbols::integer(entry).is_some()) {
        let first = grid.entries().next().map_or(span.text(), |(_, entry)| entry);
        let help = "write `.` for a cell and `*` for a hole, or give this grid as `numbers` or `regions`";
        return Err(span.of(first).error("a board of digits alone would be all walls").help(help));
    }
    for (pos, entry) in grid.entries() {
        match square(entry, kinds)? {
            Square::Plain(Terrain::Cell) => {}
            Square::Plain(terrain) => drawn.board.block(pos, terrain),
            Square::NumberedWall(number) => {
                drawn.board.block(pos, Terrain::Wall);
                drawn.board.set_number(pos, number);
            }
            Square::Piece(kind) => drawn.pieces.push((pos, kind)),
        }
    }
    Ok(drawn)
}

fn square(entry: &str, kinds: &[Kind]) -> Result<Square, Error> {
    Ok(match entry {
        _ if is_free(entry) => Square::Plain(Terrain::Cell),
        "*" => Square::Plain(Terrain::Hole),
        "#" => Square::Plain(Terrain::Wall),
        _ => match symbols::integer(entry).filter(|&number| number >= 0) {
            Some(number) => Square::NumberedWall(number),
            None => Square::Piece(symbols::kind_of(entry, kinds)?.ok_or_else(|| not_a_square(entry, kinds))?),
        },
    })
}

fn not_a_square(entry: &str, kinds: &[Kind]) -> Error {
    if matches!(symbols::single(entry), Some('x' | 'X' | '×' | '■' | '█' | '⬛')) {
        return Error::input(format!("{} could be a wall or a hole", quoted(entry)))
            .help("write `#` for a wall, which stops riders, or `*` for a hole, which they pass over");
    }
    let pieces = if kinds.is_empty() { String::new() } else { format!(", {}", symbols::key(kinds)) };
    Error::input(format!("{} is not a cell, a hole, a wall or one of the puzzle's pieces", quoted(entry)))
        .help(format!("write `.` for a cell, `*` for a hole, `#` for a wall{pieces}"))
}

/// The regions, and a plain board of their size.
pub fn regions_grid(span: &Span, warnings: &mut Vec<Error>) -> Result<(Board, Regions), Error> {
    let check = |entry: &str| {
        if entry.contains(char::is_control) {
            return Err(Error::input(format!("{} has a control character", quoted(entry))));
        }
        Ok(())
    };
    let grid = read(span, &check, warnings)?;
    let (mut labels, mut numbers) = (Vec::new(), FxHashMap::default());
    let mut region = |label| {
        *numbers.entry(label).or_insert_with(|| {
            labels.push(String::from(label));
            labels.len() as u32 - 1
        })
    };
    let of = grid.entries().map(|(_, entry)| (!is_free(entry)).then(|| region(symbols::bare(entry)))).collect();
    let board = Board::new(grid.rows, grid.cols);
    let regions = Regions::new(&board, labels, of);
    Ok((board, regions))
}

/// A board of plain cells with these numbers.
pub fn numbers_grid(span: &Span, warnings: &mut Vec<Error>) -> Result<Board, Error> {
    let check = |entry: &str| {
        if is_free(entry) || symbols::integer(entry).is_some() {
            return Ok(());
        }
        Err(Error::input(format!("{} is not a 64-bit integer", quoted(entry))).help("write `.` for no number"))
    };
    let grid = read(span, &check, warnings)?;
    warnings.extend(doubts::split_numbers(&grid, Form { span, size: None, check: &check }));
    let mut board = Board::new(grid.rows, grid.cols);
    for (pos, entry) in grid.entries() {
        if let Some(number) = symbols::integer(entry) {
            board.set_number(pos, number);
        }
    }
    Ok(board)
}
