//! The list of engines, and the user's choice among them.

use itertools::Itertools;

use super::{
    Options,
    solver::Solver::{self, Clausal, Generic, Special},
};
use crate::{
    backend::{branch::Branch, frontier::Frontier, ilp::Ilp, local::Local, sat},
    error::{Error, ErrorKind, Halt, Run, decline},
    special::{
        armies::Armies, backtrack::Backtrack, cover::Cover, knights::Knights, matching::Matching, queens::Queens,
        rooks::Rooks,
    },
};

/// Every engine, the narrower ones first.
pub fn all(options: &Options) -> Vec<Solver> {
    let sat = |solver| Clausal(Box::new(sat::Sat { solver, encodings: options.encodings }));
    let built_in = [
        Special(Box::new(Queens)),
        Special(Box::new(Knights)),
        Special(Box::new(Matching)),
        Special(Box::new(Rooks)),
        Special(Box::new(Armies)),
        Special(Box::new(Cover)),
        Special(Box::new(Backtrack)),
        Generic(Box::new(Frontier)),
        Generic(Box::new(Local)),
        Generic(Box::new(Branch)),
        #[cfg(feature = "cadical")]
        sat(sat::Solver::Cadical),
        sat(sat::Solver::Varisat),
        Generic(Box::new(Ilp)),
    ];
    built_in
        .into_iter()
        .chain(options.solver_command.clone().map(|command| sat(sat::Solver::Command(command))))
        .collect()
}

/// The SAT engine that `auto` uses.
pub const SAT: &str = if cfg!(feature = "cadical") { "cadical" } else { "varisat" };

/// The engine of this name, which is known to exist.
pub fn named(name: &str, options: &Options) -> Solver {
    all(options).into_iter().find(|solver| solver.name() == name).expect("the name is an engine's")
}

/// The engines that the user asked for by one name.
pub struct Choice {
    pub name: String,
    pub solvers: Vec<Solver>,
}

/// `None` for `auto`.
pub fn chosen(options: &Options) -> Result<Option<Choice>, Error> {
    let default = if options.solver_command.is_some() { "external" } else { "auto" };
    let name = options.engine.as_deref().unwrap_or(default).to_lowercase();
    let solvers = all(options);
    let known = ["auto", "special"].into_iter().chain(solvers.iter().map(Solver::name)).collect_vec();
    let solvers = solvers
        .into_iter()
        .filter(|solver| solver.name() == name || name == "special" && solver.is_special())
        .collect_vec();
    match name.as_str() {
        "auto" => Ok(None),
        _ if !solvers.is_empty() => Ok(Some(Choice { name, solvers })),
        "external" => Err(Error::input("the engine `external` needs `--solver-cmd`")),
        "cadical" => Err(Error::new(ErrorKind::Engine, "this build has no `cadical`")
            .help("build with the default features, or use `varisat`")),
        _ => Err(Error::input(format!("there is no engine `{name}`"))
            .help(format!("the engines are {}; `--solver-cmd` runs any other SAT solver", known.join(", ")))),
    }
}

impl Choice {
    /// Tries the engines until `attempt` says that one has finished the job. Declines if all do.
    pub fn each_in_turn(&self, mut attempt: impl FnMut(&Solver) -> Run<bool>) -> Run<()> {
        let mut reasons = Vec::new();
        for solver in &self.solvers {
            match attempt(solver) {
                Ok(true) => return Ok(()),
                Ok(false) => {}
                Err(Halt::Declined(reason)) => reasons.push((solver.name(), reason)),
                Err(halt) => return Err(halt),
            }
        }
        if reasons.len() < self.solvers.len() {
            return Ok(());
        }
        let why = match reasons.iter().map(|(_, reason)| reason).all_equal_value() {
            Ok(reason) => reason.clone(),
            Err(_) => reasons.iter().map(|(name, reason)| format!("{name}: {reason}")).join("; "),
        };
        decline(format!("the engine `{}` does not apply: {why}", self.name))
    }
}
