//! The `use` statement.
//!
//! A grid needs the kinds' letters, parameters need the grid, and moves need parameters. So the
//! statement is read twice: first without its moves.

use itertools::Itertools;

use super::{
    parser::{Parser, abridged},
    words,
};
use crate::{
    error::{Error, closest},
    limits,
    puzzle::{COLOURS, Gait, Kind},
};

impl Parser<'_> {
    /// Adds the statement's kinds to `kinds`. Without `read_moves`, their moves are empty.
    pub fn declare_kinds(&mut self, kinds: &mut Vec<Kind>, read_moves: bool) -> Result<(), Error> {
        self.expect("use")?;
        self.separated(",", |parser| {
            let start = parser.at;
            let kind = parser.kind(kinds, read_moves)?;
            match kinds.iter().find(|known| known.colour == kind.colour && known.name == kind.name) {
                None => kinds.push(kind),
                Some(known) if *known == kind || !read_moves => {}
                Some(_) => {
                    return Err(parser
                        .since(start)
                        .error(format!("`{}` is declared twice, differently", kind.full_name())));
                }
            }
            limits::KINDS.check(kinds.len()).map_err(|error| error.at(&parser.since(start)))
        })?;
        self.finish()
            .map_err(|error| if self.peek() == "and" { error.help("separate kinds with commas") } else { error })
    }

    fn kind(&mut self, known: &[Kind], read_moves: bool) -> Result<Kind, Error> {
        let colour = COLOURS.into_iter().find(|colour| self.eat(colour));
        let (place, typed) = (self.here(), self.typed());
        let word =
            self.word().filter(|word| !words::is_keyword(word)).ok_or_else(|| self.expected("the name of a piece"))?;
        self.at += 1;
        let namesake = known.iter().find(|kind| words::names(word, &kind.name));
        let is_own = namesake.is_some() || self.peek() == "=";
        let built_in = words::built_in(word).or(words::later_piece(word).filter(|_| !is_own));
        let name =
            built_in.map(|(name, _)| name).or(namesake.map(|kind| kind.name.as_str())).unwrap_or(typed).to_string();
        let as_white =
            |kind: &Kind| if kind.colour == Some("black") { kind.moves.reversed() } else { kind.moves.clone() };
        let moves = if !self.eat("=") {
            let own =
                |(_, piece)| if read_moves { self.built_in_move(piece, self.at - 1) } else { Ok(Gait::default()) };
            built_in.map(own).transpose()?.or(namesake.map(as_white)).ok_or_else(|| {
                let help =
                    format!("a new piece needs a move, as in `use {} = K`; `= stone` attacks nothing", abridged(typed));
                let known = words::built_in_names().map(words::plural).chain(COLOURS.map(String::from));
                let guess =
                    closest(word, known).map_or(String::new(), |name| format!("did you mean `{name}`? If not, "));
                place.error(format!("`{}` is not a built-in piece", abridged(typed))).help(guess + &help)
            })?
        } else if read_moves {
            self.moves()?
        } else {
            self.skip_move();
            Gait::default()
        };
        let black = colour == Some("black");
        let letter = if self.eat("as") { self.letter()? } else { default_letter(&name, black) };
        Ok(Kind { name, colour, letter, mark: letter, moves: if black { moves.reversed() } else { moves } })
    }

    fn skip_move(&mut self) {
        let mut depth = 0;
        while self.token(self.at).is_some() && (depth > 0 || !matches!(self.peek(), "," | "as")) {
            depth += i32::from(self.peek() == "(") - i32::from(self.peek() == ")");
            self.at += 1;
        }
    }

    fn letter(&mut self) -> Result<char, Error> {
        let letter = self.typed().chars().exactly_one().ok().filter(|letter| letter.is_alphabetic());
        let letter = letter.ok_or_else(|| self.expected("one letter"))?;
        self.at += 1;
        Ok(letter)
    }
}

fn default_letter(name: &str, black: bool) -> char {
    let initial = if name == "knight" { 'N' } else { name.chars().find(|c| c.is_alphabetic()).unwrap_or('X') };
    let cased = if black { initial.to_lowercase().next() } else { initial.to_uppercase().next() };
    cased.unwrap_or(initial)
}

/// Gives every kind whose letter is shared a mark that no other kind has, from its own name if it can.
pub fn assign_marks(kinds: &mut [Kind]) {
    let letters: Vec<char> = kinds.iter().map(|kind| kind.letter).collect();
    let mut taken = letters.clone();
    for kind in kinds.iter_mut().filter(|kind| letters.iter().filter(|&&letter| letter == kind.letter).count() > 1) {
        let own = kind.full_name().to_uppercase();
        let spare = ('A'..='Z').chain('a'..='z').chain('α'..='ω').chain('а'..='я');
        // People write `x` and `o` for walls, holes and any piece.
        let is_free = |mark: &char| mark.is_alphabetic() && !"xXoO".contains(*mark) && !taken.contains(mark);
        kind.mark = own.chars().chain(spare).find(is_free).expect("there are more letters than kinds");
        taken.push(kind.mark);
    }
}
