//! The statements that say what a solution is.

use super::{Cond, Domain, Expr, Group, Islands, KindId, KindSet, Pos, Selector, Symmetry};
use crate::source::{Source, Span};

#[derive(Clone, Debug)]
pub struct Rule {
    pub demand: Demand,
    /// The statement as it was written.
    pub span: Span,
}

impl Rule {
    /// A rule that stands in no text.
    pub fn derived(demand: Demand) -> Self {
        Self { demand, span: Source::new("a derived rule", "").whole() }
    }
}

#[derive(Clone, Debug)]
pub enum Demand {
    Holds(Cond),
    Each(Domain, Cond),
    /// In the condition, a set means its members in the island.
    EachIsland(Islands, Cond),
    /// One member's share of an `each` over groups.
    InGroup(Group, Cond),
    /// One member's share of an `each` over the copies of a shape.
    InCopy(Vec<Pos>, Cond),
    /// One member's share of an `each` over a set.
    AtPosition(Pos, Cond),
    Place {
        kind: KindId,
        cells: Vec<Pos>,
    },
    /// No piece of `from` attacks one of `to`, nor the other way round if `mutual`.
    NoAttacks {
        from: KindSet,
        to: KindSet,
        mutual: bool,
    },
    NoRectangles {
        rows: u32,
        cols: u32,
        of: Selector,
    },
    NoSquares {
        tilted: bool,
        of: Selector,
    },
    /// The placement is its own image.
    Symmetric(Symmetry),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    Maximize,
    Minimize,
}

impl Sense {
    /// Turns an objective into a score, of which more is better, and a score back.
    pub fn orient(self, value: i64) -> i64 {
        match self {
            Self::Maximize => value,
            Self::Minimize => value.saturating_neg(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Objective {
    pub sense: Sense,
    pub expr: Expr,
    pub span: Span,
}
