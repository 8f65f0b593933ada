//! Moves: built-in names, Betza strings, single steps and ranges.

use super::{
    betza::betza,
    parser::{Parser, abridged},
    words::{self, BuiltInPiece},
};
use crate::{
    error::Error,
    limits,
    puzzle::{Expr, Gait, Move, Step},
};

impl Parser<'_> {
    /// Terms joined by `+`.
    pub fn moves(&mut self) -> Result<Gait, Error> {
        self.separated("+", Self::move_term).map(|terms| Gait::sum(&terms))
    }

    /// The term after `near` or `by`, which looks at a board with no pieces.
    pub fn plain_term(&mut self) -> Result<Move, Error> {
        let (start, word) = (self.at, self.statement.tokens[self.at - 1].spelling());
        self.move_term()?.plain().cloned().ok_or_else(|| {
            let error =
                self.since(start).error(format!("`{word}` ignores pieces, so it takes no hopper or lame leaper"));
            error.help("`attackers` and `targets` count what a piece really attacks")
        })
    }

    fn move_term(&mut self) -> Result<Gait, Error> {
        let start = self.at;
        let term = self.unlimited_term()?;
        if self.peek() != "range" {
            return Ok(term);
        }
        if term.directions().all(|step| step.range == 1) {
            let error = self.since(start).error("only a rider has a range");
            return Err(error.help("a doubled atom rides, as in `NN range 2`; so does `rider(1, 2)`"));
        }
        self.at += 1;
        self.range().map(|range| term.limited(range))
    }

    fn range(&mut self) -> Result<u32, Error> {
        let start = self.at;
        match self.constant_primary()? {
            Expr::Const(range @ 0..) => Ok(range.try_into().unwrap_or(Step::ENDLESS)),
            Expr::Const(range) => Err(self.since(start).error(format!("a range is at least 0, but this is {range}"))),
            _ => Err(self.since(start).error("only numbers and parameters can stand here")),
        }
    }

    fn unlimited_term(&mut self) -> Result<Gait, Error> {
        if self.eat("(") {
            let moves = self.nested(self.context, Self::moves)?;
            return self.expect(")").map(|()| moves);
        }
        let Some(word) = self.word() else {
            return Err(self.expected("a move, such as `K`, `knight` or `leaper(1, 2)`"));
        };
        let forms = [
            ("leaper", (true, 1)),
            ("rider", (true, Step::ENDLESS)),
            ("step", (false, 1)),
            ("ride", (false, Step::ENDLESS)),
        ];
        if let Some((all_ways, range)) = self.choose(&forms) {
            let (down, right) = self.step()?;
            let moves =
                if all_ways { Move::symmetric(down, right, range) } else { Move::new([Step { down, right, range }]) };
            return Ok(moves.into());
        }
        let moves = match words::built_in(word).or(words::hopper(word)) {
            Some((_, piece)) => built_in_move(piece),
            None => betza(self.typed()).map_err(|reason| {
                let error = self.here().error(format!("`{}` is not a move: {reason}", abridged(self.typed())));
                let error = error.help("a move is a built-in piece, a Betza string such as `RN`, or `leaper(1, 2)`");
                error.suggest(word, words::built_in_names().chain(forms.map(|(name, _)| name)))
            })?,
        };
        self.at += 1;
        Ok(moves)
    }

    fn step(&mut self) -> Result<(i32, i32), Error> {
        let start = self.at;
        match self.vector()? {
            (0, 0) => Err(self.since(start).error("a step of (0, 0) goes nowhere").help("a `stone` attacks nothing")),
            step => Ok(step),
        }
    }

    /// `(DOWN, RIGHT)`.
    pub fn vector(&mut self) -> Result<(i32, i32), Error> {
        let start = self.at;
        self.expect("(")?;
        let down = self.nested(self.context, Self::integer)?;
        self.expect(",")?;
        let right = self.nested(self.context, Self::integer)?;
        self.expect(")")?;
        limits::SIDE
            .check(down.unsigned_abs().max(right.unsigned_abs()))
            .map_err(|error| error.at(&self.since(start)))?;
        Ok((down as i32, right as i32))
    }
}

pub fn built_in_move(piece: &BuiltInPiece) -> Gait {
    let leap = piece.leap.map_or_else(Move::default, |(a, b)| Move::symmetric(a, b, 1));
    Gait::sum(&[betza(piece.betza).expect("built-in moves are valid"), leap.into()])
}
