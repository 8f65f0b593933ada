//! Pieces whose attack graph is bipartite: a largest independent set is what a smallest vertex
//! cover leaves, and Kőnig's theorem gives that cover from a maximum matching.

use std::collections::VecDeque;

use super::{
    graph::{BipartiteGraph, MaximumMatching},
    grid::ByteGrid,
};
use crate::{
    error::{Run, decline},
    puzzle::Step,
    run::{Control, Pace},
};

/// The most free cells of which no two are a step apart.
pub fn largest(grid: &ByteGrid, steps: &[Step], control: &Control) -> Run<Vec<usize>> {
    let pace = Pace::new(control);
    let (is_left, edge_ends) = two_colouring(grid, steps, &pace)?;
    control.reserve(BipartiteGraph::bytes(grid.area(), edge_ends))?;
    let (mut starts, mut neighbours) = (vec![0], Vec::with_capacity(edge_ends));
    let mut attacked = Vec::new();
    for cell in 0..grid.area() {
        if grid.is_free(cell) {
            find_attacked(grid, cell, steps, &mut attacked, &pace)?;
            neighbours.extend(&attacked);
        }
        starts.push(neighbours.len());
    }
    let graph = BipartiteGraph { is_left, starts, neighbours };
    let matching = MaximumMatching::maximum(&graph, control)?;
    Ok((0..grid.area()).filter(|&cell| grid.is_free(cell) && matching.is_independent(cell)).collect())
}

/// Each cell's side, and twice the number of edges. It runs before the graph is stored, so that
/// most other pieces are declined after a few cells.
fn two_colouring(grid: &ByteGrid, steps: &[Step], pace: &Pace) -> Run<(Vec<bool>, usize)> {
    let (mut is_left, mut seen) = (vec![false; grid.area()], vec![false; grid.area()]);
    let (mut queue, mut attacked, mut edge_ends) = (VecDeque::new(), Vec::new(), 0);
    for root in (0..grid.area()).filter(|&cell| grid.is_free(cell)) {
        if !std::mem::replace(&mut seen[root], true) {
            queue.push_back(root);
        }
        while let Some(cell) = queue.pop_front() {
            find_attacked(grid, cell, steps, &mut attacked, pace)?;
            edge_ends += attacked.len();
            for target in attacked.iter().map(|&target| target as usize) {
                if !std::mem::replace(&mut seen[target], true) {
                    is_left[target] = !is_left[cell];
                    queue.push_back(target);
                } else if is_left[target] == is_left[cell] {
                    return decline("the attack graph is not bipartite, and the pieces do not ride along two lines");
                }
            }
        }
    }
    Ok((is_left, edge_ends))
}

fn find_attacked(grid: &ByteGrid, cell: usize, steps: &[Step], attacked: &mut Vec<u32>, pace: &Pace) -> Run<()> {
    attacked.clear();
    let mut walked = steps.len() + 1;
    grid.walk(cell, steps, |target| {
        walked += 1;
        if grid.is_free(target) {
            attacked.push(target as u32);
        }
    });
    pace.tick(walked)
}
