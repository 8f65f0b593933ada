//! Lays out one board, with pieces, coordinates and a key.

use itertools::Itertools;

use super::{
    Anchor, Pen, document,
    glyphs::{self, BOX},
    ground, marks,
};
use crate::{
    error::{Error, ErrorKind},
    puzzle::{Board, Line, Placement, Pos, Puzzle, Terrain},
    render::{Mark, Picture, Style, edges_note, palette},
};

/// Past this, viewers give up.
const MOST_SHAPES: u64 = 4_000_000;
/// On a longer side, pieces are dots and nothing is labelled.
const MOST_DETAILED_SIDE: u32 = 64;
pub const MARGIN: f64 = 28.0;
const KEY_LINE: f64 = 24.0;
pub(super) const LABEL: Pen = Pen { size: 13.0, colour: palette::FAINT_INK, anchor: Anchor::Middle };

pub fn svg(picture: &Picture) -> Result<String, Error> {
    let scene = Scene::alone(picture.puzzle).styled(picture.style);
    scene.check_size(picture.placement.pieces().len())?;
    let board = format!(
        "<g transform=\"translate({MARGIN} {MARGIN})\">\n{}{}{}{}</g>\n",
        scene.ground(),
        scene.marks(picture),
        scene.pieces(picture.placement),
        scene.coordinates(),
    );
    Ok(scene.finish(&scene.title(), &board, picture.marks, scene.width() + 2.0 * MARGIN, scene.height() + 2.0 * MARGIN))
}

/// Each position with its corners, as [`svg`] lays them out.
pub fn outlines(puzzle: &Puzzle) -> impl Iterator<Item = (Pos, Vec<(f64, f64)>)> {
    let scene = Scene::alone(puzzle);
    puzzle.board.positions().map(move |pos| {
        let (x, y) = scene.corner(pos);
        let (left, top, side) = (MARGIN + x, MARGIN + y, scene.cell);
        (pos, vec![(left, top), (left + side, top), (left + side, top + side), (left, top + side)])
    })
}

pub struct Scene<'a> {
    puzzle: &'a Puzzle,
    board: &'a Board,
    /// The side of a cell, in pixels.
    cell: f64,
    detail: bool,
    style: Style,
}

impl<'a> Scene<'a> {
    pub fn new(puzzle: &'a Puzzle, largest_cell: f64, largest_side: f64) -> Self {
        let board = &puzzle.board;
        let side = board.rows.max(board.cols);
        let fitting = largest_side / f64::from(side);
        let cell = if fitting < 1.0 { fitting } else { fitting.floor().min(largest_cell) };
        Self { puzzle, board, cell, detail: side <= MOST_DETAILED_SIDE, style: Style::Screen }
    }

