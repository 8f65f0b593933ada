//! The board as a terminal shows it. Colour only repeats what the characters say, so it can be stripped.

use std::ops::Range;

use anstream::adapter::strip_str;
use anstyle::Style;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::{
    Mark, Picture, borders, edges_note,
    palette::{self, Rgb},
    printable,
};
use crate::puzzle::{Board, Form, Geometry, Kind, Lattice, Line, Pos, Terrain};

const MOST_ROWS: u32 = 100;
const MOST_COLS: u32 = 50;
const KEY_WIDTH: usize = 80;
/// Layers stand side by side in so many columns of text, and so far apart.
const BAND_WIDTH: usize = 120;
const LAYER_GAP: &str = "   ";
pub(super) const DIM: Style = Style::new().dimmed();

/// The junctions of borders, indexed by the arms that they have: up 1, down 2, left 4, right 8.
const JUNCTIONS: [char; 16] = [' ', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];

/// The board with its coordinates and a key, or a summary if it is too large. Ends with a line end.
pub fn board(picture: &Picture) -> String {
    let board = &picture.puzzle.board;
    if board.height > MOST_ROWS || board.cols > MOST_COLS || board.area() > u64::from(MOST_ROWS * MOST_COLS) {
        return summary(picture);
    }
    let drawing = Drawing::new(picture);
    let lines = match board.lattice() {
        Lattice::Squares => drawing.layer(0),
        Lattice::Cubes => drawing.layers_side_by_side(),
        Lattice::Hexagons => drawing.honeycomb(),
    };
    if drawing.is_labelled() {
        lines.into_iter().chain(wrap(key(picture))).map(|line| line + "\n").collect()
    } else {
        lines.iter().map(|line| format!("{}\n", strip_str(line))).collect()
    }
}

pub(super) struct Drawing<'a> {
    picture: &'a Picture<'a>,
    pub board: &'a Board,
    /// For each position, row by row.
    symbols: Vec<String>,
    /// The one that is painted last on each position.
    marks: FxHashMap<Pos, Mark>,
    hottest: u8,
    region_colours: Vec<Rgb>,
    /// Of the widest symbol. A cell has a space or a bracket on each side of that.
    pub width: usize,
    rank_width: usize,
}

impl<'a> Drawing<'a> {
    fn new(picture: &'a Picture) -> Self {
        let board = &picture.puzzle.board;
        let wall_prefix = if has_numbers_on(board, Terrain::Cell) { "#" } else { "" };
        let marks: FxHashMap<Pos, Mark> = picture.marks.iter().copied().sorted_unstable().collect();
        let written: FxHashMap<Pos, String> =
            picture.marks.iter().sorted_unstable().filter_map(|(pos, mark)| Some((*pos, mark.symbol()?))).collect();
        let symbol = |pos| match (kind_at(picture, pos), board.terrain(pos), board.number(pos)) {
            (Some(kind), ..) => kind.mark.to_string(),
            (_, Terrain::Hole, _) => "*".into(),
            (_, Terrain::Wall, None) => "#".into(),
            (_, Terrain::Wall, Some(number)) => format!("{wall_prefix}{number}"),
            (_, Terrain::Cell, None) => written.get(&pos).cloned().unwrap_or(".".into()),
            (_, Terrain::Cell, Some(number)) => match written.get(&pos) {
                Some(share) if share.ends_with('%') => format!("{number}:{share}"),
                Some(sign) => format!("{number}{sign}"),
                None => number.to_string(),
            },
        };
        let symbols: Vec<String> = board.positions().map(symbol).collect();
        let above = board.line_numbers().filter(|&(line, ..)| line == Line::Column);
        let widths_above = above.map(|(.., number)| number.to_string().len());
        let width = symbols.iter().map(|symbol| symbol.width()).chain(widths_above).max().unwrap_or(1);
        Self {
            picture,
            board,
            marks,
            hottest: picture.hottest(),
            region_colours: board.regions.as_deref().map(palette::of_regions).unwrap_or_default(),
            // A row of hexagons is indented by half a cell.
            width: width | usize::from(board.lattice() == Lattice::Hexagons),
            rank_width: board.height.to_string().len(),
            symbols,
        }
    }

    pub fn is_labelled(&self) -> bool {
        self.picture.style != super::Style::Print
    }

    /// What stands left of a line.
    fn margin(&self, label: &str) -> String {
        if self.is_labelled() {
            format!("{} ", paint(&format!("{label:>0$}", self.rank_width), DIM))
        } else {
            String::new()
        }
    }

    pub fn has_borders(&self) -> bool {
        self.board.regions.is_some()
    }

