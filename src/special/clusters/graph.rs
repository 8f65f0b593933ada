//! The cells that can take a piece, and the conflicts between them.

use std::iter::successors;

use itertools::Itertools;

use crate::{
    analysis::{Facts, OneKind},
    error::Run,
    puzzle::{Board, Move, Pos},
    run::Pace,
    special::by_pieces::ByPieces,
};

pub struct ConflictGraph {
    pub cells: Vec<Pos>,
    /// By their places in `cells`.
    pub neighbours: Vec<Vec<u32>>,
}

impl ConflictGraph {
    pub fn new(board: &Board, conflicts: &Move, cells: Vec<Pos>, pace: &Pace) -> Run<Self> {
        let mut numbers = vec![None; board.area() as usize];
        cells.iter().zip(0..).for_each(|(&pos, number)| numbers[board.index(pos)] = Some(number));
        let mut neighbours = Vec::new();
        for &pos in &cells {
            let reached = conflicts.reach(board, pos);
            pace.tick(4 * reached.len() + 1)?;
            neighbours.push(reached.into_iter().filter_map(|other| numbers[board.index(other)]).collect());
        }
        Ok(Self { cells, neighbours })
    }

    pub fn mean_degree(&self) -> f64 {
        self.neighbours.iter().map(Vec::len).sum::<usize>() as f64 / self.cells.len().max(1) as f64
    }
}

/// The cells that the given pieces leave open, in order, and the numbers of pieces to put on them.
pub fn open_cells(facts: &Facts, rules: &OneKind) -> (Vec<Pos>, ByPieces) {
    let attacked = rules.given.iter().flat_map(|&pos| rules.conflicts.reach(rules.board, pos)).sorted().collect_vec();
    let is_open = |pos: &Pos| rules.allows(*pos) && !rules.is_given(*pos) && attacked.binary_search(pos).is_err();
    let cells = rules.board.cells().filter(is_open).collect_vec();
    let mut pieces = ByPieces::new(facts, rules, cells.len());
    if attacked.iter().any(|&pos| rules.is_given(pos)) {
        pieces.rule_out();
    }
    (cells, pieces)
}

/// The bits that are set, in order.
#[inline(always)]
pub fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    let bits =
        |word: u64| successors(Some(word), |word| Some(word & word.wrapping_sub(1))).take_while(|&word| word != 0);
    set.iter()
        .enumerate()
        .flat_map(move |(index, &word)| bits(word).map(move |rest| 64 * index + rest.trailing_zeros() as usize))
}
