//! A placement alone, in the notations that `verify` reads. Nothing here holds a whole board in memory.

use std::io::{self, BufWriter, Read, Write};

use itertools::Itertools;

use crate::puzzle::{Board, Form, Placement, Pos, Puzzle, Terrain};

/// A notation for the pieces alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlacementFormat {
    /// A character for each position, and a line for each row. A blank line parts layers.
    Grid,
    /// As in `1Q2/3Q/Q3/2Q1`.
    Fen,
    /// As in `b4 d3 a2 c1`, and among cubes or hexagons as in `(1,2,4) (3,1,1)`.
    Squares,
}

/// Ends with a line end.
pub fn write_placement(
    out: &mut dyn Write,
    format: PlacementFormat,
    puzzle: &Puzzle,
    placement: &Placement,
) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    let pieces = placement.pieces().iter().map(|&(pos, kind)| (pos, puzzle.kinds[kind].mark));
    match format {
        PlacementFormat::Grid => grid(&mut out, &puzzle.board, pieces),
        PlacementFormat::Fen => fen(&mut out, puzzle, pieces),
        PlacementFormat::Squares => squares(&mut out, puzzle, pieces),
    }?;
    out.write_all(b"\n")?;
    // Flushing `out` would flush the caller's writer too, once for each solution of a long list.
    out.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
}

fn grid(out: &mut impl Write, board: &Board, pieces: impl Iterator<Item = (Pos, char)>) -> io::Result<()> {
    let blocked = board.blocked().sorted_unstable().map(|(pos, terrain)| {
        let digit = board.number(pos).and_then(|number| char::from_digit(number.try_into().ok()?, 10));
        (pos, if terrain == Terrain::Hole { '*' } else { digit.unwrap_or('#') })
    });
    let symbols = pieces.merge_by(blocked, |piece, blocked| piece.0 <= blocked.0);
    rows(out, board, symbols, ["\n", "\n\n"], |out, gap| {
        io::copy(&mut io::repeat(b'.').take(gap.into()), out).map(drop)
    })
}

fn fen(out: &mut impl Write, puzzle: &Puzzle, pieces: impl ExactSizeIterator<Item = (Pos, char)>) -> io::Result<()> {
    let reads_as_a_column_number = puzzle.board.rows == 1 && puzzle.kinds.len() == 1 && pieces.len() == 0;
    rows(out, &puzzle.board, pieces, ["/"; 2], |out, gap| write!(out, "{gap}"))?;
    if reads_as_a_column_number { out.write_all(b"/") } else { Ok(()) }
}

/// Writes `symbols`, which are in order, and has `write_gap` write each run of positions with none.
fn rows<W: Write>(
    out: &mut W,
    board: &Board,
    symbols: impl Iterator<Item = (Pos, char)>,
    [between_rows, between_layers]: [&str; 2],
    write_gap: impl Fn(&mut W, u32) -> io::Result<()>,
) -> io::Result<()> {
    let mut symbols = symbols.dedup_by(|one, next| one.0 == next.0).peekable();
    let skip = |out: &mut W, gap: u32| if gap > 0 { write_gap(out, gap) } else { Ok(()) };
    for row in 0..board.rows {
        if row > 0 {
            out.write_all(if row.is_multiple_of(board.height) { between_layers } else { between_rows }.as_bytes())?;
        }
        let mut col = 0;
        while let Some((pos, symbol)) = symbols.next_if(|(pos, _)| pos.row == row) {
            skip(out, pos.col - col)?;
            write!(out, "{symbol}")?;
            col = pos.col + 1;
        }
        skip(out, board.cols - col)?;
    }
    Ok(())
}

fn squares(out: &mut impl Write, puzzle: &Puzzle, pieces: impl Iterator<Item = (Pos, char)>) -> io::Result<()> {
    for (index, (pos, mark)) in pieces.enumerate() {
        if index > 0 {
            out.write_all(b" ")?;
        }
        if puzzle.kinds.len() > 1 {
            // A small letter would run into the name of the file.
            write!(
                out,
                "{mark}{}",
                if mark.is_uppercase() || puzzle.board.form != Form::Rectangle { "" } else { "@" }
            )?;
        }
        out.write_all(puzzle.board.name(pos).as_bytes())?;
    }
    Ok(())
}
