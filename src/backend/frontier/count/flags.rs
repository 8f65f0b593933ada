//! Clauses and cliques as flags of a state.
//!
//! A flag says what is still demanded of the undecided variables, not what was decided, and equal
//! demands share a flag. So a state of knights is the set of cells ahead that are attacked, whichever
//! knights attack them.

use std::mem::take;

use rustc_hash::FxHashMap;

use super::{
    incidence::Incidence,
    space::Space,
    step::{Field, MOST_WORDS, State, Step, branch_of},
};
use crate::model::Lit;

/// A longer clique is a line.
pub const SHORT_CLIQUE: usize = 4;

/// How a state records that a line is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lines {
    /// One flag for the rest of the line, which gives the narrowest states.
    Whole,
    /// A flag for each of its variables. States then merge when different lines rule out the same.
    Spread,
}

/// That any, or all, of some literals hold. They form a list in the order of the sweep.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Demand {
    all: bool,
    first: Lit,
    rest: Option<DemandId>,
    /// A total whose cap, once reached, meets the demand.
    met_by: Option<usize>,
}

type DemandId = usize;

pub struct Flags<'a> {
    incidence: &'a Incidence<'a>,
    times: &'a [usize],
    lines: Lines,
    ids: FxHashMap<Demand, DemandId>,
    /// Each demand, with its flag from the step that may first raise it.
    demands: Vec<(Demand, Option<Field>)>,
    /// For each variable, the demands with a flag that begin with it.
    due: Vec<Vec<DemandId>>,
    /// For each total, the flags whose demand it meets when it is full.
    moot: FxHashMap<usize, State<MOST_WORDS>>,
    clause_begun: Vec<bool>,
    /// For each clique that has begun, the demand that none of its undecided literals hold.
    clique_rests: Vec<Option<DemandId>>,
}

impl<'a> Flags<'a> {
    pub fn new(incidence: &'a Incidence, times: &'a [usize], lines: Lines) -> Self {
        Self {
            incidence,
            times,
            lines,
            ids: FxHashMap::default(),
            demands: Vec::new(),
            due: vec![Vec::new(); times.len()],
            moot: FxHashMap::default(),
            clause_begun: vec![false; incidence.problem.clauses.len()],
            clique_rests: vec![None; incidence.problem.cliques.len()],
        }
    }

    /// Adds to `step` what deciding `var` does to the flags. `None` if `space` runs out.
    pub fn decide(&mut self, var: usize, step: &mut Step, space: &mut Space) -> Option<()> {
        for id in take(&mut self.due[var]) {
            self.shorten(id, step, space);
        }
        let incidence = self.incidence;
        for &(clause, lit) in incidence.in_clauses.of(var) {
            if !std::mem::replace(&mut self.clause_begun[clause], true) {
                let others = incidence.problem.clauses[clause].iter().copied().filter(|&other| other != lit);
                let rest = self.list(false, others.collect());
                self.flag(rest, space)?.mark(&mut step[branch_of(!lit)].raised);
            }
        }
        for &(clique, lit) in incidence.in_cliques.of(var) {
            for id in self.ruled_out(clique, lit) {
                self.flag(id, space)?.mark(&mut step[branch_of(lit)].raised);
            }
        }
        Some(())
    }

    /// The flags that demand no more than that terms of `total` fail.
    pub fn forbidding_terms_of(&self, total: usize) -> State<MOST_WORDS> {
        self.moot.get(&total).copied().unwrap_or_default()
    }

    /// Decides a demand's first literal. The rest inherits the flag, unless it has one.
    fn shorten(&mut self, id: DemandId, step: &mut Step, space: &mut Space) {
        let (Demand { all, first, rest, met_by }, Some(flag)) = self.demands[id] else { return };
        if let Some(moot) = met_by.and_then(|total| self.moot.get_mut(&total)) {
            moot[flag.word] &= !flag.mask;
        }
        let (holds, fails) = (branch_of(first), branch_of(!first));
        if all || rest.is_none() {
            flag.mark(&mut step[fails].blocked);
        } else {
            flag.mark(&mut step[holds].cleared);
        }
        match rest.map(|rest| (rest, self.demands[rest].1)) {
            None => space.release(flag, step),
            Some((rest, None)) => self.assign(rest, flag),
            Some((_, Some(shared))) => {
                step[if all { holds } else { fails }].handovers.push((flag, shared));
                space.release(flag, step);
            }
        }
    }

    /// The demands that `lit`, the next literal of a clique, makes by holding.
    fn ruled_out(&mut self, clique: usize, lit: Lit) -> Vec<DemandId> {
        let lits = &self.incidence.problem.cliques[clique];
        let rest = match self.clique_rests[clique] {
            Some(undecided) => self.demands[undecided].0.rest,
            None => Some(self.list(true, lits.iter().filter(|&&other| other != lit).map(|&other| !other).collect())),
        };
        self.clique_rests[clique] = rest;
        if self.lines == Lines::Whole && lits.len() > SHORT_CLIQUE {
            return Vec::from_iter(rest);
        }
        let (mut singles, mut next) = (Vec::new(), rest);
        while let Some(Demand { first, rest, .. }) = next.map(|id| self.demands[id].0) {
            singles.push(self.intern(true, first, None));
            next = rest;
        }
        singles
    }

    /// `lits` is not empty.
    fn list(&mut self, all: bool, mut lits: Vec<Lit>) -> DemandId {
        lits.sort_unstable_by_key(|lit| std::cmp::Reverse(self.times[lit.var()]));
        let last = self.intern(all, lits[0], None);
        lits[1..].iter().fold(last, |rest, &first| self.intern(all, first, Some(rest)))
    }

    fn intern(&mut self, all: bool, first: Lit, rest: Option<DemandId>) -> DemandId {
        let met_by = self.incidence.capped_by[(!first).index()];
        let met_by = met_by.filter(|_| rest.is_none_or(|rest| self.demands[rest].0.met_by == met_by));
        // Of one literal, "any" and "all" are the same.
        let demand = Demand { all: all && rest.is_some(), first, rest, met_by };
        *self.ids.entry(demand).or_insert_with(|| {
            self.demands.push((demand, None));
            self.demands.len() - 1
        })
    }

    fn flag(&mut self, id: DemandId, space: &mut Space) -> Option<Field> {
        if self.demands[id].1.is_none() {
            self.assign(id, space.take(1)?);
        }
        self.demands[id].1
    }

    fn assign(&mut self, id: DemandId, flag: Field) {
        self.demands[id].1 = Some(flag);
        if let Some(total) = self.demands[id].0.met_by {
            flag.mark(self.moot.entry(total).or_default());
        }
        self.due[self.demands[id].0.first.var()].push(id);
    }
}
