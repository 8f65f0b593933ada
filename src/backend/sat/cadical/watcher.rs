//! Follows CaDiCaL's search, and hands it a cut as soon as its partial assignment dooms some islands.
//!
//! This is its interface for outside propagators (Fazekas and others, "IPASIR-UP"). Every cut follows from its demand,
//! and the session tests each solution, so a test that is skipped here costs only time.

use cadical_sys::ExternalPropagator;

use crate::model::{Bit, Islands, Lit};

/// A test reads the whole graph, so it waits until one variable has been set for every so many vertices and edges.
const SIZE_PER_CHANGE: usize = 512;

pub struct Watcher {
    demands: Vec<Islands>,
    /// For each variable that is set, its value and its place on the trail.
    settings: Vec<Option<(bool, u32)>>,
    trail: Vec<usize>,
    /// The length of the trail at each decision.
    decisions: Vec<usize>,
    changes_per_test: usize,
    changes: usize,
    /// The cuts still to be handed over, as DIMACS from last to first.
    pending: Vec<i32>,
}

impl Watcher {
    pub fn new(demands: Vec<Islands>) -> Self {
        let variables = demands.iter().flat_map(Islands::lits).map(|lit| lit.var() + 1).max().unwrap_or(0);
        let size: usize = demands.iter().map(|islands| islands.graph.size()).sum();
        let (settings, changes_per_test) = (vec![None; variables], size.div_ceil(SIZE_PER_CHANGE));
        let (trail, decisions, pending) = Default::default();
        Self { demands, settings, trail, decisions, changes_per_test, changes: 0, pending }
    }

    /// A cut that is about the earliest members outlasts the most backtracking.
    fn test(&mut self) {
        let setting = |member: Bit| match member {
            Bit::Known(value) => Some((value, 0)),
            Bit::Lit(lit) => self.settings[lit.var()].map(|(value, place)| (value == lit.is_positive(), place)),
        };
        for islands in &self.demands {
            let rank = |vertex: usize| setting(islands.graph.members[vertex]).map_or(0, |(_, place)| !place);
            for cut in islands.cuts(|member| setting(member).map(|(holds, _)| holds), rank) {
                self.pending.push(0);
                self.pending.extend(cut.into_iter().map(Lit::dimacs));
            }
        }
    }
}

impl ExternalPropagator for Watcher {
    fn notify_assignment(&mut self, lits: &[i32]) {
        for &lit in lits {
            let var = lit.unsigned_abs() as usize - 1;
            self.settings[var] = Some((lit > 0, self.trail.len() as u32));
            self.trail.push(var);
        }
        self.changes += lits.len();
    }

    fn notify_new_decision_level(&mut self) {
        self.decisions.push(self.trail.len());
    }

    fn notify_backtrack(&mut self, level: usize) {
        if let Some(&kept) = self.decisions.get(level) {
            self.trail.drain(kept..).for_each(|var| self.settings[var] = None);
            self.decisions.truncate(level);
        }
    }

    fn cb_check_found_model(&mut self, _: &[i32]) -> bool {
        true
    }

    fn cb_has_external_clause(&mut self, is_forgettable: &mut bool) -> bool {
        if self.pending.is_empty() && self.changes >= self.changes_per_test {
            self.changes = 0;
            self.test();
        }
        *is_forgettable = true;
        !self.pending.is_empty()
    }

    fn cb_add_external_clause_lit(&mut self) -> i32 {
        self.pending.pop().unwrap_or(0)
    }
}
