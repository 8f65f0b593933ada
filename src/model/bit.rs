//! A truth value that may or may not be known yet.

use std::ops::Not;

use super::literal::{Lit, Lits};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Bit {
    Known(bool),
    Lit(Lit),
}

impl Bit {
    pub const TRUE: Self = Self::Known(true);
    pub const FALSE: Self = Self::Known(false);

    pub fn lit(self) -> Option<Lit> {
        match self {
            Self::Known(_) => None,
            Self::Lit(lit) => Some(lit),
        }
    }

    pub fn holds(self, values: &[bool]) -> bool {
        match self {
            Self::Known(value) => value,
            Self::Lit(lit) => lit.holds(values),
        }
    }

    /// The literals of a conjunction, in order and each once; `None` if it is false.
    pub fn conjuncts(bits: impl IntoIterator<Item = Self>) -> Option<Lits> {
        let mut lits = Lits::new();
        for bit in bits {
            match bit {
                Self::Known(false) => return None,
                Self::Known(true) => {}
                Self::Lit(lit) => lits.push(lit),
            }
        }
        lits.sort_unstable();
        lits.dedup();
        lits.windows(2).all(|pair| pair[0] != !pair[1]).then_some(lits)
    }

    /// The literals of a disjunction, in order and each once; `None` if it is true.
    pub fn disjuncts(bits: impl IntoIterator<Item = Self>) -> Option<Lits> {
        Self::conjuncts(bits.into_iter().map(|bit| !bit)).map(|lits| lits.into_iter().map(|lit| !lit).collect())
    }
}

impl Not for Bit {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Known(value) => Self::Known(!value),
            Self::Lit(lit) => Self::Lit(!lit),
        }
    }
}
