//! The facts of a domination puzzle. Positions go by their index on the board.

use itertools::Itertools;

use crate::{
    analysis::{Fact, Facts},
    error::{Run, decline},
    puzzle::{Move, Step},
};

const MOST_POSITIONS: u64 = 1024;

pub struct Rules<'a> {
    pub shape: &'a Facts,
    pub moves: &'a Move,
    /// Whether a piece's own cell must be attacked too.
    pub total: bool,
    /// No two pieces are this move apart.
    pub apart: Vec<&'a Move>,
    pub givens: Vec<usize>,
    pub banned: Vec<usize>,
    /// Bounds on the number of pieces. If they cross there is no solution.
    pub least: usize,
    pub most: usize,
}

impl<'a> Rules<'a> {
    pub fn of(shape: &'a Facts) -> Run<Self> {
        let board = &shape.puzzle.board;
        let [kind] = &shape.puzzle.kinds[..] else { return decline("it covers with one kind of piece") };
        if !shape.facts.iter().any(|fact| matches!(fact, Fact::Covered { .. })) {
            return decline("no rule asks that every cell be attacked");
        }
        if !kind.moves.steps().iter().any(|step| step.range == Step::ENDLESS) {
            return decline("it covers with riders only");
        }
        if board.area() > MOST_POSITIONS {
            return decline(format!("its bitboards hold at most {MOST_POSITIONS} positions"));
        }
        let mut rules = Self {
            shape,
            moves: &kind.moves,
            total: false,
            apart: Vec::new(),
            givens: Vec::new(),
            banned: Vec::new(),
            least: 0,
            most: board.cell_count() as usize,
        };
        shape.facts.iter().try_for_each(|fact| rules.read(fact))?;
        rules.givens = rules.givens.into_iter().unique().collect();
        rules.least = rules.least.max(rules.givens.len()).max(rules.queens_needed());
        Ok(rules)
    }

    fn read(&mut self, fact: &'a Fact) -> Run<()> {
        let index = |&pos| self.shape.puzzle.board.index(pos);
        match fact {
            Fact::Covered { by, total } if by.contains(0) => self.total |= total,
            Fact::NoAttacks { from, to } if from.contains(0) && to.contains(0) => self.apart.push(self.moves),
            Fact::Apart { kinds, moves } if kinds.contains(0) => self.apart.push(moves),
            Fact::Given { kind: _, cells } => self.givens.extend(cells.iter().map(index)),
            Fact::Banned { kinds, positions } if kinds.contains(0) => self.banned.extend(positions.iter().map(index)),
            Fact::Total { kinds, range } if kinds.contains(0) => self.bound_pieces(*range.start(), *range.end()),
            Fact::Balance { per_kind, range } if per_kind[..] == [-1] => {
                self.bound_pieces(range.end().saturating_neg(), range.start().saturating_neg());
            }
            _ => return decline("it knows no rules beside covering but no attacks, given cells and a total"),
        }
        Ok(())
    }

    fn bound_pieces(&mut self, least: i64, most: i64) {
        let clamp = |bound: i64| bound.clamp(0, MOST_POSITIONS as i64 + 1) as usize;
        self.least = self.least.max(if most < 0 { 1 } else { clamp(least) });
        self.most = self.most.min(clamp(most));
    }

    /// A plain n x n board needs (n - 1) / 2 queens (Spencer), and n / 2 unless n is 3 or 11 (Finozhenok
    /// and Weakley, "An improved lower bound for domination numbers of the queen's graph", 2007).
    fn queens_needed(&self) -> usize {
        let board = &self.shape.puzzle.board;
        let at_most_a_queen = self.moves.plus(&Move::queen()) == Move::queen();
        match board.rows as usize {
            _ if !(at_most_a_queen && board.is_plain() && board.is_square()) => 0,
            n @ (3 | 11) => (n - 1) / 2,
            n => n.div_ceil(2),
        }
    }

    /// What each piece adds to the score.
    pub fn weight(&self) -> i64 {
        self.shape.score.as_ref().map_or(0, |score| score.per_kind[0])
    }

    pub fn score(&self, pieces: usize) -> i64 {
        self.shape.score.as_ref().map_or(0, |score| score.offset) + self.weight() * pieces as i64
    }
}
