//! Grids that are no rectangle of entries: rows of hexagons, and the terminal's picture of layers side by side.

use itertools::Itertools;

use super::{
    grid::{GridReader, TextGrid},
    split::{self, SplitBy, Splitter},
    symbols::{self, counted, quoted},
};
use crate::{
    error::Error,
    limits,
    puzzle::{Form, Geometry, Pos},
};

type Rows<'a> = Vec<Vec<&'a str>>;

impl<'a> GridReader<'a, '_> {
    /// Each row has just its own positions, or else all of the rectangle round the board.
    pub(super) fn hexagons(self) -> Result<TextGrid<'a>, Error> {
        let lines = without_honeycomb(split::lines(self.span.text()));
        limits::HEXAGON_SIDE.check(lines.len()).map_err(|error| error.at(self.span))?;
        let words: Rows = lines.iter().map(|line| split::words(line).collect()).collect();
        let characters = || lines.iter().map(|line| Splitter::CHARACTERS.entries(line).collect()).collect();
        let is_one_number = self.is_numeric && lines.len() == 1;
        let rows = if is_one_number || Splitter::of(&lines, true).by == SplitBy::Word { words } else { characters() };
        let widest = rows.iter().map(Vec::len).max().unwrap_or(0);
        let board = self.outline(lines.len() as u32, widest as u32);
        let misfit = (0..board.rows).zip(&rows).position(|(row, entries)| entries.len() != board.cols_of(row).len());
        let is_ragged = self.form != Form::Rhombus && !rows.iter().map(Vec::len).all_equal();
        match misfit {
            None if widest > 0 && rows.len() == board.rows as usize => {
                self.placed(&board, board.own_positions().zip(rows.concat()).collect())
            }
            _ => self.within_rectangle().map_err(|error| match misfit.filter(|_| is_ragged) {
                Some(row) if rows.len() == board.rows as usize => {
                    let (found, wanted) =
                        (counted(rows[row].len(), "entry", "entries"), board.cols_of(row as u32).len());
                    self.error(lines[row], format!("this row has {found}, but row {} of {board} has {wanted}", row + 1))
                }
                _ if is_ragged => self.misfit(rows.len() as u32, widest as u32),
                _ => error,
            }),
        }
    }

    fn within_rectangle(self) -> Result<TextGrid<'a>, Error> {
        let is_filler = |entry: &str| symbols::is_free(entry) || matches!(entry, "*" | "#" | "0");
        let check = |entry: &str| if is_filler(entry) { Ok(()) } else { (self.check)(entry) };
        let grid = GridReader { check: &check, ..self }.rectangular()?;
        let board = self.outline(grid.rows, grid.cols);
        if (board.rows, board.cols) != (grid.rows, grid.cols) {
            return Err(self.misfit(grid.rows, grid.cols));
        }
        let (inside, outside): (Vec<_>, Vec<_>) = grid.entries().partition(|&(pos, _)| board.has(pos));
        match outside.into_iter().find(|(_, entry)| !is_filler(entry)) {
            Some((_, entry)) => Err(self.error(entry, format!("{} is outside the {board} board", quoted(entry)))),
            None => self.placed(&board, inside),
        }
    }

    /// The board, if its size is known, or else the one that a grid of this size would be.
    fn outline(self, rows: u32, cols: u32) -> Geometry {
        let side = if self.form == Form::Hexagon { rows | 1 } else { rows };
        let (rows, cols) = self.size.unwrap_or(if self.form == Form::Rhombus { (rows, cols) } else { (side, side) });
        Geometry::new(self.form, [1, rows, cols])
    }

    fn misfit(self, rows: u32, cols: u32) -> Error {
        let (found, board) = (counted(rows as usize, "row", "rows"), self.outline(rows, cols));
        let message =
            format!("this grid has {found} of up to {cols}, but {board} has {} of up to {}", board.rows, board.cols);
        self.span.error(message)
    }

    /// `None` unless the text has the headings of the picture. Below them each layer's row follows its number.
    pub(super) fn layers_side_by_side(self) -> Option<Result<TextGrid<'a>, Error>> {
        let (lines, (rows, cols)) = (split::lines(self.span.text()), self.size?);
        let is_heading = |line: &&str| line.starts_with("layer ");
        let mut stacked = Rows::new();
        for band in lines[lines.iter().position(is_heading)?..].split(is_heading) {
            // The last line with numbers labels the columns.
            let band = band.iter().filter(|line| line.starts_with(|c: char| c.is_ascii_digit())).dropping_back(1);
            let band: Rows = band.map(|line| split::words(line).collect()).collect();
            for layer in 0..band.first().map_or(0, Vec::len).div_ceil(cols as usize + 1) {
                let of_layer =
                    |row: &Vec<&'a str>| row.chunks(cols as usize + 1).nth(layer).map(|row| row[1..].to_vec());
                stacked.extend(band.iter().filter_map(of_layer));
            }
        }
        let grid = Geometry::new(Form::Rectangle, [1, rows, cols]);
        let fits = stacked.len() == rows as usize && stacked.iter().all(|row| row.len() == cols as usize);
        fits.then(|| self.placed(&grid, grid.positions().zip(stacked.concat()).collect()))
    }

    fn placed(self, board: &Geometry, placed: Vec<(Pos, &'a str)>) -> Result<TextGrid<'a>, Error> {
        for (_, entry) in &placed {
            (self.check)(entry).map_err(|error| error.at(&self.span.of(entry)))?;
        }
        let (lines, margins) = Default::default();
        Ok(TextGrid { rows: board.rows, cols: board.cols, split: Splitter::FIELDS, lines, margins, placed })
    }
}

/// Of the terminal's picture, only the rows, without their labels. Any other lines stay as they are.
fn without_honeycomb(lines: Vec<&str>) -> Vec<&str> {
    if !lines.iter().any(|line| line.chars().all(|c| matches!(c, '/' | '\\' | ' '))) {
        return lines;
    }
    lines.into_iter().filter_map(|line| line.find('|').map(|first| &line[first..])).collect()
}
