//! A cursor over one statement's tokens, with what the statements before it have declared.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
};

use super::lexer::{Statement, Token, TokenKind};
use crate::{
    error::Error,
    limits,
    puzzle::{Board, Grouping, Kind, Lattice, Line, Shape},
    source::Span,
};

pub struct Param {
    /// As declared.
    pub name: String,
    pub value: i64,
    /// The number of the statement that declares it.
    pub statement: usize,
}

/// What a statement can refer to.
#[derive(Default)]
pub struct Declarations {
    /// By name in lower case.
    pub params: rustc_hash::FxHashMap<String, Param>,
    pub kinds: Vec<Kind>,
    /// By name in lower case.
    pub shapes: rustc_hash::FxHashMap<String, Shape>,
    /// Known before the moves are read.
    pub lattice: Lattice,
    /// `None` while its size is being worked out.
    pub board: Option<Board>,
    /// Whether a board or numbers grid is given, though it may have no number in it yet.
    pub has_room_for_clues: bool,
    pub regions_used: Cell<bool>,
    /// Whether some rule goes through the regions one by one.
    pub regions_are_groups: Cell<bool>,
    pub numbers_used: Cell<bool>,
    /// Where the rows, or the columns, get their numbers, and whether a rule reads those.
    pub line_numbers: RefCell<BTreeMap<Line, (Span, bool)>>,
    pub warnings: RefCell<Vec<Error>>,
}

/// What the innermost domain gives one of at a time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Context {
    Board,
    Group(Grouping),
    Copy,
    Island,
    Position,
}

pub struct Parser<'a> {
    pub scope: &'a Declarations,
    pub statement: &'a Statement,
    /// The number of the statement, since only earlier parameters are known to it.
    pub number: usize,
    pub at: usize,
    pub context: Context,
    /// Whether `×` ends the expression, as it does in `8 × 8`.
    pub in_size: bool,
    /// The words that were copied or read twice.
    pub copied: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(scope: &'a Declarations, statement: &'a Statement, number: usize) -> Self {
        Self { scope, statement, number, at: 0, context: Context::Board, in_size: false, copied: 0, depth: 0 }
    }

    pub fn token(&self, index: usize) -> Option<&'a Token> {
        self.statement.tokens.get(index)
    }

    /// The word or sign `ahead` tokens on; empty for anything else.
    pub fn peek_at(&self, ahead: usize) -> &'a str {
        self.token(self.at + ahead).map_or("", Token::spelling)
    }

    pub fn peek(&self) -> &'a str {
        self.peek_at(0)
    }

    /// The next token as it was typed.
    pub fn typed(&self) -> &'a str {
        self.token(self.at).map_or("", |token| &self.statement.source.text()[token.range.clone()])
    }

    /// The next token in lower case, if it is a word.
    pub fn word(&self) -> Option<&'a str> {
        match &self.token(self.at)?.kind {
            TokenKind::Word(word) => Some(word),
            _ => None,
        }
    }

    pub fn is_number(&self, ahead: usize) -> bool {
        self.token(self.at + ahead).is_some_and(|token| token.kind == TokenKind::Number)
    }

    pub fn eat(&mut self, spelling: &str) -> bool {
        let found = self.peek() == spelling;
        self.at += usize::from(found);
        found
    }

    pub fn expect(&mut self, spelling: &str) -> Result<(), Error> {
        if self.eat(spelling) { Ok(()) } else { Err(self.expected(&format!("`{spelling}`"))) }
    }

    /// The value that the next word has in `table`.
    pub fn choose<T: Clone>(&mut self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find(|(spelling, _)| self.eat(spelling)).map(|(_, value)| value.clone())
    }

    /// One or more items with `separator` between them.
    pub fn separated<T>(
        &mut self,
        separator: &str,
        mut item: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let mut items = vec![item(self)?];
        while self.eat(separator) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// The next token's place, or the statement's end.
    pub fn here(&self) -> Span {
        let end = self.statement.tokens[self.statement.tokens.len() - 1].range.end;
        self.statement.source.span(self.token(self.at).map_or(end..end, |token| token.range.clone()))
    }

    /// The place of the tokens from `start` to the last one taken.
    pub fn since(&self, start: usize) -> Span {
        match &self.statement.tokens[start.min(self.at)..self.at] {
            [] => self.here(),
            tokens => self.statement.source.span(tokens[0].range.start..tokens[tokens.len() - 1].range.end),
        }
    }

    pub fn expected(&self, what: &str) -> Error {
        self.here().error(match self.typed() {
            "" => format!("expected {what}, but the statement ends here"),
            found => format!("expected {what}, found `{}`", abridged(found)),
        })
    }

    pub fn finish(&self) -> Result<(), Error> {
        if self.token(self.at).is_none() {
            return Ok(());
        }
        let error = self.expected("the end of the statement");
        Err(if self.param().is_some() && self.at > 0 && self.statement.tokens[self.at - 1].kind == TokenKind::Number {
            error.help("a product needs its sign, as in `2 * n`")
        } else if super::words::STATEMENTS.contains(&self.peek()) {
            error.help("separate statements with `;` or a new line")
        } else {
            error.suggest(self.peek(), ["and", "near", "among", "between", "from"])
        })
    }

    /// The parameter that the next word names.
    pub fn param(&self) -> Option<&'a Param> {
        self.scope.params.get(self.word()?)
    }

    /// Whether the next word is `word`, which is no keyword. A parameter or piece of that name wins, unless
    /// what follows `is_telling`: it could not follow a name.
    pub fn at_unreserved(&self, word: &str, is_telling: bool) -> bool {
        self.peek() == word && (is_telling || self.param().is_none() && !self.at_set())
    }

    pub fn board(&self) -> Result<&'a Board, Error> {
        self.scope.board.as_ref().ok_or_else(|| self.here().error("only numbers and parameters can stand here"))
    }

    /// Parses something that may contain itself, in `context`, within the limit on nesting.
    pub fn nested<T>(
        &mut self,
        context: Context,
        parse: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let outer = (self.context, self.in_size, self.depth);
        self.deepen()?;
        (self.context, self.in_size) = (context, false);
        let parsed = parse(self);
        (self.context, self.in_size, self.depth) = outer;
        parsed
    }

    /// Runs `parse`, and then forgets the levels that it added with [`deepen`](Self::deepen).
    pub fn levelled<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        let depth = self.depth;
        let parsed = parse(self);
        self.depth = depth;
        parsed
    }

    pub fn deepen(&mut self) -> Result<(), Error> {
        self.depth += 1;
        limits::NESTING.check(self.depth).map_err(|error| error.at(&self.here()))
    }
}

/// The start of a user's word, short enough for a message.
pub fn abridged(word: &str) -> &str {
    &word[..word.floor_char_boundary(60)]
}
