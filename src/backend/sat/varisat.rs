//! Varisat, a solver in pure Rust.
//!
//! It has no way to be interrupted, but it gives up when it cannot write its proof. So it always
//! writes one, to a writer that fails when the run must stop. The solver is then spoilt, and the
//! next query builds another from the stored clauses.

use std::{
    cell::RefCell,
    fs::File,
    io::{self, Write},
    rc::Rc,
};

use varisat::{ExtendFormula, ProofFormat, Solver};

use super::session::{Cnf, Query, SatSolver, Satisfiability};
use crate::{
    encode::Sink,
    error::{Error, Halt, Run},
    model::Lit,
    run::Control,
};

/// The length of a proof stands in for the number of conflicts.
const PROOF_BYTES_FOR_A_CONFLICT: u64 = 300;

#[derive(Default)]
pub struct Varisat {
    formula: Cnf,
    /// A sound solver, and how many of the clauses it has.
    loaded: Option<(Solver<'static>, usize)>,
    tripwire: Tripwire,
}

impl Varisat {
    /// A solver for one query with no assumption, which writes a DRAT proof.
    #[cfg(not(cadical))]
    pub fn proving(file: File) -> Self {
        let varisat = Self::default();
        varisat.tripwire.0.borrow_mut().proof = Some(file);
        varisat
    }

    fn load(&mut self, control: &Control) -> Run<Solver<'static>> {
        let (mut solver, first) = self.loaded.take().unwrap_or_else(|| {
            // Only varisat's own format allows assumptions and further clauses.
            let format =
                if self.tripwire.0.borrow().proof.is_some() { ProofFormat::Drat } else { ProofFormat::Varisat };
            let mut solver = Solver::new();
            solver.write_proof(self.tripwire.clone(), format);
            (solver, 0)
        });
        for clause in self.formula.clauses(first) {
            control.check()?;
            solver.add_clause(&convert(clause));
        }
        Ok(solver)
    }
}

fn convert(lits: &[Lit]) -> Vec<varisat::Lit> {
    lits.iter().map(|lit| varisat::Lit::from_index(lit.var(), lit.is_positive())).collect()
}

impl Sink for Varisat {
    fn add_clause(&mut self, clause: &[Lit]) -> Run<()> {
        self.formula.push(clause);
        Ok(())
    }
}

impl SatSolver for Varisat {
    fn is_resumable(&self) -> bool {
        false
    }

    fn solve(&mut self, query: &Query, control: &Control) -> Run<Satisfiability> {
        let mut solver = self.load(control)?;
        if self.tripwire.0.borrow().proof.is_none() {
            solver.assume(&convert(query.assumptions));
        }
        let bytes = query.conflicts.map_or(u64::MAX, |conflicts| u64::from(conflicts) * PROOF_BYTES_FOR_A_CONFLICT);
        self.tripwire.0.borrow_mut().armed = Some((control.clone(), bytes));
        let result = solver.solve();
        let halt = self.tripwire.disarm();
        let Ok(satisfiable) = result else { return halt.map_or(Ok(Satisfiability::Unknown), Err) };
        let mut values = vec![false; query.wanted];
        for lit in solver.model().into_iter().flatten().filter(|lit| lit.index() < query.wanted) {
            values[lit.index()] = lit.is_positive();
        }
        self.loaded = Some((solver, self.formula.clause_count()));
        Ok(if satisfiable { Satisfiability::Satisfiable(values) } else { Satisfiability::Unsatisfiable })
    }
}

#[derive(Clone, Default)]
struct Tripwire(Rc<RefCell<TripwireState>>);

#[derive(Default)]
struct TripwireState {
    /// During a query: its limits, and the bytes that it may still write.
    armed: Option<(Control, u64)>,
    halt: Option<Halt>,
    proof: Option<File>,
}

impl Tripwire {
    fn disarm(&self) -> Option<Halt> {
        let mut state = self.0.borrow_mut();
        state.armed = None;
        state.halt.take()
    }
}

impl Write for Tripwire {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let TripwireState { armed, halt, proof } = &mut *self.0.borrow_mut();
        if let Some(Err(cause)) = proof.as_mut().map(|file| file.write_all(bytes)) {
            *halt = Some(Error::io("write the proof", &cause).into());
        }
        if let Some((control, bytes_left)) = armed {
            *halt = halt.take().or_else(|| control.check().err());
            *bytes_left = bytes_left.saturating_sub(bytes.len() as u64);
            if halt.is_some() || *bytes_left == 0 {
                return Err(io::ErrorKind::Other.into());
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
