//! A puzzle's statements with its grids set apart, so that they can be drawn anew.

use itertools::Itertools;

use super::{Recipe, boards, hints, lexer::Statement, writing};
use crate::{
    error::Error,
    limits,
    puzzle::{Board, Form, Placement, Puzzle},
    source::Source,
};

/// What these statements say is written out in grids.
const DRAWN: [&str; 4] = ["holes", "walls", "numbers", "place"];

pub struct Draft {
    /// What the grids alone say: a board, with no rule but its given pieces.
    pub grids: Puzzle,
    recipe: Recipe,
    statements: Vec<Statement>,
    pub params: Vec<(String, i64)>,
}

impl Draft {
    /// A `size` takes the place of the puzzle's grids. Statements that start with a word of `dropped` are left out.
    pub fn new(recipe: &Recipe, size: Option<(usize, usize)>, dropped: &[&str]) -> Result<Self, Error> {
        let mut recipe = Recipe { key: None, ..recipe.clone() };
        if let Some((rows, cols)) = size {
            if boards::form_of_grids(&recipe.statements()?) != Form::Rectangle {
                let error = Error::input("rows and columns size only a board of squares");
                return Err(error.help("leave the size out, and set the parameters of the `board` statement"));
            }
            limits::SIDE.check(rows.max(cols)).and(limits::POSITIONS.check(rows.saturating_mul(cols)))?;
            if rows == 0 || cols == 0 {
                return Err(Error::input("a board needs at least one row and one column"));
            }
            let blank = writing::drawn(&Board::new(rows as u32, cols as u32), |_| None);
            (recipe.board, recipe.regions, recipe.numbers) = (Some(Source::new("--size", blank)), None, None);
        }
        let (mut setup, mut statements) = (recipe.statements()?, recipe.statements()?);
        let is_kept = |statement: &Statement| size.is_none() || !fixes_size(statement);
        setup.retain(|statement| {
            is_kept(statement) && (is_grid(statement) || matches!(statement.keyword(), "param" | "use" | "board"))
        });
        statements
            .retain(|statement| is_kept(statement) && !is_grid(statement) && !dropped.contains(&statement.keyword()));
        let parsed = recipe.read(&setup).map_err(|error| hints::improve(error, &statements))?;
        Ok(Self { grids: parsed.puzzle, recipe, statements, params: parsed.params })
    }

    /// The statements on the board of `grids`, with its given pieces.
    pub fn read(&self, grids: &Puzzle) -> Result<Puzzle, Error> {
        let [board, regions, numbers] = written(grids).map(|(keyword, grid)| Some(Source::new(keyword, grid?)));
        let recipe = Recipe { board, regions, numbers, ..self.recipe.clone() };
        Ok(recipe.read(&self.statements).map_err(|error| hints::improve(error, &self.statements))?.puzzle)
    }

    /// A whole puzzle file: the statements, and the grids of `puzzle`.
    pub fn text(&self, puzzle: &Puzzle) -> String {
        let mut params = self.params.iter();
        let said = self.statements.iter().filter(|statement| !DRAWN.contains(&statement.keyword()));
        let said = said.map(|statement| match (statement.keyword(), &statement.grid) {
            ("param", _) => params.next().map(|(name, value)| format!("param {name} = {value}\n")).unwrap_or_default(),
            (_, Some(grid)) => format!("{}\n{}end\n", statement.span().text(), grid.text()),
            (_, None) => format!("{}\n", statement.span().text()),
        });
        let [mut board, regions, numbers] = written(puzzle);
        // A blank board is still needed to give the size, or to let a rule speak of clues.
        let is_blank = puzzle.board.obstacles().next().is_none() && puzzle.givens().next().is_none();
        if is_blank && (numbers.1.is_some() || regions.1.is_some() && !speaks_of_numbers(&self.statements)) {
            board.1 = None;
        }
        let grids = [board, regions, numbers].into_iter();
        said.chain(grids.filter_map(|(keyword, grid)| Some(format!("{keyword}\n{}end\n", grid?)))).join("")
    }
}

fn speaks_of_numbers(statements: &[Statement]) -> bool {
    let mut words = statements.iter().flat_map(|statement| &statement.tokens).map(|token| token.spelling());
    words.any(|word| matches!(word, "clue" | "clues" | "number" | "numbers"))
}

fn written(puzzle: &Puzzle) -> [(&'static str, Option<String>); 3] {
    let (board, givens) = (&puzzle.board, Placement::new(puzzle.givens().collect()));
    let drawn = writing::drawn(board, |pos| givens.at(pos).map(|kind| puzzle.kinds[kind].mark));
    [("board", Some(drawn)), ("regions", writing::regions(board)), ("numbers", writing::numbers(board))]
}

fn is_grid(statement: &Statement) -> bool {
    statement.grid.is_some() && matches!(statement.keyword(), "board" | "regions" | "numbers")
}

/// `board P x Q` does not, since its parameters follow a grid.
fn fixes_size(statement: &Statement) -> bool {
    let has_params = matches!(&statement.tokens[..], [_, rows, by, cols]
        if matches!(by.spelling(), "x" | "×") && !rows.spelling().is_empty() && !cols.spelling().is_empty());
    is_grid(statement) || statement.keyword() == "board" && !has_params
}
