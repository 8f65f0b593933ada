//! The last part of an address, which gives the cells row by row, or the borders between them.

use std::sync::Arc;

use itertools::Itertools;

use crate::{
    error::Error,
    puzzle::{Board, Pos, Regions, Terrain, Vector},
    source::Span,
};

pub struct Data<'a> {
    whole: &'a Span,
    rest: &'a str,
    model: &'static str,
}

impl<'a> Data<'a> {
    pub fn new(whole: &'a Span, text: &'a str, model: &'static str) -> Self {
        Self { whole, rest: text, model }
    }

    /// A digit to `e` is a numbered wall and up to two cells after it, and `.` is a bare wall.
    pub fn walls(self, board: &mut Board) -> Result<(), Error> {
        self.cells(board, |data, board, pos| {
            if data.skip(".") {
                board.block(pos, Terrain::Wall);
                return Ok(1);
            }
            data.blanks().map_or_else(
                || {
                    let digit = data.number(1, 15)?;
                    board.block(pos, Terrain::Wall);
                    board.set_number(pos, digit % 5);
                    Ok((1 + digit as u64 / 5).min(board.area() - board.index(pos) as u64))
                },
                Ok,
            )
        })
    }

    /// A sign tells that more digits follow. `.` is a clue that does not tell its number, and becomes 0.
    pub fn numbers_in_base_16(self, board: &mut Board) -> Result<(), Error> {
        self.cells(board, |data, board, pos| {
            if let Some(blanks) = data.blanks() {
                return Ok(blanks);
            }
            let forms = [(".", 0, 0), ("-", 2, 0), ("+", 3, 0), ("=", 3, 4096), ("%", 3, 8192)];
            let (_, digits, offset) = forms.into_iter().find(|(sign, ..)| data.skip(sign)).unwrap_or(("", 1, 0));
            board.set_number(pos, offset + data.number(digits, 16)?);
            Ok(1)
        })
    }

    /// `-` tells that two digits follow. `.` and `%` have no number.
    pub fn numbers_in_base_36(self, board: &mut Board) -> Result<(), Error> {
        self.cells(board, |data, board, pos| {
            if !data.skip(".") && !data.skip("%") {
                // pzpr 0.10 also puts `-` before the single digits from `g`, with which it starts no longer number.
                let digits = if data.skip("-") && !data.rest.starts_with(|digit| digit >= 'g') { 2 } else { 1 };
                board.set_number(pos, data.number(digits, 36)?);
            }
            Ok(1)
        })
    }

    /// One bit for each two cells side by side, and then one for each two above each other.
    pub fn borders(mut self, board: &mut Board) -> Result<(), Error> {
        let mut joined = Vec::new();
        for (down, right) in [(0, 1), (1, 0)] {
            let pairs = board.positions().filter_map(|pos| Some([pos, board.offset(pos, Vector::flat(down, right))?]));
            for five in &pairs.chunks(5) {
                let bits = self.number(1, 32)?;
                joined.extend(five.zip([16, 8, 4, 2, 1]).filter(|(_, bit)| bits & bit == 0).map(|(pair, _)| pair));
            }
        }
        self.finish()?;
        board.regions = Some(Arc::new(regions(board, &joined)));
        Ok(())
    }

    /// `entry` reads what starts at a position, and tells how many positions that fills.
    fn cells(
        mut self,
        board: &mut Board,
        entry: impl Fn(&mut Self, &mut Board, Pos) -> Result<u64, Error>,
    ) -> Result<(), Error> {
        let mut filled = 0;
        while filled < board.area() {
            let (start, pos) = (self.rest, board.pos(filled as usize));
            filled += entry(&mut self, board, pos)?;
            if filled > board.area() {
                return Err(self.damaged(start, "it goes on past the end of the board"));
            }
        }
        self.finish()
    }

    fn skip(&mut self, sign: &str) -> bool {
        self.rest.strip_prefix(sign).inspect(|rest| self.rest = rest).is_some()
    }

    /// `g` to `z` are from 1 to 20 blank cells.
    fn blanks(&mut self) -> Option<u64> {
        let letter = self.rest.bytes().next().filter(|letter| (b'g'..=b'z').contains(letter))?;
        self.rest = &self.rest[1..];
        Some(u64::from(letter - b'f'))
    }

    fn number(&mut self, digits: usize, base: u32) -> Result<i64, Error> {
        (0..digits).try_fold(0, |number, _| {
            let next =
                self.rest.chars().next().ok_or_else(|| self.damaged(self.rest, "it ends before the board is full"))?;
            let (here, rest) = self.rest.split_at(next.len_utf8());
            let digit = next.to_digit(base).filter(|_| !next.is_uppercase());
            let digit =
                digit.ok_or_else(|| self.damaged(here, &format!("`{}` has no meaning here", next.escape_default())))?;
            self.rest = rest;
            Ok(number * i64::from(base) + i64::from(digit))
        })
    }

    fn finish(&self) -> Result<(), Error> {
        if self.rest.is_empty() { Ok(()) } else { Err(self.damaged(self.rest, "it goes on past the end of the board")) }
    }

    pub fn damaged(&self, part: &str, why: &str) -> Error {
        let error = self.whole.of(part).error(format!("this {} address is damaged: {why}", self.model));
        error.help("copy the whole address again, and put it in quotes")
    }
}

/// The largest sets of positions that the pairs join.
fn regions(board: &Board, joined: &[[Pos; 2]]) -> Regions {
    let neighbours = joined.iter().flat_map(|&[one, other]| [(one, other), (other, one)]).into_group_map();
    let (mut of, mut count) = (vec![None; board.area() as usize], 0);
    for start in board.positions() {
        let mut open = vec![start];
        count += u32::from(of[board.index(start)].is_none());
        while let Some(pos) = open.pop() {
            if of[board.index(pos)].is_none() {
                of[board.index(pos)] = Some(count - 1);
                open.extend(neighbours.get(&pos).into_iter().flatten());
            }
        }
    }
    Regions::new(board, Regions::labels(count as usize), of)
}
