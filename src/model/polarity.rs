//! Which half of a definition is needed (Plaisted and Greenbaum, 1986).
//!
//! If constraints only ever want a gate's output to be true, "the output implies the condition" is
//! enough, and the converse can be left out.

use std::ops::{BitOrAssign, Not};

use super::{Constraint, Gate, Lit, Model, Sum, Term};

/// The values of an output that can be relied on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Polarity {
    /// A true output implies its condition.
    pub positive: bool,
    /// A false output implies that its condition fails.
    pub negative: bool,
}

impl Polarity {
    pub const NONE: Self = Self { positive: false, negative: false };
    pub const POSITIVE: Self = Self { positive: true, negative: false };
    pub const NEGATIVE: Self = Self { positive: false, negative: true };
    pub const BOTH: Self = Self { positive: true, negative: true };
}

impl Not for Polarity {
    type Output = Self;

    /// The polarity of the negated output.
    fn not(self) -> Self {
        Self { positive: self.negative, negative: self.positive }
    }
}

impl BitOrAssign for Polarity {
    fn bitor_assign(&mut self, other: Self) {
        self.positive |= other.positive;
        self.negative |= other.negative;
    }
}

impl Constraint {
    /// Whether it relies on its literals being true, being false, or both.
    pub fn polarity(&self) -> Polarity {
        match self {
            Self::Clause(_) => Polarity::POSITIVE,
            Self::AtMostOne(_) => Polarity::NEGATIVE,
            Self::Linear { terms, min, max } => Polarity { positive: *min > 0, negative: *max < Term::total(terms) },
            Self::Parity(_) | Self::Islands(_) => Polarity::BOTH,
        }
    }
}

impl Model {
    /// The gates that the constraints and lower bounds on the `raised` sums depend on, with their outputs.
    pub fn used_gates(&self, raised: &[&Sum]) -> Vec<(Lit, &Gate, Polarity)> {
        if self.gates.is_empty() {
            return Vec::new();
        }
        let mut uses = Uses(vec![Polarity::NONE; self.variables()]);
        for sum in raised {
            uses.add(sum.terms.iter().map(|term| term.lit), Polarity::POSITIVE);
        }
        for constraint in &self.constraints {
            uses.add(constraint.lits(), constraint.polarity());
        }
        for (output, gate) in self.definitions().rev() {
            uses.add(gate.inputs(), uses.0[output.var()]);
        }
        let gates = self.definitions().map(|(output, gate)| (output, gate, uses.0[output.var()]));
        gates.filter(|&(_, _, polarity)| polarity != Polarity::NONE).collect()
    }
}

/// The polarity of each variable.
struct Uses(Vec<Polarity>);

impl Uses {
    fn add(&mut self, lits: impl Iterator<Item = Lit>, polarity: Polarity) {
        lits.for_each(|lit| self.0[lit.var()] |= if lit.is_positive() { polarity } else { !polarity });
    }
}
