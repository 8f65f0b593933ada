//! Puzzles that only ask for pieces of one kind to keep apart.
//!
//! Taking a piece away never breaks such a rule, so one largest placement answers every question
//! about the number of pieces.

use std::ops::RangeInclusive;

use crate::{
    analysis::{Fact, Facts},
    engine::Scoreboard,
    error::{Run, decline},
    limits,
    puzzle::{Grouping, Move, Placement, Pos, Step},
    run::{Control, Pace},
};

pub struct Packing {
    /// No two pieces are this move apart, in either direction. Blocking plays no part: a piece in
    /// between would be attacked itself.
    pub conflicts: Move,
    /// In order and each once.
    pub given: Vec<Pos>,
    pub banned: Vec<Pos>,
    pieces: RangeInclusive<i64>,
    empty_score: i64,
    piece_score: i64,
}

impl Packing {
    pub fn of(shape: &Facts) -> Run<Self> {
        let Facts { puzzle, facts, score, key: _ } = shape;
        let [kind] = &puzzle.kinds[..] else { return decline("it needs one kind of piece") };
        let (empty_score, piece_score) = score.as_ref().map_or((0, 0), |score| (score.offset, score.per_kind[0]));
        let mut packing = Self {
            conflicts: Move::default(),
            given: Vec::new(),
            banned: Vec::new(),
            pieces: 0..=i64::MAX,
            empty_score,
            piece_score,
        };
        let all = puzzle.all_kinds();
        for fact in facts {
            match fact {
                Fact::Given { kind: _, cells } => packing.given.extend(cells),
                Fact::Banned { kinds, positions } if *kinds == all => packing.banned.extend(positions),
                Fact::NoAttacks { from, to } if *from == all && *to == all => packing.keep_apart(&kind.moves),
                Fact::Apart { kinds, moves } if *kinds == all => packing.keep_apart(moves),
                Fact::Total { kinds, range } if *kinds == all => packing.limit(*range.start(), *range.end()),
                Fact::EachGroup { grouping: Grouping::Lines(line), kinds, range }
                    if *kinds == all && *range.end() == 1 && !range.is_empty() && !puzzle.board.has_walls() =>
                {
                    let (down, right) = line.direction();
                    packing.keep_apart(&Move::new([Step { down, right, range: Step::ENDLESS }]));
                    if *range.start() == 1 {
                        packing.limit(line.count(&puzzle.board).into(), i64::MAX);
                    }
                }
                _ => return decline("a rule does more than keep pieces apart or limit their number"),
            }
        }
        packing.given.sort_unstable();
        packing.given.dedup();
        Ok(packing)
    }

    fn keep_apart(&mut self, moves: &Move) {
        self.conflicts = self.conflicts.plus(moves).plus(&moves.reversed());
    }

    fn limit(&mut self, least: i64, most: i64) {
        self.pieces = least.max(*self.pieces.start())..=most.min(*self.pieces.end());
    }

    /// Settles the scoreboard, given that `most` pieces and no more fit beside the given ones, and
    /// that `largest` yields as many.
    pub fn settle(
        &self,
        most: u64,
        largest: impl Iterator<Item = Pos>,
        scoreboard: &dyn Scoreboard<Placement>,
        control: &Control,
    ) -> Run<()> {
        let given = self.given.len() as i64;
        let (fewest, most) = (given.max(*self.pieces.start()), (given + most as i64).min(*self.pieces.end()));
        if fewest > most {
            scoreboard.prove_infeasible();
            return Ok(());
        }
        let count = if self.piece_score > 0 { most } else { fewest };
        scoreboard.prove_at_most(self.empty_score + self.piece_score * count);
        limits::PIECES.check(count)?;
        control.reserve(count as u64 * size_of::<(Pos, usize)>() as u64)?;
        let (mut pieces, pace) = (Vec::with_capacity(count as usize), Pace::new(control));
        for pos in self.given.iter().copied().chain(largest).take(count as usize) {
            pace.tick(1)?;
            pieces.push((pos, 0));
        }
        scoreboard.offer(&Placement::new(pieces))
    }
}
