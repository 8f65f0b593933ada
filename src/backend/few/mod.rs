//! Branch and bound for models in which only a few primary variables can be true, whatever the gates.
//!
//! The search makes one more variable true at each step, and judges all candidates for that step at
//! once, one to a bit. [`cardinalities`] finds what keeps the true variables few, and [`targets`] puts the
//! constraints and the score as sums that must be reached. [`influence`] says which candidates can change
//! each gate, [`bound`] what they can add to a sum, and [`node`] puts that together.
//! [`search`] walks the tree up to symmetry, for a [`goal`]: the best solution, or a [`count`].

mod bound;
mod cardinalities;
mod count;
mod goal;
mod influence;
mod node;
mod search;
mod sums;
mod targets;
#[cfg(test)]
mod tests;

use self::{cardinalities::Cardinalities, count::OrbitCounter, targets::Targets};
use crate::{
    bits::with_width,
    engine::{Counter, Description, Engine, Job, Method, Scoreboard},
    error::{Run, decline},
    model::{Model, Term},
    run::Control,
};

/// What the widest bitset holds.
const MOST_PRIMARIES: usize = 1024;
/// Each node reads every literal, and with more it would take milliseconds.
const MOST_LITERALS: usize = 500_000;
/// Good bounds leave about the square root of the assignments to be visited, and 2^29 nodes take minutes.
const MOST_ASSIGNMENTS: f64 = (1u64 << 58) as f64;
/// A count has weaker bounds, and takes only its last variable for free.
const MOST_COUNTED: f64 = (1u64 << 40) as f64;
/// If more than one variable in so many may be true, a sweep counts far faster.
const SPARSENESS: usize = 4;

pub struct Few;

impl Engine<Model, [bool]> for Few {
    fn describe(&self) -> Description {
        Description { name: "few", method: Method::Enumeration, jobs: &[Job::Search, Job::Count], is_parallel: true }
    }

    fn search(&self, model: &Model, scoreboard: &dyn Scoreboard<[bool]>, control: &Control) -> Run<()> {
        check_size(model)?;
        with_width!(model.primaries, W in [1, 2, 4, 8, 16] => solve::<W>(&model.without_parity(), scoreboard, control))
    }

    fn counter<'a>(&self, model: &'a Model, control: &Control) -> Run<Box<dyn Counter + 'a>> {
        check_size(model)?;
        if model.score.is_some() {
            return decline("it counts only once the optimum is known");
        }
        if model.islands().next().is_some() {
            return decline("it counts no islands");
        }
        with_width!(model.primaries, W in [1, 2, 4, 8, 16] => {
            let cardinalities = Cardinalities::<W>::of(model);
            let most = cardinalities.capacity();
            if SPARSENESS * most > model.primaries || cardinalities.assignments(most) > MOST_COUNTED {
                return decline(NOT_FEW);
            }
            Ok(Box::new(OrbitCounter::new(model.without_parity(), cardinalities, control)?))
        })
    }
}

const NOT_FEW: &str = "nothing limits the pieces to a few";

fn check_size(model: &Model) -> Run<()> {
    if model.primaries > MOST_PRIMARIES || model.size() > MOST_LITERALS {
        return decline(format!("it takes up to {MOST_PRIMARIES} placement variables and {MOST_LITERALS} literals"));
    }
    Ok(())
}

fn solve<const W: usize>(model: &Model, scoreboard: &dyn Scoreboard<[bool]>, control: &Control) -> Run<()> {
    let cardinalities = Cardinalities::<W>::of(model);
    let is_few = |most| cardinalities.assignments(most) <= MOST_ASSIGNMENTS;
    let (capacity, cost) = (cardinalities.capacity(), least_cost(model, &cardinalities));
    // Where each true variable has a cost, the best solutions have few even if the constraints allow many.
    let limits = match cost {
        _ if is_few(capacity) => capacity..=capacity,
        Some(_) => 0..=capacity,
        None => return decline(NOT_FEW),
    };
    let targets = Targets::of(model, model.score.as_ref(), &cardinalities)?;
    for most in limits {
        if !is_few(most) && !control.patient {
            return decline("the best solution has more than a few pieces");
        }
        search::exhaust(&targets, most, scoreboard, control)?;
        let with_more = model.score.as_ref().zip(cost).filter(|_| most < capacity);
        let with_more = with_more.map(|(score, cost)| score.max() - cost * (most as i64 + 1));
        scoreboard.prove_at_most(scoreboard.best().max(with_more).unwrap_or(i64::MIN));
        if scoreboard.is_settled() {
            break;
        }
    }
    Ok(())
}

/// The least that a true variable takes from the score's maximum, if each takes something.
fn least_cost<const W: usize>(model: &Model, cardinalities: &Cardinalities<W>) -> Option<i64> {
    let terms = &model.score.as_ref()?.terms;
    let cost = |var| {
        let Term { lit, weight } = terms[terms.binary_search_by_key(&var, |term| term.lit.var()).ok()?];
        (!lit.is_positive()).then_some(weight)
    };
    cardinalities.free.iter().map(cost).min()?
}
