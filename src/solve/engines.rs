//! The list of engines.

use std::sync::Arc;

use itertools::Itertools;

use super::{
    options::Options,
    solver::Solver::{self, Clausal, Generic, Special},
};
use crate::{
    backend::{self, sat},
    error::{Error, ErrorKind, Halt, Run, decline},
    plan::{AUTO, Candidate, Choice},
    special,
};

/// Every engine, the narrower ones first. One line here makes an engine known to the planner and to users.
pub fn all(options: &Options) -> Vec<Solver> {
    let sat = |solver| Clausal(Box::new(sat::Sat { solver, encodings: options.encodings }));
    let mut solvers = vec![
        Special(Box::new(special::queens::Queens)),
        Special(Box::new(special::knights::Knights)),
        Special(Box::new(special::matching::Matching)),
        Special(Box::new(special::rooks::Rooks)),
        Special(Box::new(special::armies::Armies)),
        Special(Box::new(special::cover::Cover)),
        Special(Box::new(special::lines::Lines)),
        Special(Box::new(special::clusters::Clusters)),
        Special(Box::new(special::subsets::Subsets)),
        Special(Box::new(special::backtrack::Backtrack)),
        Generic(Box::new(backend::parity::Parity)),
        Generic(Box::new(backend::flow::Flow)),
        Generic(Box::new(backend::few::Few)),
        Generic(Box::new(backend::frontier::Frontier)),
        Generic(Box::new(backend::components::Components)),
        Generic(Box::new(backend::local::Local)),
        Generic(Box::new(backend::branch::Branch)),
        #[cfg(cadical)]
        sat(sat::Solver::Cadical),
        sat(sat::Solver::Varisat),
        Generic(Box::new(backend::ilp::Ilp)),
    ];
    solvers.extend(options.solver_command.clone().map(|command| sat(sat::Solver::Command(command))));
    solvers
}

/// The engines, and those of them that a run may use.
#[derive(Clone)]
pub struct Engines {
    solvers: Arc<[Solver]>,
    pub choice: Choice,
}

impl Engines {
    pub fn new(options: &Options) -> Result<Self, Error> {
        let solvers = all(options);
        let default = if options.solver_command.is_some() { sat::EXTERNAL } else { AUTO };
        let name = options.engine.as_deref().unwrap_or(default).to_lowercase();
        let choice = Choice::new(&name, &candidates(&solvers)).map_err(|unknown| match name.as_str() {
            sat::EXTERNAL => Error::input(format!("the engine `{name}` needs `--solver-cmd`")),
            sat::CADICAL => Error::new(ErrorKind::Engine, format!("this build has no `{name}`"))
                .help("build with the default features, or use `varisat`"),
            _ => unknown,
        })?;
        Ok(Self { solvers: solvers.into(), choice })
    }

    pub fn get(&self, engine: Candidate) -> &Solver {
        &self.solvers[engine.id]
    }

    pub fn hand_written(&self) -> Self {
        Self { solvers: Arc::clone(&self.solvers), choice: Choice::hand_written(&candidates(&self.solvers)) }
    }

    /// What `attempt` makes of the first of `engines` that does not decline.
    pub fn first_that_applies<T>(&self, engines: &[Candidate], mut attempt: impl FnMut(Candidate) -> Run<T>) -> Run<T> {
        let mut reasons = Vec::new();
        for &engine in engines {
            match attempt(engine) {
                Err(Halt::Declined(reason)) => reasons.push((engine.about.name, reason)),
                ended => return ended,
            }
        }
        decline(self.choice.refusal(&reasons))
    }
}

fn candidates(solvers: &[Solver]) -> Vec<Candidate> {
    solvers
        .iter()
        .enumerate()
        .map(|(id, solver)| Candidate { id, about: solver.describe(), input: solver.input() })
        .collect_vec()
}
