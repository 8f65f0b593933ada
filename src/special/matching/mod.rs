//! The most non-attacking pieces of one kind, wherever that is a bipartite matching: the attack
//! graph is bipartite (`leaps`), or each cell lies on two line segments (`lines`).

mod graph;
mod grid;
mod leaps;
mod lines;
mod packing;
#[cfg(test)]
mod tests;

pub(super) use packing::Packing;

use self::grid::Grid;
use crate::{
    analysis::Facts,
    engine::{Description, Engine, Job, Method, Scoreboard},
    error::{Run, decline},
    puzzle::Placement,
    run::Control,
};

pub struct Matching;

impl Engine<Facts, Placement> for Matching {
    fn describe(&self) -> Description {
        Description { name: "matching", method: Method::Direct, jobs: &[Job::Search], is_parallel: false }
    }

    fn search(&self, shape: &Facts, scoreboard: &dyn Scoreboard<Placement>, control: &Control) -> Run<()> {
        let packing = Packing::of(shape)?;
        let board = &shape.puzzle.board;
        if board.check_walkable().is_err() {
            return decline("the board is too large to go through cell by cell");
        }
        let Some(grid) = Grid::new(board, &packing, control)? else {
            scoreboard.prove_infeasible();
            return Ok(());
        };
        let steps = packing.conflicts.steps();
        let cells = match lines::directions(steps, board) {
            Some(directions) => lines::largest(&grid, directions, control)?,
            None => leaps::largest(&grid, steps, control)?,
        };
        packing.settle(cells.len() as u64, cells.iter().map(|&cell| grid.pos(cell)), scoreboard, control)
    }
}
