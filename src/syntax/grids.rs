//! A puzzle's grids, from its text or from files, put together on one board.

use std::sync::Arc;

use itertools::Itertools;

use super::{Recipe, boards, files, lexer::Statement};
use crate::{
    error::Error,
    puzzle::{Board, Demand, Kind, Rule},
    source::{Source, Span},
};

#[derive(Default)]
pub struct Grids {
    /// All grids on one board, and the place of the one that gave it its size.
    pub board: Option<(Board, Span)>,
    pub is_drawn: bool,
    /// How many rows each layer has, where blank lines part a grid. Uneven ones are kept before others.
    pub layers: Vec<usize>,
    /// The pieces that a drawn board places.
    pub rules: Vec<Rule>,
    pub regions: Option<Span>,
    pub numbers: Option<Span>,
    pub warnings: Vec<Error>,
}

impl Grids {
    pub fn read(recipe: &Recipe, statements: &[Statement], kinds: &[Kind]) -> Result<Self, Error> {
        let (mut grids, form) = (Self::default(), boards::form_of_grids(statements));
        if let Some((grid, place)) = find("board", &recipe.board, statements)? {
            let drawn = files::board_grid(&grid, form, kinds, &mut grids.warnings)?;
            let by_kind = drawn.pieces.into_iter().map(|(pos, kind)| (kind, pos)).into_group_map();
            let placed = by_kind.into_iter().sorted().map(|(kind, cells)| Demand::Place { kind, cells });
            grids.rules = placed.map(|demand| Rule { demand, span: place.clone() }).collect();
            grids.note_layers(&grid, drawn.board.rows);
            grids.numbers = drawn.board.numbers().next().map(|_| place.clone());
            (grids.board, grids.is_drawn) = (Some((drawn.board, place)), true);
        }
        if let Some((grid, place)) = find("regions", &recipe.regions, statements)? {
            let (sized, regions) = files::regions_grid(&grid, form, &mut grids.warnings)?;
            grids.board_like(&sized, &place)?.regions = Some(Arc::new(regions));
            grids.note_layers(&grid, sized.rows);
            grids.regions = Some(place);
        }
        if let Some((grid, place)) = find("numbers", &recipe.numbers, statements)? {
            let numbered = files::numbers_grid(&grid, form, &mut grids.warnings)?;
            let board = grids.board_like(&numbered, &place)?;
            if let Some((pos, _)) =
                numbered.numbers().filter(|&(pos, number)| board.number(pos).is_some_and(|drawn| drawn != number)).min()
            {
                return Err(
                    place.error(format!("this grid and the drawn board give {} different numbers", board.name(pos)))
                );
            }
            numbered.numbers().for_each(|(pos, number)| board.set_number(pos, number));
            grids.note_layers(&grid, numbered.rows);
            grids.numbers = Some(place);
        }
        Ok(grids)
    }

    fn note_layers(&mut self, grid: &Span, rows: u32) {
        let lines = grid.text().lines().collect_vec();
        let layers = lines.split(|line| line.trim().is_empty()).map(<[_]>::len).filter(|&rows| rows > 0).collect_vec();
        if layers.len() > 1 && layers.iter().sum::<usize>() == rows as usize && self.layers.iter().all_equal() {
            self.layers = layers;
        }
    }

    /// The board so far, which must have the size of `sized`.
    fn board_like(&mut self, sized: &Board, place: &Span) -> Result<&mut Board, Error> {
        let (board, first) = self.board.get_or_insert_with(|| (Board::new(sized.rows, sized.cols), place.clone()));
        if (board.rows, board.cols) != (sized.rows, sized.cols) {
            return Err(place.error(format!(
                "this grid is {} x {}, but {}",
                sized.rows,
                sized.cols,
                size_of_grid(board, first)
            )));
        }
        Ok(board)
    }
}

pub fn size_of_grid(board: &Board, place: &Span) -> String {
    format!("the grid at line {} of {} is {} x {}", place.line(), place.source_name(), board.rows, board.cols)
}

/// The grid's text, and the place to name for it. A file replaces the puzzle's own grid.
fn find(keyword: &str, file: &Option<Source>, statements: &[Statement]) -> Result<Option<(Span, Span)>, Error> {
    let mut own = statements
        .iter()
        .filter(|statement| statement.keyword() == keyword)
        .filter_map(|statement| Some((statement.grid.clone()?, statement.span())));
    let first = own.next();
    if let Some((_, second)) = own.next() {
        return Err(second.error(format!("this is a second `{keyword}` grid")));
    }
    Ok(file.as_ref().map(|file| (file.whole(), file.span(0..0))).or(first))
}
