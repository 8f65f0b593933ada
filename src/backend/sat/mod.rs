//! Engines that encode a model as clauses for a SAT solver.

#[cfg(cadical)]
mod cadical;
mod command;
mod external;
mod lazy;
mod optimise;
mod process;
mod session;
mod varisat;
#[cfg(not(cadical))]
mod varisat_prover;

#[cfg(cadical)]
pub use cadical::Prover;
pub use command::{Reply, SolverCommand};
use session::SatSolver;
pub use session::{Satisfiability, Session};
#[cfg(not(cadical))]
pub use varisat_prover::Prover;

use super::enumerate::enumerate;
use crate::{
    encode::Encodings,
    engine::{Description, Engine, Job, Method, Scoreboard},
    error::Run,
    model::{Model, Sum},
    run::Control,
};

/// The names of the engines that a build or a run may lack.
pub const CADICAL: &str = "cadical";
pub const EXTERNAL: &str = "external";

/// How many solutions one solver lists before it is replaced.
const BATCH: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solver {
    #[cfg(cadical)]
    Cadical,
    Varisat,
    /// An outside program, with `{}` for the formula's file and `{out}` for a result file.
    Command(String),
}

#[derive(Clone, Debug)]
pub struct Sat {
    pub solver: Solver,
    pub encodings: Encodings,
}

/// What a solver is tuned for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Workload {
    FewHardQueries,
    ManyEasyQueries,
}

impl Sat {
    /// A solver for many questions about one model. A literal of a `raised` sum may be assumed.
    pub fn incremental<'a>(&self, model: &Model, raised: &[&Sum], control: &'a Control) -> Run<Session<'a>> {
        self.open(model, raised, Workload::ManyEasyQueries, control)
    }

    fn open<'a>(
        &self,
        model: &Model,
        raised: &[&Sum],
        #[cfg_attr(not(cadical), expect(unused_variables))] workload: Workload,
        control: &'a Control,
    ) -> Run<Session<'a>> {
        let solver: Box<dyn SatSolver> = match &self.solver {
            #[cfg(cadical)]
            Solver::Cadical => Box::new(cadical::Cadical::new(workload, control.seed)),
            Solver::Varisat => Box::new(varisat::Varisat::default()),
            Solver::Command(command) => {
                // Each round of cuts would start the program again.
                let solver = Box::new(external::External::new(command)?);
                return Session::new(solver, &*model.lowered(control)?, raised, self.encodings, control);
            }
        };
        Session::new(solver, model, raised, self.encodings, control)
    }
}

impl Engine<Model, [bool]> for Sat {
    fn describe(&self) -> Description {
        let name = match self.solver {
            #[cfg(cadical)]
            Solver::Cadical => CADICAL,
            Solver::Varisat => "varisat",
            Solver::Command(_) => EXTERNAL,
        };
        Description { name, method: Method::ClauseLearning, jobs: &[Job::Search, Job::List], is_parallel: false }
    }

    fn search(&self, model: &Model, scoreboard: &dyn Scoreboard<[bool]>, control: &Control) -> Run<()> {
        scoreboard.prove_at_most(model.score_bound());
        if scoreboard.is_settled() {
            return Ok(());
        }
        let sums: Vec<&Sum> = model.score.iter().chain(&model.ceilings).collect();
        let session = self.open(model, &sums, Workload::FewHardQueries, control)?;
        optimise::optimise(session, model, &sums, scoreboard, control)
    }

    fn enumerate(&self, model: &Model, visit: &mut dyn FnMut(&[bool]) -> Run<()>, control: &Control) -> Run<()> {
        enumerate(model, || self.open(model, &[], Workload::ManyEasyQueries, control), BATCH, visit, control)
    }
}
