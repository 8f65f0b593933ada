//! A variable or its negation.

use std::{fmt, ops::Not};

/// Most lists are short. With an allocation each, a large model would take a second just to be freed.
pub type Lits = smallvec::SmallVec<[Lit; 4]>;

/// Variables are numbered from 0. A literal sorts next to its negation.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lit(u32);

impl Lit {
    /// The literal that holds when `var` has `value`.
    pub fn new(var: usize, value: bool) -> Self {
        Self((var as u32) << 1 | u32::from(!value))
    }

    pub fn positive(var: usize) -> Self {
        Self::new(var, true)
    }

    pub fn var(self) -> usize {
        self.index() >> 1
    }

    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    pub fn negated_if(self, condition: bool) -> Self {
        Self(self.0 ^ u32::from(condition))
    }

    /// The literal of the same sign on the variable `names[var]`.
    pub fn renamed(self, names: &[usize]) -> Self {
        Self::new(names[self.var()], self.is_positive())
    }

    /// A dense number for tables with one entry for each literal.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn holds(self, values: &[bool]) -> bool {
        values[self.var()] == self.is_positive()
    }

    /// The signed number from 1 that DIMACS uses.
    pub fn dimacs(self) -> i32 {
        let number = self.var() as i32 + 1;
        if self.is_positive() { number } else { -number }
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl fmt::Debug for Lit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.dimacs().fmt(f)
    }
}
