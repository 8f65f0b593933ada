//! The lines along which pieces ride.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::{
    error::Run,
    puzzle::{Board, Edges, KindId, KindSet, Pos, Puzzle, Step, Terrain},
    run::Pace,
};

/// Each step that one of `kinds` has, with those of them that have it. Their hops are not among these.
pub fn steps_of(puzzle: &Puzzle, kinds: KindSet) -> Vec<(Step, KindSet)> {
    let mut riders = BTreeMap::<Step, Vec<KindId>>::new();
    for kind in kinds.iter() {
        puzzle.kinds[kind].moves.parts().0.steps().iter().for_each(|&step| riders.entry(step).or_default().push(kind));
    }
    riders.into_iter().map(|(step, kinds)| (step, kinds.into_iter().collect())).collect()
}

/// The cells of each maximal run of steps, in the order of the steps. Walls and open edges end a run;
/// on joined edges it may be a closed loop. A run of holes gives a segment with no cell.
///
/// Each cell is on one of them if the board [`retraces`](crate::puzzle::Geometry::retraces) the step. If not, they
/// are the runs that start with this step, and a cell may be on several or on none.
pub fn segments(board: &Board, step: Step, pace: &Pace) -> Run<Vec<Vec<Pos>>> {
    if !board.retraces(step) {
        return twisted_segments(board, step, pace);
    }
    let step = Step { range: Step::ENDLESS, ..step };
    let mut seen = vec![false; board.area() as usize];
    let mut segments = Vec::new();
    // Runs with a first position come first. What is then left lies on loops.
    let passes: &[bool] = if board.edges == Edges::Open { &[false] } else { &[false, true] };
    for &loops in passes {
        for start in board.own_positions().filter(|&pos| board.terrain(pos) != Terrain::Wall) {
            pace.tick(2)?;
            if !seen[board.index(start)] && (loops || board.ray(start, step.reversed()).next().is_none()) {
                let run =
                    std::iter::once(start).chain(board.ray(start, step)).inspect(|&pos| seen[board.index(pos)] = true);
                segments.push(run.filter(|&pos| board.is_cell(pos)).collect());
            }
        }
    }
    Ok(segments)
}

/// On a Möbius strip a slanting run may cross itself, but always ends.
fn twisted_segments(board: &Board, step: Step, pace: &Pace) -> Run<Vec<Vec<Pos>>> {
    let after = |start, steps| board.offset(start, step.by * steps).filter(|&pos| board.terrain(pos) != Terrain::Wall);
    let run = |start| {
        pace.tick(board.rows as usize)?;
        Ok((0..).map_while(|steps| after(start, steps)).filter(|&pos| board.is_cell(pos)).unique().collect())
    };
    board.positions().filter(|&start| after(start, 0).is_some() && after(start, -1).is_none()).map(run).collect()
}
