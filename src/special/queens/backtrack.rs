//! Backtracking that always fills a row or column with few cells left.

use std::{
    ops::ControlFlow::{self, Break, Continue},
    sync::OnceLock,
};

use fastrand::Rng;

use super::{Finding, grid::MaskGrid};
use crate::{
    engine::{Counter, PartWorker, Worker, on_whole_units},
    error::Run,
    run::{Control, Pace},
    tally::Tally,
};

/// As measured.
const SECONDS_PER_NODE: f64 = 4e-8;
/// The random paths of a forecast. A deeper tree varies more, and needs more.
const PROBES_PER_ROW: u32 = 4;

/// A count is split until its units take about this many seconds, or are `MOST_UNITS` or more.
const UNIT_SECONDS: f64 = 1e-3;
const MOST_UNITS: f64 = 2000.0;
/// Among so many subtrees, every other one makes about half of the work.
const WIDE: usize = 128;

/// Visits `grid` and every grid that the search reaches from it.
fn walk<B>(grid: &MaskGrid, visit: &mut impl FnMut(&MaskGrid) -> ControlFlow<B>) -> ControlFlow<B> {
    visit(grid)?;
    if grid.is_full() { Continue(()) } else { grid.choices().try_for_each(|pos| walk(&grid.with_queen(pos), visit)) }
}

pub fn each_solution(grid: &MaskGrid, visit: &mut dyn FnMut(&MaskGrid) -> Run<()>, control: &Control) -> Run<()> {
    let pace = Pace::new(control);
    let mut at_node = |grid: &MaskGrid| {
        pace.tick(4)?;
        if grid.is_full() { visit(grid) } else { Ok(()) }
    };
    walk(grid, &mut |grid| at_node(grid).map_or_else(Break, Continue)).break_value().map_or(Ok(()), Err)
}

pub fn first_solution(grid: &MaskGrid, mut nodes_left: u64) -> Finding {
    let mut at_node = |grid: &MaskGrid| {
        nodes_left -= 1;
        match (grid.is_full(), nodes_left) {
            (true, _) => Break(Finding::Solution(grid.placement())),
            (false, 0) => Break(Finding::Unknown),
            (false, _) => Continue(()),
        }
    };
    walk(grid, &mut at_node).break_value().unwrap_or(Finding::Impossible)
}

/// A count whose units are the subtrees at one depth of the search.
pub struct Backtracking {
    root: MaskGrid,
    cost: f64,
    subtrees: OnceLock<Vec<MaskGrid>>,
}

impl Backtracking {
    pub fn new(grid: &MaskGrid) -> Self {
        Self { root: grid.clone(), cost: forecast_nodes(grid) * SECONDS_PER_NODE, subtrees: OnceLock::new() }
    }

    fn subtrees(&self) -> &[MaskGrid] {
        let wanted = (self.cost / UNIT_SECONDS).min(MOST_UNITS) as usize;
        self.subtrees.get_or_init(|| widen(vec![self.root.clone()], wanted))
    }
}

/// Goes down from grids that have equally many queens, until they are `wanted` or more.
fn widen(mut level: Vec<MaskGrid>, wanted: usize) -> Vec<MaskGrid> {
    while level.len() < wanted && !level.iter().all(MaskGrid::is_full) {
        let deeper: Vec<_> = level.iter().flat_map(|grid| grid.choices().map(|pos| grid.with_queen(pos))).collect();
        if deeper.is_empty() {
            break;
        }
        level = deeper;
    }
    level
}

impl Counter for Backtracking {
    fn units(&self) -> u64 {
        self.subtrees().len() as u64
    }

    fn split_version(&self) -> u32 {
        1
    }

    fn signature(&self) -> Vec<u64> {
        self.subtrees().iter().flat_map(MaskGrid::rows).copied().collect()
    }

    fn cost(&self) -> f64 {
        self.cost
    }

    fn is_divisible(&self) -> bool {
        true
    }

    fn worker(&self) -> Worker<'_> {
        on_whole_units(self.part_worker())
    }

    fn part_worker(&self) -> PartWorker<'_> {
        Box::new(|unit, part, control| {
            // One at a time, it would take centuries to pass 64 bits.
            let mut count = 0_u64;
            let mut add_one = |_: &MaskGrid| {
                count += 1;
                Ok(())
            };
            for grid in part.of_tree(self.subtrees()[unit as usize].clone(), |level| widen(level, WIDE)) {
                each_solution(&grid, &mut add_one, control)?;
            }
            Ok(Tally::plain(count))
        })
    }
}

/// The size of the search tree, from random paths down it (Knuth, 1975).
fn forecast_nodes(root: &MaskGrid) -> f64 {
    let mut random = Rng::with_seed(0);
    let mut probe = || {
        let (mut grid, mut width, mut nodes) = (root.clone(), 1.0, 1.0);
        while !grid.is_full() {
            let choices = grid.choices();
            width *= choices.len() as f64;
            nodes += width;
            let Some(pos) = random.choice(choices) else { break };
            grid = grid.with_queen(pos);
        }
        nodes
    };
    let probes = PROBES_PER_ROW * root.height;
    (0..probes).map(|_| probe()).sum::<f64>() / f64::from(probes)
}
