//! Shapes, and the ways in which they may be turned and enlarged.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::{Board, Copies, Edges, Lattice, Step, Transform, Vector};
use crate::{error::Error, limits};

/// One or more offsets, all different.
pub type Shape = Vec<Vector>;

/// What may be done to a shape, besides moving it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freedom {
    Fixed,
    /// As the lattice allows, and mirrored.
    Turned,
    /// That, and enlarged by a whole factor.
    Scaled,
    /// Any size and any angle. Needs open edges.
    Similar,
}

/// Every shape of `size` positions that are joined by their sides, in each of its orientations.
pub fn polyominoes(lattice: Lattice, size: usize) -> Vec<Shape> {
    let wazir = lattice.wazir();
    let grown = |shapes: BTreeSet<Shape>| {
        let larger = shapes.iter().flat_map(|shape| {
            let beside = iproduct!(shape, wazir.steps()).map(|(&at, step)| at + step.by);
            beside.filter(|next| !shape.contains(next)).map(|next| from_origin([&shape[..], &[next]].concat()))
        });
        larger.collect()
    };
    (1..size).fold(BTreeSet::from([vec![Vector::ZERO]]), |shapes, _| grown(shapes)).into_iter().collect()
}

/// In order, and moved so that the first offset is 0.
fn from_origin(mut shape: Shape) -> Shape {
    shape.sort_unstable();
    let first = shape[0];
    shape.into_iter().map(|at| at - first).collect()
}

impl Freedom {
    /// The copies of any of the shapes, which have equally many positions.
    pub fn copies(self, shapes: &[Shape], board: &Board) -> Result<Copies, Error> {
        let turned = || {
            let images = iproduct!(shapes, board.lattice().turns())
                .map(|(shape, turn)| shape.iter().map(|&offset| turn.apply_to_vector(offset)).collect());
            images.map(from_origin).unique().collect_vec()
        };
        match self {
            Self::Fixed => Copies::of(shapes.iter().cloned(), board),
            Self::Turned => Copies::of(turned(), board),
            Self::Scaled | Self::Similar if shapes[0].len() == 1 => Self::Fixed.copies(shapes, board),
            Self::Scaled => Copies::of(turned().iter().flat_map(|shape| enlargements(shape, board)), board),
            Self::Similar => Copies::of(similar_shapes(shapes, board)?, board),
        }
    }
}

/// A shape that has no copy has none when it is enlarged. Across joined edges, larger factors repeat smaller ones.
fn enlargements(shape: &Shape, board: &Board) -> impl Iterator<Item = Shape> {
    let factors = 1..=i64::from(board.longest_ray(Step { by: Vector::RIGHT, range: Step::ENDLESS }));
    let enlarged = |factor: i64| shape.iter().map(|&at| at * factor).collect_vec();
    let may_fit = move |&factor: &i64| factor > 1 && board.edges != Edges::Open || board.holds(&enlarged(factor));
    factors.take_while(may_fit).map(enlarged)
}

/// A shape is similar to another if its distances are in proportion. Its first offset stays at 0, its second may go
/// anywhere, and each further one is sought among the vectors of the right length.
fn similar_shapes(shapes: &[Shape], board: &Board) -> Result<BTreeSet<Shape>, Error> {
    // Any two positions may start a copy.
    limits::COPIES.check(board.area().saturating_mul(board.area()) / 4)?;
    let (lattice, longest) = (board.lattice(), board.size().map(|side| side - 1));
    let length = |by: Vector| i128::from(lattice.squared_length(by));
    let vectors = (-longest).up_to(longest).filter(|&by| by != Vector::ZERO);
    let by_length = vectors.clone().into_group_map_by(|&by| length(by));
    let least_turn = |shape: &Shape| {
        let turn = |turn: Transform| from_origin(shape.iter().map(|&at| turn.apply_to_vector(at)).collect());
        lattice.turns().into_iter().map(turn).min()
    };
    let (mut similar, mut tried) = (BTreeSet::new(), 0);
    for (shape, second) in iproduct!(shapes.iter().filter_map(least_turn).unique(), vectors) {
        let (scale, unit) = (length(second), length(shape[1]));
        let mut images = vec![vec![Vector::ZERO, second]];
        for &at in &shape[2..] {
            let candidates = by_length.get(&(length(at) * scale / unit)).map_or(&[][..], Vec::as_slice);
            tried += images.len() * candidates.len();
            let fits = |&(image, &next): &(&Shape, &Vector)| {
                image.iter().zip(&shape).all(|(&own, &model)| length(next - own) * unit == length(at - model) * scale)
            };
            let longer =
                iproduct!(&images, candidates).filter(fits).map(|(image, &next)| [&image[..], &[next]].concat());
            images = longer.collect();
        }
        limits::POSITIONS.check(tried)?;
        similar.extend(images.into_iter().map(from_origin));
    }
    Ok(similar)
}
