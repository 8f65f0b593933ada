//! The copies of shapes that lie on a board, each once. Only one of each orientation and size is stored.

use std::{collections::BTreeMap, ops::Range};

use itertools::{Itertools, iproduct};

use super::{Board, Edges, Focus, Offset, Pos, Shape, Transform};
use crate::{error::Error, limits};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Copies {
    /// No two are shifts of each other.
    stencils: Vec<Stencil>,
}

/// The copies that are shifts of one another.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Stencil {
    /// The least of them, in order. A copy's *corner* is its shift from this one.
    first: Vec<Pos>,
    corners: (Range<u32>, Range<u32>),
    /// The shifts across joined edges that leave a copy as it is.
    periods: Vec<Offset>,
}

impl Copies {
    /// Wherever the shapes, which have equally many positions, can be moved to.
    pub fn of(shapes: impl IntoIterator<Item = Shape>, board: &Board) -> Result<Self, Error> {
        let (mut stencils, mut size) = (BTreeMap::new(), 0u64);
        for stencil in shapes.into_iter().filter_map(|shape| Stencil::of(&shape, board)) {
            if !stencils.contains_key(&stencil.first) {
                size = size.saturating_add(stencil.size());
                limits::COPIES.check(size)?;
                stencils.insert(stencil.first.clone(), stencil);
            }
        }
        Ok(Self { stencils: stencils.into_values().collect() })
    }

    /// How many positions each copy has.
    pub fn positions_of_each(&self) -> usize {
        self.stencils.first().map_or(0, |stencil| stencil.first.len())
    }

    /// A bound on the positions of all copies together.
    pub fn size(&self) -> u64 {
        self.stencils.iter().map(Stencil::size).sum()
    }

    /// Each with its positions in order. Under a position, only the copies that hold it.
    pub fn under<'a>(&'a self, focus: Focus, board: &'a Board) -> Box<dyn Iterator<Item = Vec<Pos>> + 'a> {
        let stencils = self.stencils.iter();
        match focus {
            Focus::At(pos) => Box::new(stencils.flat_map(move |stencil| {
                let back = move |own: &Pos| board.offset(pos, -i64::from(own.row), -i64::from(own.col));
                stencil.first.iter().filter_map(back).filter_map(|corner| stencil.copy_at(corner, board))
            })),
            _ => Box::new(stencils.flat_map(|stencil| {
                let corners = iproduct!(stencil.corners.0.clone(), stencil.corners.1.clone());
                corners.filter_map(|(row, col)| stencil.copy_at(Pos::new(row, col), board))
            })),
        }
    }

    /// A list that tells the copies' images under a symmetry of the board from any other copies.
    pub fn outline(&self, transform: Transform, board: &Board) -> Vec<Vec<Pos>> {
        let image = |stencil: &Stencil| {
            let offsets = stencil.first.iter().map(|pos| transform.apply_to_vector((pos.row.into(), pos.col.into())));
            Stencil::of(&offsets.collect_vec(), board).map(|image| image.first)
        };
        self.stencils.iter().filter_map(image).sorted_unstable().collect()
    }
}

impl Board {
    /// Whether the shape has a copy.
    pub fn holds(&self, shape: &[Offset]) -> bool {
        Stencil::of(shape, self).is_some()
    }
}

impl Stencil {
    /// `None` if the shape does not fit, or if two of its positions meet across joined edges.
    fn of(shape: &[Offset], board: &Board) -> Option<Self> {
        let (rows_join, cols_join) = (board.edges == Edges::Torus, board.edges != Edges::Open);
        let (top, left) = (shape.iter().map(|offset| offset.0).min()?, shape.iter().map(|offset| offset.1).min()?);
        let moved = |origin: Offset| {
            let positions = shape.iter().map(|at| board.offset(Pos::new(0, 0), at.0 - origin.0, at.1 - origin.1));
            positions.collect::<Option<Vec<_>>>().map(|positions| positions.into_iter().sorted_unstable().collect_vec())
        };
        // Along joined edges any of its positions may be the first.
        let origins = shape.iter().map(|at| (if rows_join { at.0 } else { top }, if cols_join { at.1 } else { left }));
        let copies: Vec<_> = origins.unique().map(|origin| Some((moved(origin)?, origin))).collect::<Option<_>>()?;
        let (first, origin) = copies.iter().min().filter(|(first, _)| first.iter().all_unique())?.clone();
        let alike = copies.iter().filter(|(copy, other)| *copy == first && *other != origin);
        let periods = alike.map(|(_, other)| (other.0 - origin.0, other.1 - origin.1)).collect();
        let (bottom, right) = (first.iter().map(|pos| pos.row).max()?, first.iter().map(|pos| pos.col).max()?);
        let corners =
            (0..board.rows - if rows_join { 0 } else { bottom }, 0..board.cols - if cols_join { 0 } else { right });
        Some(Self { first, corners, periods })
    }

    fn size(&self) -> u64 {
        (u64::from(self.corners.0.end) * u64::from(self.corners.1.end)).saturating_mul(self.first.len() as u64)
    }

    /// `None` if it leaves the board, or has a lesser corner too.
    fn copy_at(&self, corner: Pos, board: &Board) -> Option<Vec<Pos>> {
        if self.periods.iter().any(|&(down, right)| board.offset(corner, down, right) < Some(corner)) {
            return None;
        }
        let positions = self.first.iter().map(|pos| board.offset(corner, pos.row.into(), pos.col.into()));
        let mut positions: Vec<Pos> = positions.collect::<Option<_>>()?;
        positions.sort_unstable();
        Some(positions)
    }
}
