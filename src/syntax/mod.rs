//! Text to puzzles and placements, with errors that point at line and column.
//!
//! The order of statements is free, so they are read in passes: the kinds' names, the grids, the
//! parameters, the geometry, the moves, the holes and walls, the shapes, and last the rules.

pub mod address;
mod areas;
mod betza;
mod boards;
#[cfg(test)]
mod boards_tests;
mod conditions;
mod distinct;
mod draft;
mod expressions;
pub mod files;
mod grids;
mod hints;
mod islands;
mod kinds;
mod lexer;
mod line_numbers;
mod moves;
mod parser;
mod random;
mod rules;
mod sets;
pub mod settings;
mod setup;
mod shapes;
#[cfg(test)]
mod tests;
mod warnings;
pub mod words;
mod writing;

use itertools::Itertools;

pub use self::draft::Draft;
use self::{
    grids::Grids,
    lexer::Statement,
    parser::{Declarations, Parser},
};
use crate::{
    error::Error,
    puzzle::{Expr, Kind, Puzzle},
    source::{Source, Span},
};

/// A puzzle's text with everything that is said about it from outside.
#[derive(Clone)]
pub struct Recipe {
    pub text: Source,
    /// More statements.
    pub with: Vec<Source>,
    pub params: Vec<(String, i64)>,
    pub board: Option<Source>,
    pub regions: Option<Source>,
    pub numbers: Option<Source>,
    /// The expression that a count is split by.
    pub key: Option<Source>,
}

pub struct Parsed {
    pub puzzle: Puzzle,
    /// Every parameter with its value, in the order of their declarations.
    pub params: Vec<(String, i64)>,
    pub warnings: Vec<Error>,
}

impl Recipe {
    pub fn new(text: Source) -> Self {
        Self { text, with: Vec::new(), params: Vec::new(), board: None, regions: None, numbers: None, key: None }
    }

    fn statements(&self) -> Result<Vec<Statement>, Error> {
        std::iter::once(&self.text).chain(&self.with).map(lexer::statements).flatten_ok().collect()
    }

    /// What it says, the board's grids apart, whatever its comments and spacing. Fingerprints are made of this.
    pub fn wording(&self, params: &[(String, i64)]) -> Result<Vec<String>, Error> {
        let words = |statement: &Statement| {
            let drawn = statement.grid.iter().flat_map(|shape| shape.text().lines()).map(str::trim);
            statement.tokens.iter().map(|token| &statement.source.text()[token.range.clone()]).chain(drawn).join(" ")
        };
        let statements = self.statements()?;
        let said = statements
            .iter()
            .filter(|statement| statement.grid.is_none() || statement.declares_shape())
            .filter(|statement| !matches!(statement.keyword(), "param" | "board"));
        let key = self.key.as_ref().map(lexer::statements).transpose()?.unwrap_or_default();
        let params = params.iter().map(|(name, value)| format!("param {name} = {value}"));
        Ok(params.chain(said.map(words)).chain(key.iter().map(|key| format!("by {}", words(key)))).collect())
    }

    pub fn parse(&self) -> Result<Parsed, Error> {
        let statements = self.statements()?;
        self.read(&statements).map_err(|error| hints::improve(error, &statements))
    }

    fn read(&self, statements: &[Statement]) -> Result<Parsed, Error> {
        let mut scope = Declarations::default();
        scope.kinds = read_kinds(&scope, statements, false)?;
        let mut grids = Grids::read(self, statements, &scope.kinds)?;
        scope.has_room_for_clues = grids.is_drawn || grids.numbers.is_some();
        let setup = setup::declare_params(&mut scope, statements, &self.params, &grids).and_then(|()| {
            let board = boards::read(&scope, statements, &grids)?;
            scope.lattice = board.lattice();
            scope.kinds = read_kinds(&scope, statements, true)?;
            setup::lay_board(&mut scope, statements, board, &mut grids, self.numbers.is_some())?;
            shapes::declare(&mut scope, statements)
        });
        // A misspelt `param`, `board` or `use` is the cause of whatever is then missing.
        setup
            .and_then(|()| has_kinds(&scope))
            .map_err(|error| misspelt_keyword(&scope, statements).unwrap_or(error))?;
        let mut puzzle = read_rules(&scope, statements)?;
        puzzle.rules.append(&mut grids.rules);
        puzzle.key = self.key.as_ref().map(|key| read_key(&scope, key)).transpose()?;
        let mut warnings = std::mem::take(&mut grids.warnings);
        warnings.extend(scope.warnings.take());
        warnings.extend(warnings::of_grids(&grids, &scope, &puzzle.board));
        warnings.extend(puzzle.key.as_ref().and_then(|(key, place)| warnings::of_key(key, place)));
        Ok(Parsed { puzzle, params: scope.declared(), warnings })
    }
}

