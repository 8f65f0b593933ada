//! Splits a text into statements, and each statement into tokens.

use std::ops::Range;

use super::words;
use crate::{
    error::Error,
    limits,
    source::{Source, Span},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// In lower case.
    Word(String),
    Number,
    /// In its plain spelling.
    Sign(&'static str),
    /// A character with no meaning of its own, which may still be a region's label.
    Other,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub range: Range<usize>,
}

impl Token {
    /// The word or sign; empty for any other token.
    pub fn spelling(&self) -> &str {
        match &self.kind {
            TokenKind::Word(word) => word,
            TokenKind::Sign(sign) => sign,
            TokenKind::Number | TokenKind::Other => "",
        }
    }
}

pub struct Statement {
    pub source: Source,
    /// Never empty.
    pub tokens: Vec<Token>,
    /// The lines between a grid's keyword and its `end`.
    pub grid: Option<Span>,
}

impl Statement {
    pub fn keyword(&self) -> &str {
        self.tokens[0].spelling()
    }

    /// A parameter or piece called `shape` is followed by a sign, or by a keyword and then more than `=`.
    pub fn declares_shape(&self) -> bool {
        match &self.tokens[..] {
            [_, Token { kind: TokenKind::Word(name), .. }, rest @ ..] if self.keyword() == "shape" => {
                !words::is_keyword(name) || rest.first().is_none_or(|next| next.spelling() == "=")
            }
            _ => false,
        }
    }

    /// A parameter or piece of that name is no statement by itself.
    pub fn is_moebius(&self) -> bool {
        self.tokens.len() == 1 && matches!(self.keyword(), "moebius" | "mobius" | "möbius")
    }

    fn starts_grid(&self) -> bool {
        match self.tokens.len() {
            1 => matches!(self.keyword(), "board" | "regions" | "numbers"),
            length => length == 2 && self.declares_shape(),
        }
    }

    pub fn span(&self) -> Span {
        self.source.span(self.tokens[0].range.start..self.tokens[self.tokens.len() - 1].range.end)
    }
}

/// Longer spellings come before their prefixes.
#[rustfmt::skip]
const SIGNS: [(&str, &str); 27] = [
    ("..", ".."), ("==", "="), ("!=", "!="), ("<=", "<="), (">=", ">="), ("≤", "<="), ("≥", ">="), ("≠", "!="),
    ("−", "-"), ("×", "×"), ("=", "="), ("<", "<"), (">", ">"), ("+", "+"), ("-", "-"), ("*", "*"), ("/", "/"),
    ("%", "%"), (",", ","), (":", ":"), ("(", "("), (")", ")"), ("[", "["), ("]", "]"), ("{", "{"), ("}", "}"),
    (";", ";"),
];

pub fn statements(source: &Source) -> Result<Vec<Statement>, Error> {
    let text = source.text();
    let (mut statements, mut tokens, mut open_brackets) = (Vec::new(), Vec::<Token>::new(), Vec::new());
    let (mut at, mut words) = (0, 0u64);
    loop {
        at = skip_blanks(text, at);
        let next = text[at..].chars().next();
        if next.is_none() || open_brackets.is_empty() && matches!(next, Some('\n' | ';')) {
            if let Some(bracket) = open_brackets.pop() {
                return Err(source.span(bracket).error("this bracket is never closed"));
            }
            if !tokens.is_empty() {
                let mut statement =
                    Statement { source: source.clone(), tokens: std::mem::take(&mut tokens), grid: None };
                if statement.starts_grid() {
                    let (grid, after) = grid(&statement, at)?;
                    statement.grid = Some(grid);
                    at = after;
                }
                statements.push(statement);
                continue;
            }
        }
        match next {
            None => return Ok(statements),
            Some('\n') => at += 1,
            Some(';') if open_brackets.is_empty() => at += 1,
            Some(first) => {
                let token = token(text, at, first);
                match token.spelling() {
                    "(" | "[" | "{" => open_brackets.push(token.range.clone()),
                    ")" | "]" | "}" => drop(open_brackets.pop()),
                    _ => {}
                }
                words += 1;
                limits::WORDS.check(words).map_err(|error| error.at(&source.span(token.range.clone())))?;
                at = token.range.end;
                tokens.push(token);
            }
        }
    }
}

/// Passes over spaces, invisible characters and a comment, but not over the line's end.
fn skip_blanks(text: &str, at: usize) -> usize {
    let is_blank =
        |c: char| c != '\n' && (c.is_whitespace() || matches!(c, '\u{200b}' | '\u{fe0f}' | '\u{feff}' | '\u{1a}'));
    let rest = text[at..].trim_start_matches(is_blank);
    let comment = if rest.starts_with('#') { rest.find('\n').unwrap_or(rest.len()) } else { 0 };
    text.len() - rest.len() + comment
}

fn token(text: &str, at: usize, first: char) -> Token {
    let rest = &text[at..];
    let run = |belongs: fn(char) -> bool| rest.find(|c| !belongs(c)).unwrap_or(rest.len());
    let (kind, length) = if first.is_ascii_digit() {
        (TokenKind::Number, run(|c| c.is_ascii_digit()))
    } else if first.is_alphabetic() || first == '_' {
        let length = run(|c| c.is_alphanumeric() || c == '_');
        (TokenKind::Word(rest[..length].to_lowercase()), length)
    } else if let Some((spelling, sign)) = SIGNS.iter().find(|(spelling, _)| rest.starts_with(spelling)) {
        (TokenKind::Sign(sign), spelling.len())
    } else {
        (TokenKind::Other, first.len_utf8())
    };
    Token { kind, range: at..at + length }
}

/// The grid that follows the keyword's line, which ends at `at`, and the offset after its `end`.
fn grid(statement: &Statement, at: usize) -> Result<(Span, usize), Error> {
    let (source, keyword) = (&statement.source, statement.keyword());
    let mut start = at;
    if source.text()[at..].starts_with('\n') {
        for line in source.text()[at..].split_inclusive('\n') {
            let trimmed = line.trim_start();
            if let Some((word, rest)) = trimmed.split_at_checked(3)
                && word.eq_ignore_ascii_case("end")
                && matches!(rest.trim_start().chars().next(), None | Some('#' | ';'))
            {
                return Ok((source.span(at + 1..start), start + line.len() - rest.len()));
            }
            start += line.len();
        }
    }
    let otherwise = match keyword {
        "board" => ", or give a size: `board 8 x 8`",
        "shape" => ", or give offsets: `shape ell = (0, 0), (0, 1), (1, 0)`",
        _ => "",
    };
    let error = statement.span().error(format!("`{keyword}` starts a grid, but no line `end` closes it"));
    Err(error.help(format!("put the rows on the following lines, then a line `end`{otherwise}")))
}
