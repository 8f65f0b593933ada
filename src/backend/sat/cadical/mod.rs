//! CaDiCaL, through its incremental interface.

mod orphan;
mod watcher;

use std::{
    cell::RefCell,
    collections::BTreeSet,
    fs::File,
    io::{self, BufWriter, Write},
    rc::Rc,
};

use cadical_sys::{CaDiCal, ProofTracer, Status, Terminator};

use super::{
    Workload,
    session::{Query, SatSolver, Satisfiability},
};
use crate::{
    encode::Sink,
    error::{Error, Run},
    export::write_dimacs_line,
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
    proof: Option<Rc<RefCell<Drat>>>,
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
        Self { solver, clauses: 0, proof: None }
    }

    pub fn proving(file: File) -> Self {
        let mut cadical = Self::new(Workload::FewHardQueries, 0);
        let proof = Rc::new(RefCell::new(Drat { out: BufWriter::new(file), failure: None }));
        cadical.solver.connect_proof_tracer1(Rc::clone(&proof), false, false);
        cadical.proof = Some(proof);
        cadical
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
            observed.into_iter().for_each(|lit| self.solver.add_observed_var(lit.dimacs()));
        }
    }

    fn solve(&mut self, query: &Query, control: &Control) -> Run<Satisfiability> {
        let period = if self.clauses > MANY_CLAUSES { 1 } else { STEPS_BETWEEN_CHECKS };
        let guard = Rc::new(RefCell::new(Guard { control: control.clone(), period, unchecked: 0, outcome: Ok(()) }));
        self.solver.connect_terminator(Rc::clone(&guard));
        query.assumptions.iter().for_each(|lit| self.solver.assume(lit.dimacs()));
        self.solver.limit("conflicts", query.conflicts.map_or(-1, |conflicts| conflicts as i32));
        let status = self.solver.solve();
        if let Some(proof) = &self.proof {
            proof.borrow_mut().finish().map_err(|cause| Error::io("write the proof", &cause))?;
        }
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

/// Writes the proof. CaDiCaL's own writer would not report a full disk.
struct Drat {
    out: BufWriter<File>,
    failure: Option<io::Error>,
}

impl Drat {
    fn step(&mut self, prefix: &str, clause: &[i32]) {
        if self.failure.is_none() {
            self.failure = write_dimacs_line(&mut self.out, prefix, clause.iter().copied()).err();
        }
    }

    fn finish(&mut self) -> io::Result<()> {
        self.failure.take().map_or_else(|| self.out.flush(), Err)
    }
}

impl ProofTracer for Drat {
    fn add_derived_clause(&mut self, _: i64, _: bool, _: i32, clause: &[i32], _: &[i64]) {
        self.step("", clause);
    }

    fn delete_clause(&mut self, _: i64, _: bool, clause: &[i32]) {
        self.step("d ", clause);
    }

    // DRAT records none of the other events.
    fn add_original_clause(&mut self, _: i64, _: bool, _: &[i32], _: bool) {}
    fn weaken_minus(&mut self, _: i64, _: &[i32]) {}
    fn strengthen(&mut self, _: i64) {}
    fn finalize_clause(&mut self, _: i64, _: &[i32]) {}
    fn add_assumption(&mut self, _: i32) {}
    fn add_constraint(&mut self, _: &[i32]) {}
    fn reset_assumptions(&mut self) {}
    fn add_assumption_clause(&mut self, _: i64, _: &[i32], _: &[i64]) {}
    fn conclude_sat(&mut self, _: i32, _: &[i32]) {}
    fn conclude_unsat(&mut self, _: i32, _: &[i64]) {}
    fn conclude_unknown(&mut self, _: &[i32]) {}
}
