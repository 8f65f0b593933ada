//! Addresses of puzz.link, pzv.jp and their mirrors, which spell out a puzzle: `…/p?GENRE/COLUMNS/ROWS/DATA`.
//!
//! The encoding is that of sabo2's pzpr.js.

mod data;
#[cfg(test)]
mod tests;

use itertools::Itertools;

use super::{parser::abridged, writing};
use crate::{
    error::Error,
    limits,
    puzzle::Board,
    source::{Source, Span},
};

/// Each genre's names in addresses, and its built-in model.
const GENRES: [(&[&str], &str, Genre); 5] = [
    (&["akari", "lightup", "bijutsukan"], "akari", Genre::Akari),
    (&["starbattle"], "star-battle", Genre::StarBattle),
    (&["norinori"], "norinori", Genre::Norinori),
    (&["hitori"], "hitori", Genre::Hitori),
    (&["nurikabe"], "nurikabe", Genre::Nurikabe),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Genre {
    Akari,
    StarBattle,
    Norinori,
    Hitori,
    Nurikabe,
}

pub struct Address {
    /// The name of the built-in model that has its rules.
    pub model: &'static str,
    pub params: Vec<(String, i64)>,
    pub board: Option<Source>,
    pub regions: Option<Source>,
    pub numbers: Option<Source>,
    /// Whether some island's size is not told. Its number is then 0.
    has_untold_sizes: bool,
}

impl Address {
    /// The text of its model, as this puzzle needs it.
    pub fn rules(&self, model: &str) -> String {
        let (told, either) = ("cells = sum(clue: number)", "(cells = sum(clue: number) or sum(clue: number) = 0)");
        if self.has_untold_sizes { model.replace(told, either) } else { model.into() }
    }
}

/// `None` if the text is no address.
pub fn read(source: &Source) -> Result<Option<Address>, Error> {
    let (text, whole) = (source.text().trim(), source.whole());
    let starts = ["http://", "https://", "www.", "puzz.link/", "pzv.jp/"];
    if !starts.iter().any(|start| text.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start))) {
        return Ok(None);
    }
    let mut fields = Fields::new(&whole, text)?;
    let (model, genre) = fields.genre()?;
    fields.flags(model)?;
    let (cols, rows) = (fields.count("number of columns")?, fields.count("number of rows")?);
    limits::POSITIONS.check(u64::from(rows) * u64::from(cols)).map_err(|error| error.at(&whole))?;
    let stars = (genre == Genre::StarBattle).then(|| fields.count("number of stars")).transpose()?;
    let (mut board, data) = (Board::new(rows, cols), fields.data(model)?);
    match genre {
        Genre::Akari => data.walls(&mut board),
        Genre::StarBattle | Genre::Norinori => data.borders(&mut board),
        Genre::Hitori => data.numbers_in_base_36(&mut board),
        Genre::Nurikabe => data.numbers_in_base_16(&mut board),
    }?;
    let grid = |text: String| Source::new("the address", text);
    let has_numbers = matches!(genre, Genre::Hitori | Genre::Nurikabe);
    Ok(Some(Address {
        model,
        params: stars.map(|stars| ("k".into(), stars.into())).into_iter().collect(),
        board: (genre == Genre::Akari).then(|| grid(writing::drawn(&board, |_| None))),
        regions: writing::regions(&board).map(grid),
        numbers: has_numbers
            .then(|| grid(writing::numbers(&board).unwrap_or_else(|| writing::drawn(&board, |_| None)))),
        has_untold_sizes: genre == Genre::Nurikabe && board.numbers().any(|(_, number)| number == 0),
    }))
}

/// The parts between the slashes that follow the `?`.
struct Fields<'a> {
    whole: &'a Span,
    rest: std::iter::Peekable<std::str::Split<'a, char>>,
}

impl<'a> Fields<'a> {
    fn new(whole: &'a Span, text: &'a str) -> Result<Self, Error> {
        // Other sites add parameters of their own, before the puzzle or after it.
        let query = text.split_once('?').map_or("", |(_, query)| query);
        let puzzle = query.rsplit('?').next().and_then(|query| query.split(['&', '#']).find(|part| part.contains('/')));
        let puzzle = puzzle.ok_or_else(|| {
            let help = "nothing is fetched: it must spell the puzzle out, as in https://puzz.link/p?akari/6/6/…";
            whole.of(text).error("this address has no puzzle in it").help(help)
        })?;
        Ok(Self { whole, rest: puzzle.trim_start_matches("p=").trim_end_matches('/').split('/').peekable() })
    }

    fn genre(&mut self) -> Result<(&'static str, Genre), Error> {
        let field = self.rest.next().unwrap_or_default();
        // The rest of the field says whether the page opens to edit or to play.
        let name = field.trim_start_matches("m+").trim_end_matches("_edit").trim_end_matches("_play");
        let known = GENRES.iter().find(|(names, ..)| names.iter().any(|known| known.eq_ignore_ascii_case(name)));
        known.map(|&(_, model, genre)| (model, genre)).ok_or_else(|| {
            let error = self.whole.of(field).error(format!("addresses of the genre `{}` are not read", abridged(name)));
            error.help(format!("the genres are {}", GENRES.iter().map(|(names, ..)| names[0]).join(", ")))
        })
    }

    /// Any flag may change the rules.
    fn flags(&mut self, model: &str) -> Result<(), Error> {
        let Some(flag) = self.rest.next_if(|field| field.starts_with(char::is_alphabetic)) else { return Ok(()) };
        let message =
            format!("`{}` marks this {model} as a variant, whose rules the address does not tell", abridged(flag));
        Err(self.whole.of(flag).error(message).help("remove that part, and add the variant's rules with `--with`"))
    }

    fn count(&mut self, what: &str) -> Result<u32, Error> {
        let field = self.rest.next().ok_or_else(|| self.whole.error(format!("the address ends before its {what}")))?;
        let count = field.parse().ok().filter(|&count| count > 0 && limits::SIDE.check(count).is_ok());
        count.ok_or_else(|| {
            self.whole.of(field).error(format!("the address is damaged: `{}` is no {what}", abridged(field)))
        })
    }

    fn data(mut self, model: &'static str) -> Result<data::Data<'a>, Error> {
        let data = data::Data::new(self.whole, self.rest.next().unwrap_or_default(), model);
        self.rest.next().map_or(Ok(()), |extra| Err(data.damaged(extra, "it goes on past the end of the board")))?;
        Ok(data)
    }
}