    fn layer(&self, layer: u32) -> Vec<String> {
        let own = layer * self.board.height..(layer + 1) * self.board.height;
        let rows = own.clone().map(|row| self.row(row));
        let mut lines = Vec::from_iter(self.column_numbers());
        if self.has_borders() {
            lines.extend((own.start..=own.end).map(|row| self.border_above(row, &own)).interleave(rows));
        } else {
            lines.extend(rows);
        }
        lines.extend(self.is_labelled().then(|| self.files()));
        lines
    }

    fn layers_side_by_side(&self) -> Vec<String> {
        let heading = |layer: u32| self.is_labelled().then(|| paint(&format!("layer {}", layer + 1), DIM));
        let layers =
            (0..self.board.layers).map(|layer| heading(layer).into_iter().chain(self.layer(layer)).collect_vec());
        let (layers, shown) = (layers.collect_vec(), |line: &String| strip_str(line).to_string().width());
        let width = layers.iter().flatten().map(shown).max().unwrap_or(0);
        let padded = |line: &String| format!("{line}{}", " ".repeat(width - shown(line)));
        let bands = layers.chunks((BAND_WIDTH / (width + LAYER_GAP.len())).max(1)).map(|band| {
            let line = |index: usize| band.iter().map(|layer| padded(&layer[index])).join(LAYER_GAP).trim_end().into();
            (0..band[0].len()).map(line).collect_vec()
        });
        bands.collect_vec().join(&String::new())
    }

    fn column_numbers(&self) -> Option<String> {
        let entry =
            |col| self.board.line_number(Line::Column, col).map_or(String::new(), |number| format!("↓{number}"));
        let entries = self.over_columns(entry);
        (!entries.is_empty()).then(|| self.margin("") + &entries)
    }

    fn row(&self, row: u32) -> String {
        let rank = if self.board.form == Form::Rectangle { self.board.rows - row } else { row % self.board.height + 1 };
        let mut line = self.margin(&rank.to_string());
        for col in 0..=self.board.cols {
            if self.has_borders() && borders::left_of(self.board, row, col) {
                line.push('│');
            } else if self.has_borders() {
                line += &paint(" ", self.region_style(Pos::new(row, col)));
            }
            if col < self.board.cols {
                line += &self.cell(Pos::new(row, col));
            }
        }
        line + &self.board.line_number(Line::Row, row).map_or(String::new(), |number| format!(" ←{number}"))
    }

    fn border_above(&self, row: u32, layer: &Range<u32>) -> String {
        let board = self.board;
        let mut line = self.margin("");
        for col in 0..=board.cols {
            let arms = [
                row > layer.start && borders::left_of(board, row - 1, col),
                row < layer.end && borders::left_of(board, row, col),
                col > 0 && borders::above(board, row, col - 1),
                borders::above(board, row, col),
            ];
            let inside = |width: usize| paint(&" ".repeat(width), self.region_style(Pos::new(row, col)));
            match arms.iter().rev().fold(0, |index, &arm| 2 * index + usize::from(arm)) {
                0 => line += &inside(1),
                index => line.push(JUNCTIONS[index]),
            }
            if col < board.cols {
                line += &if arms[3] { "─".repeat(self.width + 2) } else { inside(self.width + 2) };
            }
        }
        line
    }

    fn files(&self) -> String {
        let file =
            |col| if self.board.form == Form::Rectangle { Geometry::file_name(col) } else { (col + 1).to_string() };
        self.margin("") + &paint(&self.over_columns(file), DIM)
    }

    /// A text for each column, which ends where its symbols do.
    fn over_columns(&self, text: impl Fn(u32) -> String) -> String {
        let width = usize::from(self.has_borders()) + self.width + 1;
        (0..self.board.cols).map(|col| format!("{:>width$}", text(col))).join(" ").trim_end().into()
    }

    pub fn cell(&self, pos: Pos) -> String {
        let symbol = &self.symbols[self.board.index(pos)];
        let padding = " ".repeat(self.width - symbol.width());
        let (framed, plain) = (format!("{padding}[{symbol}]"), format!("{padding} {symbol} "));
        match self.marks.get(&pos) {
            Some(Mark::Broken) => return paint(&framed, on(palette::ALARM).bold()),
            Some(Mark::Differs | Mark::Spare) => return paint(&framed, on(palette::SEAM).bold()),
            Some(Mark::Open) => return paint(&plain, on(palette::OPEN)),
            Some(&Mark::Share(percent)) => return paint(&plain, on(palette::heat(percent, self.hottest))),
            Some(Mark::Attacked) | None => {}
        }
        let style = match (kind_at(self.picture, pos), self.board.terrain(pos)) {
            (Some(kind), _) => on(palette::of_kind(kind).unwrap_or_else(|| self.ground(pos))).bold(),
            (None, Terrain::Hole) => DIM,
            (None, Terrain::Wall) => on(palette::WALL),
            (None, Terrain::Cell) => on(self.ground(pos)).fg_color(Some(palette::FAINT_INK.for_terminal())),
        };
        paint(&plain, style)
    }

