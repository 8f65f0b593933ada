//! Weighted sums of literals.

use itertools::Itertools;

use super::literal::Lit;

/// A literal that counts for `weight`, which is positive, when it is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term {
    pub lit: Lit,
    pub weight: i64,
}

impl Term {
    pub fn unit(lit: Lit) -> Self {
        Self { lit, weight: 1 }
    }

    /// In a model this never overflows.
    pub fn total(terms: &[Self]) -> i64 {
        terms.iter().map(|term| term.weight).sum()
    }

    pub fn weight_of_true(terms: &[Self], values: &[bool]) -> i64 {
        terms.iter().filter(|term| term.lit.holds(values)).map(|term| term.weight).sum()
    }

    /// Leaves one term for each variable, in order, and returns the constant that opposite literals add up to.
    pub fn merge_repeats(terms: &mut Vec<Self>) -> i64 {
        let mut constant = 0;
        terms.sort_unstable_by_key(|term| term.lit);
        terms.dedup_by(|next, kept| {
            if next.lit == kept.lit {
                kept.weight += next.weight;
            } else if next.lit == !kept.lit {
                constant += next.weight.min(kept.weight);
                let lit = if next.weight > kept.weight { next.lit } else { kept.lit };
                *kept = Self { lit, weight: (next.weight - kept.weight).abs() };
            }
            next.lit.var() == kept.lit.var()
        });
        terms.retain(|term| term.weight > 0);
        constant
    }

    /// The same terms on the variables `names[var]`, in order.
    pub fn renamed(terms: &[Self], names: &[usize]) -> Vec<Self> {
        terms.iter().map(|term| Self { lit: term.lit.renamed(names), ..*term }).sorted_unstable().collect()
    }

    /// The same weights on the opposite literals.
    pub fn negated(terms: &[Self]) -> Vec<Self> {
        terms.iter().map(|term| Self { lit: !term.lit, ..*term }).collect()
    }
}

/// A constant plus terms on distinct variables, in the variables' order. Its least and greatest
/// values, their negatives and their difference all fit in an `i64`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sum {
    pub offset: i64,
    pub terms: Vec<Term>,
}

impl Sum {
    pub fn min(&self) -> i64 {
        self.offset
    }

    pub fn max(&self) -> i64 {
        self.offset + Term::total(&self.terms)
    }

    pub fn value(&self, values: &[bool]) -> i64 {
        self.offset + Term::weight_of_true(&self.terms, values)
    }
}
