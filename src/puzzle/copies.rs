//! The copies of shapes that lie on a board, each once.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::{Board, Edges, Focus, Pos, Shape, Symmetry, Transform, Vector, stencil::Stencil};
use crate::{error::Error, limits};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Copies {
    /// On a rectangle, which may be too large to list them. No two are shifts of each other.
    Shifted(Vec<Stencil>),
    /// In order, and for each index of a position, the numbers of those that hold it.
    Listed { copies: Vec<Vec<Pos>>, through: Vec<Vec<u32>> },
}

impl Copies {
    /// Wherever the shapes, which have equally many positions, can be moved to.
    pub fn of(shapes: impl IntoIterator<Item = Shape>, board: &Board) -> Result<Self, Error> {
        let Some(rectangle) = board.rectangle() else { return Self::listed(shapes, board) };
        let (mut stencils, mut size) = (BTreeMap::new(), 0u64);
        for stencil in shapes.into_iter().filter_map(|shape| Stencil::of(&shape, board, rectangle)) {
            if !stencils.contains_key(&stencil.first) {
                size = size.saturating_add(stencil.size());
                limits::COPIES.check(size)?;
                stencils.insert(stencil.first.clone(), stencil);
            }
        }
        Ok(Self::Shifted(stencils.into_values().collect()))
    }

    fn listed(shapes: impl IntoIterator<Item = Shape>, board: &Board) -> Result<Self, Error> {
        let (mut copies, mut visited) = (BTreeSet::new(), 0u64);
        for shape in shapes {
            visited += board.area() * shape.len() as u64;
            limits::POSITIONS.check(visited)?;
            // Moved once round a Möbius strip, a shape is upside down.
            let flipped = shape.iter().map(|&at| Transform::FLIP.apply_to_vector(at)).collect_vec();
            for shape in std::iter::once(shape).chain((board.edges == Edges::Moebius).then_some(flipped)) {
                copies.extend(board.own_positions().filter_map(|first| board.copy_from(first, &shape)));
            }
        }
        board.check_walkable()?;
        let mut through = vec![Vec::new(); board.area() as usize];
        for (copy, number) in copies.iter().zip(0..) {
            copy.iter().for_each(|&pos| through[board.index(pos)].push(number));
        }
        Ok(Self::Listed { copies: copies.into_iter().collect(), through })
    }

    /// How many positions each copy has.
    pub fn positions_of_each(&self) -> usize {
        match self {
            Self::Shifted(stencils) => stencils.first().map_or(0, |stencil| stencil.first.len()),
            Self::Listed { copies, .. } => copies.first().map_or(0, Vec::len),
        }
    }

    /// A bound on the positions of all copies together.
    pub fn size(&self) -> u64 {
        match self {
            Self::Shifted(stencils) => stencils.iter().map(Stencil::size).sum(),
            Self::Listed { copies, .. } => (copies.len() * self.positions_of_each()) as u64,
        }
    }

    /// Each with its positions in order. Under a position, only the copies that hold it.
    pub fn under<'a>(&'a self, focus: Focus, board: &'a Board) -> Box<dyn Iterator<Item = Vec<Pos>> + 'a> {
        match (self, focus) {
            (Self::Shifted(stencils), Focus::At(pos)) => {
                Box::new(stencils.iter().flat_map(move |stencil| stencil.copies_through(pos, board)))
            }
            (Self::Shifted(stencils), _) => Box::new(stencils.iter().flat_map(|stencil| stencil.copies(board))),
            (Self::Listed { copies, through }, Focus::At(pos)) => {
                Box::new(through[board.index(pos)].iter().map(|&number| copies[number as usize].clone()))
            }
            (Self::Listed { copies, .. }, _) => Box::new(copies.iter().cloned()),
        }
    }

    /// A list that tells the copies' images under a symmetry of the board from any other copies.
    pub fn outline(&self, symmetry: &Symmetry, board: &Board) -> Vec<Vec<Pos>> {
        let of_stencil = |stencil: &Stencil| {
            let offsets = stencil.first.iter().map(|&pos| symmetry.transform.apply_to_vector(board.coordinates(pos)));
            Stencil::of(&offsets.collect_vec(), board, board.rectangle()?).map(|image| image.first)
        };
        let of_copy = |copy: &Vec<Pos>| copy.iter().map(|&pos| symmetry.pos(board, pos)).sorted_unstable().collect();
        match self {
            Self::Shifted(stencils) => stencils.iter().filter_map(of_stencil).sorted_unstable().collect(),
            Self::Listed { copies, .. } => copies.iter().map(of_copy).sorted_unstable().collect(),
        }
    }
}

impl Board {
    /// Whether the shape has a copy.
    pub(super) fn holds(&self, shape: &[Vector]) -> bool {
        match self.rectangle() {
            Some(rectangle) => Stencil::of(shape, self, rectangle).is_some(),
            None => self.own_positions().any(|first| self.copy_from(first, shape).is_some()),
        }
    }

    /// The copy with the shape's first offset on `first`, unless it leaves the board or meets itself.
    fn copy_from(&self, first: Pos, shape: &[Vector]) -> Option<Vec<Pos>> {
        let mut copy: Vec<Pos> = shape.iter().map(|&at| self.offset(first, at - shape[0])).collect::<Option<_>>()?;
        copy.sort_unstable();
        copy.dedup();
        (copy.len() == shape.len()).then_some(copy)
    }
}
