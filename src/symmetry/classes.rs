//! When two solutions count as the same.

use itertools::{Itertools, iproduct};

use super::{colour_exchanges, colours, invariance, of_board};
use crate::{
    error::Error,
    limits,
    puzzle::{KindId, Placement, Puzzle, Symmetry, Transform, Vector},
};

/// A group of maps of placements, chosen by the board and the user, whatever the rules are.
#[derive(Clone)]
pub struct Equivalence {
    transforms: Vec<Transform>,
    exchanges: Vec<Vec<Option<KindId>>>,
}

impl Equivalence {
    pub fn new(puzzle: &Puzzle, up_to_symmetry: bool, swap_colours: bool) -> Result<Self, Error> {
        if swap_colours {
            limits::SWAPPED_COLOURS.check(colours(puzzle).len())?;
        }
        Ok(Self {
            transforms: if up_to_symmetry { of_board(&puzzle.board) } else { vec![Transform::IDENTITY] },
            exchanges: colour_exchanges(puzzle).take(if swap_colours { usize::MAX } else { 1 }).collect(),
        })
    }

    pub fn transforms(&self) -> &[Transform] {
        &self.transforms
    }

    pub fn order(&self) -> usize {
        self.transforms.len() * self.exchanges.len()
    }

    /// The placements that are the same as `placement`, itself included, each once and in order.
    pub fn class_of(&self, puzzle: &Puzzle, placement: &Placement) -> Vec<Placement> {
        let images = iproduct!(&self.transforms, &self.exchanges).filter_map(|(transform, kinds)| {
            let pieces =
                placement.pieces().iter().map(|&(pos, kind)| Some((transform.apply(&puzzle.board, pos), kinds[kind]?)));
            pieces.collect::<Option<_>>().map(Placement::new)
        });
        images.sorted_unstable().dedup().collect()
    }

    /// If the whole group keeps the puzzle, as Burnside's lemma needs: one symmetry for each batch
    /// that must fix equally many solutions, with the batch's size. The identity is first.
    pub fn batches(&self, puzzle: &Puzzle) -> Option<Vec<(Symmetry, usize)>> {
        let exchanges: Vec<Vec<KindId>> =
            self.exchanges.iter().map(|kinds| kinds.iter().copied().collect()).collect::<Option<_>>()?;
        let group = iproduct!(exchanges, &self.transforms)
            .map(|(kinds, &transform)| Symmetry { transform, shift: Vector::ZERO, kinds })
            .collect_vec();
        if !group.iter().all(invariance(puzzle)) {
            return None;
        }
        // A symmetry fixes as many solutions as its inverse and its conjugates do.
        let least_alike = |symmetry: &Symmetry| {
            let conjugates = group.iter().map(|other| other.inverse().then(symmetry).then(other));
            conjugates.map(|conjugate| conjugate.inverse().min(conjugate)).min()
        };
        Some(
            group
                .iter()
                .filter_map(least_alike)
                .sorted()
                .dedup_with_count()
                .map(|(size, symmetry)| (symmetry, size))
                .collect(),
        )
    }
}
