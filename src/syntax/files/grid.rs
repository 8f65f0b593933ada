//! Finds the rectangle of entries in a text.
//!
//! A text that is a valid grid is read as it stands, unless its punctuation is a list or a frame round another.
//! Otherwise its margins are dropped. Where that can be done in several ways, a square result is preferred.

use itertools::Itertools;

use super::{
    margins::{self, Page},
    markup,
    split::{self, SplitBy, Splitter},
    symbols::counted,
};
use crate::{
    error::Error,
    limits,
    puzzle::{Form, Pos},
    source::Span,
};

/// What one kind of grid asks of its text.
#[derive(Clone, Copy)]
pub struct GridReader<'a, 'c> {
    pub span: &'a Span,
    pub form: Form,
    /// The rows and columns, where they are known already.
    pub size: Option<(u32, u32)>,
    /// Says why an entry cannot stand in this kind of grid.
    pub check: &'c dyn Fn(&str) -> Result<(), Error>,
    /// Whether `[12]` is one number rather than two characters.
    pub is_numeric: bool,
}

pub struct TextGrid<'a> {
    pub rows: u32,
    pub cols: u32,
    pub split: Splitter,
    pub lines: Vec<&'a str>,
    /// The lines above and below that were left out.
    pub margins: Vec<&'a str>,
    /// The entries of a grid that is [no rectangle](super::outlined), which has no lines.
    pub placed: Vec<(Pos, &'a str)>,
}

impl<'a> TextGrid<'a> {
    /// Row by row. An empty field is an empty entry.
    pub fn entries(&self) -> impl Iterator<Item = (Pos, &'a str)> {
        let in_lines = (0..).zip(&self.lines).flat_map(|(row, line)| {
            (0..).zip(self.split.entries(line)).map(move |(col, entry)| (Pos::new(row, col), entry))
        });
        in_lines.chain(self.placed.iter().copied())
    }

    fn is_square(&self) -> bool {
        self.rows == self.cols
    }
}

type GridOrError<'a> = Result<TextGrid<'a>, Error>;

