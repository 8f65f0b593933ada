//! Boards, placements, tables and plots, as text and as SVG.

mod borders;
mod markup;
mod notation;
mod palette;
mod svg;
mod terminal;
#[cfg(test)]
mod tests;

pub use markup::Markup;
pub use notation::{PlacementFormat, write_placement};
pub use svg::{Series, outlines, plot, svg, svg_captioned, svg_sheet};
pub use terminal::board;

use crate::puzzle::{Edges, Placement, Pos, Puzzle};

/// A placement on its board.
#[derive(Clone, Copy)]
pub struct Picture<'a> {
    pub puzzle: &'a Puzzle,
    pub placement: &'a Placement,
    /// The squares of a broken rule, in any order.
    pub marked: &'a [Pos],
}

fn edges_note(edges: Edges) -> Option<&'static str> {
    match edges {
        Edges::Open => None,
        Edges::Cylinder => Some("left and right edges joined"),
        Edges::Torus => Some("opposite edges joined"),
    }
}

/// Users' text with nothing in it that a terminal would act on or that XML forbids.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}
