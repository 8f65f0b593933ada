//! Rotations and reflections of the board, alone or with an exchange of kinds.

use std::cmp::Ordering;

use super::{Geometry, KindId, Move, Placement, Pos, Step, Vector};

/// A symmetry of a lattice, as the rows of its matrix. On a board it acts about the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transform([[i8; 3]; 3]);

impl Transform {
    /// Stored counts depend on the order of these.
    pub const OF_SQUARE: [Self; 8] = [
        Self::IDENTITY,
        Self::MIRROR,
        Self::FLIP,
        Self::ROTATE_180,
        Self::DIAGONAL,
        Self::ROTATE_90,
        Self::flat([0, -1], [1, 0]),
        Self::ANTIDIAGONAL,
    ];
    pub const IDENTITY: Self = Self::flat([1, 0], [0, 1]);
    pub const MIRROR: Self = Self::flat([1, 0], [0, -1]);
    pub const FLIP: Self = Self::flat([-1, 0], [0, 1]);
    pub const ROTATE_180: Self = Self::flat([-1, 0], [0, -1]);
    pub const DIAGONAL: Self = Self::flat([0, 1], [1, 0]);
    pub const ROTATE_90: Self = Self::flat([0, 1], [-1, 0]);
    pub const ANTIDIAGONAL: Self = Self::flat([0, -1], [-1, 0]);
    pub const ROTATE_60: Self = Self::flat([0, 1], [-1, 1]);
    pub(super) const MIRROR_HEXAGONS: Self = Self::flat([1, 0], [1, -1]);
    pub(super) const LAYERS_REVERSED: Self = Self([[-1, 0, 0], [0, 1, 0], [0, 0, 1]]);
    pub(super) const ROUND_A_CORNER: Self = Self([[0, 1, 0], [0, 0, 1], [1, 0, 0]]);

    /// Within each layer: how the new row and the new column come from the old ones.
    const fn flat(down: [i8; 2], right: [i8; 2]) -> Self {
        Self([[1, 0, 0], [0, down[0], down[1]], [0, right[0], right[1]]])
    }

    /// It must be one of the board's [`turns`](Geometry::turns). What lies beyond the outline stays in place.
    #[inline]
    pub fn apply(self, board: &Geometry, pos: Pos) -> Pos {
        let centre = board.sixfold_centre();
        let image = self.apply_to_vector(board.coordinates(pos) * 6 - centre) + centre;
        board.in_grid(image.map(|part| part / 6)).filter(|_| board.has(pos)).unwrap_or(pos)
    }

    #[inline]
    pub fn apply_to_vector(self, by: Vector) -> Vector {
        let part = |[deep, down, right]: [i8; 3]| by.dot(Vector::of([deep.into(), down.into(), right.into()]));
        Vector::of([part(self.0[0]), part(self.0[1]), part(self.0[2])])
    }

    pub fn apply_to_step(self, step: Step) -> Step {
        Step { by: self.apply_to_vector(step.by), ..step }
    }

    pub fn apply_to_move(self, moves: &Move) -> Move {
        Move::new(moves.steps().iter().map(|&step| self.apply_to_step(step)))
    }

    /// How a position's coordinate along `axis` follows from the coordinates of its image, but for a constant.
    pub fn apply_to_coordinate(self, axis: Vector) -> Vector {
        let back = self.inverse();
        Vector::of([Vector::DEEP, Vector::DOWN, Vector::RIGHT].map(|unit| back.apply_to_vector(unit).dot(axis)))
    }

    /// Whether it turns rows into columns.
    pub fn transposes(self) -> bool {
        self.apply_to_vector(Vector::RIGHT).either_way() == Vector::DOWN
    }

    /// Whether what then runs along `axis` runs backwards.
    pub fn reverses(self, axis: Vector) -> bool {
        self.apply_to_vector(Vector::of([1; 3])).dot(axis) < 0
    }

    /// This transform followed by `next`.
    pub fn then(self, next: Self) -> Self {
        Self(next.0.map(|row| [0, 1, 2].map(|col| (0..3).map(|inner| row[inner] * self.0[inner][col]).sum())))
    }

    /// Each once, from the identity on.
    pub(super) fn powers(self) -> impl Iterator<Item = Self> + Clone {
        let next = move |power: &Self| Some(power.then(self)).filter(|&next| next != Self::IDENTITY);
        std::iter::successors(Some(Self::IDENTITY), next)
    }

    pub fn inverse(self) -> Self {
        self.powers().last().unwrap_or(self)
    }
}

/// Those [of a square](Transform::OF_SQUARE) come first, in their order.
impl Ord for Transform {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |transform: &Self| (Self::OF_SQUARE.iter().take_while(|&own| own != transform).count(), transform.0);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Transform {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A map of placements: a transform, then a shift across joined edges, with kinds exchanged.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symmetry {
    pub transform: Transform,
    /// Along the board's [`looped_axes`](Geometry::looped_axes).
    pub shift: Vector,
    /// The kind that each kind becomes: a permutation.
    pub kinds: Vec<KindId>,
}

impl Symmetry {
    /// `transform` alone, on a puzzle with `kinds` kinds.
    pub fn of(transform: Transform, kinds: usize) -> Self {
        Self { transform, shift: Vector::ZERO, kinds: (0..kinds).collect() }
    }

    pub fn keeps_kinds(&self) -> bool {
        self.kinds.iter().enumerate().all(|(kind, &image)| kind == image)
    }

    pub fn is_identity(&self) -> bool {
        self.transform == Transform::IDENTITY && self.shift == Vector::ZERO && self.keeps_kinds()
    }

    /// This symmetry followed by `next`. Neither shifts.
    pub fn then(&self, next: &Self) -> Self {
        Self {
            transform: self.transform.then(next.transform),
            shift: Vector::ZERO,
            kinds: self.kinds.iter().map(|&kind| next.kinds[kind]).collect(),
        }
    }

    /// The inverse of a symmetry that does not shift.
    pub fn inverse(&self) -> Self {
        let mut kinds = self.kinds.clone();
        self.kinds.iter().enumerate().for_each(|(kind, &image)| kinds[image] = kind);
        Self { transform: self.transform.inverse(), shift: Vector::ZERO, kinds }
    }

    pub fn pos(&self, board: &Geometry, pos: Pos) -> Pos {
        let turned = self.transform.apply(board, pos);
        board.offset(turned, self.shift).unwrap_or(turned)
    }

    pub fn piece(&self, board: &Geometry, (pos, kind): (Pos, KindId)) -> (Pos, KindId) {
        (self.pos(board, pos), self.kinds[kind])
    }

    pub fn image(&self, board: &Geometry, placement: &Placement) -> Placement {
        Placement::new(placement.pieces().iter().map(|&piece| self.piece(board, piece)).collect())
    }
}
