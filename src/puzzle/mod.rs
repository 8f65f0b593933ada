//! What a puzzle and a placement are: the board, the moves and the rules. All geometry is here.

mod area;
mod board;
mod constant;
mod copies;
mod distinct;
mod expr;
mod gait;
mod geometry;
mod group;
mod islands;
mod kind;
mod lattice;
mod line;
mod moves;
mod names;
mod placement;
mod random;
mod rule;
mod shape;
mod stencil;
#[cfg(test)]
mod tests;
mod transform;
mod vector;

pub use board::{Board, Rectangle, Regions, Terrain};
pub use copies::Copies;
pub use distinct::{Compared, Measure};
pub use expr::{Area, Comparison, Cond, Coordinate, Corner, Domain, Expr, Focus, Operator, Selector, Set, overflow};
pub use gait::{Gait, Hop, Manner};
pub use geometry::{Edges, Form, Geometry, Pos};
pub use group::{Group, Grouping};
pub use islands::Islands;
pub use kind::{COLOURS, Kind, KindId, KindSet};
pub use lattice::Lattice;
pub use line::Line;
pub use moves::{Move, Step};
pub use placement::Placement;
pub use rule::{Demand, Objective, Rule, Sense};
pub use shape::{Freedom, Shape, polyominoes};
pub use transform::{Symmetry, Transform};
pub use vector::Vector;

use crate::source::Span;

/// A puzzle with its parameters filled in.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub board: Board,
    /// In the order of `use`.
    pub kinds: Vec<Kind>,
    /// Whether riders pass through pieces.
    pub xray: bool,
    pub rules: Vec<Rule>,
    pub objective: Option<Objective>,
    /// What a count is split by.
    pub key: Option<(Expr, Span)>,
}

impl Puzzle {
    pub fn all_kinds(&self) -> KindSet {
        (0..self.kinds.len()).collect()
    }

    /// The pieces that its rules place, perhaps with repeats.
    pub fn givens(&self) -> impl Iterator<Item = (Pos, KindId)> {
        let placed = self.rules.iter().filter_map(|rule| match &rule.demand {
            Demand::Place { kind, cells } => Some(cells.iter().map(|&pos| (pos, *kind))),
            _ => None,
        });
        placed.flatten()
    }

    /// The same puzzle with one more rule, which the user did not write.
    pub fn with(&self, demand: Demand) -> Self {
        let mut puzzle = self.clone();
        puzzle.rules.push(Rule::derived(demand));
        puzzle
    }

    /// The puzzle, now with no objective, whose solutions are those that score `score` or more.
    pub fn scoring_at_least(&self, score: i64) -> Self {
        let mut puzzle = self.clone();
        if let Some(Objective { sense, expr, span }) = puzzle.objective.take() {
            let comparison = match sense {
                Sense::Maximize => Comparison::AtLeast,
                Sense::Minimize => Comparison::AtMost,
            };
            let demand = Demand::Holds(Cond::Compare(expr, comparison, Expr::Const(sense.orient(score))));
            puzzle.rules.push(Rule { demand, span });
        }
        puzzle
    }

    /// The objective that a score stands for, if the puzzle has one.
    pub fn objective_of(&self, score: i64) -> Option<i64> {
        self.objective.as_ref().map(|objective| objective.sense.orient(score))
    }

    /// The number from 0 of the variable "`kind` stands on `pos`", in every model and export.
    pub fn variable(&self, kind: KindId, pos: Pos) -> usize {
        kind * self.board.area() as usize + self.board.index(pos)
    }

    /// The placement that the values of the placement variables describe.
    pub fn placement_of(&self, values: &[bool]) -> Placement {
        let area = self.board.area() as usize;
        let chosen = values.iter().take(area * self.kinds.len()).enumerate().filter(|(_, value)| **value);
        Placement::new(chosen.map(|(var, _)| (self.board.pos(var % area), var / area)).collect())
    }
}
