//! Models that parity constraints leave few solutions, or nothing else to decide.
//!
//! Elimination over GF(2) gives those solutions as an affine space. With no other demand, their number
//! is a power of two. Otherwise `points` goes through the space, most of it by a fast transform.

mod points;
#[cfg(test)]
mod tests;
mod transform;

use self::points::{Points, TOO_OPEN};
use crate::{
    engine::{Counter, Description, Engine, Job, Method, OneUnit, Scoreboard},
    error::{Run, decline},
    model::Model,
    passes::{self, Keep},
    run::Control,
    tally::Tally,
};

/// A walk this short is always worth taking.
const SHORT_SECONDS: f64 = 0.01;
/// A longer one is worth taking up to this, if other engines are unlikely to do better.
const LONG_SECONDS: f64 = 10.0;
const NO_PARITY: &str = "no rule is about parity";

pub struct Parity;

impl Engine<Model, [bool]> for Parity {
    fn describe(&self) -> Description {
        Description { name: "parity", method: Method::Direct, jobs: &[Job::Search, Job::Count], is_parallel: false }
    }

    /// The model has been presolved, which is what finds its parity constraints.
    fn search(&self, model: &Model, scoreboard: &dyn Scoreboard<[bool]>, control: &Control) -> Run<()> {
        if model.primaries > 0 && !model.constraints.iter().any(|constraint| constraint.is_parity()) {
            return decline(NO_PARITY);
        }
        let Some(points) = Points::new(model, control)? else {
            scoreboard.prove_infeasible();
            return Ok(());
        };
        let limit = if points.is_overdetermined() { LONG_SECONDS } else { SHORT_SECONDS };
        if points.seconds_to_search() > limit && !control.patient {
            return decline(TOO_OPEN);
        }
        points.search(scoreboard, control)
    }

    fn counter<'a>(&self, model: &'a Model, control: &Control) -> Run<Box<dyn Counter + 'a>> {
        if !passes::has_parity(model, control)? {
            return decline(NO_PARITY);
        }
        let reduced = passes::presolve(model, Keep::Solutions, control)?;
        let mut product = Product { factors: Vec::new(), seconds: 0.0 };
        for component in passes::components(&reduced.model, control)? {
            product.seconds += Points::new(&component.model, control)?.map_or(0.0, |points| points.seconds_to_count());
            product.factors.push(component.model);
        }
        if product.seconds.is_finite() { Ok(Box::new(product)) } else { decline(TOO_OPEN) }
    }
}

/// A count of independent components.
struct Product {
    factors: Vec<Model>,
    seconds: f64,
}

impl OneUnit for Product {
    fn forecast(&self) -> f64 {
        self.seconds
    }

    fn tally(&self, control: &Control) -> Run<Tally> {
        self.factors.iter().try_fold(Tally::plain(1_u8), |product, model| {
            let tally = Points::new(model, control)?.map(|points| points.count(control)).transpose()?;
            product.times(&tally.unwrap_or_default(), control)
        })
    }
}
