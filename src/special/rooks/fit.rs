//! Fits a placement to a board by deleting and permuting lines, which makes no new rectangle.

use fastrand::Rng;

use super::dimensions::{Dimensions, at};
use crate::{analysis::OneKind, error::Run, puzzle::Pos, run::Control};

/// Enough exchanges to move each line many times, but no more than take a moment on a large board.
const STEPS_PER_LINE: usize = 32;
const MOST_STEPS: usize = 1 << 14;

/// The row on axis 0 and the column on axis 1.
fn line(pos: Pos, axis: usize) -> usize {
    [pos.row, pos.col][axis] as usize
}

/// Deletes sparsest lines until what lay on `from` lies within `to`.
pub fn crop(mut pieces: Vec<Pos>, from: Dimensions, to: Dimensions) -> Vec<Pos> {
    for (axis, lines, room) in [(0, from.rows, to.rows), (1, from.cols, to.cols)] {
        for last in (room..lines).rev() {
            let mut sizes = vec![0; last + 1];
            pieces.iter().for_each(|&pos| sizes[line(pos, axis)] += 1);
            let sparsest = (0..=last).min_by_key(|&index| sizes[index]).unwrap_or(last);
            pieces.retain(|&pos| line(pos, axis) != sparsest);
            for pos in pieces.iter_mut().filter(|pos| line(**pos, axis) == last) {
                *[&mut pos.row, &mut pos.col][axis] = sparsest as u32;
            }
        }
    }
    pieces
}

/// Tries exchanges of lines, to move pieces off closed cells and onto given ones.
pub fn align(
    mut pieces: Vec<Pos>,
    rules: &OneKind,
    dimensions: Dimensions,
    rng: &mut Rng,
    control: &Control,
) -> Run<Vec<Pos>> {
    let Dimensions { rows, cols, .. } = dimensions;
    let mut members = [vec![Vec::new(); rows], vec![Vec::new(); cols]];
    for (piece, &pos) in pieces.iter().enumerate() {
        (0..2).for_each(|axis| members[axis][line(pos, axis)].push(piece));
    }
    let worth = |pos: Pos| i64::from(rules.allows(pos)) + i64::from(rules.is_given(pos));
    for step in 0..(STEPS_PER_LINE * (rows + cols)).min(MOST_STEPS) {
        control.check()?;
        let axis = step % 2;
        let [a, b] = [(); 2].map(|()| rng.usize(..members[axis].len()));
        let moved = |pos: Pos| {
            let other = a + b - line(pos, axis);
            if axis == 0 { at(other, pos.col as usize) } else { at(pos.row as usize, other) }
        };
        let affected = || members[axis][a].iter().chain(&members[axis][b]);
        if affected().map(|&piece| worth(moved(pieces[piece])) - worth(pieces[piece])).sum::<i64>() >= 0 {
            affected().for_each(|&piece| pieces[piece] = moved(pieces[piece]));
            members[axis].swap(a, b);
        }
    }
    Ok(pieces)
}
