//! The gates and constraints of a model.

use std::sync::Arc;

use itertools::Itertools;

use super::{
    bit::Bit,
    islands::Islands,
    linear::Term,
    literal::{Lit, Lits},
};

/// The definition of a helper variable. A gate has one or more inputs, on distinct variables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Gate {
    And(Lits),
    /// The weights of the true terms add up to this much or more; it is from 1 to their total.
    AtLeast(Vec<Term>, i64),
}

impl Gate {
    pub fn inputs(&self) -> impl Iterator<Item = Lit> + Clone {
        match self {
            Self::And(inputs) => literals(inputs, &[]),
            Self::AtLeast(terms, _) => literals(&[], terms),
        }
    }

    pub fn holds(&self, values: &[bool]) -> bool {
        match self {
            Self::And(inputs) => inputs.iter().all(|input| input.holds(values)),
            Self::AtLeast(terms, least) => Term::weight_of_true(terms, values) >= *least,
        }
    }

    /// The same gate on the variables `names[var]`, with its inputs in order.
    pub fn renamed(&self, names: &[usize]) -> Self {
        match self {
            Self::And(inputs) => Self::And(renamed(inputs, names)),
            Self::AtLeast(terms, least) => Self::AtLeast(Term::renamed(terms, names), *least),
        }
    }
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
    /// An odd number are true. Only passes make these; see `Model::without_parity`.
    Parity(Lits),
    /// Its literals only name the variables that it reads. See `Model::lowered`.
    Islands(Arc<Islands>),
}

impl Constraint {
    pub const IMPOSSIBLE: Self = Self::Clause(Lits::new_const());

    pub fn clause(lits: impl IntoIterator<Item = Lit>) -> Self {
        Self::Clause(lits.into_iter().collect())
    }

    /// The simplest form of "the true terms weigh `capacity` at most", which is less than their total.
    pub fn at_most(terms: &[Term], capacity: i64) -> Self {
        let excess = Term::total(terms) - capacity;
        let weights = || terms.iter().map(|term| term.weight);
        if capacity < 0 {
            Self::IMPOSSIBLE
        } else if weights().all(|weight| weight >= excess) {
            Self::clause(terms.iter().map(|term| !term.lit))
        } else if weights().all(|weight| weight <= capacity) && weights().k_smallest(2).sum::<i64>() > capacity {
            Self::AtMostOne(terms.iter().map(|term| term.lit).collect())
        } else {
            Self::Linear { terms: terms.to_vec(), min: 0, max: capacity }
        }
    }

    /// The simplest form of "the number of true literals is odd", or else of "is even".
    pub fn parity(mut lits: Lits, is_odd: bool) -> Vec<Self> {
        let Some(first) = lits.first_mut() else { return Vec::from_iter(is_odd.then_some(Self::IMPOSSIBLE)) };
        *first = first.negated_if(!is_odd);
        match lits.len() {
            1 => vec![Self::Clause(lits)],
            2 => vec![Self::Clause(lits.clone()), Self::AtMostOne(lits)],
            _ => vec![Self::Parity(lits)],
        }
    }

    pub fn is_parity(&self) -> bool {
        matches!(self, Self::Parity(_))
    }

    /// Whether it is a linear inequality, or two, as it stands.
    pub fn is_linear(&self) -> bool {
        !matches!(self, Self::Parity(_) | Self::Islands(_))
    }

    pub fn lits(&self) -> impl Iterator<Item = Lit> + Clone {
        match self {
            Self::Clause(lits) | Self::AtMostOne(lits) | Self::Parity(lits) => literals(lits, &[]),
            Self::Linear { terms, .. } => literals(&[], terms),
            Self::Islands(islands) => literals(&islands.lits, &[]),
        }
    }

    /// Its literals, or the vertices and edges of its graph.
    pub fn size(&self) -> usize {
        match self {
            Self::Islands(islands) => islands.graph.size(),
            _ => self.lits().count(),
        }
    }

    pub fn holds(&self, values: &[bool]) -> bool {
        let true_lits = || self.lits().filter(|lit| lit.holds(values));
        match self {
            Self::Clause(_) => true_lits().next().is_some(),
            Self::AtMostOne(_) => true_lits().count() <= 1,
            Self::Linear { terms, min, max } => (*min..=*max).contains(&Term::weight_of_true(terms, values)),
            Self::Parity(_) => true_lits().count() % 2 == 1,
            Self::Islands(islands) => islands.holds(values),
        }
    }

    /// The same constraint on the variables `names[var]`, with its literals in order.
    pub fn renamed(&self, names: &[usize]) -> Self {
        match self {
            Self::Clause(lits) => Self::Clause(renamed(lits, names)),
            Self::AtMostOne(lits) => Self::AtMostOne(renamed(lits, names)),
            &Self::Linear { ref terms, min, max } => Self::Linear { terms: Term::renamed(terms, names), min, max },
            Self::Parity(lits) => Self::Parity(renamed(lits, names)),
            Self::Islands(islands) => Self::Islands(Arc::new(islands.substituted(|lit| Bit::Lit(lit.renamed(names))))),
        }
    }
}

/// One type of iterator for both kinds of list.
fn literals<'a>(lits: &'a [Lit], terms: &'a [Term]) -> impl Iterator<Item = Lit> + Clone + 'a {
    lits.iter().copied().chain(terms.iter().map(|term| term.lit))
}

fn renamed(lits: &[Lit], names: &[usize]) -> Lits {
    let mut lits: Lits = lits.iter().map(|lit| lit.renamed(names)).collect();
    lits.sort_unstable();
    lits
}
