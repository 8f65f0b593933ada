//! Moves walls until a chosen solution is the only one.

use itertools::{Itertools, iproduct};

use super::{Setter, layout::bare_cells};
use crate::{
    error::Run,
    puzzle::{Placement, Puzzle, Terrain},
    verify,
};

/// After so many, fresh walls are the better bet.
const MOST_MOVES: usize = 100;

impl Setter<'_> {
    /// Each rival gets a wall on one of its pieces, from wherever the solution can spare one. The puzzle has no objective.
    pub(super) fn move_walls(&mut self, puzzle: &Puzzle, solution: &Placement) -> Run<Option<Puzzle>> {
        let (mut puzzle, control) = (puzzle.clone(), self.context.control);
        // The wall that has stood longest is the first to go.
        let mut walls =
            self.shuffled(puzzle.board.own_positions().filter(|&pos| puzzle.board.terrain(pos) == Terrain::Wall));
        'moves: for _ in 0..MOST_MOVES {
            let Some(rival) = self.rivals(puzzle.clone(), solution)?.find([])? else { return Ok(Some(puzzle)) };
            let is_target = |&pos: &_| rival.placement().at(pos).is_some() && solution.at(pos).is_none();
            let targets = self.shuffled(bare_cells(&puzzle).into_iter().filter(is_target));
            for (from, to) in iproduct!(0..walls.len(), targets).collect_vec() {
                control.check()?;
                let mut moved = puzzle.clone();
                moved.board.unblock(walls[from]);
                moved.board.block(to, Terrain::Wall);
                if verify::solution(&moved, solution.clone(), control)?.is_some() {
                    walls.remove(from);
                    walls.push(to);
                    puzzle = moved;
                    continue 'moves;
                }
            }
            break;
        }
        Ok(None)
    }
}
