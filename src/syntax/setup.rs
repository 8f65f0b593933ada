//! Parameters and the board: the statements that all rules depend on.

use super::{
    boards::sizes_from_grid,
    grids::Grids,
    lexer::Statement,
    numbered,
    parser::{Declarations, Param, Parser, abridged},
    words,
};
use crate::{
    error::Error,
    limits,
    puzzle::{Board, Terrain},
};

/// Declares the parameters in order. A value from outside wins over a grid's size, and that over
/// the default.
pub fn declare_params(
    scope: &mut Declarations,
    statements: &[Statement],
    given: &[(String, i64)],
    grids: &Grids,
) -> Result<(), Error> {
    let from_grid = sizes_from_grid(statements, grids);
    for (number, statement) in numbered(statements, &["param"]) {
        let mut parser = Parser::new(scope, statement, number);
        parser.expect("param")?;
        let (word, name) = (parser.new_name()?, parser.typed().to_string());
        parser.at += 1;
        parser.expect("=").map_err(|error| error.help("a parameter needs a default, as in `param n = 8`"))?;
        let default = parser.integer()?;
        parser.finish()?;
        let outside = given.iter().rfind(|(given, _)| given.to_lowercase() == word).map(|(_, value)| *value);
        let drawn = from_grid.iter().find(|(name, _)| *name == word).map(|(_, value)| *value);
        scope
            .params
            .insert(word.to_string(), Param { name, value: outside.or(drawn).unwrap_or(default), statement: number });
    }
    let Some((name, _)) = given.iter().find(|(name, _)| !scope.params.contains_key(&name.to_lowercase())) else {
        return Ok(());
    };
    let declared: Vec<String> = scope.declared().into_iter().map(|(name, _)| name).collect();
    let help = if declared.is_empty() {
        format!("declare it with any default, as in `param {name} = 8`")
    } else {
        format!("its parameters are {}", declared.join(", "))
    };
    Err(Error::input(format!("the puzzle has no parameter `{}`", abridged(name))).help(help))
}

/// Gives the scope its board, with the numbers that no grid gives, and then the holes and walls.
pub fn lay_board(
    scope: &mut Declarations,
    statements: &[Statement],
    mut board: Board,
    grids: &mut Grids,
    has_numbers_file: bool,
) -> Result<(), Error> {
    scope.board = Some(board.clone());
    for (number, statement) in statements.iter().enumerate().filter(|(_, statement)| statement.grid.is_none()) {
        let mut parser = Parser::new(scope, statement, number);
        if parser.at_line_numbers() {
            parser.line_numbers(&mut board)?;
        } else if parser.eat("numbers") {
            parser.random_numbers((!has_numbers_file).then_some(&mut board))?;
            grids.numbers.get_or_insert(statement.span());
        }
    }
    scope.board = Some(board.clone());
    for (number, statement) in numbered(statements, &["holes", "walls"]) {
        let terrain = if statement.keyword() == "walls" { Terrain::Wall } else { Terrain::Hole };
        Parser::after_keyword(scope, statement, number).listed_areas(|pos| {
            board.block(pos, terrain);
            limits::POSITIONS.check(board.area() - board.cell_count())
        })?;
    }
    scope.board = Some(board);
    Ok(())
}

impl Declarations {
    /// The parameters in the order of their declarations.
    pub fn declared(&self) -> Vec<(String, i64)> {
        let mut params: Vec<&Param> = self.params.values().collect();
        params.sort_by_key(|param| param.statement);
        params.into_iter().map(|param| (param.name.clone(), param.value)).collect()
    }
}

impl<'a> Parser<'a> {
    pub fn after_keyword(scope: &'a Declarations, statement: &'a Statement, number: usize) -> Self {
        let mut parser = Self::new(scope, statement, number);
        parser.at = 1;
        parser
    }

    /// The next word, if it is free to name a parameter.
    fn new_name(&self) -> Result<&'a str, Error> {
        let word = self.word().ok_or_else(|| self.expected("the parameter's name"))?;
        let fault = if words::is_keyword(word) {
            "is a keyword"
        } else if self.at_set() && self.kinds_guessed_as(word).is_empty() {
            "names pieces"
        } else if words::looks_like_square(word) {
            "looks like a square"
        } else if self.param().is_some() {
            "is declared already"
        } else {
            return Ok(word);
        };
        Err(self.here().error(format!("`{}` {fault}, so it cannot name a new parameter", abridged(self.typed()))))
    }
}
