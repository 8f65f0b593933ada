//! One solver that derives lemmas, takes others on trust, and writes the proof of its refutation.

use std::{cell::RefCell, fs::File, rc::Rc};

use super::{Cadical, trace::Trace};
use crate::{
    backend::sat::{
        Workload,
        session::{Query, SatSolver, Satisfiability},
    },
    encode::{Encoder, Encodings, Sink},
    error::{Error, Run},
    model::{Lit, Model, Sum},
    run::Control,
};

pub struct Prover {
    solver: Cadical,
    trace: Rc<RefCell<Trace>>,
    /// The number of the model's own clauses.
    clauses: usize,
}

impl Prover {
    pub const WRITES_LRAT: bool = true;

    /// `spool` is an empty file for its own use.
    pub fn new(model: &Model, raised: &[&Sum], encodings: Encodings, spool: File, control: &Control) -> Run<Self> {
        let (mut solver, trace) = (Cadical::new(Workload::FewHardQueries, 0), Rc::new(RefCell::new(Trace::new(spool))));
        // Whole phases would be tried again for each lemma.
        solver.solver.set("lucky", 0);
        solver.solver.connect_proof_tracer1(Rc::clone(&trace), true, false);
        solver.has_lasting_callback = true;
        let solver = Encoder::new(model, raised, encodings, solver, control)?.sink;
        let clauses = trace.borrow().given;
        Ok(Self { solver, trace, clauses })
    }

    pub fn refute(&mut self, conflicts: Option<u32>, control: &Control) -> Run<Satisfiability> {
        self.solver.solve(&Query { conflicts, ..Query::default() }, control)
    }

    /// Whether `lemma` is proved within the conflicts. The solver then keeps it as a unit.
    pub fn derive(&mut self, lemma: Lit, conflicts: u32, control: &Control) -> Run<bool> {
        control.check()?;
        let query = Query { assumptions: &[!lemma], conflicts: Some(conflicts), wanted: 0 };
        Ok(self.solver.solve(&query, control)? == Satisfiability::Unsatisfiable)
    }

    pub fn trust(&mut self, lemma: Lit) -> Run<()> {
        self.solver.add_clause(&[lemma])
    }

    /// After a refutation. Gives the indices of those trusted lemmas that the proof needs. The formula is the
    /// model's clauses and then those.
    pub fn write(self, create: impl Fn(&str) -> Result<File, Error>, control: &Control) -> Run<Vec<usize>> {
        let needed = self.trace.borrow_mut().write(self.clauses, create("drat")?, create("lrat")?, control)?;
        Ok(needed.into_iter().map(|given| given - self.clauses).collect())
    }
}
