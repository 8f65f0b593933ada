//! Rows of one form: the true literals must fit a capacity.

use num_integer::gcd;

use crate::model::{Constraint, Gate, Lists, Lit, Polarity, Relation, Term};

/// The weights of the true terms add up to `capacity` at most.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// On distinct variables, in their order.
    pub terms: &'a [Term],
    pub capacity: i64,
    pub heaviest: i64,
}

impl Row<'_> {
    pub fn is_at_most_one(self) -> bool {
        self.heaviest == 1 && self.capacity == 1
    }

    /// Whether it only forbids that all its literals are true.
    pub fn is_clause(self) -> bool {
        self.heaviest == 1 && self.capacity + 1 == self.terms.len() as i64
    }
}

#[derive(Clone, Default)]
pub struct Rows {
    terms: Lists<Term>,
    /// Each row's capacity and heaviest weight.
    limits: Vec<(i64, i64)>,
    /// Empty between calls, and kept for its allocation.
    scratch: Vec<Term>,
}

impl Rows {
    pub fn len(&self) -> usize {
        self.limits.len()
    }

    /// The number of terms in all rows.
    pub fn size(&self) -> usize {
        self.terms.size()
    }

    pub fn get(&self, index: usize) -> Row<'_> {
        let (capacity, heaviest) = self.limits[index];
        Row { terms: &self.terms[index], capacity, heaviest }
    }

    pub fn iter(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    pub fn copy(&mut self, row: Row) {
        self.terms.push(row.terms.iter().copied());
        self.limits.push((row.capacity, row.heaviest));
    }

    pub fn add_constraint(&mut self, constraint: &Constraint) {
        constraint.linearise(|terms, relation, bound| self.add_inequality(terms, relation, bound));
    }

    pub fn add_gate(&mut self, output: Lit, gate: &Gate, polarity: Polarity) {
        gate.linearise(output, polarity, |terms, relation, bound| self.add_inequality(terms, relation, bound));
    }

    /// The two rows of an equality are next to each other.
    fn add_inequality(&mut self, terms: &[Term], relation: Relation, bound: i64) {
        let mut row = std::mem::take(&mut self.scratch);
        if relation != Relation::AtLeast {
            row.extend(terms);
            self.add(&mut row, bound);
        }
        if relation != Relation::AtMost {
            row.extend(terms.iter().map(|term| Term { lit: !term.lit, ..*term }));
            self.add(&mut row, Term::total(terms) - bound);
        }
        self.scratch = row;
    }

    /// Adds a row in its tightest form, unless it always holds. Variables may repeat in `terms`,
    /// which is left empty.
    pub fn add(&mut self, terms: &mut Vec<Term>, mut capacity: i64) {
        capacity -= Term::merge_repeats(terms);
        let excess = Term::total(terms) - capacity;
        if excess > 0 {
            // A false literal that frees more than the excess does no better than one that frees just that.
            terms.iter_mut().for_each(|term| term.weight = term.weight.min(excess));
            capacity = Term::total(terms) - excess;
            let divisor = terms.iter().fold(0, |all, term| if all == 1 { 1 } else { gcd(all, term.weight) });
            if divisor > 1 {
                terms.iter_mut().for_each(|term| term.weight /= divisor);
                capacity = capacity.div_euclid(divisor);
            }
            self.copy(Row { terms, capacity, heaviest: terms.iter().map(|term| term.weight).max().unwrap_or(1) });
        }
        terms.clear();
    }
}
