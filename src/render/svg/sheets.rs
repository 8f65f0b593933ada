//! Lays out many small boards.

use super::scene::{LABEL, MARGIN, Scene};
use crate::{
    error::Error,
    puzzle::{Placement, Puzzle},
    render::{Picture, Style, differences},
};

/// In pixels, unless one board is wider.
const WIDTH: f64 = 1200.0;
/// From a board to the middle of its caption.
const CAPTION_DROP: f64 = 16.0;

fn small(puzzle: &Puzzle) -> Scene<'_> {
    Scene::new(puzzle, 24.0, 512.0)
}

/// Numbered placements on one board, in rows. On a screen, the cells on which they differ are marked.
pub fn svg_sheet(puzzle: &Puzzle, pictures: &[Picture]) -> Result<String, Error> {
    let style = pictures.first().map_or(Style::Screen, |first| first.style);
    let placements: Vec<&Placement> = pictures.iter().map(|picture| picture.placement).collect();
    let scene = small(puzzle).styled(style);
    scene
        .check_size(pictures.iter().map(|picture| picture.placement.pieces().len() + picture.marks.len() + 1).sum())?;
    let mut marks = if style == Style::Screen { differences(&placements) } else { Vec::new() };
    let marked = scene.marks(&Picture { marks: &marks, ..Picture::new(puzzle, &Placement::default()) });
    let (step_right, step_down) = (scene.width() + MARGIN, scene.height() + 1.5 * MARGIN);
    let across = ((WIDTH / step_right) as usize).min((placements.len() as f64).sqrt().ceil() as usize + 1);
    let across = across.min(placements.len()).max(1);
    let mut body = format!("<defs><g id=\"board\">\n{}{marked}</g></defs>\n", scene.ground());
    for (index, picture) in pictures.iter().enumerate() {
        let (x, y) = (MARGIN + (index % across) as f64 * step_right, MARGIN + (index / across) as f64 * step_down);
        let number = scene.label().write(scene.width() / 2.0, scene.height() + CAPTION_DROP, &(index + 1).to_string());
        let pieces = scene.marks(picture) + &scene.pieces(picture.placement);
        marks.extend(picture.marks);
        body += &format!("<g transform=\"translate({x:.0} {y:.0})\"><use href=\"#board\"/>\n{pieces}{number}</g>\n");
    }
    if placements.is_empty() {
        body += &scene.label().write((step_right + MARGIN) / 2.0, MARGIN / 2.0, "none");
    }
    let height = MARGIN + placements.len().div_ceil(across) as f64 * step_down;
    Ok(scene.finish(&scene.title(), &body, &marks, MARGIN + across as f64 * step_right, height))
}

/// Boards of any sizes, each above its caption, in rows that wrap. They all have the same kinds of piece.
pub fn svg_captioned(boards: &[(Picture, String)]) -> Result<String, Error> {
    let Some((first, _)) = boards.first() else { return Err(Error::input("a sheet needs at least one board")) };
    let names = |picture: &Picture| picture.puzzle.kinds.iter().map(|kind| kind.full_name()).collect::<Vec<_>>();
    if boards.iter().any(|(picture, _)| names(picture) != names(first)) {
        return Err(Error::input("the boards of a sheet need the same kinds of piece"));
    }
    let blocked = |puzzle: &Puzzle| puzzle.board.obstacles().count();
    let shapes = boards
        .iter()
        .map(|(picture, _)| picture.placement.pieces().len() + picture.marks.len() + blocked(picture.puzzle));
    small(first.puzzle).check_size(shapes.sum::<usize>() - blocked(first.puzzle))?;

    let room = |(picture, caption): &(Picture, String)| small(picture.puzzle).width().max(LABEL.width_of(caption));
    let (mut body, mut width, mut top, mut rest) = (String::new(), 0.0, MARGIN, boards);
    while !rest.is_empty() {
        let mut left = MARGIN;
        let fitting = rest.iter().take_while(|board| {
            left += room(board) + MARGIN;
            left <= WIDTH
        });
        let (row, later) = rest.split_at(fitting.count().max(1));
        let bottom = top + row.iter().map(|(picture, _)| small(picture.puzzle).height()).fold(0.0, f64::max);
        left = MARGIN;
        for board in row {
            body += &captioned(board, left + room(board) / 2.0, bottom);
            left += room(board) + MARGIN;
        }
        (width, top, rest) = (left.max(width), bottom + 1.5 * MARGIN, later);
    }
    let marks: Vec<_> = boards.iter().flat_map(|(picture, _)| picture.marks).copied().collect();
    Ok(small(first.puzzle).styled(first.style).finish(&format!("{} boards", boards.len()), &body, &marks, width, top))
}

fn captioned((picture, caption): &(Picture, String), middle: f64, bottom: f64) -> String {
    let scene = small(picture.puzzle).styled(picture.style);
    let (x, y) = (middle - scene.width() / 2.0, bottom - scene.height());
    let caption = scene.label().write(scene.width() / 2.0, scene.height() + CAPTION_DROP, caption);
    let (ground, pieces) = (scene.ground() + &scene.marks(picture), scene.pieces(picture.placement));
    format!("<g transform=\"translate({x:.0} {y:.0})\">\n{ground}{pieces}{caption}</g>\n")
}
