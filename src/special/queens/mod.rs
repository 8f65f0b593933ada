//! n queens on a board whose shorter side is n, no two on one line, with any holes, banned cells and given queens.
//! On a torus it knows only the [`regular`] solutions.

mod backtrack;
mod colours;
mod construct;
mod grid;
mod n_queens;
mod regular;
mod swaps;
#[cfg(test)]
mod tests;

use self::{backtrack::Backtracking, colours::ColourSplit, grid::MaskGrid, n_queens::NQueens};
use crate::{
    analysis::Facts,
    engine::{Counter, Description, Engine, Job, Method, PartWorker, Scoreboard, Worker, on_whole_units},
    error::{Run, decline},
    puzzle::{Edges, Placement},
    run::Control,
    tally::Tally,
};

pub struct Queens;

/// Positions that a search may backtrack through: a fraction of a millisecond.
const QUICK_SEARCH: u64 = 1000;

/// In the placement and in its copy for the verifier.
const BYTES_FOR_A_QUEEN: u64 = 32;

/// Backtracking that is forecast to take fewer seconds is not worth comparing with the colour split.
const INSTANT: f64 = 3e-4;

/// Past the colour split's largest board, a count that is forecast to take more seconds is declined.
const HOPELESS: f64 = 1e7;

impl Engine<Facts, Placement> for Queens {
    fn describe(&self) -> Description {
        Description {
            name: "queens",
            method: Method::Direct,
            jobs: &[Job::Search, Job::Count, Job::List],
            is_parallel: true,
        }
    }

    fn search(&self, facts: &Facts, scoreboard: &dyn Scoreboard<Placement>, control: &Control) -> Run<()> {
        if facts.puzzle.board.edges == Edges::Torus {
            return regular::search(facts, scoreboard, control);
        }
        let problem = NQueens::of(facts)?;
        scoreboard.prove_at_most(problem.score);
        match find(&problem, control)? {
            Finding::Solution(placement) => scoreboard.offer(&placement)?,
            Finding::Impossible if problem.must_fill => scoreboard.prove_infeasible(),
            Finding::Impossible => scoreboard.prove_at_most(problem.score - 1),
            Finding::Unknown => {}
        }
        Ok(())
    }

    fn counter<'a>(&self, facts: &'a Facts, control: &Control) -> Run<Box<dyn Counter + 'a>> {
        let problem = NQueens::of(facts)?;
        let units = fastest_count(&problem)?;
        // A fixed seed, so that every shard of a count takes the same decision.
        let mut unseeded = control.clone();
        unseeded.seed = 0;
        if !problem.must_fill && !matches!(find(&problem, &unseeded)?, Finding::Solution(_)) {
            return decline("it counts only where a queen fits in every row");
        }
        Ok(Box::new(Labelled {
            units,
            score: problem.score,
            key: problem.key,
            is_square: problem.rectangle.is_square(),
        }))
    }

    fn enumerate(&self, facts: &Facts, visit: &mut dyn FnMut(&Placement) -> Run<()>, control: &Control) -> Run<()> {
        let problem = NQueens::of(facts)?;
        if !problem.must_fill {
            return decline("it lists only placements with a queen in every row");
        }
        let Some(grid) = MaskGrid::of(&problem) else {
            return decline(format!("it lists solutions on boards up to {0} x {0}", MaskGrid::LARGEST));
        };
        backtrack::each_solution(&grid, &mut |full| visit(&full.placement()), control)
    }
}

/// What a bounded search for n queens came to.
enum Finding {
    Solution(Placement),
    Impossible,
    Unknown,
}

fn find(problem: &NQueens, control: &Control) -> Run<Finding> {
    if problem.is_contradictory() {
        return Ok(Finding::Impossible);
    }
    let board = problem.rules.board;
    control.reserve_if_large(BYTES_FOR_A_QUEEN * u64::from(board.rows.max(board.cols)))?;
    let closed_form = || problem.rules.is_uniform().then(|| construct::closed_form(problem.size)).flatten();
    let found = match (control.seed == 0).then(closed_form).flatten() {
        None => swaps::search(problem, control)?.or_else(closed_form),
        built => built,
    };
    Ok(match found {
        Some(placement) => Finding::Solution(placement),
        None => MaskGrid::of(problem).map_or(Finding::Unknown, |grid| backtrack::first_solution(&grid, QUICK_SEARCH)),
    })
}

/// Backtracking wins on tiny boards, and where few cells are left; the colour split everywhere else.
fn fastest_count(problem: &NQueens) -> Run<Box<dyn Counter>> {
    let too_large = || decline(format!("it counts queens on boards up to {0} x {0}", colours::WIDTHS.end()));
    let Some(grid) = MaskGrid::of(problem) else { return too_large() };
    let backtracking = Backtracking::new(&grid);
    if backtracking.cost() < INSTANT {
        return Ok(Box::new(backtracking));
    }
    match ColourSplit::new(&grid) {
        Some(split) if split.cost() < backtracking.cost() => Ok(Box::new(split)),
        // Other engines count a long strip without going through its solutions.
        None if backtracking.cost() > HOPELESS || !grid.is_square() => too_large(),
        _ => Ok(Box::new(backtracking)),
    }
}

/// A plain count, under the score and the key that all placements of n queens share.
struct Labelled {
    units: Box<dyn Counter>,
    score: i64,
    key: i64,
    is_square: bool,
}

impl Counter for Labelled {
    fn units(&self) -> u64 {
        self.units.units()
    }

    fn split_version(&self) -> u32 {
        self.units.split_version()
    }

    fn signature(&self) -> Vec<u64> {
        self.units.signature()
    }

    fn cost(&self) -> f64 {
        self.units.cost()
    }

    fn is_of_later_release(&self) -> bool {
        !self.is_square
    }

    fn is_divisible(&self) -> bool {
        true
    }

    fn worker(&self) -> Worker<'_> {
        on_whole_units(self.part_worker())
    }

    fn part_worker(&self) -> PartWorker<'_> {
        let mut count = self.units.part_worker();
        Box::new(move |unit, part, control| {
            let mut tally = Tally::default();
            tally.add(self.score, self.key, count(unit, part, control)?.total());
            Ok(tally)
        })
    }
}
