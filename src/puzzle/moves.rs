//! How a piece attacks.

use itertools::Itertools;
use num_integer::lcm;

use super::{Board, Edges, Pos, Terrain};

/// One direction of attack, repeated up to `range` times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step {
    pub down: i32,
    pub right: i32,
    pub range: u32,
}

impl Step {
    /// The range of a rider.
    pub const ENDLESS: u32 = u32::MAX;

    /// In a puzzle's normal form, this says whether the step rides the whole line.
    pub fn is_endless(self) -> bool {
        self.range == Self::ENDLESS
    }

    pub fn reversed(self) -> Self {
        Self { down: -self.down, right: -self.right, ..self }
    }

    /// The same step on this board: endless if its range never ends a ride.
    pub fn on_board(self, board: &Board) -> Self {
        let crosses_board = self.range > 1 && self.range >= board.longest_ray(self);
        if crosses_board { Self { range: Self::ENDLESS, ..self } } else { self }
    }
}

/// Steps in a normal form, so that equal moves compare equal however they were written.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(Vec<Step>);

impl Move {
    pub fn new(steps: impl IntoIterator<Item = Step>) -> Self {
        let real = steps.into_iter().filter(|step| (step.down, step.right) != (0, 0) && step.range > 0);
        let longest = real.sorted().coalesce(|shorter, longer| {
            if (shorter.down, shorter.right) == (longer.down, longer.right) {
                Ok(longer)
            } else {
                Err((shorter, longer))
            }
        });
        Self(longest.collect())
    }

    /// The step `(a, b)` in all eight orientations.
    pub fn symmetric(a: i32, b: i32, range: u32) -> Self {
        let signs = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
        let steps = signs.into_iter().flat_map(|(x, y)| [(x * a, y * b), (x * b, y * a)]);
        Self::new(steps.map(|(down, right)| Step { down, right, range }))
    }

    pub fn wazir() -> Self {
        Self::symmetric(0, 1, 1)
    }

    pub fn rook() -> Self {
        Self::symmetric(0, 1, Step::ENDLESS)
    }

    pub fn queen() -> Self {
        Self::rook().plus(&Self::symmetric(1, 1, Step::ENDLESS))
    }

    pub fn knight() -> Self {
        Self::symmetric(1, 2, 1)
    }

    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self::new(self.0.iter().chain(&other.0).copied())
    }

    /// The move rotated by 180 degrees.
    pub fn reversed(&self) -> Self {
        Self::new(self.0.iter().map(|step| step.reversed()))
    }

    /// The same move on this board, with each range that never ends a ride made endless.
    pub fn on_board(&self, board: &Board) -> Self {
        Self(self.0.iter().map(|step| step.on_board(board)).collect())
    }

    /// The positions reached from `from` on a board with no pieces, in order and each once. A
    /// single step reaches a wall, so that `clues near W` finds numbered walls; a rider stops short.
    pub fn reach(&self, board: &Board, from: Pos) -> Vec<Pos> {
        let mut reached = Vec::new();
        for &step in &self.0 {
            match step.range {
                1 => reached.extend(board.offset(from, step.down.into(), step.right.into()).filter(|&pos| pos != from)),
                _ => reached.extend(board.ray(from, step)),
            }
        }
        reached.sort_unstable();
        reached.dedup();
        reached
    }
}

impl Board {
    /// A bound on how often `step` can be repeated before it leaves the board or comes back to its start.
    pub fn longest_ray(&self, step: Step) -> u32 {
        let longer_side = self.rows.max(self.cols);
        match self.edges {
            Edges::Open => (longer_side - 1) / step.down.unsigned_abs().max(step.right.unsigned_abs()),
            Edges::Cylinder => longer_side - 1,
            Edges::Torus => u32::try_from(lcm(u64::from(self.rows), self.cols.into()) - 1).unwrap_or(Step::ENDLESS),
        }
    }

    /// The positions that `step` lands on from `from` when no piece is in the way, nearest first.
    /// Holes are among them. A wall ends the ray, and is not.
    pub fn ray(&self, from: Pos, step: Step) -> impl Iterator<Item = Pos> {
        let advance = move |pos: &Pos| self.offset(*pos, step.down.into(), step.right.into());
        std::iter::successors(advance(&from), advance)
            .take(step.range as usize)
            .take_while(move |&pos| pos != from && self.terrain(pos) != Terrain::Wall)
    }
}
