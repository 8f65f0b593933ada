//! Demands on islands that a solver learns of only as its solutions break them. CaDiCaL's `watcher` spares it most rounds.

use std::borrow::Cow;

use itertools::Itertools;

use crate::model::{Constraint, Islands, Lits, Model, Sum, Term};

pub struct LazyIslands {
    /// Each with, for each vertex, how many of the latest solutions in a row had it as a member. Cuts are about the
    /// steadiest vertices, since the solver would escape a cut by giving up one that it does not need.
    demands: Vec<(Islands, Vec<u32>)>,
}

impl LazyIslands {
    /// Takes them out of `model`. They must all have cuts.
    pub fn take(model: &mut Cow<Model>) -> Self {
        let demands: Vec<_> =
            model.islands().map(|islands| (islands.clone(), vec![0; islands.weights.len()])).collect();
        if !demands.is_empty() {
            model.to_mut().constraints.retain(|constraint| !matches!(constraint, Constraint::Islands(_)));
        }
        Self { demands }
    }

    /// How many variables, from the first, tell the members.
    pub fn variables(&self) -> usize {
        self.demands.iter().flat_map(|(islands, _)| islands.lits()).map(|lit| lit.var() + 1).max().unwrap_or(0)
    }

    /// The members and their negations, as sums to be raised, so that their gates are encoded both ways.
    pub fn members(&self) -> [Sum; 2] {
        let members = self.demands.iter().flat_map(|(islands, _)| islands.lits());
        let terms = members.sorted_unstable().dedup().map(Term::unit).collect_vec();
        [Term::negated(&terms), terms].map(|terms| Sum { offset: 0, terms })
    }

    /// None if the values meet every demand.
    pub fn cuts(&mut self, values: &[bool]) -> Vec<Lits> {
        let mut cuts = Vec::new();
        for (islands, streaks) in &mut self.demands {
            for (streak, member) in streaks.iter_mut().zip(&islands.graph.members) {
                *streak = if member.holds(values) { streak.saturating_add(1) } else { 0 };
            }
            cuts.extend(islands.cuts(|member| Some(member.holds(values)), |vertex| streaks[vertex]));
        }
        cuts
    }
}
