//! The marks on a board's cells: broken rules, open and attacked cells, differences, and a heat map.

use itertools::Itertools;

use super::{Anchor, Pen, glyphs::BOX};
use crate::{
    puzzle::{Lattice, Pos},
    render::{
        Mark, Picture, Style,
        palette::{self, Rgb},
    },
};

/// Each mark in the box of a glyph, at the corner that `corner` gives its position.
pub fn draw(picture: &Picture, corner: impl Fn(Pos) -> (f64, f64)) -> String {
    let hottest = picture.hottest();
    let marks = picture.marks.iter().copied().sorted_by_key(|&(pos, mark)| (mark, pos)).dedup().map(|(pos, mark)| {
        let is_taken = picture.placement.at(pos).is_some();
        let text = if is_taken { None } else { text(mark, picture.puzzle.board.number(pos).is_some(), picture.style) };
        let (x, y) = corner(pos);
        let drawn = shape(mark, hottest, picture.style, picture.puzzle.board.lattice()) + &text.unwrap_or_default();
        if drawn.is_empty() { drawn } else { format!("<g transform=\"translate({x} {y})\">{drawn}</g>\n") }
    });
    marks.collect()
}

/// The icon and the words for each mark that does not explain itself.
pub fn key(marks: &[(Pos, Mark)]) -> Vec<(String, String)> {
    let meanings = [
        (Mark::Attacked, "attacked"),
        (Mark::Open, "open"),
        (Mark::Differs, "differs between boards"),
        (Mark::Spare, "spare"),
    ];
    let used = meanings.into_iter().filter(|(wanted, _)| marks.iter().any(|(_, mark)| mark == wanted));
    let icon =
        |mark| shape(mark, 0, Style::Screen, Lattice::Squares) + &text(mark, false, Style::Screen).unwrap_or_default();
    used.map(|(mark, meaning)| (icon(mark), meaning.into())).collect()
}

fn shape(mark: Mark, hottest: u8, style: Style, lattice: Lattice) -> String {
    let [framed, tiled] = match lattice {
        Lattice::Hexagons => ["M50-7l49 28.5v57L50 107 1 78.5v-57z"; 2],
        Lattice::Squares | Lattice::Cubes => ["M5 5h90v90H5z", "M4 4h92v92H4z"],
    };
    let frame = |colour: Rgb, opacity: f64| {
        format!(
            "<path d=\"{framed}\" fill=\"{colour}\" fill-opacity=\"{opacity}\" stroke=\"{colour}\" stroke-width=\"7\"/>"
        )
    };
    // It leaves room for the borders of regions.
    let tile = |colour: Rgb| format!("<path d=\"{tiled}\" fill=\"{colour}\"/>");
    let disc = |colour: Rgb, radius: u32| format!("<circle cx=\"50\" cy=\"50\" r=\"{radius}\" fill=\"{colour}\"/>");
    match (mark, style) {
        (Mark::Share(_) | Mark::Open, Style::Print) => String::new(),
        (Mark::Attacked, Style::Print) => disc(palette::BLACK, 9),
        (Mark::Differs | Mark::Spare | Mark::Broken, Style::Print) => frame(palette::BLACK, 0.0),
        (Mark::Share(percent), Style::Screen) => tile(palette::heat(percent, hottest)),
        (Mark::Open, Style::Screen) => disc(palette::OPEN, 30),
        (Mark::Attacked, Style::Screen) => disc(palette::SEAM, 9),
        (Mark::Differs | Mark::Spare, Style::Screen) => frame(palette::SEAM, 0.2),
        (Mark::Broken, Style::Screen) => frame(palette::ALARM, 0.4),
    }
}

/// It moves to the corner of a cell that has a number.
fn text(mark: Mark, has_number: bool, style: Style) -> Option<String> {
    let symbol = mark.symbol().filter(|_| mark != Mark::Attacked)?;
    let pen = Pen { size: if mark == Mark::Open { 45.0 } else { 32.0 }, colour: style.ink(), anchor: Anchor::Middle };
    Some(if has_number {
        Pen { size: 22.0, anchor: Anchor::End, ..pen }.write(0.94 * BOX, 0.83 * BOX, &symbol)
    } else {
        pen.write(BOX / 2.0, BOX / 2.0, &symbol)
    })
}
