//! Placements that do not spell out every cell: FEN, squares, and a column number for each row.

use itertools::Itertools;

use super::{
    margins,
    split::{self, first_character, words},
    symbols::{self, Marks, PieceList, counted, quoted},
};
use crate::{
    error::Error,
    puzzle::{Geometry, KindId, Pos, Puzzle},
    source::Span,
};

/// The lines of a placement, without its title.
pub struct PlacementList<'a> {
    span: &'a Span,
    puzzle: &'a Puzzle,
    lines: Vec<&'a str>,
}

impl<'a> PlacementList<'a> {
    pub fn new(span: &'a Span, puzzle: &'a Puzzle) -> Self {
        let mut lines: Vec<&str> = span.text().lines().filter(|line| words(line).next().is_some()).collect();
        let titles = lines.iter().position(|line| !is_title(line)).unwrap_or(0);
        lines.drain(..titles);
        if let Some(first) = lines.first_mut() {
            *first = first
                .split_once(':')
                .filter(|(lead, rest)| is_title(lead) && !rest.trim().is_empty())
                .map_or(first, |(_, rest)| rest);
        }
        let (rows, cols) = (puzzle.board.rows, puzzle.board.cols);
        let mut list = Self { span, puzzle, lines };
        let is_size = list.lines.first().is_some_and(|line| margins::is_size(line, rows as usize, cols as usize));
        if is_size && list.lines.len() > 1 && list.column_numbers().is_none_or(|list| list.len() > rows as usize) {
            list.lines.remove(0);
        }
        list
    }

    /// `None` if the text looks like none of these formats.
    pub fn read(&self) -> Option<Result<PieceList, Error>> {
        let Some(first) = self.words().next() else { return Some(Ok(PieceList::new())) };
        let may_be_one_rank = self.puzzle.board.rows == 1 && self.words().nth(1).is_none();
        if first.contains('/') {
            Some(self.fen(first))
        } else if let Some(pairs) = self.pairs() {
            Some(self.positions(&pairs))
        } else if is_square(first) || self.words().take(4).any(is_square) && self.lines.len() == 1 {
            Some(
                self.squares()
                    .or_else(|error| if may_be_one_rank { self.fen(first).or(Err(error)) } else { Err(error) }),
            )
        } else if may_be_one_rank && self.puzzle.kinds.len() != 1 && first.parse::<u32>().is_ok() {
            Some(self.fen(first))
        } else if let Some(numbers) = self.column_numbers() {
            Some(self.columns(&numbers))
        } else if self.puzzle.board.cols > 2 && self.lines.iter().all(|line| is_bare_pair(line)) {
            let error = self.error(self.lines[0], "these pairs of numbers are neither a grid nor a list of columns");
            Some(Err(error.help("write each position as `(row, col)`, from `(1, 1)` at the top left")))
        } else {
            (may_be_one_rank && first.chars().all(char::is_alphanumeric)).then(|| self.fen(first))
        }
    }

