//! Models whose constraints are those of a network, so that the linear relaxation has a whole optimum.
//!
//! `closure` turns conflicts between pairs into a minimum cut, which `push_relabel` finds. `transport`
//! turns counts, with each variable in two of them, into a cheapest circulation, which `simplex` finds.

mod closure;
mod push_relabel;
mod simplex;
#[cfg(test)]
mod tests;
mod transport;
mod tree;
mod two_colouring;

use crate::{
    engine::{Description, Engine, Job, Method, Scoreboard},
    error::{Halt, Run, decline},
    model::Model,
    run::Control,
};

pub struct Flow;

impl Engine<Model, [bool]> for Flow {
    fn describe(&self) -> Description {
        Description { name: "flow", method: Method::Direct, jobs: &[Job::Search], is_parallel: false }
    }

    fn search(&self, model: &Model, scoreboard: &dyn Scoreboard<[bool]>, control: &Control) -> Run<()> {
        for method in [transport::solve, closure::solve] {
            match method(model, scoreboard, control) {
                Err(Halt::Declined(_)) => {}
                ended => return ended,
            }
        }
        decline("its rules are neither an assignment nor conflicts between two sides")
    }
}
