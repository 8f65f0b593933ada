//! Rotations and reflections of the board, alone or with an exchange of kinds.

use std::ops::Neg;

use super::{Board, KindId, Move, Placement, Pos, Step};

/// One of the eight symmetries of a square: first the transposition, then the two reflections.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Transform {
    pub transpose: bool,
    /// Top to bottom.
    pub flip: bool,
    /// Left to right.
    pub mirror: bool,
}

impl Transform {
    pub const IDENTITY: Self = Self::numbered(0);
    pub const MIRROR: Self = Self::numbered(1);
    pub const FLIP: Self = Self::numbered(2);
    pub const ROTATE_180: Self = Self::numbered(3);
    pub const DIAGONAL: Self = Self::numbered(4);
    pub const ROTATE_90: Self = Self::numbered(5);
    pub const ANTIDIAGONAL: Self = Self::numbered(7);

    const fn numbered(number: u8) -> Self {
        Self { transpose: number & 4 != 0, flip: number & 2 != 0, mirror: number & 1 != 0 }
    }

    /// The identity first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..8).map(Self::numbered)
    }

    /// A transform that transposes needs a square board.
    pub fn apply(self, board: &Board, pos: Pos) -> Pos {
        let Pos { row, col } = if self.transpose { Pos::new(pos.col, pos.row) } else { pos };
        Pos::new(
            if self.flip { board.rows - 1 - row } else { row },
            if self.mirror { board.cols - 1 - col } else { col },
        )
    }

    /// To so many down and so many right.
    pub fn apply_to_vector<T: Neg<Output = T>>(self, (down, right): (T, T)) -> (T, T) {
        let (down, right) = if self.transpose { (right, down) } else { (down, right) };
        (if self.flip { -down } else { down }, if self.mirror { -right } else { right })
    }

    pub fn apply_to_step(self, step: Step) -> Step {
        let (down, right) = self.apply_to_vector((step.down, step.right));
        Step { down, right, ..step }
    }

    pub fn apply_to_move(self, moves: &Move) -> Move {
        Move::new(moves.steps().iter().map(|&step| self.apply_to_step(step)))
    }

    /// This transform followed by `next`.
    pub fn then(self, next: Self) -> Self {
        let (flip, mirror) = if next.transpose { (self.mirror, self.flip) } else { (self.flip, self.mirror) };
        Self { transpose: self.transpose ^ next.transpose, flip: flip ^ next.flip, mirror: mirror ^ next.mirror }
    }

    pub fn inverse(self) -> Self {
        if self.transpose { Self { flip: self.mirror, mirror: self.flip, ..self } } else { self }
    }
}

/// A map of placements: a transform, then a shift across joined edges, with kinds exchanged.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symmetry {
    pub transform: Transform,
    /// Down and right; 0 along an axis whose edges are open.
    pub shift: (u32, u32),
    /// The kind that each kind becomes: a permutation.
    pub kinds: Vec<KindId>,
}

impl Symmetry {
    /// `transform` alone, on a puzzle with `kinds` kinds.
    pub fn of(transform: Transform, kinds: usize) -> Self {
        Self { transform, shift: (0, 0), kinds: (0..kinds).collect() }
    }

    pub fn keeps_kinds(&self) -> bool {
        self.kinds.iter().enumerate().all(|(kind, &image)| kind == image)
    }

    pub fn is_identity(&self) -> bool {
        self.transform == Transform::IDENTITY && self.shift == (0, 0) && self.keeps_kinds()
    }

    /// This symmetry followed by `next`. Neither shifts.
    pub fn then(&self, next: &Self) -> Self {
        Self {
            transform: self.transform.then(next.transform),
            shift: (0, 0),
            kinds: self.kinds.iter().map(|&kind| next.kinds[kind]).collect(),
        }
    }

    /// The inverse of a symmetry that does not shift.
    pub fn inverse(&self) -> Self {
        let mut kinds = self.kinds.clone();
        self.kinds.iter().enumerate().for_each(|(kind, &image)| kinds[image] = kind);
        Self { transform: self.transform.inverse(), shift: (0, 0), kinds }
    }

    pub fn pos(&self, board: &Board, pos: Pos) -> Pos {
        let Pos { row, col } = self.transform.apply(board, pos);
        Pos::new((row + self.shift.0) % board.rows, (col + self.shift.1) % board.cols)
    }

    pub fn piece(&self, board: &Board, (pos, kind): (Pos, KindId)) -> (Pos, KindId) {
        (self.pos(board, pos), self.kinds[kind])
    }

    pub fn image(&self, board: &Board, placement: &Placement) -> Placement {
        Placement::new(placement.pieces().iter().map(|&piece| self.piece(board, piece)).collect())
    }
}
