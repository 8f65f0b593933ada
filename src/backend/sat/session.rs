//! One SAT solver that holds one model.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::lazy::LazyIslands;
use crate::{
    backend::enumerate::{Finder, Found},
    encode::{self, Encoder, Encodings, Sink},
    error::Run,
    model::{Bit, Islands, Lit, Model, Sum},
    run::Control,
};

/// Roughly what a solver allocates.
const BYTES_FOR_A_VARIABLE: u64 = 200;
const BYTES_FOR_A_CLAUSE: u64 = 60;
/// Enough to send a solver another way, and few enough to keep most of its preference for empty cells.
const NEGATED_ONE_IN: u8 = 4;
/// What a round of cuts is charged against a budget of conflicts. It propagates everything once more.
const CONFLICTS_PER_ROUND: u32 = 50;
/// A listing looks for idle cores after so many.
const CONFLICTS_BETWEEN_PAUSES: u32 = 1000;

#[derive(Default)]
pub struct Query<'a> {
    pub assumptions: &'a [Lit],
    /// About how many conflicts to spend. A solver that cannot count them runs to the end.
    pub conflicts: Option<u32>,
    /// How many variables, from the first, to give the values of.
    pub wanted: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Satisfiability {
    Satisfiable(Vec<bool>),
    Unsatisfiable,
    /// The conflicts were used up.
    Unknown,
}

/// An incremental solver. It can be asked again after a stop.
pub trait SatSolver: Sink {
    /// Announces the number of variables, before the first clause.
    fn reserve(&mut self, _variables: usize) {}

    /// Whether it keeps what it has learnt when its conflicts are used up.
    fn is_resumable(&self) -> bool {
        true
    }

    /// Offers demands whose cuts the solver may add during its search.
    fn watch(&mut self, _demands: Vec<Islands>) {}

    fn solve(&mut self, query: &Query, control: &Control) -> Run<Satisfiability>;
}

/// A solver to which a seed other than 0 shows some variables negated, since not all take a seed.
pub struct Seeded {
    solver: Box<dyn SatSolver>,
    seed: u64,
    clause: Vec<Lit>,
}

fn is_negated(seed: u64, var: usize) -> bool {
    seed != 0 && fastrand::Rng::with_seed(FxBuildHasher.hash_one((seed, var))).u8(..NEGATED_ONE_IN) == 0
}

fn shown(seed: u64, lits: &[Lit]) -> impl Iterator<Item = Lit> {
    lits.iter().map(move |&lit| if is_negated(seed, lit.var()) { !lit } else { lit })
}

impl Sink for Seeded {
    fn add_clause(&mut self, clause: &[Lit]) -> Run<()> {
        self.clause.clear();
        self.clause.extend(shown(self.seed, clause));
        self.solver.add_clause(&self.clause)
    }
}

pub struct Session<'a> {
    pub encoder: Encoder<'a, Seeded>,
    primaries: usize,
    islands: LazyIslands,
}

impl<'a> Session<'a> {
    pub fn new(
        mut solver: Box<dyn SatSolver>,
        model: &Model,
        raised: &[&Sum],
        encodings: Encodings,
        control: &'a Control,
    ) -> Run<Self> {
        let mut model = model.lowered_except(Islands::has_cuts, control)?;
        let as_shown = |lit: Lit| Bit::Lit(lit.negated_if(is_negated(control.seed, lit.var())));
        let watched = model.islands().map(|islands| islands.substituted(as_shown)).collect();
        let islands = LazyIslands::take(&mut model);
        let members = islands.members();
        let (model, raised) = (&*model, &raised.iter().copied().chain(&members).collect::<Vec<_>>());
        let size = encode::size(model, raised, encodings, control)?;
        control.reserve_if_large(size.variables * BYTES_FOR_A_VARIABLE + size.clauses * BYTES_FOR_A_CLAUSE)?;
        solver.reserve(size.variables as usize);
        solver.watch(watched);
        let seeded = Seeded { solver, seed: control.seed, clause: Vec::new() };
        let encoder = Encoder::new(model, raised, encodings, seeded, control)?;
        Ok(Self { encoder, primaries: model.primaries, islands })
    }

    /// A solution has the values of the primary variables.
    pub fn solve(&mut self, assumptions: &[Lit], mut conflicts: Option<u32>, control: &Control) -> Run<Satisfiability> {
        loop {
            let result = self.solve_clauses(assumptions, conflicts, control)?;
            let Satisfiability::Satisfiable(mut values) = result else { return Ok(result) };
            let cuts = self.islands.cuts(&values);
            if cuts.is_empty() {
                values.truncate(self.primaries);
                return Ok(Satisfiability::Satisfiable(values));
            }
            cuts.iter().try_for_each(|cut| self.encoder.clause(cut))?;
            conflicts = conflicts.map(|conflicts| conflicts.saturating_sub(CONFLICTS_PER_ROUND));
            if conflicts == Some(0) {
                return Ok(Satisfiability::Unknown);
            }
        }
    }

    fn solve_clauses(&mut self, assumptions: &[Lit], conflicts: Option<u32>, control: &Control) -> Run<Satisfiability> {
        control.check()?;
        let wanted = self.primaries.max(self.islands.variables());
        let Seeded { solver, seed, .. } = &mut self.encoder.sink;
        let assumptions: Vec<Lit> = shown(*seed, assumptions).collect();
        let mut result = solver.solve(&Query { assumptions: &assumptions, conflicts, wanted }, control)?;
        if let Satisfiability::Satisfiable(values) = &mut result {
            values.iter_mut().enumerate().for_each(|(var, value)| *value ^= is_negated(*seed, var));
        }
        Ok(result)
    }
}

impl Finder for Session<'_> {
    fn require(&mut self, clause: &[Lit]) -> Run<()> {
        self.encoder.clause(clause)
    }

    fn find(&mut self, may_pause: bool, control: &Control) -> Run<Found> {
        let conflicts = (may_pause && self.encoder.sink.solver.is_resumable()).then_some(CONFLICTS_BETWEEN_PAUSES);
        Ok(match self.solve(&[], conflicts, control)? {
            Satisfiability::Satisfiable(solution) => Found::Solution(solution),
            Satisfiability::Unsatisfiable => Found::NoMore,
            Satisfiability::Unknown => Found::NoneYet,
        })
    }
}

/// Clauses kept in memory, for a solver that must be given them again.
#[derive(Default)]
pub struct Cnf {
    pub variables: usize,
    lits: Vec<Lit>,
    ends: Vec<usize>,
}

impl Cnf {
    pub fn push(&mut self, clause: &[Lit]) {
        self.variables = clause.iter().fold(self.variables, |variables, lit| variables.max(lit.var() + 1));
        self.lits.extend(clause);
        self.ends.push(self.lits.len());
    }

    pub fn clause_count(&self) -> usize {
        self.ends.len()
    }

    /// The clauses from number `first` on.
    pub fn clauses(&self, first: usize) -> impl Iterator<Item = &[Lit]> {
        let start = |index: usize| index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        (first..self.ends.len()).map(move |index| &self.lits[start(index)..self.ends[index]])
    }
}
