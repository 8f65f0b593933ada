//! Any program that reads DIMACS, started anew for each query.

use std::{io::Write, slice};

use super::{
    SolverCommand,
    session::{Cnf, Query, SatSolver, Satisfiability},
};
use crate::{
    encode::Sink,
    error::{Error, Halt, Run, Stop},
    export::{Claim, ExportFormat, write_dimacs_line},
    model::Lit,
    run::Control,
};

pub struct External {
    command: SolverCommand,
    formula: Cnf,
}

impl External {
    pub fn new(command: &str) -> Result<Self, Error> {
        let command = SolverCommand::new(command)?;
        if command.format != ExportFormat::Cnf {
            return Err(Error::input(format!("only a SAT solver can be an engine, and this reads {}", command.format))
                .help("`compare` runs any solver, as do `export` and `decode`"));
        }
        Ok(Self { command, formula: Cnf::default() })
    }

    /// The stored clauses, then the assumptions as units.
    fn clauses<'a>(&'a self, query: &'a Query) -> impl Iterator<Item = &'a [Lit]> {
        self.formula.clauses(0).chain(query.assumptions.iter().map(slice::from_ref))
    }

    fn write_formula(&self, mut out: &mut dyn Write, query: &Query, control: &Control) -> Run<()> {
        let failed = |cause| Error::io("write the formula for the solver", &cause);
        let clauses = self.formula.clause_count() + query.assumptions.len();
        writeln!(out, "p cnf {} {clauses}", self.formula.variables).map_err(failed)?;
        for clause in self.clauses(query) {
            control.check()?;
            write_dimacs_line(&mut out, "", clause.iter().map(|lit| lit.dimacs())).map_err(failed)?;
        }
        Ok(())
    }
}

impl Sink for External {
    fn add_clause(&mut self, clause: &[Lit]) -> Run<()> {
        self.formula.push(clause);
        Ok(())
    }
}

impl SatSolver for External {
    fn reserve(&mut self, variables: usize) {
        self.formula.variables = variables;
    }

    fn solve(&mut self, query: &Query, control: &Control) -> Run<Satisfiability> {
        let assumed = query.assumptions.iter().map(|lit| lit.var() + 1);
        self.formula.variables = assumed.fold(self.formula.variables, usize::max);
        let answer = self.command.run(|out| self.write_formula(out, query, control), control)?.answer()?;
        match answer.claim {
            Claim::Infeasible => Ok(Satisfiability::Unsatisfiable),
            Claim::Unknown => Err(Halt::Stopped(Stop::Exhausted)),
            Claim::Feasible | Claim::Optimal => {
                let values = answer.values(self.formula.variables);
                if !self.clauses(query).all(|clause| clause.iter().any(|lit| lit.holds(&values))) {
                    return Err(self.command.lie("gave values that do not satisfy the formula").into());
                }
                Ok(Satisfiability::Satisfiable(values[..query.wanted].to_vec()))
            }
        }
    }
}
