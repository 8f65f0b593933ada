//! The empty board of cubes or hexagons, cell by cell, in the units of its [`Layout`].

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{
    ground::{THICK, THIN, cross, stroke},
    layout::{Layout, Point},
};
use crate::{
    puzzle::{Board, Pos, Terrain},
    render::{
        Style, borders,
        palette::{self, Rgb},
    },
};

/// As [`ground::draw`](super::ground::draw). Without `detail`, plain cells are left blank.
pub fn draw(board: &Board, layout: &Layout, pixel: f64, detail: bool, style: Style) -> String {
    let (ink, is_print) = (style.ink(), style == Style::Print);
    let region_colours = board.regions.as_deref().map(palette::of_regions);
    let colour = |pos| match (board.terrain(pos), &region_colours) {
        (Terrain::Wall, _) => Some(style.dark(palette::WALL)),
        (Terrain::Cell, Some(colours)) if !is_print && detail => {
            Some(board.region(pos).map_or(palette::LIGHT, |region| colours[region as usize]))
        }
        (Terrain::Cell, None) if !is_print && detail => Some(palette::of_cell(board, pos)),
        _ => None,
    };
    let cell = |pos| path(&layout.corners(pos)) + "z";
    let mut by_colour = BTreeMap::<Rgb, String>::new();
    for (pos, colour) in board.own_positions().filter_map(|pos| Some((pos, colour(pos)?))) {
        *by_colour.entry(colour).or_default() += &cell(pos);
    }
    let mut svg: String =
        by_colour.iter().map(|(colour, path)| format!("<path d=\"{path}\" fill=\"{colour}\"/>\n")).collect();
    if detail {
        let holes = board.obstacles().filter(|&(_, terrain)| terrain == Terrain::Hole).sorted();
        svg += &cross(holes.map(|(pos, _)| layout.box_corner(pos)), pixel, style);
        let faint = if is_print { "" } else { " stroke-opacity=\".25\"" };
        svg += &stroke(&board.own_positions().map(cell).collect::<String>(), ink, pixel.min(THIN), faint);
    }
    let width = if detail && (is_print || board.regions.is_some()) { THICK } else { 1.5 * pixel };
    let sides = board.own_positions().map(|pos| bordering_sides(board, layout, pos));
    svg + &stroke(&sides.collect::<String>(), ink, width, " stroke-linecap=\"round\"")
}

fn bordering_sides(board: &Board, layout: &Layout, pos: Pos) -> String {
    let sides = layout.sides().iter().positions(|&side| borders::towards(board, pos, side));
    let stroke = |side: usize| {
        let corners = layout.corners(pos);
        path(&[corners[side], corners[(side + 1) % corners.len()]])
    };
    sides.map(stroke).collect()
}

fn path(points: &[Point]) -> String {
    format!("M{}", points.iter().map(|(x, y)| format!("{x:.3} {y:.3}")).join(" "))
}