    fn words(&self) -> impl Iterator<Item = &'a str> {
        self.lines.iter().flat_map(|line| words(line))
    }

    fn error(&self, part: &str, message: impl Into<String>) -> Error {
        self.span.of(part).error(message)
    }

    /// The fields after the first, such as the side to move, say nothing of the placement.
    fn fen(&self, field: &'a str) -> Result<PieceList, Error> {
        if let Some(extra) = self.lines.get(1) {
            return Err(self.error(extra, "there is more after the FEN").help("give one placement, on one line"));
        }
        let (ranks, rows) = (field.strip_suffix('/').unwrap_or(field).split('/'), self.puzzle.board.rows);
        let count = ranks.clone().count();
        if count != rows as usize {
            let message = format!("the FEN has {}, but the board has {rows}", counted(count, "rank", "ranks"));
            return Err(self.error(field, message));
        }
        let (mut marks, mut pieces) = (Marks::new(&self.puzzle.kinds), PieceList::new());
        for (row, rank) in (0..).zip(ranks) {
            self.fen_rank(row, rank, &mut marks, &mut pieces)?;
        }
        Ok(pieces)
    }

    fn fen_rank(&self, row: u32, rank: &'a str, marks: &mut Marks<'a>, pieces: &mut PieceList) -> Result<(), Error> {
        let board = &self.puzzle.board;
        let (mut rest, mut width) = (rank, 0_u32);
        while !rest.is_empty() {
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            let entry;
            (entry, rest) = if digits > 0 { rest.split_at(digits) } else { first_character(rest) };
            let pos = Pos::new(row, width);
            width = width.saturating_add(if digits > 0 { entry.parse().unwrap_or(u32::MAX) } else { 1 });
            let is_blocked = matches!(entry, "*" | "#") && !board.is_cell(pos);
            if digits == 0 && !is_blocked && !symbols::is_free(entry) {
                pieces.push((pos, marks.kind(entry).map_err(|error| error.at(&self.span.of(entry)))?));
            }
        }
        if width != board.cols {
            let cells = counted(width as usize, "cell", "cells");
            return Err(self.error(rank, format!("this rank has {cells}, but the board is {} wide", board.cols)));
        }
        Ok(())
    }

    fn squares(&self) -> Result<PieceList, Error> {
        let mut marks = Marks::new(&self.puzzle.kinds);
        let names = self.words().filter(|&word| word != "and").map(unpunctuated);
        names.map(|word| self.square(word, &mut marks).map_err(|error| error.at(&self.span.of(word)))).collect()
    }

    fn square(&self, word: &'a str, marks: &mut Marks<'a>) -> Result<(Pos, KindId), Error> {
        let (mark, name) = self.mark_and_name(word);
        let not_a_square = || Error::input(format!("{} is not a square", quoted(word))).help("write `a1` or `Qa1`");
        let pos = self.puzzle.board.square(name).ok_or_else(not_a_square)??;
        Ok((pos, mark.map_or_else(|| self.only_kind("a bare square"), |mark| marks.kind(mark))?))
    }

    /// Files can have several letters, so `qa1` is a bare square wherever it can be one.
    fn mark_and_name(&self, word: &'a str) -> (Option<&'a str>, &'a str) {
        let Puzzle { board, kinds, .. } = self.puzzle;
        let (mark, rest) = first_character(word);
        if let Some(name) = rest.strip_prefix('@') {
            return (Some(mark), name);
        }
        let is_capitalised = !mark.starts_with(char::is_lowercase) && rest.starts_with(char::is_lowercase);
        let can_be_bare =
            kinds.len() == 1 && Geometry::file_and_rank(word).is_some_and(|(file, _)| file <= board.cols.into());
        let is_piece = || !matches!(symbols::kind_of(mark, kinds), Ok(None));
        let needs_mark = !can_be_bare && (kinds.len() > 1 || is_piece());
        let has_mark = rest.starts_with(char::is_alphabetic) && (is_capitalised || needs_mark);
        if has_mark { (Some(mark), rest) } else { (None, word) }
    }

    fn only_kind(&self, what: &str) -> Result<KindId, Error> {
        match &self.puzzle.kinds[..] {
            [_] => Ok(0),
            kinds => Err(Error::input(format!("{what} does not say which piece stands there")).help(format!(
                "put a letter before each square, as in `{}a1`: {}",
                kinds[0].mark,
                symbols::key(kinds)
            ))),
        }
    }

    /// The numbers of `(1, 2) (2, 4)`. A lone pair on two rows is a column for each.
    fn pairs(&self) -> Option<Vec<(&'a str, &'a str)>> {
        let words = self.words().map(|word| word.trim_end_matches('.'));
        let pair = |mut pair: itertools::Chunk<_>| {
            let (row, col): (&str, &str) = (pair.next()?, pair.next()?);
            Some((row.strip_prefix('(')?, col.strip_suffix(')')?))
        };
        let pairs: Vec<_> = words.chunks(2).into_iter().map(pair).collect::<Option<_>>()?;
        (pairs.len() > 1 || self.puzzle.board.rows != 2).then_some(pairs)
    }

    fn positions(&self, pairs: &[(&str, &str)]) -> Result<PieceList, Error> {
        let Geometry { rows, cols, .. } = *self.puzzle.board;
        let index = |number: &str, count: u32| match number.parse::<u32>() {
            Ok(number) if (1..=count).contains(&number) => Ok(number - 1),
            _ => Err(self
                .error(number, format!("{} is outside the {rows} x {cols} board", quoted(number)))
                .help("a position is `(row, col)`, from `(1, 1)` at the top left")),
        };
        let kind = self.only_kind("a position").map_err(|error| error.at(&self.span.of(pairs[0].0)))?;
        pairs.iter().map(|&(row, col)| Ok((Pos::new(index(row, rows)?, index(col, cols)?), kind))).collect()
    }

    /// The numbers, if there is nothing else, and they are on one line or one to a line.
    fn column_numbers(&self) -> Option<Vec<&'a str>> {
        let Geometry { rows, cols, .. } = *self.puzzle.board;
        let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        let words = self.words().map(|word| word.trim_matches(['(', ')'])).filter(|word| !word.is_empty());
        let numbers = words.map(|word| (is_number(word) || symbols::is_free(word)).then_some(word));
        let numbers: Vec<&str> = numbers.collect::<Option<_>>()?;
        if let [digits] = numbers[..]
            && (rows > 1 && cols < 10 && digits.len() == rows as usize)
        {
            return Some(split::Splitter::CHARACTERS.entries(digits).collect());
        }
        let is_a_row_of_bits = |word: &str| word.len() > 1 && word.starts_with('0');
        let is_a_list = numbers.len() == rows as usize || [1, numbers.len()].contains(&self.lines.len());
        let has_number = numbers.iter().any(|word| is_number(word));
        (is_a_list && has_number && !numbers.iter().any(|word| is_a_row_of_bits(word))).then_some(numbers)
    }

    fn columns(&self, numbers: &[&str]) -> Result<PieceList, Error> {
        let Geometry { rows, cols, .. } = *self.puzzle.board;
        if numbers.len() != rows as usize {
            let found = counted(numbers.len(), "column number", "column numbers");
            let message = format!("found {found}, but the board has {}", counted(rows as usize, "row", "rows"));
            return Err(self.error(numbers[(rows as usize).min(numbers.len() - 1)], message));
        }
        if rows == 1 && numbers[0].parse() == Ok(cols) {
            let help = format!("write `{}1` for a piece there, or `{cols}/` for none", Geometry::file_name(cols - 1));
            return Err(self.error(numbers[0], "this could be the last column, or the FEN of an empty row").help(help));
        }
        let kind = self.only_kind("a column number").map_err(|error| error.at(&self.span.of(numbers[0])))?;
        let filled = (0..).zip(numbers).filter(|(_, number)| !symbols::is_free(number));
        let pieces = filled.map(|(row, number)| match number.parse::<u32>() {
            Ok(col) if (1..=cols).contains(&col) => Ok((Pos::new(row, col - 1), kind)),
            _ => Err(self
                .error(number, format!("column {} is outside the {rows} x {cols} board", quoted(number)))
                .help("columns count from 1; write `-` for a row with no piece")),
        });
        pieces.collect()
    }
}

/// Whether `word` is a square's name, with or without a piece before it.
fn is_square(word: &str) -> bool {
    let word = unpunctuated(word);
    let (mark, rest) = first_character(word);
    let is_name = |name| Geometry::file_and_rank(name).is_some();
    is_name(word) || (mark.parse::<u8>().is_err() && is_name(rest.strip_prefix('@').unwrap_or(rest)))
}

fn is_bare_pair(line: &str) -> bool {
    words(line).count() == 2 && words(line).all(|word| word.parse::<u32>().is_ok())
}

fn unpunctuated(word: &str) -> &str {
    Some(word.trim_end_matches(['.', '?', '!'])).filter(|rest| !rest.is_empty()).unwrap_or(word)
}

fn is_title(line: &str) -> bool {
    let is_fen = words(line).next().is_some_and(|word| word.trim_matches('/').contains('/'));
    !is_fen && !words(line).any(is_square) && margins::has_word(line)
}
