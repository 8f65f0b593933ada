//! Whether a clue is spare: whether the best solutions are the same without it.

use num_bigint::BigUint;

use super::{
    clues::{self, Clue},
    counts,
    oracle::{Context, Oracle},
};
use crate::{
    error::{Halt, Run, Stop},
    puzzle::Puzzle,
    solve::{count::Question, list},
    verify::{self, Verified},
};

/// Tries the clues of one sort in a puzzle that has a solution.
pub struct Trial<'a> {
    /// Less the clues that were dropped.
    pub puzzle: Puzzle,
    clues: &'a [Clue],
    is_kept: Vec<bool>,
    /// Where each clue is one more condition, a solver with a switch for each.
    oracle: Option<Oracle<'a>>,
    /// How many best solutions there are, once that is known.
    count: Option<BigUint>,
    score: i64,
    context: &'a Context<'a>,
}

impl<'a> Trial<'a> {
    /// `score` is the puzzle's best.
    pub fn new(puzzle: &Puzzle, score: i64, clues: &'a [Clue], context: &'a Context<'a>) -> Run<Self> {
        let split = context.sat.as_ref().and_then(|_| clues::as_conditions(&puzzle.scoring_at_least(score), clues));
        let oracle = split.map(|(looser, conditions)| Oracle::new(looser, &conditions, context)).transpose()?;
        let is_kept = vec![true; clues.len()];
        Ok(Self { puzzle: puzzle.clone(), clues, is_kept, oracle, count: None, score, context })
    }

    pub fn is_spare(&mut self, index: usize) -> Run<bool> {
        let Some(oracle) = &mut self.oracle else { return self.lists_the_same(index) };
        let others = (0..self.clues.len()).filter(|&other| other != index && self.is_kept[other]);
        let assumed: Vec<_> = others.map(|other| oracle.switches[other]).chain([!oracle.switches[index]]).collect();
        Ok(oracle.find(assumed)?.is_none())
    }

    /// Tells whether it was dropped.
    pub fn drop_if_spare(&mut self, index: usize) -> Run<bool> {
        let is_spare = self.is_spare(index)?;
        if is_spare {
            self.is_kept[index] = false;
            self.puzzle = clues::without(&self.puzzle, &self.clues[index..=index]);
        }
        Ok(is_spare)
    }

    fn lists_the_same(&mut self, index: usize) -> Run<bool> {
        let Context { options, control, .. } = *self.context;
        let (puzzle, score, mut listed, mut is_new) = (&self.puzzle, self.score, 0u64, false);
        let mut check = |solution: Verified, _, _| {
            is_new =
                verify::solution(puzzle, solution.into_placement(), control)?.is_none_or(|old| old.score() != score);
            listed += 1;
            if is_new { Err(Halt::Stopped(Stop::Cancelled)) } else { Ok(()) }
        };
        let looser = clues::without(puzzle, &self.clues[index..=index]);
        let ended = list::solutions(&looser, &Question::default(), options, &mut check, &control.silent());
        if is_new || ended.map(|_| listed == 0)? {
            return Ok(false);
        }
        if self.count.is_none() {
            self.count = Some(counts::solutions(puzzle, self.context)?.0);
        }
        Ok(self.count == Some(listed.into()))
    }
}
