//! Local search round holes and given queens (Sosič and Gu, 1994).
//!
//! No row or column ever holds two queens, and on a rectangle the same ones stay empty. A greedy start leaves a few queens in conflict,
//! on a shared diagonal or a forbidden cell. These then swap columns with others, as in min-conflicts,
//! whenever that does not add conflicts.

use fastrand::Rng;

use super::n_queens::NQueens;
use crate::{
    error::Run,
    puzzle::{Placement, Pos},
    run::{Control, Pace},
};

/// The steps allowed for each pair of queens. On a large board that would be too many, so there they
/// grow only with the queens. A tiny board gets a few in any case.
const STEPS_PER_PAIR: u64 = 8;
const STEPS_ON_A_LARGE_BOARD: u64 = 20_000_000;
const STEPS_PER_QUEEN: u64 = 10;
const FEWEST_STEPS: u64 = 100;
/// Columns that the greedy start tries for one row.
const GREEDY_TRIES: usize = 128;

/// A swap that adds one conflict is kept with a chance of one in this many for each movable queen.
const UPHILL_RARITY: usize = 8;

/// `None` proves nothing. The given queens must not attack each other.
pub fn search(problem: &NQueens, control: &Control) -> Run<Option<Placement>> {
    let mut search = SwapSearch::new(problem, control);
    let suspects = search.start_greedily()?;
    let solved = search.repair(suspects)?;
    Ok(solved.then(|| Placement::of_one_kind(search.queens.into_iter().chain(problem.rules.given.iter().copied()))))
}

struct SwapSearch<'a> {
    problem: &'a NQueens<'a>,
    pace: Pace<'a>,
    /// Those that may move.
    queens: Vec<Pos>,
    /// The number of queens on each diagonal, and then on each antidiagonal.
    load: Vec<u32>,
    random: Rng,
}

impl<'a> SwapSearch<'a> {
    /// Only the given queens are on the board.
    fn new(problem: &'a NQueens, control: &'a Control) -> Self {
        let (rows, cols) = (problem.rules.board.rows, problem.rules.board.cols);
        let without_given = |lines: u32, line: fn(&Pos) -> u32| {
            let mut is_free = vec![true; lines as usize];
            problem.rules.given.iter().for_each(|pos| is_free[line(pos) as usize] = false);
            (0..lines).filter(move |&line| is_free[line as usize])
        };
        let free_lines = without_given(rows, |pos| pos.row).zip(without_given(cols, |pos| pos.col));
        let queens = free_lines.map(|(row, col)| Pos::new(row, col)).collect();
        let random = Rng::with_seed(control.seed);
        let mut search =
            Self { problem, pace: Pace::new(control), queens, load: vec![0; 2 * (rows + cols) as usize], random };
        for &pos in &problem.rules.given {
            search.put(pos);
        }
        search
    }

    /// Puts every queen on the board, and returns those that found no safe column.
    fn start_greedily(&mut self) -> Run<Vec<usize>> {
        let mut suspects = Vec::new();
        for queen in 0..self.queens.len() {
            for _ in 0..GREEDY_TRIES.min(2 * (self.queens.len() - queen)) {
                self.pace.tick(1)?;
                let other = self.random.usize(queen..self.queens.len());
                self.exchange_columns(queen, other);
                if self.conflicts(self.queens[queen]) == 0 {
                    break;
                }
            }
            if self.put(self.queens[queen]) > 0 {
                suspects.push(queen);
            }
        }
        Ok(suspects)
    }

    /// Whether it removed every conflict. At least one queen of each conflict is always a suspect.
    fn repair(&mut self, mut suspects: Vec<usize>) -> Run<bool> {
        for _ in 0..self.patience() {
            if suspects.is_empty() {
                break;
            }
            self.pace.tick(1)?;
            let pick = self.random.usize(..suspects.len());
            let (queen, other) = (suspects[pick], self.random.usize(..self.queens.len()));
            if self.is_safe(queen) {
                suspects.swap_remove(pick);
            } else if other != queen
                && self.try_swap(queen, other)
                && !self.is_safe(other)
                && !suspects.contains(&other)
            {
                suspects.push(other);
            }
        }
        Ok(suspects.is_empty())
    }

    /// Under a millisecond on a small board, where a complete solver does better; more on a large one.
    fn patience(&self) -> u64 {
        let queens = self.queens.len() as u64;
        (STEPS_PER_PAIR * queens * queens).min(STEPS_ON_A_LARGE_BOARD + STEPS_PER_QUEEN * queens) + FEWEST_STEPS
    }

    fn try_swap(&mut self, queen: usize, other: usize) -> bool {
        let added = self.swap(queen, other);
        let is_kept = added <= 0 || (added == 1 && self.random.usize(..UPHILL_RARITY * self.queens.len()) == 0);
        if !is_kept {
            self.swap(queen, other);
        }
        is_kept
    }

    /// Returns the change in the number of conflicts.
    fn swap(&mut self, queen: usize, other: usize) -> i64 {
        let removed = self.lift(self.queens[queen]) + self.lift(self.queens[other]);
        self.exchange_columns(queen, other);
        self.put(self.queens[queen]) + self.put(self.queens[other]) - removed
    }

    fn exchange_columns(&mut self, queen: usize, other: usize) {
        (self.queens[queen].col, self.queens[other].col) = (self.queens[other].col, self.queens[queen].col);
    }

    /// Returns the conflicts that this adds.
    fn put(&mut self, pos: Pos) -> i64 {
        let added = self.conflicts(pos);
        self.diagonals(pos).into_iter().for_each(|diagonal| self.load[diagonal] += 1);
        added
    }

    /// Returns the conflicts that this removes.
    fn lift(&mut self, pos: Pos) -> i64 {
        self.diagonals(pos).into_iter().for_each(|diagonal| self.load[diagonal] -= 1);
        self.conflicts(pos)
    }

    /// The conflicts that a further queen on `pos` would have.
    fn conflicts(&self, pos: Pos) -> i64 {
        let attackers: u32 = self.diagonals(pos).into_iter().map(|diagonal| self.load[diagonal]).sum();
        i64::from(attackers) + i64::from(!self.problem.rules.allows(pos))
    }

    fn is_safe(&self, queen: usize) -> bool {
        // A queen on the board meets itself on both of its diagonals.
        self.conflicts(self.queens[queen]) == 2
    }

    fn diagonals(&self, pos: Pos) -> [usize; 2] {
        let board = self.problem.rules.board;
        [board.rows + pos.col - pos.row, board.rows + board.cols + pos.row + pos.col].map(|diagonal| diagonal as usize)
    }
}
