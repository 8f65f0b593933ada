//! Recognises the n queens problem in any of its wordings.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::{
    analysis::{Fact, Facts, Weights},
    error::{Run, decline},
    puzzle::{Board, Edges, Grouping, Line, Move, Pos},
};

/// At most one queen on each line of a square board, where only n queens are of interest.
pub struct Problem<'a> {
    pub size: u32,
    pub board: &'a Board,
    /// In order and each once.
    pub given: Vec<Pos>,
    /// Whether the rules demand n queens. If not, the objective merely asks for as many as fit.
    pub must_fill: bool,
    /// The score of n queens, which no other placement reaches.
    pub score: i64,
    /// The key of n queens.
    pub key: i64,
    banned: FxHashSet<Pos>,
    demands_too_many: bool,
}

impl<'a> Problem<'a> {
    pub fn of(shape: &'a Facts) -> Run<Self> {
        let Facts { puzzle, facts, score, key } = shape;
        let board = &puzzle.board;
        if puzzle.kinds.len() != 1 || !board.is_square() || board.edges != Edges::Open || board.has_walls() {
            return decline("it needs one kind of piece on a square board with open edges and no walls");
        }
        let size = board.rows;
        let mut rules = Rules { size, ..Rules::default() };
        if facts.iter().try_for_each(|fact| rules.add(fact, &puzzle.kinds[0].moves)).is_none() {
            return decline("the puzzle has a rule that the n queens problem has not");
        }
        if size > 1 && !Line::ALL.iter().all(|line| rules.exclusive.contains(line)) {
            return decline("it needs at most one piece in every row, column and diagonal");
        }
        let must_fill = rules.fewest >= size.into();
        if !must_fill && score.as_ref().is_none_or(|score| score.per_kind[0] <= 0) {
            return decline("it needs a queen in every row");
        }
        let of_n_queens = |weights: &Weights| weights.offset + weights.per_kind[0] * i64::from(size);
        Ok(Self {
            size,
            board,
            given: rules.given.into_iter().flatten().copied().sorted_unstable().dedup().collect(),
            must_fill,
            score: score.as_ref().map_or(0, of_n_queens),
            key: key.as_ref().map_or(0, of_n_queens),
            banned: rules.banned.into_iter().flatten().copied().collect(),
            demands_too_many: rules.fewest > size.into(),
        })
    }

    pub fn is_plain(&self) -> bool {
        self.board.is_plain() && self.given.is_empty() && self.banned.is_empty()
    }

    /// Whether `pos` is neither a hole nor banned.
    pub fn allows(&self, pos: Pos) -> bool {
        self.board.is_cell(pos) && !self.banned.contains(&pos)
    }

    /// Whether the number of queens, or the given ones, break the rules already.
    pub fn is_contradictory(&self) -> bool {
        let is_shared = |line: Line| !self.given.iter().map(|&pos| line.through(self.board, pos)).all_unique();
        self.demands_too_many || self.given.iter().any(|&pos| !self.allows(pos)) || Line::ALL.into_iter().any(is_shared)
    }
}

/// What the facts so far demand. Each method returns `None` for a demand that n queens may break.
#[derive(Default)]
struct Rules<'a> {
    size: u32,
    /// The directions in which a line holds at most one piece.
    exclusive: Vec<Line>,
    fewest: i64,
    given: Vec<&'a [Pos]>,
    banned: Vec<&'a [Pos]>,
}

impl<'a> Rules<'a> {
    fn add(&mut self, fact: &'a Fact, attacks: &Move) -> Option<()> {
        match fact {
            Fact::Given { kind: _, cells } => self.given.push(cells),
            Fact::Banned { kinds, positions } if kinds.contains(0) => self.banned.push(positions),
            Fact::NoAttacks { from, to } if from.contains(0) && to.contains(0) => self.keep_apart(attacks)?,
            Fact::Apart { kinds, moves } if kinds.contains(0) => self.keep_apart(moves)?,
            Fact::Total { kinds, range } if kinds.contains(0) && *range.end() >= self.size.into() => {
                self.fewest = self.fewest.max(*range.start());
            }
            Fact::EachGroup { grouping: Grouping::Lines(line), kinds, range } if kinds.contains(0) => {
                self.limit_lines(*line, range)?;
            }
            _ => return None,
        }
        Some(())
    }

    fn keep_apart(&mut self, moves: &Move) -> Option<()> {
        for step in moves.steps() {
            let (down, right) = (i64::from(step.down), i64::from(step.right));
            let line = Line::ALL.into_iter().find(|line| {
                let (line_down, line_right) = line.direction();
                down * i64::from(line_right) == right * i64::from(line_down)
            })?;
            if down.abs().max(right.abs()) == 1 && step.range >= self.size - 1 {
                self.exclusive.push(line);
            }
        }
        Some(())
    }

    fn limit_lines(&mut self, line: Line, range: &RangeInclusive<i64>) -> Option<()> {
        let may_be_empty = range.contains(&0);
        if !range.contains(&1) || !(may_be_empty || matches!(line, Line::Row | Line::Column)) {
            return None;
        }
        if !may_be_empty {
            self.fewest = self.fewest.max(self.size.into());
        }
        if *range.end() == 1 {
            self.exclusive.push(line);
        }
        Some(())
    }
}
