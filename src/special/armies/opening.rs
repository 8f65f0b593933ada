//! The lines that are decided first and in a fixed order, so that symmetries can be broken on them.
//!
//! A symmetry turns a colouring of the lines into one that is as good. Of each such class only the
//! lexicographically least is searched, with white before black.

use std::cmp::{Ordering, Reverse};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::battlefield::Battlefield;
use crate::{error::Run, run::Control, symmetry};

/// The colours of the opening's first lines, a bit for each.
pub type Colours = u64;

/// A symmetry, as it acts on the opening.
struct LineImage {
    /// For each place in the opening, that of its line's image, as far as those are in the opening.
    places: Vec<usize>,
    swaps_colours: bool,
}

/// An image that agrees with the colouring before `place`.
#[derive(Clone, Copy)]
pub struct Tie {
    image: usize,
    place: usize,
}

pub struct Opening {
    pub lines: Vec<usize>,
    images: Vec<LineImage>,
}

impl Opening {
    pub fn new(field: &Battlefield, control: &Control) -> Run<Self> {
        let lines = first_lines(field);
        let cells = |line: usize| field.lines[line].cells.as_slice();
        let place_of: FxHashMap<&[usize], usize> =
            lines.iter().enumerate().map(|(place, &line)| (cells(line), place)).collect();
        let all_lines: FxHashSet<&[usize]> = (0..field.lines.len()).map(cells).collect();
        let (board, mut images) = (&field.puzzle.board, Vec::new());
        let is_even = field.goal.is_even();
        let motions =
            symmetry::of_puzzle(field.puzzle).into_iter().unique_by(|motion| (motion.transform, motion.shift));
        for motion in motions {
            control.check()?;
            let moved = board.positions().map(|pos| board.index(motion.pos(board, pos))).collect_vec();
            let image_of = |cells: &[usize]| cells.iter().map(|&cell| moved[cell]).sorted().collect_vec();
            if !all_lines.iter().all(|line| all_lines.contains(image_of(line).as_slice())) {
                continue;
            }
            let places =
                lines.iter().map_while(|&line| place_of.get(image_of(cells(line)).as_slice()).copied()).collect_vec();
            for swaps_colours in [false, true].into_iter().filter(|&swaps| is_even || !swaps) {
                let keeps = |army: usize| {
                    (0..moved.len()).all(|cell| {
                        field.open[army][cell] == field.open[army ^ usize::from(swaps_colours)][moved[cell]]
                    })
                };
                if keeps(0) && keeps(1) {
                    images.push(LineImage { places: places.clone(), swaps_colours });
                }
            }
        }
        Ok(Self { lines, images })
    }

    /// The ties before any line has a colour.
    pub fn ties(&self) -> Vec<Tie> {
        (0..self.images.len()).map(|image| Tie { image, place: 0 }).collect()
    }

    /// Puts in `left` the ties that the first `decided` colours do not break. False if an image wins.
    pub fn is_least(&self, colours: Colours, decided: usize, ties: &[Tie], left: &mut Vec<Tie>) -> bool {
        left.clear();
        'ties: for &Tie { image, mut place } in ties {
            let LineImage { places, swaps_colours } = &self.images[image];
            while let Some(&other) = places.get(place) {
                if place.max(other) >= decided {
                    left.push(Tie { image, place });
                    break;
                }
                match (colours >> place & 1).cmp(&(colours >> other & 1 ^ u64::from(*swaps_colours))) {
                    Ordering::Less => continue 'ties,
                    Ordering::Equal => place += 1,
                    Ordering::Greater => return false,
                }
            }
        }
        true
    }
}

/// The longer lines of the two directions with the fewest. Two directions already keep the camps
/// apart. The lines go from the middle outwards, so that each soon meets its images.
fn first_lines(field: &Battlefield) -> Vec<usize> {
    let (board, lines) = (&field.puzzle.board, &field.lines);
    let per_direction = lines.iter().map(|line| line.direction).counts();
    let directions = per_direction.into_iter().map(|(direction, lines)| (lines, direction)).k_smallest(2).collect_vec();
    let off_centre = |line: usize| {
        let positions = lines[line].cells.iter().map(|&cell| board.pos(cell));
        positions
            .map(|pos| (2 * pos.row + 1).abs_diff(board.rows).pow(2) + (2 * pos.col + 1).abs_diff(board.cols).pow(2))
            .map(u64::from)
            .sum::<u64>()
    };
    let is_early = |&line: &usize| {
        lines[line].cells.len() > 2 && directions.iter().any(|&(_, direction)| direction == lines[line].direction)
    };
    let order = (0..lines.len())
        .filter(is_early)
        .sorted_by_cached_key(|&line| (Reverse(lines[line].cells.len()), off_centre(line)));
    order.take(Colours::BITS as usize).collect()
}