    fn ground(&self, pos: Pos) -> Rgb {
        match self.board.region(pos) {
            Some(region) => self.region_colours[region as usize],
            None if self.has_borders() => palette::LIGHT,
            None => palette::of_cell(self.board, pos),
        }
    }

    pub fn region_style(&self, pos: Pos) -> Style {
        on(self.ground(pos))
    }
}

fn kind_at<'a>(picture: &Picture<'a>, pos: Pos) -> Option<&'a Kind> {
    picture.placement.at(pos).map(|kind| &picture.puzzle.kinds[kind])
}

fn has_numbers_on(board: &Board, terrain: Terrain) -> bool {
    board.numbers().any(|(pos, _)| board.terrain(pos) == terrain)
}

fn on(ground: Rgb) -> Style {
    Style::new().bg_color(Some(ground.for_terminal())).fg_color(Some(ground.contrast().for_terminal()))
}

pub(super) fn paint(text: &str, style: Style) -> String {
    format!("{style}{text}{style:#}")
}

/// Explains whatever a chess player would not know at sight.
fn key(picture: &Picture) -> Vec<String> {
    let (board, kinds) = (&picture.puzzle.board, &picture.puzzle.kinds);
    let mut key = Vec::new();
    if !kinds.iter().all(is_familiar) {
        key.extend(kinds.iter().map(|kind| format!("{} = {}", kind.mark, printable(&kind.full_name()))));
    }
    let has_numbered_walls_only = has_numbers_on(board, Terrain::Wall) && !has_numbers_on(board, Terrain::Cell);
    let has = |mark| picture.marked(mark).next().is_some();
    let features = [
        board.obstacles().any(|(_, terrain)| terrain == Terrain::Hole).then_some("* = hole"),
        board.has_walls().then_some(if has_numbered_walls_only { "# or a number = wall" } else { "# = wall" }),
        has(Mark::Attacked).then_some("+ = attacked"),
        has(Mark::Open).then_some("? = open"),
        (picture.hottest() > 0).then_some("% = solutions with a piece here"),
        has(Mark::Differs).then_some("[ ] = differs from the board before"),
        has(Mark::Spare).then_some("[ ] = spare"),
        has(Mark::Broken).then_some("[ ] = breaks a rule"),
        edges_note(board.edges),
        (board.lattice() == Lattice::Hexagons).then_some("each row is labelled with its first position"),
    ];
    key.extend(features.into_iter().flatten().map(String::from));
    // The report of a broken rule calls regions by their labels, which the borders do not show.
    if let Some(regions) = board.regions.as_ref().filter(|_| has(Mark::Broken)) {
        let firsts = regions.labels.iter().zip(&regions.members).filter_map(|(label, all)| Some((label, all.first()?)));
        key.extend(firsts.map(|(label, &first)| format!("region {} at {}", printable(label), board.name(first))));
    }
    key
}

fn is_familiar(kind: &Kind) -> bool {
    let chessmen = [("king", 'K'), ("queen", 'Q'), ("rook", 'R'), ("bishop", 'B'), ("knight", 'N'), ("pawn", 'P')];
    kind.colour.is_none() && chessmen.contains(&(&kind.name, kind.mark))
}

fn wrap(items: Vec<String>) -> impl Iterator<Item = String> {
    items.into_iter().coalesce(|line, item| {
        if line.width() + item.width() + 2 <= KEY_WIDTH { Ok(format!("{line}, {item}")) } else { Err((line, item)) }
    })
}

fn summary(picture: &Picture) -> String {
    const SHOWN: usize = 8;
    let (board, pieces) = (&picture.puzzle.board, picture.placement.pieces());
    let mut text = format!("The {} board is too large to draw here.\n", board.geometry);
    let mut list = |title: &str, positions: &mut dyn Iterator<Item = Pos>| {
        let names = positions.take(SHOWN).map(|pos| format!(" {}", board.name(pos))).collect_vec();
        let rest = positions.count();
        let more = if rest > 0 { " ..." } else { "" };
        text += &format!("{title} ({}):{}{more}\n", names.len() + rest, names.concat());
    };
    for (id, kind) in picture.puzzle.kinds.iter().enumerate() {
        list(&printable(&kind.full_name()), &mut pieces.iter().filter(|piece| piece.1 == id).map(|piece| piece.0));
    }
    for (mark, title) in [(Mark::Open, "open"), (Mark::Spare, "spare"), (Mark::Broken, "breaks a rule")] {
        if picture.marked(mark).next().is_some() {
            list(title, &mut picture.marked(mark).sorted_unstable().dedup());
        }
    }
    text + "See all of it with --format grid, fen or squares, or with --svg FILE.\n"
}
