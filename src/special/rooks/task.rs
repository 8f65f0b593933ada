//! Recognises a puzzle about one kind of piece with no rectangle.

use std::ops::RangeInclusive;

use num_integer::Integer;
use rustc_hash::FxHashSet;

use super::dimensions::Dimensions;
use crate::{
    analysis::{Fact, Facts},
    error::{Run, decline},
    puzzle::{Board, KindSet, Pos},
};

pub struct Task<'a> {
    pub dimensions: Dimensions,
    /// The numbers of pieces that the rules allow. It may be empty.
    pub sizes: RangeInclusive<i64>,
    pub given: FxHashSet<Pos>,
    banned: FxHashSet<Pos>,
    board: &'a Board,
    empty_score: i64,
    piece_score: i64,
}

impl<'a> Task<'a> {
    pub fn of(shape: &'a Facts) -> Run<Self> {
        let Facts { puzzle, facts, score, key: _ } = shape;
        if puzzle.kinds.len() != 1 {
            return decline("it takes one kind of piece");
        }
        let (empty_score, piece_score) = score.as_ref().map_or((0, 0), |score| (score.offset, score.per_kind[0]));
        let (board, given, banned) = (&puzzle.board, FxHashSet::default(), FxHashSet::default());
        let (dimensions, sizes) = (dimensions_of(shape)?, 0..=board.cell_count() as i64);
        let mut task = Self { dimensions, sizes, given, banned, board, empty_score, piece_score };
        for fact in facts {
            match fact {
                Fact::NoRectangles { rows, cols, kinds: _ }
                    if *rows as usize >= dimensions.height && *cols as usize >= dimensions.width => {}
                Fact::Total { kinds, range } => task.limit(kinds.contains(0).into(), range),
                Fact::Balance { per_kind, range } => task.limit(per_kind[0], range),
                Fact::Given { kind: _, cells } => task.given.extend(cells),
                Fact::Banned { kinds, positions } if kinds.contains(0) => task.banned.extend(positions),
                _ => return decline("it takes one size of rectangle, totals, and given or banned cells"),
            }
        }
        let open_cells = board.cell_count() as usize - task.banned.iter().filter(|&&pos| board.is_cell(pos)).count();
        task.limit(1, &(task.given.len() as i64..=open_cells as i64));
        Ok(task)
    }

    /// Keeps the sizes that are in `range` when multiplied by `weight`.
    fn limit(&mut self, weight: i64, range: &RangeInclusive<i64>) {
        let (low, high) = (*range.start(), *range.end());
        let (low, high) = if weight < 0 { (high.saturating_neg(), low.saturating_neg()) } else { (low, high) };
        let (least, most) = match weight.abs() {
            0 => (0, if range.contains(&0) { i64::MAX } else { -1 }),
            weight => (Integer::div_ceil(&low, &weight), high.div_euclid(weight)),
        };
        self.sizes = least.max(*self.sizes.start())..=most.min(*self.sizes.end());
    }

    /// Of the sizes, the one that scores best.
    pub fn best_size(&self) -> usize {
        *(if self.piece_score > 0 { self.sizes.end() } else { self.sizes.start() }) as usize
    }

    pub fn score(&self, pieces: usize) -> i64 {
        self.empty_score + self.piece_score * pieces as i64
    }

    pub fn is_open(&self, pos: Pos) -> bool {
        self.board.is_cell(pos) && !self.banned.contains(&pos)
    }

    /// Whether every position may as well be empty as hold a piece.
    pub fn is_uniform(&self) -> bool {
        self.board.cell_count() == self.board.area() && self.banned.is_empty() && self.given.is_empty()
    }
}

/// The board with the smallest rectangle that the puzzle forbids.
fn dimensions_of(shape: &Facts) -> Run<Dimensions> {
    let rectangles = shape.facts.iter().filter_map(|fact| match *fact {
        Fact::NoRectangles { rows, cols, kinds } if kinds == KindSet::only(0) => Some((rows as usize, cols as usize)),
        _ => None,
    });
    let (rows, cols) = (shape.puzzle.board.rows as usize, shape.puzzle.board.cols as usize);
    match rectangles.min() {
        Some((height @ 2.., width @ 2..)) => Ok(Dimensions { rows, cols, height, width }),
        _ => decline("it needs `no rectangles`, of at least two rows and two columns"),
    }
}
