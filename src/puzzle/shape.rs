//! Shapes, and the ways in which they may be turned and enlarged.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::{Board, Copies, Edges, Move, Step, Transform};
use crate::error::Error;

/// Down and right.
pub type Offset = (i64, i64);

/// One or more offsets, all different.
pub type Shape = Vec<Offset>;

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

/// Every shape of `size` positions that are joined by their edges, in each of its orientations.
pub fn polyominoes(size: usize) -> Vec<Shape> {
    let wazir = Move::wazir();
    let grown = |shapes: BTreeSet<Shape>| {
        let larger = shapes.iter().flat_map(|shape| {
            let beside = iproduct!(shape, wazir.steps())
                .map(|(&(down, right), step)| (down + i64::from(step.down), right + i64::from(step.right)));
            beside.filter(|next| !shape.contains(next)).map(|next| from_origin([&shape[..], &[next]].concat()))
        });
        larger.collect()
    };
    (1..size).fold(BTreeSet::from([vec![(0, 0)]]), |shapes, _| grown(shapes)).into_iter().collect()
}

/// In order, and moved so that the first offset is 0.
fn from_origin(mut shape: Shape) -> Shape {
    shape.sort_unstable();
    let first = shape[0];
    shape.into_iter().map(|(down, right)| (down - first.0, right - first.1)).collect()
}

impl Freedom {
    /// The copies of any of the shapes, which have equally many positions.
    pub fn copies(self, shapes: &[Shape], board: &Board) -> Result<Copies, Error> {
        let turned = |transforms: &[Transform]| {
            let images = iproduct!(shapes, transforms)
                .map(|(shape, transform)| shape.iter().map(|&offset| transform.apply_to_vector(offset)).collect());
            images.map(from_origin).unique().collect_vec()
        };
        let all = Transform::all().collect_vec();
        match self {
            Self::Fixed => Copies::of(shapes.iter().cloned(), board),
            Self::Turned => Copies::of(turned(&all), board),
            Self::Scaled | Self::Similar if shapes[0].len() == 1 => Self::Fixed.copies(shapes, board),
            Self::Scaled => Copies::of(turned(&all).iter().flat_map(|shape| enlargements(shape, board)), board),
            Self::Similar => {
                board.check_walkable()?;
                let mirrored = turned(&[Transform::IDENTITY, Transform::MIRROR]);
                Copies::of(mirrored.iter().flat_map(|shape| similar_shapes(shape, board)), board)
            }
        }
    }
}

/// A shape that has no copy has none when it is enlarged. Across joined edges, larger factors repeat smaller ones.
fn enlargements(shape: &Shape, board: &Board) -> impl Iterator<Item = Shape> {
    let factors = 1..=i64::from(board.longest_ray(Step { down: 0, right: 1, range: Step::ENDLESS }));
    let enlarged = |factor: i64| shape.iter().map(|(down, right)| (factor * down, factor * right)).collect_vec();
    let may_fit = move |&factor: &i64| factor > 1 && board.edges != Edges::Open || board.holds(&enlarged(factor));
    factors.take_while(may_fit).map(enlarged)
}

/// A similarity that does not mirror is a product of complex numbers. It keeps the first offset at 0, so it is
/// known from where the second goes.
fn similar_shapes(shape: &Shape, board: &Board) -> impl Iterator<Item = Shape> {
    let (rows, cols) = (i128::from(board.rows), i128::from(board.cols));
    let wide = |(down, right): Offset| (i128::from(down), i128::from(right));
    let product = |(a, b): (i128, i128), (c, d): (i128, i128)| (a * c - b * d, a * d + b * c);
    let (down, right) = wide(shape[1]);
    let (conjugate, norm) = ((down, -right), down * down + right * right);
    // Small shapes come first, since they have most copies, and so reach the limit on those soonest.
    let signs = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
    let seconds = iproduct!(0..rows, 0..cols).skip(1).flat_map(move |(a, b)| signs.map(|(x, y)| (x * a, y * b)));
    seconds.filter_map(move |second| {
        let image = |&offset: &Offset| {
            let (down, right) = product(product(wide(offset), conjugate), second);
            let is_within = down.abs() < rows * norm && right.abs() < cols * norm;
            (is_within && down % norm == 0 && right % norm == 0).then(|| ((down / norm) as i64, (right / norm) as i64))
        };
        shape.iter().rev().map(image).collect()
    })
}
