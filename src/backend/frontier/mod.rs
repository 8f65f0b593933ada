//! Dynamic programming over a model: decide the variables one at a time, and merge the partial solutions that demand
//! the same of the rest.
//!
//! This is the transfer-matrix or broken-profile method, derived from the constraints rather than written for one
//! piece. `count` takes every state through every step. `priced` searches, and drops nearly all states by a bound.

mod count;
mod diagram;
mod priced;

pub use self::count::Trellis;
use crate::{
    engine::{Counter, Description, Engine, Job, Method, Scoreboard},
    error::Run,
    model::Model,
    run::Control,
};

const NAME: &str = "frontier";
/// Beside other engines, a listing gives up at so many states, which take some hundredths of a second.
const FEW_STATES: usize = 1 << 20;

pub struct Frontier;

impl Engine<Model, [bool]> for Frontier {
    fn describe(&self) -> Description {
        let jobs = &[Job::Search, Job::Count, Job::List];
        Description { name: NAME, method: Method::Sweep, jobs, is_parallel: true }
    }

    fn search(&self, model: &Model, scoreboard: &dyn Scoreboard<[bool]>, control: &Control) -> Run<()> {
        priced::search(model, scoreboard, control)
    }

    fn counter<'a>(&self, model: &'a Model, control: &Control) -> Run<Box<dyn Counter + 'a>> {
        Ok(Box::new(count::Planned::new(model, control)?))
    }

    fn enumerate(&self, model: &Model, visit: &mut dyn FnMut(&[bool]) -> Run<()>, control: &Control) -> Run<()> {
        let all = Model { score: None, ceilings: Vec::new(), ..model.clone() };
        let trellis =
            if control.patient { Trellis::new(&all, control) } else { Trellis::within(&all, FEW_STATES, control) };
        trellis?.each_solution(visit, control)
    }
}
