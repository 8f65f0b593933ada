//! Parity constraints as gates and clauses, for whatever does not know them.

use std::borrow::Cow;

use super::{Constraint, Gate, Lit, Lits, Model};

/// Parity on n literals takes 2^(n - 1) clauses, so a longer one is first shortened by a chain of gates.
const LONGEST_AS_CLAUSES: usize = 5;

impl Model {
    /// The same solutions with no [`Constraint::Parity`]. The variables keep their numbers.
    pub fn without_parity(&self) -> Cow<'_, Self> {
        if !self.constraints.iter().any(|constraint| constraint.is_parity()) {
            return Cow::Borrowed(self);
        }
        let mut model = self.clone();
        for constraint in std::mem::take(&mut model.constraints) {
            match constraint {
                Constraint::Parity(lits) => model.require_odd(lits),
                other => model.constraints.push(other),
            }
        }
        Cow::Owned(model)
    }

    fn require_odd(&mut self, mut lits: Lits) {
        while let [.., first, second] = lits[..]
            && lits.len() > LONGEST_AS_CLAUSES
        {
            lits.truncate(lits.len() - 2);
            lits.push(self.xor(first, second));
        }
        for true_ones in (0..1_u32 << lits.len()).filter(|bits| bits.count_ones() % 2 == 0) {
            let differs = |(index, &lit): (usize, &Lit)| lit.negated_if(true_ones >> index & 1 == 1);
            self.constraints.push(Constraint::clause(lits.iter().enumerate().map(differs)));
        }
    }

    fn xor(&mut self, first: Lit, second: Lit) -> Lit {
        let (both, neither) = (self.and(first, second), self.and(!first, !second));
        self.and(!both, !neither)
    }

    fn and(&mut self, first: Lit, second: Lit) -> Lit {
        self.gates.push(Gate::And([first, second][..].into()));
        Lit::positive(self.variables() - 1)
    }
}
