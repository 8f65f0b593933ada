//! Which constraints of a problem each variable is in.

use itertools::Itertools;

use super::problem::{Problem, Purpose};
use crate::model::{Lists, Lit};

pub struct Incidence<'a> {
    pub problem: &'a Problem<'a>,
    pub in_clauses: Occurrences,
    pub in_cliques: Occurrences,
    pub in_totals: Occurrences,
    /// For each literal, the total with the lowest cap that it is a term of.
    pub capped_by: Vec<Option<usize>>,
}

impl<'a> Incidence<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let variables = problem.model().variables();
        Self {
            problem,
            in_clauses: Occurrences::in_lists(variables, &problem.clauses),
            in_cliques: Occurrences::in_lists(variables, &problem.cliques),
            in_totals: Occurrences::new(variables, problem.totals.iter().map(|total| total.lits())),
            capped_by: capped_by(problem),
        }
    }
}

fn capped_by(problem: &Problem) -> Vec<Option<usize>> {
    let caps = problem.totals.iter().enumerate().filter_map(|(index, total)| match total.purpose {
        Purpose::Range { max, .. } => Some((max, index)),
        Purpose::Thresholds(_) | Purpose::Key => None,
    });
    let mut capped_by = vec![None; 2 * problem.model().variables()];
    for (_, index) in caps.sorted().rev() {
        for term in &problem.totals[index].terms {
            capped_by[term.lit.index()] = Some(index);
        }
    }
    capped_by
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
