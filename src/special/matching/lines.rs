//! Pieces that ride along two lines, such as rooks and bishops. A piece uses up the two line
//! segments through its cell, so a placement is a matching between the segments of one direction
//! and those of the other.

use super::{
    graph::{BipartiteGraph, MaximumMatching},
    grid::ByteGrid,
};
use crate::{
    error::Run,
    puzzle::Step,
    run::{Control, Pace},
};

/// The two directions, if the steps ride along no more than two. One direction serves as both.
pub fn directions(steps: &[Step]) -> Option<[Step; 2]> {
    // The steps are sorted and come in opposite pairs, so the first half has one of each.
    match steps[..steps.len() / 2] {
        _ if !steps.iter().all(|step| step.is_endless()) => None,
        [only] => Some([only, only]),
        [first, second] => Some([first, second]),
        _ => None,
    }
}

/// The most free cells of which no two share a segment.
pub fn largest(grid: &ByteGrid, directions: [Step; 2], control: &Control) -> Run<Vec<usize>> {
    control.reserve(size_of::<[u32; 2]>() as u64 * grid.area() as u64)?;
    let pace = Pace::new(control);
    // Segment 0 stands for "none yet", and has no cell.
    let mut starts = vec![0, 0];
    let lefts = number_segments(grid, directions[0], &mut starts, &pace)?;
    let first_right = starts.len() - 1;
    let rights = number_segments(grid, directions[1], &mut starts, &pace)?;
    let (segments, edge_ends) = (starts.len() - 1, starts[starts.len() - 1]);
    control.reserve(BipartiteGraph::bytes(segments, edge_ends))?;

    let free_cells = || (0..grid.area()).filter(|&cell| grid.is_free(cell));
    let (mut neighbours, mut next) = (vec![0; edge_ends], starts.clone());
    for cell in free_cells() {
        pace.tick(2)?;
        for (from, to) in [(lefts[cell], rights[cell]), (rights[cell], lefts[cell])] {
            neighbours[next[from as usize]] = to;
            next[from as usize] += 1;
        }
    }
    let graph =
        BipartiteGraph { is_left: (0..segments).map(|segment| segment < first_right).collect(), starts, neighbours };
    let matching = MaximumMatching::maximum(&graph, control)?;

    // Across joined edges two segments can meet more than once.
    let mut used = vec![false; first_right];
    let is_matched = |&cell: &usize| matching.mate(lefts[cell] as usize) == Some(rights[cell] as usize);
    Ok(free_cells()
        .filter(is_matched)
        .filter(|&cell| !std::mem::replace(&mut used[lefts[cell] as usize], true))
        .collect())
}

/// The segment of each free cell. Every new segment adds the end of its neighbours to `starts`.
fn number_segments(grid: &ByteGrid, direction: Step, starts: &mut Vec<usize>, pace: &Pace) -> Run<Vec<u32>> {
    let mut segment_of = vec![0; grid.area()];
    for first in 0..grid.area() {
        if !grid.is_free(first) || segment_of[first] != 0 {
            continue;
        }
        let segment = starts.len() - 1;
        let (mut cells, mut walked) = (1, 0);
        segment_of[first] = segment as u32;
        grid.walk(first, &[direction, direction.reversed()], |index| {
            cells += usize::from(grid.is_free(index) && segment_of[index] == 0);
            walked += 1;
            segment_of[index] = segment as u32;
        });
        starts.push(starts[segment] + cells);
        pace.tick(walked + 1)?;
    }
    Ok(segment_of)
}
