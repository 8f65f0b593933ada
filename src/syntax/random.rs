//! The area `random(P, SEED)`, and the statement `numbers random(A, B, SEED)`.

use super::parser::Parser;
use crate::{
    error::Error,
    puzzle::{Area, Board},
};

impl Parser<'_> {
    pub fn random_area(&mut self) -> Result<Area, Error> {
        let start = self.at;
        let [percent, seed] = self.random_arguments("random(PERCENT, SEED)")?;
        if !(0..=100).contains(&percent) {
            return Err(self.since(start).error(format!("a percentage is from 0 to 100, but this is {percent}")));
        }
        self.board()?.random_area(percent as u64, seed).map(Area::Listed).map_err(|error| error.at(&self.since(start)))
    }

    /// Reads what follows `numbers`. Where a file takes their place, there is no `board` to put them on.
    pub fn random_numbers(&mut self, board: Option<&mut Board>) -> Result<(), Error> {
        if self.peek() != "random" {
            return Err(self.expected("a grid on the next lines, or `random`").suggest(self.peek(), ["random"]));
        }
        let [least, most, seed] = self.random_arguments("random(LEAST, MOST, SEED)")?;
        self.finish()?;
        let place = self.since(0);
        match board {
            _ if least > most => Err(place.error(format!("there is no number from {least} to {most}"))),
            Some(board) if board.numbers().next().is_some() => Err(place.error("the board has numbers already")),
            Some(board) => board.set_random_numbers(least..=most, seed).map_err(|error| error.at(&place)),
            None => Ok(()),
        }
    }

    fn random_arguments<const N: usize>(&mut self, form: &str) -> Result<[i64; N], Error> {
        let (start, help) = (self.at, format!("write `{form}`"));
        self.at += 1;
        self.expect("(").map_err(|error| error.help(&help))?;
        let arguments = self.nested(self.context, |parser| parser.separated(",", Self::integer))?;
        self.expect(")")?;
        arguments.try_into().map_err(|_| self.since(start).error(format!("here `random` takes {N} numbers")).help(help))
    }
}
