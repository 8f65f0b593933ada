//! The things of which `distinct` allows no two to be equal.

use super::{Geometry, Line, Pos, Set, Vector};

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

impl Geometry {
    /// The vector from one position to another. Along joined edges it runs down or right. A Möbius strip has none.
    pub fn difference(&self, from: Pos, to: Pos) -> Vector {
        self.wrapped(self.coordinates(to) - self.coordinates(from))
    }

    /// On open edges.
    pub fn squared_distance(&self, from: Pos, to: Pos) -> i64 {
        self.lattice().squared_length(self.difference(from, to))
    }
}

impl Measure {
    /// What no other two members may share with these two. `None` if they repeat a value by themselves,
    /// as two do that lie half way round joined edges.
    pub fn of_pair(self, board: &Geometry, one: Pos, other: Pos) -> Option<Vector> {
        match self {
            Self::Differences => {
                let (there, back) = (board.difference(one, other), board.difference(other, one));
                (there != back).then_some(there.max(back))
            }
            Self::Distances => Some(Vector::DOWN * board.squared_distance(one, other)),
        }
    }
}
