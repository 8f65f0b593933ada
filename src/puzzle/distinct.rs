//! The things of which `distinct` allows no two to be equal.

use super::{Board, Edges, Line, Pos, Set};

#[derive(Clone, Debug)]
pub enum Compared {
    /// The pieces on each row, or on each column.
    Contents(Line),
    /// The numbers of the members that have one.
    Numbers(Set),
    Pairs(Measure, Set),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// Of ordered pairs, so each two members have two.
    Differences,
    /// Needs open edges.
    Distances,
}

impl Board {
    /// The vector from one position to another. Along joined edges it runs down or right.
    pub fn difference(&self, from: Pos, to: Pos) -> (i64, i64) {
        let along = |from: u32, to: u32, size: u32, joined: bool| {
            let difference = i64::from(to) - i64::from(from);
            if joined { difference.rem_euclid(size.into()) } else { difference }
        };
        (
            along(from.row, to.row, self.rows, self.edges == Edges::Torus),
            along(from.col, to.col, self.cols, self.edges != Edges::Open),
        )
    }

    /// On open edges.
    pub fn squared_distance(&self, from: Pos, to: Pos) -> i64 {
        let (down, right) = self.difference(from, to);
        down * down + right * right
    }
}

impl Measure {
    /// What no other two members may share with these two. `None` if they repeat a value by themselves,
    /// as two do that lie half way round joined edges.
    pub fn of_pair(self, board: &Board, one: Pos, other: Pos) -> Option<(i64, i64)> {
        match self {
            Self::Differences => {
                let (there, back) = (board.difference(one, other), board.difference(other, one));
                (there != back).then_some(there.max(back))
            }
            Self::Distances => Some((board.squared_distance(one, other), 0)),
        }
    }
}