    pub fn styled(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// For coordinates and captions.
    pub fn label(&self) -> Pen {
        Pen { colour: self.style.dark(LABEL.colour), ..LABEL }
    }

    /// For a picture of one board.
    fn alone(puzzle: &'a Puzzle) -> Self {
        Self::new(puzzle, 48.0, 1024.0)
    }

    pub fn width(&self) -> f64 {
        self.cell * f64::from(self.board.cols)
    }

    pub fn height(&self) -> f64 {
        self.cell * f64::from(self.board.rows)
    }

    pub fn check_size(&self, pieces: usize) -> Result<(), Error> {
        if pieces as u64 + (self.board.area() - self.board.cell_count()) <= MOST_SHAPES {
            return Ok(());
        }
        let message = format!("past the limit of {MOST_SHAPES} pieces, holes and walls in a picture");
        Err(Error::new(ErrorKind::Limit, message).help("`--format` prints placements of any size"))
    }

    pub fn ground(&self) -> String {
        let cells = scaled(self.cell, &ground::draw(self.board, 1.0 / self.cell, self.detail, self.style));
        match self.style {
            _ if !self.detail => cells,
            Style::Screen => cells + &self.line_numbers() + &self.region_labels(),
            Style::Print => cells + &self.line_numbers(),
        }
    }

    /// In the margins that have no coordinates: to the right and above.
    fn line_numbers(&self) -> String {
        let numbers = self.board.line_numbers().sorted().map(|(line, index, number)| {
            let (text, along) = (number.to_string(), self.cell * (f64::from(index) + 0.5));
            let size = (0.4 * self.cell).min(1.5 * self.cell.min(MARGIN) / text.len() as f64);
            let (x, y) = if line == Line::Row { (self.width() + MARGIN / 2.0, along) } else { (along, -0.7 * size) };
            Pen { size, colour: self.style.ink(), ..LABEL }.write(x, y, &text)
        });
        numbers.collect()
    }

    fn region_labels(&self) -> String {
        let Some(regions) = self.board.regions.as_ref().filter(|_| self.cell >= 32.0) else { return String::new() };
        let pen = Pen { size: 0.2 * self.cell, anchor: Anchor::Start, ..LABEL };
        let labels = regions.labels.iter().zip(&regions.members).filter_map(|(label, members)| {
            let (x, y) = self.corner(*members.iter().find(|&&pos| self.board.is_cell(pos))?);
            Some(pen.write(x + 0.08 * self.cell, y + 0.17 * self.cell, &label.chars().take(7).collect::<String>()))
        });
        labels.collect()
    }

    fn corner(&self, pos: Pos) -> (f64, f64) {
        (self.cell * f64::from(pos.col), self.cell * f64::from(pos.row))
    }

    /// A number moves to the corner of a cell whose piece has no room for it.
    fn numbers(&self, placement: &Placement) -> String {
        let numbers = self.board.numbers().sorted().map(|(pos, number)| {
            let (text, (x, y)) = (number.to_string(), self.corner(pos));
            let (kinds, style) = (&self.puzzle.kinds, self.style);
            let size = self.cell * (1.3 / text.len() as f64).min(if style == Style::Print { 0.6 } else { 0.45 });
            let centred =
                |size, colour| Pen { size, colour, ..LABEL }.write(x + self.cell / 2.0, y + self.cell / 2.0, &text);
            match placement.at(pos).map(|kind| &kinds[kind]) {
                None if self.board.terrain(pos) == Terrain::Wall => centred(size, palette::PAPER),
                None => centred(size, style.ink()),
                Some(kind) if glyphs::is_blank_disc(kind, kinds, style) => {
                    centred(0.75 * size, style.ink_on(glyphs::fill(kind, kinds, style)))
                }
                Some(_) => {
                    badge(Pen { size: 0.55 * size, colour: style.ink(), ..LABEL }, x + self.cell, y + self.cell, &text)
                }
            }
        });
        numbers.collect()
    }

    pub fn pieces(&self, placement: &Placement) -> String {
        let (pieces, kinds) = (placement.pieces(), &self.puzzle.kinds);
        if self.detail {
            let uses =
                pieces.iter().map(|(pos, kind)| glyph(*kind, BOX * f64::from(pos.col), BOX * f64::from(pos.row)));
            return scaled(self.cell / BOX, &uses.collect::<String>()) + &self.numbers(placement);
        }
        // Where cells are smaller than pixels, a sparse placement still has to show.
        let diameter = (2.5 / self.cell).min(0.5 * (self.board.area() as f64 / pieces.len() as f64).sqrt()).max(0.85);
        let layers = kinds.iter().enumerate().map(|(id, kind)| {
            let positions = pieces.iter().filter(|piece| piece.1 == id).map(|piece| piece.0);
            ground::dots(positions, glyphs::fill(kind, kinds, self.style), diameter)
        });
        scaled(self.cell, &layers.collect::<String>())
    }

    pub fn marks(&self, picture: &Picture) -> String {
        if self.detail {
            let corner = |pos: Pos| (BOX * f64::from(pos.col), BOX * f64::from(pos.row));
            return scaled(self.cell / BOX, &marks::draw(picture, corner));
        }
        let dots = |mark, colour, diameter| {
            ground::dots(picture.marked(mark).sorted().dedup(), self.style.dark(colour), diameter)
        };
        let broken = dots(Mark::Broken, palette::ALARM, (12.0 / self.cell).max(1.6));
        scaled(self.cell, &(dots(Mark::Open, palette::SEAM, 0.5) + &broken))
    }

    fn coordinates(&self) -> String {
        let Board { rows, cols, .. } = *self.board;
        if self.style == Style::Print {
            return String::new();
        }
        if !self.detail {
            return Pen { anchor: Anchor::Start, ..LABEL }.write(
                0.0,
                self.height() + 16.0,
                &format!("{rows} x {cols}"),
            );
        }
        let pen = Pen { size: LABEL.size.min(0.6 * self.cell), ..LABEL };
        let middle = |index: u32| self.cell * (f64::from(index) + 0.5);
        let files = (0..cols).map(|col| pen.write(middle(col), self.height() + 15.0, &Board::file_name(col)));
        files.chain((0..rows).map(|row| pen.write(-15.0, middle(row), &(rows - row).to_string()))).collect()
    }

    pub fn title(&self) -> String {
        format!("{} x {} board", self.board.rows, self.board.cols)
    }

    /// Adds the pieces' definitions above `body`, and the key below it.
    pub fn finish(&self, title: &str, body: &str, marks: &[(Pos, Mark)], mut width: f64, mut height: f64) -> String {
        let kinds = &self.puzzle.kinds;
        let definitions = kinds
            .iter()
            .enumerate()
            .map(|(id, kind)| format!("<g id=\"p{id}\">{}</g>\n", glyphs::draw(kind, kinds, self.style)));
        let mut body = format!("<defs>\n{}</defs>\n{body}", definitions.collect::<String>());
        let lettered = kinds.iter().enumerate().filter(|(_, kind)| !glyphs::has_shape(kind));
        let icons = lettered.map(|(id, kind)| (glyph(id, 0.0, 0.0), kind.full_name()));
        let seam = format!(
            "<path d=\"M10 50h90\" stroke=\"{}\" stroke-width=\"10\" stroke-dasharray=\"30 20\"/>",
            palette::SEAM
        );
        let pen = Pen { anchor: Anchor::Start, ..LABEL };
        let key = icons.chain(marks::key(marks)).chain(edges_note(self.board.edges).map(|note| (seam, note.into())));
        for (icon, text) in key.filter(|_| self.style == Style::Screen) {
            let icon = scaled(KEY_LINE / BOX, &icon);
            let label = pen.write(KEY_LINE + 4.0, KEY_LINE / 2.0, &text);
            body += &format!("<g transform=\"translate({MARGIN} {:.0})\">{icon}{label}</g>\n", height);
            width = width.max(MARGIN + KEY_LINE + 12.0 + pen.width_of(&text));
            height += KEY_LINE;
        }
        let names = kinds.iter().map(|kind| kind.full_name()).join(", ");
        document(width, height + 4.0, &format!("{title}: {names}"), &body)
    }
}

/// `text` on a patch of paper with this bottom right corner.
fn badge(pen: Pen, right: f64, bottom: f64, text: &str) -> String {
    let (width, height) = (pen.width_of(text) + 0.4 * pen.size, 1.1 * pen.size);
    let patch =
        format!("<path d=\"M{right} {bottom}h-{width:.1}v-{height:.1}H{right}z\" fill=\"{}\"/>", palette::PAPER);
    patch + &pen.write(right - width / 2.0, bottom - height / 2.0, text)
}

fn glyph(kind: usize, x: f64, y: f64) -> String {
    format!("<use href=\"#p{kind}\" x=\"{x}\" y=\"{y}\"/>\n")
}

fn scaled(factor: f64, content: &str) -> String {
    if content.is_empty() { String::new() } else { format!("<g transform=\"scale({factor})\">\n{content}</g>\n") }
}
