//! Moves: built-in names, Betza strings, single steps and ranges.

use itertools::Itertools;

use super::{
    betza::betza,
    parser::{Parser, abridged},
    words::{self, BuiltInPiece},
};
use crate::{
    error::Error,
    limits,
    puzzle::{Expr, Gait, Lattice, Move, Step, Vector},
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
            let numbers = self.step()?;
            let moves = if all_ways {
                self.all_ways(&numbers, range)
            } else {
                Move::new([Step { by: vector(&numbers), range }])
            };
            return Ok(moves.into());
        }
        if let Some((_, piece)) = words::built_in(word).or(words::later_piece(word)) {
            self.at += 1;
            return self.built_in_move(piece, self.at - 1);
        }
        let moves = betza(self.typed(), self.scope.lattice).map_err(|reason| {
            let error = self.here().error(format!("`{}` is not a move: {reason}", abridged(self.typed())));
            let error = error.help("a move is a built-in piece, a Betza string such as `RN`, or `leaper(1, 2)`");
            error.suggest(word, words::built_in_names().chain(forms.map(|(name, _)| name)))
        })?;
        self.at += 1;
        Ok(moves)
    }

    /// Its name is the word at `start`.
    pub fn built_in_move(&self, piece: &BuiltInPiece, start: usize) -> Result<Gait, Error> {
        let mut terms = vec![betza(piece.betza, self.scope.lattice).expect("built-in moves are valid")];
        if let Some((numbers, range)) = piece.step {
            self.need(numbers.len() == 2 || self.scope.lattice == Lattice::Cubes, start).map_err(|error| {
                error.help("it rides through the corners of cubes; for another move, write `use unicorn = …`")
            })?;
            terms.push(self.all_ways(numbers, range).into());
        }
        Ok(Gait::sum(&terms))
    }

    fn all_ways(&self, numbers: &[i64], range: u32) -> Move {
        let lattice = self.scope.lattice;
        lattice.all_ways(if let [a, b] = *numbers { lattice.leap(a, b) } else { vector(numbers) }, range)
    }

    fn step(&mut self) -> Result<Vec<i64>, Error> {
        let start = self.at;
        let numbers = self.offset()?;
        if vector(&numbers) == Vector::ZERO {
            let error = self.since(start).error(format!("a step of ({}) goes nowhere", numbers.iter().join(", ")));
            return Err(error.help("a `stone` attacks nothing"));
        }
        Ok(numbers)
    }

    /// `(DOWN, RIGHT)`, or among cubes `(DEEP, DOWN, RIGHT)` too.
    pub fn offset(&mut self) -> Result<Vec<i64>, Error> {
        let start = self.at;
        let numbers = self.tuple(Self::integer)?;
        let longest = numbers.iter().map(|number| number.unsigned_abs()).fold(0, u64::max);
        limits::SIDE.check(longest).map(|()| numbers).map_err(|error| error.at(&self.since(start)))
    }

    /// Two items in parentheses, or among cubes two or three.
    pub fn tuple<T>(&mut self, item: fn(&mut Self) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        let start = self.at;
        self.expect("(")?;
        let mut items = vec![self.nested(self.context, item)?];
        self.expect(",")?;
        items.push(self.nested(self.context, item)?);
        if self.eat(",") {
            items.push(self.nested(self.context, item)?);
        }
        self.expect(")")?;
        let flat = |error: Error| error.help("a flat board takes two numbers");
        self.need(items.len() == 2 || self.scope.lattice == Lattice::Cubes, start).map_err(flat).map(|()| items)
    }
}

/// Two numbers stay within a layer.
pub fn vector(numbers: &[i64]) -> Vector {
    match *numbers {
        [deep, down, right] => Vector { deep, down, right },
        _ => Vector::flat(numbers[0], numbers[1]),
    }
}
