//! CaDiCaL, through its incremental interface.

mod orphan;
mod prover;
mod trace;
mod watcher;

use std::{cell::RefCell, collections::BTreeSet, rc::Rc};

use cadical_sys::{CaDiCal, Status, Terminator};

pub use self::prover::Prover;
use super::{
    Workload,
    session::{Query, SatSolver, Satisfiability},
};
use crate::{
    encode::Sink,
    error::Run,
    model::{Islands, Lit},
    run::Control,
};

/// With more, a single step of the search, or freeing the solver, can take hundredths of a second.
const MANY_CLAUSES: u64 = 500_000;
/// With fewer, the limits are checked once in so many steps.
const STEPS_BETWEEN_CHECKS: u32 = 11;

/// CaDiCaL takes no greater seed.
const SEEDS: u64 = 2_000_000_000;

pub struct Cadical {
    solver: CaDiCal,
    clauses: u64,
    /// A tracer or a propagator.
    has_lasting_callback: bool,
}

impl Cadical {
    pub fn new(workload: Workload, seed: u64) -> Self {
        let mut solver = CaDiCal::new();
        // With this on, CaDiCaL would number variables of its own among ours.
        solver.set("factor", 0);
        // By default some phases ask whether to stop only once in a thousand steps.
        solver.set("terminateint", 0);
        solver.set("seed", (seed % SEEDS) as i32);
        if workload == Workload::ManyEasyQueries {
            // Keep the trail from one solution to the next, and do not try whole phases each time.
            solver.set("ilb", 2);
            solver.set("lucky", 0);
        }
        Self { solver, clauses: 0, has_lasting_callback: false }
    }
}

impl Sink for Cadical {
    fn add_clause(&mut self, clause: &[Lit]) -> Run<()> {
        clause.iter().for_each(|lit| self.solver.add(lit.dimacs()));
        self.solver.add(0);
        self.clauses += 1;
        Ok(())
    }
}

impl SatSolver for Cadical {
    fn reserve(&mut self, variables: usize) {
        self.solver.resize(variables as i32);
    }

    fn watch(&mut self, demands: Vec<Islands>) {
        let observed: BTreeSet<Lit> = demands.iter().flat_map(Islands::lits).collect();
        if !observed.is_empty() {
            self.solver.connect_external_propagator(watcher::Watcher::new(demands));
            self.has_lasting_callback = true;
            observed.into_iter().for_each(|lit| self.solver.add_observed_var(lit.dimacs()));
        }
    }

    fn solve(&mut self, query: &Query, control: &Control) -> Run<Satisfiability> {
        let period = if self.clauses > MANY_CLAUSES { 1 } else { STEPS_BETWEEN_CHECKS };
        let guard = Rc::new(RefCell::new(Guard { control: control.clone(), period, unchecked: 0, outcome: Ok(()) }));
        self.solver.connect_terminator(Rc::clone(&guard));
        query.assumptions.iter().for_each(|lit| self.solver.assume(lit.dimacs()));
        self.solver.limit("conflicts", query.conflicts.map_or(-1, |conflicts| conflicts as i32));
        let conflicts = |solver: &CaDiCal| solver.get_statistic_value("conflicts") as u64;
        let (before, status) = (conflicts(&self.solver), self.solver.solve());
        control.effort.conflicts.add(conflicts(&self.solver) - before);
        match status {
            Status::SATISFIABLE => {
                Ok(Satisfiability::Satisfiable((1..=query.wanted as i32).map(|var| self.solver.val(var) > 0).collect()))
            }
            Status::UNSATISFIABLE => Ok(Satisfiability::Unsatisfiable),
            Status::UNKNOWN => guard.borrow().outcome.clone().map(|()| Satisfiability::Unknown),
        }
    }
}

/// Stops the solver with the run, and remembers why.
struct Guard {
    control: Control,
    period: u32,
    unchecked: u32,
    outcome: Run<()>,
}

impl Terminator for Guard {
    fn terminated(&mut self) -> bool {
        self.unchecked = (self.unchecked + 1) % self.period;
        if self.unchecked == 0 && self.outcome.is_ok() {
            self.outcome = self.control.check();
        }
        self.outcome.is_err()
    }
}
