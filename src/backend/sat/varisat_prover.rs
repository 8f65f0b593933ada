//! Proofs in a build with no CaDiCaL. Varisat writes DRAT for one query, so no lemma is derived, and all that
//! is trusted counts as needed.

use std::{
    fs::File,
    io::{self, Seek},
};

use super::{
    session::{Cnf, Query, SatSolver, Satisfiability},
    varisat::Varisat,
};
use crate::{
    encode::{Encoder, Encodings, Sink},
    error::{Error, Run},
    model::{Lit, Model, Sum},
    run::Control,
};

pub struct Prover {
    formula: Cnf,
    trusted: usize,
    spool: File,
}

fn failed(cause: io::Error) -> Error {
    Error::io("write the proof", &cause)
}

impl Prover {
    pub const WRITES_LRAT: bool = false;

    pub fn new(model: &Model, raised: &[&Sum], encodings: Encodings, spool: File, control: &Control) -> Run<Self> {
        let mut formula = Cnf::default();
        let keep = |clause: &[Lit]| {
            formula.push(clause);
            Ok(())
        };
        Encoder::new(model, raised, encodings, keep, control)?;
        Ok(Self { formula, trusted: 0, spool })
    }

    pub fn refute(&mut self, conflicts: Option<u32>, control: &Control) -> Run<Satisfiability> {
        self.spool.set_len(0).and_then(|()| self.spool.rewind()).map_err(failed)?;
        let mut solver = Varisat::proving(self.spool.try_clone().map_err(failed)?);
        self.formula.clauses(0).try_for_each(|clause| solver.add_clause(clause))?;
        solver.solve(&Query { conflicts, ..Query::default() }, control)
    }

    pub fn derive(&mut self, _: Lit, _: u32, _: &Control) -> Run<bool> {
        Ok(false)
    }

    pub fn trust(&mut self, lemma: Lit) -> Run<()> {
        self.formula.push(&[lemma]);
        self.trusted += 1;
        Ok(())
    }

    pub fn write(mut self, create: impl Fn(&str) -> Result<File, Error>, _: &Control) -> Run<Vec<usize>> {
        let mut drat = create("drat")?;
        self.spool.rewind().and_then(|()| io::copy(&mut self.spool, &mut drat)).map_err(failed)?;
        Ok((0..self.trusted).collect())
    }
}
