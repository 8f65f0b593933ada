//! Finds the rectangle of entries in a text: as it stands if that is valid, or else without its margins.

use super::{
    doubts, frame,
    margins::Page,
    split::{self, Split},
};
use crate::{error::Error, limits, puzzle::Pos, source::Span};

/// What a kind of grid asks of its text.
#[derive(Clone, Copy)]
pub struct Form<'a> {
    pub span: &'a Span,
    /// The rows and columns, where they are known already.
    pub size: Option<(u32, u32)>,
    /// Says why an entry cannot stand in this kind of grid.
    pub check: &'a dyn Fn(&str) -> Result<(), Error>,
}

pub struct Grid<'a> {
    pub rows: u32,
    pub cols: u32,
    pub split: Split,
    /// Warnings on how it was read.
    pub doubts: Vec<Error>,
    lines: Vec<&'a str>,
}

impl<'a> Grid<'a> {
    /// Row by row. An empty field is an empty entry.
    pub fn entries(&self) -> impl Iterator<Item = (Pos, &'a str)> {
        (0..).zip(&self.lines).flat_map(|(row, line)| {
            (0..).zip(self.split.entries(line)).map(move |(col, entry)| (Pos::new(row, col), entry))
        })
    }

    fn is_square(&self) -> bool {
        self.rows == self.cols
    }
}

impl<'a> Form<'a> {
    pub fn read(self) -> Result<Grid<'a>, Error> {
        let lines = split::lines(self.span.text());
        if let Ok(mut grid) = self.rectangle(&lines, Split::Fields) {
            let kept = doubts::kept_labels(&lines, &grid, self).or_else(|| doubts::kept_size(&lines, &grid, self));
            grid.doubts.extend(kept.or_else(|| doubts::several_grids(&grid, self)));
            return Ok(grid);
        }
        let lines = frame::without_rules(lines);
        let unranked = self.body(&Page::unranked(&lines, self));
        let Some(page) = Page::ranked(&lines) else { return unranked };
        match (self.body(&page), unranked) {
            (Ok(ranked), Ok(_)) if page.has_file_labels(ranked.cols) || ranked.is_square() => Ok(ranked),
            (Ok(_), Ok(unranked)) if !unranked.is_square() => Err(self
                .error(unranked.lines[0], "the numbers beside these rows could be rank labels or entries")
                .help("remove the labels, or else the lines above and below the grid")),
            (_, Ok(grid)) | (Ok(grid), _) => Ok(grid),
            (Err(ranked), Err(unranked)) => Err(if 2 * page.rows.len() > lines.len() { ranked } else { unranked }),
        }
    }

    pub fn error(self, part: &str, message: impl Into<String>) -> Error {
        self.span.of(part).error(message)
    }

    fn body(self, page: &Page<'a>) -> Result<Grid<'a>, Error> {
        let rows: Vec<&str> = page.rows.iter().map(|row| frame::inside(row)).collect();
        let mut grid = self.rectangle(&rows, Split::Drawing)?;
        let doubts = page.check_margins(&grid, self)?;
        grid.doubts.extend(doubts);
        Ok(grid)
    }

    fn rectangle(self, lines: &[&'a str], separated: Split) -> Result<Grid<'a>, Error> {
        let split = Split::choose(lines, separated);
        let widths: Vec<usize> = lines.iter().map(|line| split.entries(line).count()).collect();
        let usual = split::commonest(widths.iter().copied())
            .filter(|&usual| usual > 0)
            .ok_or_else(|| self.span.error("the grid is empty"))?;
        let (rows, cols) = self.size.map_or((lines.len(), usual), |(rows, cols)| (rows as usize, cols as usize));
        let within_limits = limits::SIDE.check(rows.max(cols)).and(limits::POSITIONS.check(lines.len() * usual));
        within_limits.map_err(|error| error.at(self.span))?;
        let mixed = lines.iter().find_map(|line| Some((line, doubts::mixed_separators(line)?)));
        if let Some((line, &width)) = lines.iter().zip(&widths).find(|(_, width)| **width != cols) {
            return Err(mixed
                .into_iter()
                .fold(self.wrong_width(line, width, cols), |error, (_, help)| error.help(help)));
        }
        for entry in lines.iter().flat_map(|line| split.entries(line)) {
            (self.check)(entry).map_err(|error| error.at(&self.span.of(entry)))?;
        }
        if lines.len() != rows {
            let message = format!("the grid has {}, but the board has {rows}", counted(lines.len(), "row", "rows"));
            return Err(self.error(lines[rows.min(lines.len() - 1)], message));
        }
        let doubt =
            mixed.map(|(line, help)| self.error(line, format!("this row is read as {cols} entries")).help(help));
        Ok(Grid { rows: rows as u32, cols: cols as u32, lines: lines.to_vec(), split, doubts: Vec::from_iter(doubt) })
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
}

pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
