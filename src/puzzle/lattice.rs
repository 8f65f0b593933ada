//! What the cells are, whatever the board's outline: how steps turn, how long they are, and how they are drawn.

use itertools::{Itertools, iproduct};

use super::{Move, Step, Transform, Vector};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lattice {
    #[default]
    Squares,
    Cubes,
    /// Each row lies half a cell left of the one above, so the neighbours are ±(0, 1), ±(1, 0) and ±(1, 1).
    Hexagons,
}

/// From one row of hexagons to the next, where neighbours are 1 apart: half the root of 3.
const HEXAGON_PITCH: f64 = 0.866_025_403_784_438_6;

impl Lattice {
    /// Its rotations and reflections, the identity first.
    pub fn turns(self) -> Vec<Transform> {
        match self {
            Self::Squares => Transform::OF_SQUARE.to_vec(),
            Self::Cubes => {
                let thirds = Transform::ROUND_A_CORNER.powers();
                let turns = iproduct!(thirds, [Transform::IDENTITY, Transform::LAYERS_REVERSED], Transform::OF_SQUARE);
                turns.map(|(third, reflection, flat)| third.then(reflection).then(flat)).collect()
            }
            Self::Hexagons => iproduct!(Transform::ROTATE_60.powers(), [Transform::IDENTITY, self.mirror()])
                .map(|(rotation, reflection)| rotation.then(reflection))
                .collect(),
        }
    }

    /// Left to right, as drawn.
    pub fn mirror(self) -> Transform {
        if self == Self::Hexagons { Transform::MIRROR_HEXAGONS } else { Transform::MIRROR }
    }

    /// `a` steps one way, and `b` steps the next way round.
    pub fn leap(self, a: i64, b: i64) -> Vector {
        let next_way = if self == Self::Hexagons { Vector::flat(1, 1) } else { Vector::DOWN };
        Vector::RIGHT * a.abs() + next_way * b.abs()
    }

    /// The step in every orientation.
    pub fn all_ways(self, by: Vector, range: u32) -> Move {
        Move::new(self.turns().into_iter().map(|turn| Step { by: turn.apply_to_vector(by), range }))
    }

    /// To the cells that share a side.
    pub fn wazir(self) -> Move {
        self.all_ways(Vector::RIGHT, 1)
    }

    /// The step that a lame `N`, `D` or `A` starts with: half of it, or else a wazir's nearest to its direction.
    pub fn first_of_leap(self, leap: Vector) -> Vector {
        let half = leap.map(|part| part / 2);
        if half * 2 == leap || self != Self::Hexagons {
            return half;
        }
        let steps = self.wazir().steps().iter().map(|step| step.by).collect_vec();
        steps.into_iter().min_by_key(|&step| self.squared_length(leap - step)).unwrap_or(half)
    }

    pub fn squared_length(self, by: Vector) -> i64 {
        by.dot(by) - if self == Self::Hexagons { by.down * by.right } else { 0 }
    }

    /// How far right and how far down a vector leads in the picture of a layer.
    pub fn drawn(self, by: Vector) -> (f64, f64) {
        let (right, down) = (by.right as f64, by.down as f64);
        if self == Self::Hexagons { (right - down / 2.0, down * HEXAGON_PITCH) } else { (right, down) }
    }
}
