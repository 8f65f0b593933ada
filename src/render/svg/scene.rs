//! Lays out one board, with pieces, coordinates and a key.

use itertools::Itertools;

use super::{
    Anchor, Pen, document,
    glyphs::{self, BOX},
    ground,
    layout::Layout,
    marks, tiling,
};
use crate::{
    error::{Error, ErrorKind},
    puzzle::{Board, Form, Placement, Pos, Puzzle, Terrain},
    render::{Mark, Picture, Style, edges_note, palette},
};

/// Past this, viewers give up.
const MOST_SHAPES: u64 = 4_000_000;
/// On a longer side, pieces are dots and nothing is labelled.
const MOST_DETAILED_SIDE: f64 = 64.0;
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
    let in_picture = move |(x, y): (f64, f64)| (MARGIN + scene.cell * x, MARGIN + scene.cell * y);
    puzzle.board.own_positions().map(move |pos| (pos, scene.layout.corners(pos).into_iter().map(in_picture).collect()))
}

pub struct Scene<'a> {
    puzzle: &'a Puzzle,
    pub(super) board: &'a Board,
    pub(super) layout: Layout,
    /// The side of a cell, in pixels.
    pub(super) cell: f64,
    pub(super) detail: bool,
    pub(super) style: Style,
}

impl<'a> Scene<'a> {
    pub fn new(puzzle: &'a Puzzle, largest_cell: f64, largest_side: f64) -> Self {
        let (board, layout) = (&puzzle.board, Layout::new(puzzle.board.geometry));
        let side = layout.size().0.max(layout.size().1);
        let fitting = largest_side / side;
        let cell = if fitting < 1.0 { fitting } else { fitting.floor().min(largest_cell) };
        Self { puzzle, board, layout, cell, detail: side <= MOST_DETAILED_SIDE, style: Style::Screen }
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
        self.cell * self.layout.size().0
    }

    pub fn height(&self) -> f64 {
        self.cell * self.layout.size().1
    }

    pub fn check_size(&self, pieces: usize) -> Result<(), Error> {
        if pieces as u64 + self.board.obstacles().count() as u64 <= MOST_SHAPES {
            return Ok(());
        }
        let message = format!("past the limit of {MOST_SHAPES} pieces, holes and walls in a picture");
        Err(Error::new(ErrorKind::Limit, message).help("`--format` prints placements of any size"))
    }

    pub fn ground(&self) -> String {
        let cells = match self.board.form {
            Form::Rectangle => ground::draw(self.board, 1.0 / self.cell, self.detail, self.style),
            _ => tiling::draw(self.board, &self.layout, 1.0 / self.cell, self.detail, self.style),
        };
        let cells = scaled(self.cell, &cells);
        match self.style {
            _ if !self.detail => cells,
            Style::Screen => cells + &self.line_numbers() + &self.region_labels(),
            Style::Print => cells + &self.line_numbers(),
        }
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
        self.corner_in(self.cell, pos)
    }

    /// Of the box of a piece, where that is `unit` wide.
    fn corner_in(&self, unit: f64, pos: Pos) -> (f64, f64) {
        let (x, y) = self.layout.box_corner(pos);
        (ground::rounded(unit * x), ground::rounded(unit * y))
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
            let uses = pieces.iter().map(|&(pos, kind)| glyph(kind, self.corner_in(BOX, pos)));
            return scaled(self.cell / BOX, &uses.collect::<String>()) + &self.numbers(placement);
        }
        // Where cells are smaller than pixels, a sparse placement still has to show.
        let diameter = (2.5 / self.cell).min(0.5 * (self.board.area() as f64 / pieces.len() as f64).sqrt()).max(0.85);
        let layers = kinds.iter().enumerate().map(|(id, kind)| {
            let positions = pieces.iter().filter(|piece| piece.1 == id).map(|piece| self.layout.box_corner(piece.0));
            ground::dots(positions, glyphs::fill(kind, kinds, self.style), diameter)
        });
        scaled(self.cell, &layers.collect::<String>())
    }

    pub fn marks(&self, picture: &Picture) -> String {
        if self.detail {
            let corner = |pos| self.corner_in(BOX, pos);
            return scaled(self.cell / BOX, &marks::draw(picture, corner));
        }
        let dots = |mark, colour, diameter| {
            ground::dots(
                picture.marked(mark).sorted().dedup().map(|pos| self.layout.box_corner(pos)),
                self.style.dark(colour),
                diameter,
            )
        };
        let broken = dots(Mark::Broken, palette::ALARM, (12.0 / self.cell).max(1.6));
        scaled(self.cell, &(dots(Mark::Open, palette::SEAM, 0.5) + &broken))
    }

    pub fn title(&self) -> String {
        format!("{} board", self.board.geometry)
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
        let icons = lettered.map(|(id, kind)| (glyph(id, (0.0, 0.0)), kind.full_name()));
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

fn glyph(kind: usize, (x, y): (f64, f64)) -> String {
    format!("<use href=\"#p{kind}\" x=\"{x}\" y=\"{y}\"/>\n")
}

fn scaled(factor: f64, content: &str) -> String {
    if content.is_empty() { String::new() } else { format!("<g transform=\"scale({factor})\">\n{content}</g>\n") }
}
