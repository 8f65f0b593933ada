//! A constraint model over 0/1 variables. It knows no chess.
//!
//! The first variables are *primary*: they are the solution. Every later one is a *helper*, the
//! output of a gate over earlier variables, so a solution extends to the helpers in exactly one way.

mod linear;
mod literal;

pub use linear::{Sum, Term};
pub use literal::Lit;

/// Most lists are short. With an allocation each, a large model would take a second just to be freed.
pub type Lits = smallvec::SmallVec<[Lit; 4]>;

/// How the primary variables are arranged, as a hint for the order of a sweep: variable
/// `(layer * rows + row) * cols + col` lies at `(row, col)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub layers: usize,
    pub rows: usize,
    pub cols: usize,
}

/// The definition of a helper variable. A gate has two or more inputs, on distinct variables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Gate {
    And(Lits),
    /// The weights of the true terms add up to this much or more; it is from 1 to their total.
    AtLeast(Vec<Term>, i64),
}

/// The literals of one constraint are on distinct variables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constraint {
    /// At least one is true. The empty clause makes the model infeasible.
    Clause(Lits),
    AtMostOne(Lits),
    /// `0 <= min <= max <= total weight`. A side that is 0 or the total demands nothing.
    Linear {
        terms: Vec<Term>,
        min: i64,
        max: i64,
    },
}

#[derive(Clone, Debug)]
pub struct Model {
    pub layout: Layout,
    /// Gate `i` defines variable `primaries() + i`.
    pub gates: Vec<Gate>,
    pub constraints: Vec<Constraint>,
    /// To be maximised.
    pub score: Option<Sum>,
    /// Sums that no solution's score exceeds. They add nothing to the meaning, but "score at least
    /// k" is far easier to refute with "ceiling at least k" beside it.
    pub ceilings: Vec<Sum>,
    /// What a count is split by.
    pub key: Option<Sum>,
    /// Permutations of the primary variables that keep the solutions and their scores: with the
    /// identity, a group. Empty when none is known.
    pub symmetries: Vec<Vec<u32>>,
}

impl Model {
    /// A model with no constraint.
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            gates: Vec::new(),
            constraints: Vec::new(),
            score: None,
            ceilings: Vec::new(),
            key: None,
            symmetries: Vec::new(),
        }
    }

    pub fn primaries(&self) -> usize {
        self.layout.layers * self.layout.rows * self.layout.cols
    }

    pub fn variables(&self) -> usize {
        self.primaries() + self.gates.len()
    }

    /// Every gate with the literal of its output.
    pub fn definitions(&self) -> impl DoubleEndedIterator<Item = (Lit, &Gate)> {
        self.gates.iter().enumerate().map(|(index, gate)| (Lit::positive(self.primaries() + index), gate))
    }

    /// The values of all variables, given those of the primary ones.
    pub fn extend(&self, primaries: &[bool]) -> Vec<bool> {
        let mut values = primaries[..self.primaries()].to_vec();
        for gate in &self.gates {
            values.push(match gate {
                Gate::And(inputs) => inputs.iter().all(|input| input.holds(&values)),
                Gate::AtLeast(terms, least) => Term::weight_of_true(terms, &values) >= *least,
            });
        }
        values
    }

    /// The score under the values of all variables.
    pub fn score_of(&self, values: &[bool]) -> i64 {
        self.score.as_ref().map_or(0, |score| score.value(values))
    }

    /// The most that the score's own terms and the ceilings allow.
    pub fn score_bound(&self) -> i64 {
        self.score.iter().chain(&self.ceilings).map(Sum::max).min().unwrap_or(0)
    }
}

impl Constraint {
    pub const IMPOSSIBLE: Self = Self::Clause(Lits::new_const());

    pub fn holds(&self, values: &[bool]) -> bool {
        match self {
            Self::Clause(lits) => lits.iter().any(|lit| lit.holds(values)),
            Self::AtMostOne(lits) => lits.iter().filter(|lit| lit.holds(values)).count() <= 1,
            Self::Linear { terms, min, max } => (*min..=*max).contains(&Term::weight_of_true(terms, values)),
        }
    }
}
