//! Recognises the n queens problem.

use itertools::Itertools;

use crate::{
    analysis::{Fact, Facts, OneKind},
    error::{Run, decline},
    puzzle::{Edges, Grouping, Line, Rectangle, Step},
};

/// At most one queen on each line of a board whose shorter side is n, where only n queens are of interest.
pub struct NQueens<'a> {
    /// n.
    pub size: u32,
    pub rectangle: Rectangle,
    pub rules: OneKind<'a>,
    /// Whether the rules demand n queens. If not, the objective merely asks for as many as fit.
    pub must_fill: bool,
    /// The score of n queens, which no other placement reaches.
    pub score: i64,
    /// The key of n queens.
    pub key: i64,
}

impl<'a> NQueens<'a> {
    pub fn of(facts: &'a Facts) -> Run<Self> {
        let rules = OneKind::of(facts)?;
        let board = rules.board;
        let Some(rectangle) = board.rectangle().filter(|frame| frame.edges == Edges::Open && !board.has_walls()) else {
            return decline("it needs a board of squares with open edges and no walls");
        };
        let size = rectangle.rows.min(rectangle.cols);
        let steps = rules.conflicts.steps();
        let is_along_a_line = |step: &Step| board.line_along(step.by.direction()).is_some();
        let is_kept_by_n_queens = |fact: &&Fact| match fact {
            Fact::EachGroup { grouping: Grouping::Lines(line), kinds, range } if !kinds.is_empty() => {
                let is_filled = matches!(line, Line::Row | Line::Column) && line.count(board) == size;
                range.contains(&1) && (range.contains(&0) || is_filled)
            }
            _ => false,
        };
        if !steps.iter().all(is_along_a_line)
            || !rules.others.iter().all(is_kept_by_n_queens)
            || *rules.pieces.end() < size.into()
        {
            return decline("the puzzle has a rule that the n queens problem has not");
        }
        let is_exclusive =
            |line: Line| steps.iter().any(|&step| step.by == line.direction() && step.range >= board.longest_ray(step));
        if board.area() > 1 && !Line::OF_SQUARES.into_iter().all(is_exclusive) {
            return decline("it needs at most one piece in every row, column and diagonal");
        }
        let fills_lines = |fact: &&Fact| matches!(fact, Fact::EachGroup { range, .. } if !range.contains(&0));
        let must_fill = *rules.pieces.start() >= size.into() || rules.others.iter().any(fills_lines);
        if !must_fill && rules.weight() <= 0 {
            return decline("it needs as many queens as the shorter side is long");
        }
        let key = facts.key.as_ref().map_or(0, |key| key.value(&[size as usize]));
        Ok(Self { size, rectangle, must_fill, score: rules.score(size as usize), key, rules })
    }

    /// Whether the number of queens, or the given ones, break the rules already.
    pub fn is_contradictory(&self) -> bool {
        let OneKind { board, given, pieces, .. } = &self.rules;
        let is_shared = |line: Line| !given.iter().map(|&pos| line.through(board, pos)).all_unique();
        *pieces.start() > self.size.into()
            || given.iter().any(|&pos| !self.rules.allows(pos))
            || Line::OF_SQUARES.into_iter().any(is_shared)
    }
}
