//! A model in the few forms that the sweep knows: clauses, cliques and running totals.

use crate::{
    backend::{lists::Lists, reduction::Image},
    model::{Layout, Lit, Model, Sum, Term},
};

/// What a running total is kept for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    Range {
        min: i64,
        max: i64,
    },
    /// Each literal holds exactly when the total reaches its number.
    Thresholds(Vec<(Lit, i64)>),
    Key,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Total {
    pub terms: Vec<Term>,
    pub purpose: Purpose,
}

impl Total {
    pub fn thresholds(&self) -> &[(Lit, i64)] {
        match &self.purpose {
            Purpose::Thresholds(thresholds) => thresholds,
            Purpose::Range { .. } | Purpose::Key => &[],
        }
    }

    /// The literals of its terms and its thresholds.
    pub fn lits(&self) -> impl Iterator<Item = Lit> {
        self.terms.iter().map(|term| term.lit).chain(self.thresholds().iter().map(|&(output, _)| output))
    }
}

/// Variables keep the model's numbers. Only free ones occur, each at most once in a constraint.
pub struct Problem<'a> {
    pub model: &'a Model,
    pub images: Vec<Image>,
    /// At least one of three or more literals is true.
    pub clauses: Vec<Vec<Lit>>,
    /// At most one of two or more literals is true. Sorted, as are the literals of each.
    pub cliques: Vec<Vec<Lit>>,
    pub totals: Vec<Total>,
    pub score: Sum,
    /// The key is this plus the total kept for it, if there is one.
    pub key_offset: i64,
}

impl Problem<'_> {
    /// The free variable that decides `var`, unless that is fixed.
    pub fn representative(&self, var: usize) -> Option<usize> {
        match self.images[var] {
            Image::Fixed(_) => None,
            Image::Same(lit) => Some(lit.var()),
        }
    }

    pub fn free_variables(&self) -> impl Iterator<Item = usize> {
        (0..self.images.len()).filter(|&var| self.representative(var) == Some(var))
    }

    /// Whether `total` counts over much of the board, rather than along a line or round a cell.
    pub fn is_global(&self, total: &Total) -> bool {
        let Layout { layers: _, rows, cols } = self.model.layout;
        match total.purpose {
            Purpose::Range { .. } => total.terms.len() > 2 * rows.max(cols),
            Purpose::Thresholds(_) => false,
            Purpose::Key => true,
        }
    }

    /// The model's primary variables, given values for the free ones.
    pub fn primaries(&self, values: &[bool]) -> Vec<bool> {
        self.images[..self.model.primaries()].iter().map(|image| image.value(values)).collect()
    }
}

/// For each variable, the constraints that it is in, with its literal there.
pub struct Occurrences(Lists<(usize, Lit)>);

impl Occurrences {
    pub fn new<L: IntoIterator<Item = Lit>>(variables: usize, constraints: impl Iterator<Item = L>) -> Self {
        let numbered = constraints.enumerate().flat_map(|(index, lits)| lits.into_iter().map(move |lit| (index, lit)));
        let entries: Vec<(usize, Lit)> = numbered.collect();
        Self(Lists::grouped(variables, entries.iter().map(|&entry| (entry.1.var(), entry))))
    }

    pub fn in_lists(variables: usize, lists: &[Vec<Lit>]) -> Self {
        Self::new(variables, lists.iter().map(|lits| lits.iter().copied()))
    }

    pub fn of(&self, var: usize) -> &[(usize, Lit)] {
        &self.0[var]
    }
}
