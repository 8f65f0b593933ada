//! How a piece attacks.

use itertools::Itertools;
use num_integer::lcm;

use super::{Board, Edges, Geometry, Lattice, Pos, Terrain, Transform, Vector};

/// One direction of attack, repeated up to `range` times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step {
    pub by: Vector,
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
        Self { by: -self.by, ..self }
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
        let real = steps.into_iter().filter(|step| step.by != Vector::ZERO && step.range > 0);
        let longest = real.sorted().coalesce(
            |shorter, longer| {
                if shorter.by == longer.by { Ok(longer) } else { Err((shorter, longer)) }
            },
        );
        Self(longest.collect())
    }

    /// On squares.
    pub fn queen() -> Self {
        let rider = |by| Lattice::Squares.all_ways(by, Step::ENDLESS);
        rider(Vector::RIGHT).plus(&rider(Vector::flat(1, 1)))
    }

    /// On squares.
    pub fn knight() -> Self {
        Lattice::Squares.all_ways(Vector::flat(1, 2), 1)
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
                1 => reached.extend(board.offset(from, step.by).filter(|&pos| pos != from)),
                _ => reached.extend(board.ray(from, step)),
            }
        }
        reached.sort_unstable();
        reached.dedup();
        reached
    }
}

impl Geometry {
    /// A bound on how often `step` can be repeated before it leaves the board or comes back to its start.
    pub fn longest_ray(&self, step: Step) -> u32 {
        let (sides, longest_side) = (self.size().parts(), self.size().longest_part());
        let steps = match self.edges {
            Edges::Open => (longest_side - 1) / step.by.longest_part(),
            Edges::Cylinder => longest_side - 1,
            Edges::Moebius => longest_side.max(2 * i64::from(self.cols)) - 1,
            Edges::Torus => sides.into_iter().fold(1, lcm) - 1,
        };
        steps.try_into().unwrap_or(Step::ENDLESS)
    }

    /// What the step has turned into after the seam of a Möbius strip. Elsewhere it stays as it is.
    pub fn past_seam(&self, step: Step) -> Step {
        let turns = self.edges == Edges::Moebius && step.by.right != 0;
        if turns { Transform::FLIP.apply_to_step(step) } else { step }
    }

    /// Whether the reversed step always leads back the way that `step` came.
    pub fn retraces(&self, step: Step) -> bool {
        self.past_seam(step) == step
    }

    /// Whether the reversed move leads back from just where `moves` leads to.
    pub fn retraces_move(&self, moves: &Move) -> bool {
        self.edges != Edges::Moebius || moves.steps().iter().all(|&step| moves.steps().contains(&self.past_seam(step)))
    }
}

impl Board {
    /// The positions that `step` lands on from `from` when no piece is in the way, nearest first.
    /// Holes are among them. A wall ends the ray, and is not.
    pub fn ray(&self, from: Pos, step: Step) -> impl Iterator<Item = Pos> {
        let start = self.coordinates(from);
        (1..i64::from(step.range) + 1)
            .map_while(move |steps| self.at(start + step.by * steps))
            .take_while(move |&pos| pos != from && self.terrain(pos) != Terrain::Wall)
    }
}
