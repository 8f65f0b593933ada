//! A 0/1 linear program with one form of constraint: a row's true literals must fit its capacity.
//!
//! Local search and branch and bound both work on this form, after [`Reduced::new`] has shrunk it.

mod conflicts;
mod domain;
mod linearise;
mod presolve;

use num_integer::gcd;

pub use domain::Domain;
pub use presolve::Reduced;

use crate::{
    backend::lists::Lists,
    model::{Lit, Term},
};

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

/// A literal's place in a row.
#[derive(Clone, Copy, Default)]
pub struct Use {
    pub row: usize,
    pub weight: i64,
}

/// Its *value*, to be maximised, is the sum of the gains of the true variables.
#[derive(Clone)]
pub struct Program {
    pub gains: Vec<i64>,
    pub rows: Rows,
    uses: Lists<Use>,
}

impl Program {
    pub fn new(gains: Vec<i64>, rows: Rows) -> Self {
        let uses = rows.iter().enumerate().flat_map(|(row, Row { terms, .. })| {
            terms.iter().map(move |&Term { lit, weight }| (lit.index(), Use { row, weight }))
        });
        Self { uses: Lists::grouped(2 * gains.len(), uses), gains, rows }
    }

    pub fn variables(&self) -> usize {
        self.gains.len()
    }

    pub fn literals(&self) -> impl Iterator<Item = Lit> + use<> {
        (0..self.variables()).flat_map(|var| [Lit::new(var, true), Lit::new(var, false)])
    }

    /// In the order of the rows.
    pub fn uses(&self, lit: Lit) -> &[Use] {
        &self.uses[lit.index()]
    }

    /// How much the value rises when `lit` turns true.
    pub fn gain(&self, lit: Lit) -> i64 {
        if lit.is_positive() { self.gains[lit.var()] } else { -self.gains[lit.var()] }
    }

    pub fn value(&self, values: &[bool]) -> i64 {
        self.gains.iter().zip(values).map(|(&gain, &value)| gain * i64::from(value)).sum()
    }

    /// The least and the greatest value, were there no rows.
    pub fn value_range(&self) -> (i64, i64) {
        self.gains.iter().fold((0, 0), |(least, most), &gain| (least + gain.min(0), most + gain.max(0)))
    }

    pub fn allows(&self, values: &[bool]) -> bool {
        self.rows.iter().all(|row| Term::weight_of_true(row.terms, values) <= row.capacity)
    }
}