impl<'a> GridReader<'a, '_> {
    pub fn read(self) -> GridOrError<'a> {
        match self.form {
            Form::Rectangle => self.rectangular(),
            Form::Cuboid => self.layers_side_by_side().unwrap_or_else(|| self.rectangular()),
            Form::Triangle | Form::Hexagon | Form::Rhombus => self.hexagons(),
        }
    }

    pub(super) fn rectangular(self) -> GridOrError<'a> {
        let text = self.span.text();
        let lines = split::lines(text);
        let plain = self.rectangle(&lines, Splitter::of(&lines, false));
        if text.trim_start().starts_with('[') && text.matches('[').count() > text.matches(']').count() {
            return plain.map_err(|_| self.span.error("this bracket is never closed"));
        }
        let list = [['[', ']'], ['{', '}'], ['(', ')']].into_iter().find_map(|brackets| markup::list(text, brackets));
        if let Some((rows, margins)) = list {
            return self.body(&Page { rows, margins }, true).or_else(|error| plain.or(Err(error)));
        }
        let unruled = markup::without_rules(&lines);
        // Markdown's first row has a rule below it, and none above.
        let is_markdown =
            || lines.iter().find(|line| line.contains(['|', '+'])).is_some_and(|top| unruled.contains(top));
        let drawn = || self.without_margins(&unruled, unruled != lines && is_markdown());
        let Ok(plain) = plain else { return drawn() };
        let is_framed = unruled.iter().all(|line| markup::inside(line).len() + 2 <= line.len());
        let has_bars = text.contains(|c| split::is_bar(c) || c == '[');
        if !is_framed && (plain.is_square() || !has_bars && unruled == lines) {
            return Ok(plain);
        }
        Ok(drawn().ok().filter(|drawn| is_framed || has_bars || drawn.is_square()).unwrap_or(plain))
    }

    fn without_margins(self, lines: &[&'a str], is_markdown: bool) -> GridOrError<'a> {
        let mut page = Page::unranked(lines, self.size, &|entry| (self.check)(entry).is_ok());
        let mut unranked = self.body(&page, false);
        let has_no_entry =
            |row: &&str| page.rows.len() > 1 && split::words(row).all(|word| (self.check)(word).is_err());
        let has_header = || margins::has_header(&page.rows) || page.rows.first().is_some_and(has_no_entry);
        if is_markdown && !unranked.as_ref().is_ok_and(TextGrid::is_square) && has_header() {
            page.rows.remove(0);
            unranked = self.body(&page, false);
        }
        let Some(page) = Page::ranked(lines) else { return unranked };
        match (self.body(&page, false), unranked) {
            (Ok(ranked), Ok(_)) if page.has_file_labels(ranked.cols) || ranked.is_square() => Ok(ranked),
            (Ok(_), Ok(unranked)) if !unranked.is_square() => Err(self
                .error(unranked.lines[0], "the numbers beside these rows could be rank labels or entries")
                .help("remove the labels, or else the lines above and below the grid")),
            (_, Ok(grid)) | (Ok(grid), _) => Ok(grid),
            (Err(ranked), Err(unranked)) => Err(if 2 * page.rows.len() > lines.len() { ranked } else { unranked }),
        }
    }

    /// The page's rows, cut in the first way that makes a square, or else in the first that fits.
    fn body(self, page: &Page<'a>, is_list: bool) -> GridOrError<'a> {
        let rows = page.rows.iter().map(|&row| if is_list { row } else { markup::inside(row) }).collect_vec();
        let has_spacing = Splitter::of(&rows, false).by == SplitBy::Word || is_list && rows[0].starts_with(['"', '\'']);
        let has_words = has_spacing || Splitter::of(&rows, true).by == SplitBy::Word || is_list && self.is_numeric;
        let has_fields = rows.iter().all(|row| row.contains(|c| Splitter::FIELDS.ends_field(c)));
        let has_characters = !(has_spacing || has_words && self.is_numeric);
        let ways = [(SplitBy::Word, has_words), (SplitBy::Field, has_fields), (SplitBy::Character, has_characters)];
        let readings = ways.into_iter().filter(|(_, applies)| *applies).map(|(by, _)| {
            let grid = self.rectangle(&rows, Splitter { by, has_markup: true })?;
            page.check_margins(&rows, grid.split, self.span)?;
            Ok(TextGrid { margins: page.margins.clone(), ..grid })
        });
        let demerit = |reading: &GridOrError| (reading.is_err(), !reading.as_ref().is_ok_and(TextGrid::is_square));
        readings.min_by_key(demerit).expect("rows have words or else characters")
    }

    fn rectangle(self, lines: &[&'a str], split: Splitter) -> GridOrError<'a> {
        let widths: Vec<usize> = lines.iter().map(|line| split.entries(line).count()).collect();
        let usual = split::commonest(widths.iter().copied()).ok_or_else(|| self.span.error("the grid is empty"))?;
        let (rows, cols) = self.size.map_or((lines.len(), usual), |(rows, cols)| (rows as usize, cols as usize));
        let within_limits = limits::SIDE.check(rows.max(cols)).and(limits::POSITIONS.check(lines.len() * usual));
        within_limits.map_err(|error| error.at(self.span))?;
        if let Some((line, &width)) = lines.iter().zip(&widths).find(|(_, width)| **width != cols) {
            let error = self.wrong_width(line, width, cols);
            return Err(lines
                .iter()
                .find_map(|line| split::mixed_separators(line))
                .into_iter()
                .fold(error, Error::help));
        }
        for entry in lines.iter().flat_map(|line| split.entries(line)) {
            (self.check)(entry).map_err(|error| error.at(&self.span.of(entry)))?;
        }
        if lines.len() != rows {
            let message = format!("the grid has {}, but the board has {rows}", counted(lines.len(), "row", "rows"));
            return Err(self.error(lines[rows.min(lines.len() - 1)], message));
        }
        let (margins, placed) = Default::default();
        Ok(TextGrid { rows: rows as u32, cols: cols as u32, split, lines: lines.to_vec(), margins, placed })
    }

    fn wrong_width(self, line: &str, width: usize, cols: usize) -> Error {
        let expected = match self.size {
            Some(_) => format!("the board has {}", counted(cols, "column", "columns")),
            None => format!("other rows have {cols}"),
        };
        let fault = if width < cols { "short" } else { "long" };
        let message = format!("this row is too {fault}: it has {}, but {expected}", counted(width, "entry", "entries"));
        self.error(line, message).help(if width == 1 || cols == 1 {
            "separate the entries in every row or in none"
        } else {
            "give every position one entry, with `.` for an empty one"
        })
    }

    pub fn error(self, part: &str, message: impl Into<String>) -> Error {
        self.span.of(part).error(message)
    }
}
