//! The copies of a shape on a rectangle that are shifts of one another, of which only one is stored.

use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::{Board, Edges, Pos, Rectangle, Vector};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stencil {
    /// The least of them, in order. A copy's *corner* is its shift from this one.
    pub first: Vec<Pos>,
    corners: (Range<u32>, Range<u32>),
    /// The shifts across joined edges that leave a copy as it is.
    periods: Vec<Vector>,
}

impl Stencil {
    /// `None` if the shape does not fit, or if two of its positions meet across joined edges.
    pub fn of(shape: &[Vector], board: &Board, Rectangle { rows, cols, edges, .. }: Rectangle) -> Option<Self> {
        let (rows_join, cols_join) = (edges == Edges::Torus, edges != Edges::Open);
        let least = shape.iter().copied().reduce(|least, at| least.zip(at, i64::min))?;
        let moved = |origin: Vector| {
            let positions = shape.iter().map(|&at| board.at(at - origin));
            positions.collect::<Option<Vec<_>>>().map(|positions| positions.into_iter().sorted_unstable().collect_vec())
        };
        // Along joined edges any of its positions may be the first.
        let origins = shape.iter().map(|at| {
            Vector::flat(if rows_join { at.down } else { least.down }, if cols_join { at.right } else { least.right })
        });
        let copies: Vec<_> = origins.unique().map(|origin| Some((moved(origin)?, origin))).collect::<Option<_>>()?;
        let (first, origin) = copies.iter().min().filter(|(first, _)| first.iter().all_unique())?.clone();
        let alike = copies.iter().filter(|(copy, other)| *copy == first && *other != origin);
        let periods = alike.map(|&(_, other)| other - origin).collect();
        let (bottom, right) = (first.iter().map(|pos| pos.row).max()?, first.iter().map(|pos| pos.col).max()?);
        let corners = (0..rows - if rows_join { 0 } else { bottom }, 0..cols - if cols_join { 0 } else { right });
        Some(Self { first, corners, periods })
    }

    /// A bound on the positions of all its copies together.
    pub fn size(&self) -> u64 {
        (u64::from(self.corners.0.end) * u64::from(self.corners.1.end)).saturating_mul(self.first.len() as u64)
    }

    pub fn copies(&self, board: &Board) -> impl Iterator<Item = Vec<Pos>> {
        let corners = iproduct!(self.corners.0.clone(), self.corners.1.clone());
        corners.filter_map(move |(row, col)| self.copy_at(Pos::new(row, col), board))
    }

    pub fn copies_through(&self, pos: Pos, board: &Board) -> impl Iterator<Item = Vec<Pos>> {
        let corners = self.first.iter().filter_map(move |&own| board.offset(pos, -board.coordinates(own)));
        corners.filter_map(move |corner| self.copy_at(corner, board))
    }

    /// `None` if it leaves the board, or has a lesser corner too.
    fn copy_at(&self, corner: Pos, board: &Board) -> Option<Vec<Pos>> {
        if self.periods.iter().any(|&period| board.offset(corner, period) < Some(corner)) {
            return None;
        }
        let positions = self.first.iter().map(|&pos| board.offset(corner, board.coordinates(pos)));
        let mut positions: Vec<Pos> = positions.collect::<Option<_>>()?;
        positions.sort_unstable();
        Some(positions)
    }
}
