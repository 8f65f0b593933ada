//! Placements among cubes and hexagons as lists of positions: `(1,2,3) (2,1,1)`, or `Q(1,2) k(3,3)`.

use super::symbols::{self, Marks, PieceList, quoted};
use crate::{error::Error, puzzle::Puzzle, source::Span};

fn is_filler(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '.' | '@' | '[' | ']' | '{' | '}')
}

/// Whether it starts with a position, or with one mark and a position.
pub fn is_list(text: &str) -> bool {
    text.split_once('(').is_some_and(|(before, after)| {
        before.trim_matches(is_filler).chars().count() <= 1 && after.trim_start().starts_with(char::is_numeric)
    })
}

pub fn read<'a>(span: &'a Span, puzzle: &'a Puzzle) -> Result<PieceList, Error> {
    let (board, mut marks) = (&puzzle.board, Marks::new(&puzzle.kinds));
    let items = span.text().split_inclusive(')').map(|item| item.trim_matches(is_filler));
    let mut piece = |item: &'a str| {
        let malformed =
            || Error::input(format!("{} is not a position", quoted(item))).help(format!("write `{}`", board.axes()));
        let (mark, numbers) = item.strip_suffix(')').and_then(|item| item.split_once('(')).ok_or_else(malformed)?;
        let numbers: Option<Vec<i64>> = numbers.split(',').map(|number| number.trim().parse().ok()).collect();
        let pos = board.locate(&numbers.ok_or_else(malformed)?)?;
        match (mark.trim_matches(is_filler), &puzzle.kinds[..]) {
            ("", [_]) => Ok((pos, 0)),
            ("", kinds) => Err(Error::input("a bare position does not say which piece stands there")
                .help(format!("put a letter before it: {}", symbols::key(kinds)))),
            (mark, _) if symbols::single(mark).is_none() => Err(malformed()),
            (mark, _) => Ok((pos, marks.kind(mark)?)),
        }
    };
    items.filter(|item| !item.is_empty()).map(|item| piece(item).map_err(|error| error.at(&span.of(item)))).collect()
}
