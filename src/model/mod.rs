//! A constraint model over 0/1 variables. It knows no chess, and no rows or columns.
//!
//! The first variables are *primary*: they are the solution. Every later one is a *helper*, the
//! output of a gate over earlier variables, so a solution extends to the helpers in exactly one way.

mod affine;
mod bit;
mod constraint;
mod disjoint_sets;
mod inequalities;
mod islands;
mod linear;
mod lists;
mod literal;
mod order;
mod parity;
mod polarity;
pub mod program;
#[cfg(test)]
pub mod samples;

pub use affine::AffineSpace;
pub use bit::Bit;
pub use constraint::{Constraint, Gate};
pub use disjoint_sets::DisjointSets;
pub use inequalities::Relation;
pub use islands::{Elimination, Gates, Islands, Measure, MemberGraph};
pub use linear::{Sum, Term};
pub use lists::Lists;
pub use literal::{Lit, Lits};
pub use order::Order;
pub use polarity::Polarity;

#[derive(Clone, Debug)]
pub struct Model {
    pub primaries: usize,
    /// Gate `i` defines variable `primaries + i`.
    pub gates: Vec<Gate>,
    pub constraints: Vec<Constraint>,
    /// To be maximised.
    pub score: Option<Sum>,
    /// Sums that no solution's score exceeds. They add nothing to the meaning, but "score at least
    /// k" is far easier to refute with "ceiling at least k" beside it.
    pub ceilings: Vec<Sum>,
    /// What a count is split by.
    pub key: Option<Sum>,
    /// A hint: orders of the primary variables that may keep constraints short, the likeliest first.
    pub orders: Vec<Order>,
    /// A hint: a sum with more terms than this spans much of the model, in any order.
    pub local_size: usize,
    /// A hint: some of the permutations of the primary variables that keep the solutions, their
    /// scores and keys. They need not be a whole group.
    pub symmetries: Vec<Vec<u32>>,
}

impl Model {
    /// A model with no constraint and no hint.
    pub fn free(primaries: usize) -> Self {
        Self {
            primaries,
            gates: Vec::new(),
            constraints: Vec::new(),
            score: None,
            ceilings: Vec::new(),
            key: None,
            orders: Vec::new(),
            local_size: primaries,
            symmetries: Vec::new(),
        }
    }

    pub fn variables(&self) -> usize {
        self.primaries + self.gates.len()
    }

    /// The number of literals in the gates and constraints.
    pub fn size(&self) -> usize {
        let in_gates = self.gates.iter().map(|gate| gate.inputs().count());
        in_gates.chain(self.constraints.iter().map(Constraint::size)).sum()
    }

    /// Every gate with the literal of its output.
    pub fn definitions(&self) -> impl DoubleEndedIterator<Item = (Lit, &Gate)> {
        self.gates.iter().enumerate().map(|(index, gate)| (Lit::positive(self.primaries + index), gate))
    }

    /// The gate that defines `var`, unless that is primary.
    pub fn gate(&self, var: usize) -> Option<&Gate> {
        self.gates.get(var.checked_sub(self.primaries)?)
    }

    /// The score, the ceilings and the key.
    pub fn sums(&self) -> impl Iterator<Item = &Sum> {
        self.score.iter().chain(&self.ceilings).chain(&self.key)
    }

    /// The values of all variables, given those of the primary ones.
    pub fn extend(&self, primaries: &[bool]) -> Vec<bool> {
        let mut values = primaries[..self.primaries].to_vec();
        for gate in &self.gates {
            values.push(gate.holds(&values));
        }
        values
    }

    /// The score under the values of all variables.
    pub fn score_of(&self, values: &[bool]) -> i64 {
        self.score.as_ref().map_or(0, |score| score.value(values))
    }

    /// `None` if the values of the primary variables break a constraint.
    pub fn score_if_solution(&self, primaries: &[bool]) -> Option<i64> {
        let values = self.extend(primaries);
        self.constraints.iter().all(|constraint| constraint.holds(&values)).then(|| self.score_of(&values))
    }

    /// The most that the score's own terms and the ceilings allow.
    pub fn score_bound(&self) -> i64 {
        self.score.iter().chain(&self.ceilings).map(Sum::max).min().unwrap_or(0)
    }
}
