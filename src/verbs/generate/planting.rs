//! Finds a solution that its clues can tell from all others.
//!
//! A random solution gets every clue that is true of it. If a rival fits them too, the solution's pattern on the
//! cells where they differ is ruled out, and the solver mends the solution there.

use itertools::Itertools;

use super::{Setter, truths};
use crate::{
    error::Run,
    puzzle::{Placement, Pos, Puzzle},
    verbs::deduce::oracle::{Answer, Oracle},
};

/// After so many, a fresh start is the better bet.
const MOST_MENDINGS: usize = 100;
/// What one random wish may cost.
const CONFLICTS_FOR_A_WISH: u32 = 200;
/// Where the rules leave it open, one cell in so many gets a piece: about as in Minesweeper.
const PIECE_ONE_IN: u8 = 4;

impl Setter<'_> {
    /// `oracle` holds the best solutions of `blank`, and `first` is one. Gives a puzzle full of clues, and its solution.
    pub(super) fn plant(
        &mut self,
        blank: &Puzzle,
        mut oracle: Oracle,
        first: Placement,
    ) -> Run<Option<(Puzzle, Placement)>> {
        let mut solution = self.random_solution(&mut oracle, first)?;
        let order = self.shuffled(blank.board.own_positions());
        for _ in 0..MOST_MENDINGS {
            let Some((full, score)) = truths::all_clues(blank, &solution, self.wanted, &order, self.context.control)?
            else {
                return Ok(None);
            };
            let doubts = doubts(&mut self.rivals(full.scoring_at_least(score), &solution)?, &solution)?;
            if doubts.is_empty() {
                return Ok(Some((full, solution)));
            }
            doubts.into_iter().try_for_each(|cells| oracle.require_change(&solution, cells))?;
            let Some(mended) = oracle.find([])? else { break };
            solution = mended.into_placement();
        }
        Ok(None)
    }

    /// Wishes a random content on each cell in turn, and keeps each wish that can be met.
    fn random_solution(&mut self, oracle: &mut Oracle, mut solution: Placement) -> Run<Placement> {
        let mut granted = Vec::new();
        for pos in self.shuffled(oracle.puzzle.board.cells()) {
            let content = (self.random.u8(..PIECE_ONE_IN) == 0).then(|| self.random.usize(..oracle.puzzle.kinds.len()));
            let wishes = [&granted[..], &oracle.holding(pos, content)].concat();
            if solution.at(pos) != content {
                let Answer::Found(found) = oracle.ask(wishes.clone(), Some(CONFLICTS_FOR_A_WISH))? else { continue };
                solution = found.into_placement();
            }
            granted = wishes;
        }
        Ok(solution)
    }
}

/// Sets of cells, apart from each other, on each of which alone some rival differs. None can be smaller.
fn doubts(rivals: &mut Oracle, solution: &Placement) -> Run<Vec<Vec<Pos>>> {
    let cells = rivals.puzzle.board.cells().collect_vec();
    let mut differing_within = |free: &[Pos]| {
        let held = cells.iter().filter(|pos| free.binary_search(pos).is_err());
        let rival = rivals.find(held.flat_map(|&pos| rivals.holding(pos, solution.at(pos))).collect_vec())?;
        let differing =
            |rival: &Placement| free.iter().copied().filter(|&pos| rival.at(pos) != solution.at(pos)).collect_vec();
        Run::Ok(rival.map(|rival| differing(rival.placement())))
    };
    let (mut doubts, mut free) = (Vec::new(), cells.clone());
    while let Some(mut doubt) = differing_within(&free)? {
        for pos in doubt.clone() {
            let fewer = doubt.iter().copied().filter(|&other| other != pos).collect_vec();
            if fewer.len() < doubt.len() {
                doubt = differing_within(&fewer)?.unwrap_or(doubt);
            }
        }
        free.retain(|pos| !doubt.contains(pos));
        doubts.push(doubt);
    }
    Ok(doubts)
}
