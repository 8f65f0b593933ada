//! A simplified model, with the two kinds of constraint that the count does not leave to diagrams.

use itertools::Itertools;

use crate::{
    error::{Run, decline},
    model::{Constraint, Lists, Lit, Lits, Model},
    passes::{self, Reduced},
    run::Control,
};

/// Planning for a larger model takes too long to be worth a try.
const MOST_VARIABLES: usize = 1 << 16;
const MOST_LITERALS: usize = 1 << 19;
/// A longer clique is a line.
pub const SHORT_CLIQUE: usize = 4;

pub struct Problem {
    pub reduced: Reduced,
    /// Of the model as it came. Forecasts were fitted to that.
    pub primaries: usize,
    /// At most one of two or more literals is true. Sorted, as are the literals of each.
    pub cliques: Vec<Lits>,
    /// For each literal, the cliques that it is in.
    cliques_of: Lists<usize>,
    /// Not where only two lines cross, as for rooks: different lines then seldom rule out the same cells.
    pub may_spread_lines: bool,
}

impl Problem {
    pub fn new(original: &Model, control: &Control) -> Run<Self> {
        if original.variables() > MOST_VARIABLES || original.size() > MOST_LITERALS {
            return decline("the model is too large to sweep");
        }
        let reduced = passes::simplify(original, control)?;
        let cliques = reduced.model.constraints.iter().filter_map(clique).sorted_unstable().dedup().collect_vec();
        let members = cliques.iter().enumerate().flat_map(|(at, lits)| lits.iter().map(move |lit| (lit.index(), at)));
        let cliques_of = Lists::grouped(2 * reduced.model.variables(), members);
        let mut problem = Self { reduced, primaries: original.primaries, cliques, cliques_of, may_spread_lines: false };
        let lines_on = |var| problem.cliques_on(var).filter(|lits| lits.len() > SHORT_CLIQUE).count();
        problem.may_spread_lines = (0..problem.model().variables()).any(|var| lines_on(var) > 2);
        Ok(problem)
    }

    pub fn model(&self) -> &Model {
        &self.reduced.model
    }

    pub fn cliques_with(&self, lit: Lit) -> impl Iterator<Item = &Lits> {
        self.cliques_of[lit.index()].iter().map(|&clique| &self.cliques[clique])
    }

    /// The cliques of either literal of `var`.
    pub fn cliques_on(&self, var: usize) -> impl Iterator<Item = &Lits> {
        [true, false].into_iter().flat_map(move |value| self.cliques_with(Lit::new(var, value)))
    }

    /// Whether it is a sum over much of the model, rather than along a line or round a cell.
    pub fn is_global(&self, constraint: &Constraint) -> bool {
        matches!(constraint, Constraint::Linear { terms, .. } if terms.len() > self.model().local_size)
    }

    pub fn has_score(&self) -> bool {
        self.model().score.as_ref().is_some_and(|score| !score.terms.is_empty())
    }
}

/// The literals of which at most one is true, if that is all that `constraint` says.
pub fn clique(constraint: &Constraint) -> Option<Lits> {
    match constraint {
        Constraint::AtMostOne(lits) if lits.len() > 1 => Some(lits.clone()),
        Constraint::Clause(lits) if lits.len() == 2 => Some(lits.iter().map(|&lit| !lit).collect()),
        _ => None,
    }
}
