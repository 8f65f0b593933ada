//! Branch and cut on the linear relaxation, with every bound proved in integers.
//!
//! Floating point only suggests prices, multipliers and choices. `proof` and `cuts` turn them into facts.

mod ascent;
mod branching;
mod cuts;
mod descent;
mod dive;
mod node;
mod proof;
mod prover;
mod proximal;
mod pseudocosts;
mod relaxation;
mod root;
mod search;
mod simplex;
mod subproblem;
mod tableau;
#[cfg(test)]
mod tests;
mod tree;

use self::search::BranchAndCut;
use super::local::{Bounds, Meter};
use crate::{
    engine::{Description, Engine, Job, Method, Scoreboard},
    error::Run,
    model::{Model, program::Program},
    run::Control,
};

pub struct Branch;

impl Engine<Model, [bool]> for Branch {
    fn describe(&self) -> Description {
        Description { name: "branch", method: Method::Relaxation, jobs: &[Job::Search], is_parallel: true }
    }

    fn search(&self, model: &Model, scoreboard: &dyn Scoreboard<[bool]>, control: &Control) -> Run<()> {
        let program = &Program::with_cuts(model, control)?;
        let mut search = BranchAndCut::new(program, program.symmetries(model, control)?);
        let (mut bounds, mut meter) = (Bounds::new(program), Meter::new(control));
        loop {
            bounds.exchange(program, scoreboard, model.primaries)?;
            if bounds.is_infeasible() {
                scoreboard.prove_infeasible();
                return Ok(());
            }
            scoreboard.prove_at_most(program.score(bounds.bound));
            if scoreboard.is_settled()
                || bounds.is_settled()
                || !control.patient && search.is_hopeless(program, &bounds)
            {
                return Ok(());
            }
            search.advance(program, &mut bounds, &mut meter)?;
        }
    }
}
