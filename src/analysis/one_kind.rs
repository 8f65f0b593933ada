//! What is given, banned, totalled and kept apart in a puzzle with one kind of piece.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::{
    facts::{Fact, Facts},
    weights::{Weights, divide_range},
};
use crate::{
    error::{Run, decline},
    puzzle::{Board, Edges, Grouping, Move, Pos, Step},
};

/// A solver must account for `conflicts` and for each of `others`, or decline.
pub struct OneKind<'a> {
    pub board: &'a Board,
    /// Its reverse leads back from wherever it leads to.
    pub moves: &'a Move,
    /// In order and each once.
    pub given: Vec<Pos>,
    /// Cells only.
    pub banned: FxHashSet<Pos>,
    /// The numbers of pieces that the rules allow, the given ones included. It may be empty.
    pub pieces: RangeInclusive<i64>,
    /// No two pieces are this move apart, and it has the reverse of each of its steps. Blocking plays
    /// no part: a piece in between would be in conflict itself.
    pub conflicts: Move,
    /// The facts that the fields above do not express.
    pub others: Vec<&'a Fact>,
    score: Weights,
}

impl<'a> OneKind<'a> {
    pub fn of(facts: &'a Facts) -> Run<Self> {
        let [_] = &facts.puzzle.kinds[..] else { return decline("it takes one kind of piece") };
        let apart = facts.facts.iter().filter_map(|fact| match fact {
            Fact::Apart { moves, .. } => Some(moves),
            _ => None,
        });
        if !apart.chain([facts.moves(0)]).all(|moves| facts.puzzle.board.retraces_move(moves)) {
            return decline("on a Möbius strip it needs moves that are alike up and down");
        }
        let mut rules = Self {
            board: &facts.puzzle.board,
            moves: facts.moves(0),
            given: Vec::new(),
            banned: FxHashSet::default(),
            pieces: 0..=i64::MAX,
            conflicts: Move::default(),
            others: Vec::new(),
            score: facts.score_weights(),
        };
        facts.facts.iter().for_each(|fact| rules.read(fact));
        rules.given.sort_unstable();
        rules.given.dedup();
        rules.limit(rules.given.len() as i64..=i64::MAX);
        Ok(rules)
    }

    fn read(&mut self, fact: &'a Fact) {
        let board = self.board;
        match fact {
            Fact::Given { kind: _, cells } => self.given.extend(cells),
            Fact::InArea { positions, kinds: _, range }
                if *range.start() == positions.len() as i64 && positions.iter().all(|&pos| board.is_cell(pos)) =>
            {
                self.given.extend(positions)
            }
            Fact::Banned { kinds: _, positions } => {
                self.banned.extend(positions.iter().filter(|&&pos| board.is_cell(pos)))
            }
            Fact::Total { per_kind, range } => self.limit(divide_range(range, per_kind[0])),
            Fact::NoAttacks { .. } => self.keep_apart(self.moves),
            Fact::Apart { kinds: _, moves } => self.keep_apart(moves),
            // A wall stops a rider, but does not cut a group. On a Möbius strip a rider goes on into another row.
            Fact::EachGroup { grouping: Grouping::Lines(line), kinds, range }
                if !kinds.is_empty() && *range.end() == 1 && !board.has_walls() && board.edges != Edges::Moebius =>
            {
                self.keep_apart(&Move::new([Step { by: line.direction(), range: Step::ENDLESS }]));
                self.limit(range.start().saturating_mul(line.count(board).into())..=i64::MAX);
            }
            _ => self.others.push(fact),
        }
    }

    fn keep_apart(&mut self, moves: &Move) {
        self.conflicts = self.conflicts.plus(moves).plus(&moves.reversed());
    }

    /// Keeps the numbers of pieces that are in `range`.
    pub fn limit(&mut self, range: RangeInclusive<i64>) {
        self.pieces = *range.start().max(self.pieces.start())..=*range.end().min(self.pieces.end());
    }

    /// Whether `pos` is a cell that is not banned.
    pub fn allows(&self, pos: Pos) -> bool {
        self.board.is_cell(pos) && !self.banned.contains(&pos)
    }

    pub fn is_given(&self, pos: Pos) -> bool {
        self.given.binary_search(&pos).is_ok()
    }

    /// Whether every position may as well be empty as hold a piece.
    pub fn is_uniform(&self) -> bool {
        self.board.cell_count() == self.board.area() && self.given.is_empty() && self.banned.is_empty()
    }

    /// What each piece adds to the score.
    pub fn weight(&self) -> i64 {
        self.score.per_kind[0]
    }

    pub fn score(&self, pieces: usize) -> i64 {
        self.score.value(&[pieces])
    }

    /// Of the allowed numbers of pieces, the one that scores best.
    pub fn best_number(&self) -> usize {
        *(if self.weight() > 0 { self.pieces.end() } else { self.pieces.start() }) as usize
    }
}
