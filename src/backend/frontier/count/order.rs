//! Orders in which to sweep the variables.
//!
//! Every order takes independent parts one after another. No state then spans two parts, so their
//! counts multiply, and a total over all of them, such as the number of pieces, carries over.

use std::{cmp::Reverse, collections::BinaryHeap};

use itertools::Itertools;

use super::{incidence::Occurrences, problem::Problem};
use crate::model::{DisjointSets, Gate, Lit, Model, Order};

#[derive(Clone, Debug)]
pub enum Route {
    Hinted(Order),
    /// Whichever variable opens the fewest constraints and closes the most.
    Greedy,
}

impl Route {
    /// The likeliest comes first.
    pub fn all(model: &Model) -> Vec<Self> {
        model.orders.iter().cloned().map(Self::Hinted).chain([Self::Greedy]).collect()
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Hinted(order) => order.name,
            Self::Greedy => "in a greedy order",
        }
    }
}

/// When the output of an `And` gate is decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Helpers {
    AfterInputs,
    /// After its primary inputs, and checked later. A chain of gates that runs against the sweep,
    /// such as a blocked ray, then needs one guess in place of all its cells.
    Guessed,
}

pub struct Orders<'a> {
    problem: &'a Problem<'a>,
    /// The constraints that tie nearby variables together.
    links: Vec<Vec<Lit>>,
    /// For each variable, one of its part.
    parts: Vec<usize>,
}

impl<'a> Orders<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let totals =
            problem.totals.iter().filter(|total| !problem.is_global(total)).map(|total| total.lits().collect());
        let links = problem.clauses.iter().chain(&problem.cliques).cloned().chain(totals).collect_vec();
        let mut parts = DisjointSets::new(problem.model().variables());
        links.iter().for_each(|lits| parts.join(lits.iter().map(|lit| lit.var())));
        Self { problem, parts: parts.roots(), links }
    }

    /// All variables. A threshold's output always follows its terms.
    pub fn along(&self, route: &Route, helpers: Helpers) -> Vec<usize> {
        let model = self.problem.model();
        let mut ranks = match route {
            Route::Hinted(order) => hinted_ranks(order, model.primaries),
            Route::Greedy => self.greedy_ranks(),
        };
        for gate in &model.gates {
            let mut inputs = gate.inputs().map(Lit::var).collect_vec();
            let is_primary = |var: &usize| *var < model.primaries;
            if helpers == Helpers::Guessed && matches!(gate, Gate::And(_)) && inputs.iter().any(is_primary) {
                inputs.retain(is_primary);
            }
            ranks.push(inputs.iter().map(|&var| ranks[var]).max().unwrap_or(0));
        }
        let mut part_starts = vec![usize::MAX; ranks.len()];
        for (&part, &rank) in self.parts.iter().zip(&ranks) {
            part_starts[part] = part_starts[part].min(rank);
        }
        let place = |&var: &usize| (part_starts[self.parts[var]], self.parts[var], ranks[var], var);
        (0..ranks.len()).sorted_by_cached_key(place).collect()
    }

    /// Among equals the variable touched first wins, which keeps the frontier compact.
    fn greedy_ranks(&self) -> Vec<usize> {
        let variables = self.parts.len();
        let occurrences = Occurrences::in_lists(variables, &self.links);
        let mut undecided = self.links.iter().map(Vec::len).collect_vec();
        let mut widening = (0..variables).map(|var| occurrences.of(var).len() as i64).collect_vec();
        let (mut touched, mut ranks) = (vec![usize::MAX; variables], vec![usize::MAX; variables]);
        let entry =
            |var: usize, widening: i64, touched: usize| Reverse((touched == usize::MAX, widening, touched, var));
        let mut heap: BinaryHeap<_> = (0..variables).map(|var| entry(var, widening[var], usize::MAX)).collect();
        let mut next_rank = 0;
        while let Some(Reverse((.., var))) = heap.pop() {
            if ranks[var] != usize::MAX {
                continue;
            }
            ranks[var] = next_rank;
            next_rank += 1;
            for &(link, _) in occurrences.of(var) {
                let gain = i64::from(undecided[link] == self.links[link].len()) + i64::from(undecided[link] == 2);
                undecided[link] -= 1;
                for other in self.links[link].iter().take_while(|_| gain > 0).map(|lit| lit.var()) {
                    widening[other] -= gain;
                    touched[other] = touched[other].min(next_rank);
                    heap.push(entry(other, widening[other], touched[other]));
                }
            }
        }
        ranks.truncate(self.problem.model().primaries);
        ranks
    }
}

fn hinted_ranks(order: &Order, primaries: usize) -> Vec<usize> {
    let mut ranks = vec![0; primaries];
    for (rank, var) in (0..primaries).sorted_by_cached_key(|&var| order.place(var)).enumerate() {
        ranks[var] = rank;
    }
    ranks
}
