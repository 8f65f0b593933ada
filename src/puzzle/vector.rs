//! Displacements on any board.

use std::ops::{Add, Mul, Neg, Sub};

/// So many layers, rows and columns further on. Vectors sort as the positions that they lead to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vector {
    pub deep: i64,
    pub down: i64,
    pub right: i64,
}

impl Vector {
    pub const ZERO: Self = Self::flat(0, 0);
    pub const DEEP: Self = Self::of([1, 0, 0]);
    pub const DOWN: Self = Self::flat(1, 0);
    pub const RIGHT: Self = Self::flat(0, 1);

    pub const fn of([deep, down, right]: [i64; 3]) -> Self {
        Self { deep, down, right }
    }

    /// Within a layer.
    pub const fn flat(down: i64, right: i64) -> Self {
        Self { deep: 0, down, right }
    }

    pub fn parts(self) -> [i64; 3] {
        [self.deep, self.down, self.right]
    }

    pub fn map(self, change: impl Fn(i64) -> i64) -> Self {
        Self { deep: change(self.deep), down: change(self.down), right: change(self.right) }
    }

    pub fn zip(self, other: Self, join: impl Fn(i64, i64) -> i64) -> Self {
        Self {
            deep: join(self.deep, other.deep),
            down: join(self.down, other.down),
            right: join(self.right, other.right),
        }
    }

    /// Of the parts. Only a [`Lattice`](super::Lattice) knows lengths and angles.
    pub fn dot(self, other: Self) -> i64 {
        self.deep * other.deep + self.down * other.down + self.right * other.right
    }

    pub fn longest_part(self) -> i64 {
        self.deep.abs().max(self.down.abs()).max(self.right.abs())
    }

    /// The shortest vector that points the same way. It must not be 0.
    pub fn direction(self) -> Self {
        let divisor = self.parts().into_iter().fold(0, num_integer::gcd);
        self.map(|part| part / divisor)
    }

    pub fn is_same_way(self, other: Self) -> bool {
        self * other.longest_part() == other * self.longest_part()
    }

    /// The same for a vector and its opposite.
    pub fn either_way(self) -> Self {
        self.max(-self)
    }

    /// Those with each part from that of `self` to that of `last`, in order.
    pub fn up_to(self, last: Self) -> impl Iterator<Item = Self> + Clone {
        itertools::iproduct!(self.deep..=last.deep, self.down..=last.down, self.right..=last.right)
            .map(|(deep, down, right)| Self { deep, down, right })
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, i64::add)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, i64::sub)
    }
}

impl Neg for Vector {
    type Output = Self;

    fn neg(self) -> Self {
        self.map(i64::neg)
    }
}

impl Mul<i64> for Vector {
    type Output = Self;

    fn mul(self, factor: i64) -> Self {
        self.map(|part| part * factor)
    }
}
