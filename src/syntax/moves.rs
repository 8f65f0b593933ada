//! Moves: built-in names, Betza strings and single steps.

use super::{
    parser::{Parser, abridged},
    words::{self, BuiltInPiece},
};
use crate::{
    error::Error,
    limits,
    puzzle::{Move, Step},
};

impl Parser<'_> {
    /// Terms joined by `+`.
    pub fn moves(&mut self) -> Result<Move, Error> {
        let terms = self.separated("+", Self::move_term)?;
        Ok(Move::new(terms.iter().flat_map(Move::steps).copied()))
    }

    pub fn move_term(&mut self) -> Result<Move, Error> {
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
            return Ok(if all_ways {
                Move::symmetric(down, right, range)
            } else {
                Move::new([Step { down, right, range }])
            });
        }
        let moves = match words::built_in(word) {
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
        self.expect("(")?;
        let down = self.nested(self.context, Self::integer)?;
        self.expect(",")?;
        let right = self.nested(self.context, Self::integer)?;
        self.expect(")")?;
        limits::SIDE
            .check(down.unsigned_abs().max(right.unsigned_abs()))
            .map_err(|error| error.at(&self.since(start)))?;
        if (down, right) == (0, 0) {
            return Err(self.since(start).error("a step of (0, 0) goes nowhere").help("a `stone` attacks nothing"));
        }
        Ok((down as i32, right as i32))
    }
}

pub fn built_in_move(piece: &BuiltInPiece) -> Move {
    let leap = piece.leap.map_or_else(Move::default, |(a, b)| Move::symmetric(a, b, 1));
    betza(piece.betza).expect("built-in moves are valid").plus(&leap)
}

/// The subset of Ralph Betza's notation that the language has, or what is wrong with `text`.
fn betza(text: &str) -> Result<Move, String> {
    let (mut chars, mut steps) = (text.chars().peekable(), Vec::new());
    while let Some(first) = chars.next() {
        let (modifier, atom) = match first {
            'f' | 'b' | 'l' | 'r' | 'v' | 's' => {
                (Some(first), chars.next().ok_or(format!("no atom follows `{first}`"))?)
            }
            _ => (None, first),
        };
        let leaps = leaps_of(atom).ok_or_else(|| match modifier {
            Some(modifier) if atom.is_lowercase() => format!("the modifiers `{modifier}{atom}` are not supported"),
            None if atom.is_lowercase() => format!("the modifier `{atom}` is not supported"),
            _ => format!("`{atom}` is no Betza atom"),
        })?;
        let rides = chars.next_if_eq(&atom).is_some() || "QRB".contains(atom);
        let digits: String = std::iter::from_fn(|| chars.next_if(char::is_ascii_digit)).collect();
        let range = match digits.parse::<u32>() {
            _ if digits.is_empty() => {
                if rides {
                    Step::ENDLESS
                } else {
                    1
                }
            }
            Ok(range) if range > 0 => range,
            _ => return Err(format!("`{}` is not a range", abridged(&digits))),
        };
        if let Some(modifier) =
            modifier.filter(|&modifier| !("WDHR".contains(atom) || "FAGB".contains(atom) && "fblr".contains(modifier)))
        {
            return Err(format!("the modifier `{modifier}` is not supported before `{atom}`"));
        }
        for &(a, b) in leaps {
            steps.extend(Move::symmetric(a, b, range).steps().iter().filter(|step| keeps(modifier, step)));
        }
    }
    Ok(Move::new(steps))
}

fn leaps_of(atom: char) -> Option<&'static [(i32, i32)]> {
    Some(match atom {
        'W' | 'R' => &[(0, 1)],
        'F' | 'B' => &[(1, 1)],
        'K' | 'Q' => &[(0, 1), (1, 1)],
        'D' => &[(0, 2)],
        'N' => &[(1, 2)],
        'A' => &[(2, 2)],
        'H' => &[(0, 3)],
        'C' => &[(1, 3)],
        'Z' => &[(2, 3)],
        'G' => &[(3, 3)],
        _ => return None,
    })
}

fn keeps(modifier: Option<char>, step: &Step) -> bool {
    match modifier {
        Some('f') => step.down < 0,
        Some('b') => step.down > 0,
        Some('l') => step.right < 0,
        Some('r') => step.right > 0,
        Some('v') => step.right == 0,
        Some('s') => step.down == 0,
        _ => true,
    }
}
