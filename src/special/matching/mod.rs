//! The most non-attacking pieces of one kind, wherever that is a bipartite matching: the attack
//! graph is bipartite (`leaps`), or each cell lies on two line segments (`lines`).

mod graph;
mod grid;
mod leaps;
mod lines;
pub(super) mod packing;
#[cfg(test)]
mod tests;

use self::grid::ByteGrid;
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

    fn search(&self, facts: &Facts, scoreboard: &dyn Scoreboard<Placement>, control: &Control) -> Run<()> {
        let rules = packing::rules(facts)?;
        let board = rules.board;
        if board.check_walkable().is_err() {
            return decline("the board is too large to go through cell by cell");
        }
        let Some(grid) = ByteGrid::new(&rules, control)? else {
            scoreboard.prove_infeasible();
            return Ok(());
        };
        let steps = rules.conflicts.steps();
        let cells = match lines::directions(steps).filter(|steps| steps.iter().all(|&step| board.retraces(step))) {
            Some(directions) => lines::largest(&grid, directions, control)?,
            None => leaps::largest(&grid, steps, control)?,
        };
        packing::settle(rules, cells.len() as u64, cells.iter().map(|&cell| grid.pos(cell)), scoreboard, control)
    }
}