/// The statements that start with one of `keywords`, with their numbers.
fn numbered<'a>(statements: &'a [Statement], keywords: &[&str]) -> impl Iterator<Item = (usize, &'a Statement)> {
    statements.iter().enumerate().filter(|(_, statement)| keywords.contains(&statement.keyword()))
}

fn read_kinds(scope: &Declarations, statements: &[Statement], read_moves: bool) -> Result<Vec<Kind>, Error> {
    let mut kinds = Vec::new();
    for (number, statement) in numbered(statements, &["use"]) {
        Parser::new(scope, statement, number).declare_kinds(&mut kinds, read_moves)?;
    }
    kinds::assign_marks(&mut kinds);
    Ok(kinds)
}

fn has_kinds(scope: &Declarations) -> Result<(), Error> {
    if scope.kinds.is_empty() {
        Err(Error::input("the puzzle has no pieces").help("add a line such as `use queens`"))
    } else {
        Ok(())
    }
}

fn misspelt_keyword(scope: &Declarations, statements: &[Statement]) -> Option<Error> {
    statements.iter().find_map(|statement| {
        let parser = Parser::new(scope, statement, 0);
        let word =
            parser.word().filter(|word| !words::is_keyword(word) && !parser.at_set() && parser.param().is_none())?;
        let meant = ["param", "board", "use", "regions", "numbers"].into_iter().find(|keyword| {
            strsim::osa_distance(parser::abridged(word), keyword) <= keyword.len() / 3 + usize::from(keyword.len() > 3)
        })?;
        Some(parser.here().error(format!("unknown word `{}`", parser.typed())).help(format!("did you mean `{meant}`?")))
    })
}

fn read_rules(scope: &Declarations, statements: &[Statement]) -> Result<Puzzle, Error> {
    let board = scope.board.clone().expect("the board is laid before the rules are read");
    let mut puzzle =
        Puzzle { board, kinds: scope.kinds.clone(), xray: false, rules: Vec::new(), objective: None, key: None };
    for (number, statement) in statements.iter().enumerate() {
        let mut parser = Parser::new(scope, statement, number);
        match statement.keyword() {
            "param" | "use" | "board" | "cylinder" | "torus" | "holes" | "walls" | "numbers" => {}
            _ if statement.is_moebius() => {}
            _ if statement.grid.is_some() || statement.declares_shape() || parser.at_line_numbers() => {}
            "regions" => {
                return Err(Parser::after_keyword(scope, statement, number).expected("a grid on the next lines"));
            }
            "xray" => puzzle.xray = Parser::after_keyword(scope, statement, number).finish().map(|()| true)?,
            _ => match (parser.objective()?, &puzzle.objective) {
                (Some(second), Some(first)) => {
                    return Err(second.span.error(format!(
                        "a puzzle has at most one objective, and this one has `{}` already",
                        first.span.text()
                    )));
                }
                (Some(objective), None) => puzzle.objective = Some(objective),
                (None, _) => {
                    puzzle.rules.push(crate::puzzle::Rule { demand: parser.demand()?, span: statement.span() })
                }
            },
        }
    }
    Ok(puzzle)
}

fn read_key(scope: &Declarations, key: &Source) -> Result<(Expr, Span), Error> {
    let [statement] = &lexer::statements(key)?[..] else {
        return Err(key.whole().error("expected one expression, or `first-row`"));
    };
    let mut parser = Parser::new(scope, statement, usize::MAX);
    let expr = parser.expression()?;
    parser.finish().map(|()| (expr, statement.span()))
}
