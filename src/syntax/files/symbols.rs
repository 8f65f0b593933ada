//! What one entry means: a free cell, a number or a piece.

use std::iter::once;

use itertools::{Either, Itertools};
use unicode_normalization::UnicodeNormalization;

use crate::{
    error::Error,
    puzzle::{Kind, KindId, Pos},
};

pub type PieceList = Vec<(Pos, KindId)>;

/// In the order of Unicode's chess symbols, which gives the white ones and then the black.
const CHESSMEN: [&str; 6] = ["king", "queen", "rook", "bishop", "knight", "pawn"];

/// The entry without the invisible selector that asks for an emoji or a text glyph.
pub fn bare(entry: &str) -> &str {
    entry.trim_end_matches(['\u{fe0e}', '\u{fe0f}'])
}

/// One spelling for all labels that look alike: composed accents, ordinary widths, and nothing invisible.
pub fn canonical(label: &str) -> String {
    let visible = label.chars().filter(|c| !matches!(c, '\u{fe0e}' | '\u{fe0f}' | '\u{200b}'..='\u{200f}'));
    // Unlike a wide letter or a ligature, `²` and `①` do not look like what they decompose to.
    let is_variant = |c: char| c.is_whitespace() || matches!(c, 'ﬀ'..='ﬆ' | '！'..='ﾟ');
    visible.flat_map(|c| if is_variant(c) { Either::Left(c.nfkc()) } else { Either::Right(once(c)) }).nfc().collect()
}

pub fn single(entry: &str) -> Option<char> {
    entry.chars().exactly_one().ok().or_else(|| bare(entry).nfc().exactly_one().ok())
}

pub fn is_free(entry: &str) -> bool {
    matches!(entry, "" | "." | "-" | "_" | "·" | "⋅" | "∙" | "–" | "—" | "⭘")
}

/// Also takes `−7`, `1 200`, `1'200`, and the `7.0` and `7e+00` of programs. `7.000` could be thousands, and is refused.
pub fn integer(entry: &str) -> Option<i64> {
    entry.parse().ok().or_else(|| {
        let signed = entry.contains(char::is_numeric).then(|| canonical(entry).replace(['−', '–'], "-"))?;
        let groups = signed.split([' ', ',', '\'', '’', '_']).collect_vec();
        let is_grouped = groups[1..].iter().all(|group| group.bytes().take_while(u8::is_ascii_digit).count() == 3);
        let number = is_grouped.then(|| groups.concat())?;
        match number.split_once('.') {
            _ if number.contains(['e', 'E']) => {
                let is_exact =
                    |value: &f64| value.fract() == 0.0 && value.abs() < 2_f64.powi(f64::MANTISSA_DIGITS as i32);
                number.parse().ok().filter(is_exact).map(|value| value as i64)
            }
            Some((whole, zeros)) if zeros.len() != 3 && zeros.bytes().all(|digit| digit == b'0') => whole.parse().ok(),
            _ => number.parse().ok(),
        }
    })
}

pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// The entry in backquotes, cut short if it is long.
pub fn quoted(entry: &str) -> String {
    let shown = &entry[..entry.floor_char_boundary(40)];
    format!("`{}{}`", shown.replace(char::is_control, "?"), if shown.len() < entry.len() { "…" } else { "" })
}

/// The kind with this letter or chess symbol, if there is one. It is an error if there are several.
pub fn kind_of(entry: &str, kinds: &[Kind]) -> Result<Option<KindId>, Error> {
    let Some(symbol) = single(entry) else { return Ok(None) };
    if let Some(kind) = kinds.iter().position(|kind| kind.mark == symbol) {
        return Ok(Some(kind));
    }
    let meant = match chessman(symbol) {
        Some((colour, name)) => {
            let closeness = |kind: &Kind| match kind.colour {
                _ if kind.name != name => None,
                Some(own) if own == colour => Some(2),
                None => Some(1),
                Some("white" | "black") => None,
                Some(_) => Some(0),
            };
            let best = kinds.iter().filter_map(closeness).max();
            kinds.iter().positions(|kind| best.is_some() && closeness(kind) == best).collect_vec()
        }
        None => kinds.iter().positions(|kind| kind.letter == symbol).collect(),
    };
    if meant.len() > 1 {
        let names = meant.iter().map(|&kind| kinds[kind].full_name()).join(" or ");
        let help = format!("give each its own letter with `as`, or write {}", key(meant.iter().map(|&k| &kinds[k])));
        return Err(Error::input(format!("`{symbol}` could be {names}")).help(help));
    }
    Ok(meant.first().copied())
}

fn chessman(symbol: char) -> Option<(&'static str, &'static str)> {
    let index = (symbol as usize).checked_sub('♔' as usize)?;
    Some((["white", "black"].get(index / CHESSMEN.len())?, CHESSMEN[index % CHESSMEN.len()]))
}

/// "`Q` for queen, `N` for knight".
pub fn key<'a>(kinds: impl IntoIterator<Item = &'a Kind>) -> String {
    kinds.into_iter().map(|kind| format!("`{}` for {}", kind.mark, kind.full_name())).join(", ")
}

/// Tells the pieces of one placement apart. With one kind, any one mark stands for it.
pub struct Marks<'a> {
    kinds: &'a [Kind],
    /// The first mark that was taken for the only kind, and whether it is that kind's own.
    first: Option<(&'a str, bool)>,
}

impl<'a> Marks<'a> {
    pub fn new(kinds: &'a [Kind]) -> Self {
        Self { kinds, first: None }
    }

    pub fn in_use(&self) -> Option<&'a str> {
        self.first.map(|(mark, _)| mark)
    }

    pub fn kind(&mut self, entry: &'a str) -> Result<KindId, Error> {
        let own = kind_of(entry, self.kinds)?;
        let [only] = self.kinds else { return own.ok_or_else(|| self.unknown(entry)) };
        let (first, first_is_own) = *self.first.get_or_insert((bare(entry), own.is_some()));
        if first == bare(entry) || (first_is_own && own.is_some()) {
            return Ok(0);
        }
        let message = format!("{} and {} cannot both stand for the one kind of piece", quoted(first), quoted(entry));
        Err(Error::input(message).help(format!("write {} and `.` for an empty cell", key([only]))))
    }

    fn unknown(&self, entry: &str) -> Error {
        let error = Error::input(format!("{} is not one of the puzzle's pieces", quoted(entry)));
        error.help(format!("write {}", key(self.kinds)))
    }
}
