//! Boards, placements, tables and plots, as text and as SVG.

mod borders;
mod honeycomb;
mod marks;
mod markup;
mod notation;
mod palette;
mod svg;
mod terminal;
#[cfg(test)]
mod tests;

pub use marks::{Mark, Style, differences};
pub use markup::Markup;
pub use notation::{PlacementFormat, write_placement};
pub use svg::{Series, cactus, outlines, plot, svg, svg_captioned, svg_sheet};
pub use terminal::board;

use crate::puzzle::{Board, Edges, Placement, Pos, Puzzle};

/// A placement on its board.
#[derive(Clone, Copy)]
pub struct Picture<'a> {
    pub puzzle: &'a Puzzle,
    pub placement: &'a Placement,
    /// In any order.
    pub marks: &'a [(Pos, Mark)],
    pub style: Style,
}

impl<'a> Picture<'a> {
    /// For a screen, with no mark.
    pub fn new(puzzle: &'a Puzzle, placement: &'a Placement) -> Self {
        Self { puzzle, placement, marks: &[], style: Style::Screen }
    }

    fn marked(&self, wanted: Mark) -> impl Iterator<Item = Pos> {
        self.marks.iter().filter(move |(_, mark)| *mark == wanted).map(|(pos, _)| *pos)
    }

    /// The greatest share of a heat map, which gets its deepest colour.
    fn hottest(&self) -> u8 {
        self.marks.iter().map(|(_, mark)| if let Mark::Share(percent) = mark { *percent } else { 0 }).max().unwrap_or(0)
    }
}

/// Whether some picture of the board may be large enough to mark single cells.
pub fn shows_cells(board: &Board) -> bool {
    board.area() <= 100 * 100
}

fn edges_note(edges: Edges) -> Option<&'static str> {
    match edges {
        Edges::Open => None,
        Edges::Cylinder => Some("left and right edges joined"),
        Edges::Moebius => Some("left and right edges joined upside down"),
        Edges::Torus => Some("opposite edges joined"),
    }
}

/// Users' text with nothing in it that a terminal would act on or that XML forbids.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}
