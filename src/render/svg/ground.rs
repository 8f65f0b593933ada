//! The empty board of squares, one unit to a cell. Runs of like cells share a path, which keeps large boards small.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::layout::Point;
use crate::{
    puzzle::{Board, Edges, Geometry, Pos, Regions, Terrain},
    render::{
        Style, borders,
        palette::{self, Rgb},
    },
};

/// The widths of grid lines and of borders, in cells. In print nothing else tells the two apart.
pub const THIN: f64 = 0.02;
pub const THICK: f64 = 0.08;

/// `pixel` is the size of a pixel in cells. Without `detail` there are no chequers and no grid lines.
pub fn draw(board: &Board, pixel: f64, detail: bool, style: Style) -> String {
    let Geometry { rows, cols, .. } = **board;
    let (ink, is_print) = (style.ink(), style == Style::Print);
    let mut svg = if is_print { String::new() } else { colours(board, detail) };
    let blocked = |wanted| board.blocked().filter(move |blocked| blocked.1 == wanted).map(|blocked| blocked.0).sorted();
    svg += &fill(blocked(Terrain::Hole), palette::PAPER);
    svg += &fill(blocked(Terrain::Wall), style.dark(palette::WALL));
    if detail {
        svg += &cross(blocked(Terrain::Hole).map(|pos| (pos.col.into(), pos.row.into())), pixel, style);
    }
    if detail && (is_print || board.regions.is_some()) {
        let lines =
            (1..rows).map(|row| format!("M0 {row}h{cols}")).chain((1..cols).map(|col| format!("M{col} 0v{rows}")));
        let faint = if is_print { "" } else { " stroke-opacity=\".25\"" };
        svg += &stroke(&lines.collect::<String>(), ink, pixel.min(THIN), faint);
        svg += &stroke(&region_borders(board), ink, THICK, " stroke-linecap=\"square\"");
    }
    svg + &stroke(&format!("M0 0h{cols}v{rows}H0z"), ink, 1.5 * pixel, "") + &seams(board, pixel, style)
}

/// Crosses out the holes whose boxes have these corners.
pub fn cross(holes: impl Iterator<Item = Point>, pixel: f64, style: Style) -> String {
    let cross = if style == Style::Print { "l.8 .8m0-.8l-.8 .8" } else { "m.3 .3l.2 .2m0-.2l-.2 .2" };
    let crosses = holes.map(|(x, y)| format!("M{} {}{cross}", rounded(x + 0.1), rounded(y + 0.1)));
    stroke(&crosses.collect::<String>(), style.dark(Rgb(0xc4c7cc)), pixel, "")
}

/// To a thousandth of a cell, so that it prints in few digits.
pub fn rounded(length: f64) -> f64 {
    (1000.0 * length).round() / 1000.0
}

fn colours(board: &Board, detail: bool) -> String {
    let plain = format!("<rect width=\"{}\" height=\"{}\" fill=\"{}\"/>\n", board.cols, board.rows, palette::LIGHT);
    match &board.regions {
        Some(regions) => plain + &region_fills(regions),
        None if detail => plain + &chequers(board),
        None => plain,
    }
}

fn chequers(board: &Board) -> String {
    // A dashed line as thick as a row paints every second cell of it.
    let rows = (0..board.rows).map(|row| {
        let first = u32::from(!board.is_dark(Pos::new(row, 0)));
        format!("M{first} {row}.5H{}", board.cols)
    });
    stroke(&rows.collect::<String>(), palette::DARK, 1.0, " stroke-dasharray=\"1\" shape-rendering=\"crispEdges\"")
}

fn region_fills(regions: &Regions) -> String {
    let mut by_colour = BTreeMap::<Rgb, Vec<Pos>>::new();
    for (colour, members) in palette::of_regions(regions).into_iter().zip(&regions.members) {
        by_colour.entry(colour).or_default().extend(members);
    }
    by_colour.into_iter().map(|(colour, positions)| fill(positions.into_iter(), colour)).collect()
}

fn region_borders(board: &Board) -> String {
    let corners = (0..=board.rows).cartesian_product(0..=board.cols);
    let sides = corners.flat_map(|(row, col)| {
        let across = borders::above(board, row, col).then(|| format!("M{col} {row}h1"));
        across.into_iter().chain(borders::left_of(board, row, col).then(|| format!("M{col} {row}v1")))
    });
    sides.collect()
}

/// Dashed lines just outside the edges that are joined.
fn seams(board: &Board, pixel: f64, style: Style) -> String {
    let (rows, cols, gap) = (f64::from(board.rows), f64::from(board.cols), 4.0 * pixel);
    let sides = format!("M{:.3} 0v{rows}M{:.3} 0v{rows}", -gap, cols + gap);
    let path = match board.edges {
        Edges::Open => String::new(),
        Edges::Cylinder | Edges::Moebius => sides,
        Edges::Torus => format!("{sides}M0 {:.3}h{cols}M0 {:.3}h{cols}", -gap, rows + gap),
    };
    let (colour, width, head) = (style.dark(palette::SEAM), 2.5 * pixel, 5.0 * pixel);
    // As in topology, edges are joined so that their arrows agree.
    let arrow = |x: f64, y: f64, way: f64| {
        format!("M{:.3} {:.3}l{head:.3} {:.3}l{head:.3} {:.3}", x - head, y - way, way, -way)
    };
    let arrows =
        (board.edges == Edges::Moebius).then(|| arrow(-gap, 0.0, -2.0 * head) + &arrow(cols + gap, rows, 2.0 * head));
    stroke(&path, colour, width, &format!(" stroke-dasharray=\"{:.3}\"", 6.0 * pixel))
        + &stroke(&arrows.unwrap_or_default(), colour, width, "")
}

/// Paints whole cells, joining those that follow each other in a row.
fn fill(positions: impl Iterator<Item = Pos>, colour: Rgb) -> String {
    let runs = positions.map(|pos| (pos, 1)).coalesce(|(start, length), next| {
        if next.0 == Pos::new(start.row, start.col + length) {
            Ok((start, length + 1))
        } else {
            Err(((start, length), next))
        }
    });
    let path: String = runs.map(|(start, length)| format!("M{} {}.5h{length}", start.col, start.row)).collect();
    stroke(&path, colour, 1.0, " shape-rendering=\"crispEdges\"")
}

/// A round dot in each box with one of these corners. Moves are relative, since those are short on a crowded board.
pub fn dots(corners: impl Iterator<Item = Point>, colour: Rgb, diameter: f64) -> String {
    let mut last = (0.0, 0.0);
    let mut path = String::new();
    for (x, y) in corners.map(|(x, y)| (rounded(x), rounded(y))) {
        path += &format!("m{} {}h0", rounded(x - last.0), rounded(y - last.1));
        last = (x, y);
    }
    stroke(&path, colour, diameter, " stroke-linecap=\"round\" transform=\"translate(.5 .5)\"")
}

pub fn stroke(path: &str, colour: Rgb, width: f64, attributes: &str) -> String {
    if path.is_empty() {
        return String::new();
    }
    format!("<path d=\"{path}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width:.3}\"{attributes}/>\n")
}
