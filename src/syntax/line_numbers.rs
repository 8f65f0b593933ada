//! Clues beside the board: `row numbers`, `numbered row`, and `number` under a row or a column.

use super::parser::{Context, Parser};
use crate::{
    error::Error,
    puzzle::{Board, Coordinate, Expr, Grouping, Lattice, Line, overflow},
};

const SIDES: [(&str, Line); 3] = [("row", Line::Row), ("column", Line::Column), ("col", Line::Column)];

impl Parser<'_> {
    pub fn at_line_numbers(&self) -> bool {
        self.peek_at(1) == "numbers" && SIDES.iter().any(|&(word, _)| word == self.peek())
    }

    /// Reads the statement, and puts its numbers beside `board`.
    pub fn line_numbers(&mut self, board: &mut Board) -> Result<(), Error> {
        let line = self.choose(&SIDES).ok_or_else(|| self.expected("`row` or `column`"))?;
        self.expect("numbers")?;
        self.need(board.lattice() != Lattice::Cubes, 0)?;
        if self.scope.line_numbers.borrow_mut().insert(line, (self.since(0), false)).is_some() {
            return Err(self.since(0).error(format!("the {}s have their numbers already", name(line))));
        }
        let mut entries = Vec::new();
        while self.token(self.at).is_some() {
            match self.typed() {
                "," => {}
                dots @ ("." | "..") => entries.extend(dots.chars().map(|_| None)),
                _ => entries.push(Some(self.entry()?)),
            }
            self.at += 1;
        }
        let (found, wanted) = (entries.len(), line.count(board));
        if found != wanted as usize {
            let error =
                self.since(0).error(format!("each {} needs one entry: {wanted} in all, not {found}", name(line)));
            return Err(error.help("put spaces between the entries, and write `.` for no number"));
        }
        let numbered = (0..).zip(entries).filter_map(|(index, entry)| Some((index, entry?)));
        numbered.for_each(|(index, number)| board.set_line_number(line, index, number));
        Ok(())
    }

    /// A number or a parameter, which is left as the next token.
    fn entry(&mut self) -> Result<i64, Error> {
        let sign = if self.eat("-") { "-" } else { "" };
        match self.param() {
            Some(param) if sign.is_empty() && param.statement < self.number => Ok(param.value),
            _ if self.is_number(0) => {
                format!("{sign}{}", self.typed()).parse().map_err(|_| overflow().at(&self.here()))
            }
            _ => Err(self.expected("a number, a parameter declared above, or `.`")),
        }
    }

    /// `numbered row` or `numbered column`, if that comes next.
    pub fn numbered_lines(&mut self) -> Result<Option<Grouping>, Error> {
        let start = self.at;
        if !self.at_unreserved("numbered", SIDES.iter().any(|&(word, _)| word == self.peek_at(1))) {
            return Ok(None);
        }
        self.at += 1;
        let unknown = |parser: &Self| parser.expected("`row` or `column`").help("the numbered positions are `clues`");
        let line = self.choose(&SIDES).ok_or_else(|| unknown(self))?;
        self.need_line_numbers(line, start).map(|()| Some(Grouping::Numbered(line)))
    }

    /// `number`, where there is no current position.
    pub fn number_beside_line(&self, start: usize) -> Result<Expr, Error> {
        match self.context {
            Context::Group(Grouping::Lines(line @ (Line::Row | Line::Column))) => {
                self.need_line_numbers(line, start)?
            }
            _ => self.current(start)?,
        }
        Ok(Expr::Coordinate(Coordinate::Number))
    }

    fn need_line_numbers(&self, line: Line, start: usize) -> Result<(), Error> {
        self.scope.line_numbers.borrow_mut().get_mut(&line).map(|(_, is_used)| *is_used = true).ok_or_else(|| {
            let error = self.since(start).error(format!("this puzzle's {}s have no numbers", name(line)));
            error.help(format!(
                "add `{} numbers 2 0 . 1`; `sum(cell: number)` adds the numbers on the board",
                name(line)
            ))
        })
    }
}

pub fn name(line: Line) -> &'static str {
    if line == Line::Row { "row" } else { "column" }
}
