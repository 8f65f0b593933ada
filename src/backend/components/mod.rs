//! Counts a model that falls apart after presolve: each component is swept alone, and the counts multiply.
//!
//! Totals over the whole model may tie the components together. Each is then counted by its share of those totals, as
//! `digits` of one key, and the counts are convolved.

mod digits;
#[cfg(test)]
mod tests;

use itertools::Itertools;

use self::digits::Digits;
use super::frontier::Frontier;
use crate::{
    engine::{Counter, Description, Engine, Job, Method, OneUnit},
    error::{Run, decline},
    model::{Constraint, Model},
    passes::{self, Keep},
    run::Control,
    tally::Tally,
};

pub struct Components;

impl Engine<Model, [bool]> for Components {
    fn describe(&self) -> Description {
        Description { name: "components", method: Method::Sweep, jobs: &[Job::Count], is_parallel: true }
    }

    fn counter<'a>(&self, model: &'a Model, control: &Control) -> Run<Box<dyn Counter + 'a>> {
        let mut untied = passes::presolve(model, Keep::Solutions, control)?.model;
        let is_total = |constraint: &mut Constraint| matches!(constraint, Constraint::Linear { terms, .. } if terms.len() > untied.local_size);
        let totals = untied.constraints.extract_if(.., is_total).collect_vec();
        let digits = Digits::take(&mut untied, totals)?;
        let components = passes::components(&untied, control)?;
        if components.iter().filter(|component| !component.model.constraints.is_empty()).count() < 2 {
            return decline("the puzzle does not fall into independent parts");
        }
        let factors = digits.keyed(untied, components, control)?;
        let seconds = factors.iter().map(|model| Ok(Frontier.counter(model, control)?.cost())).sum::<Run<_>>()?;
        Ok(Box::new(Convolution { factors, digits, seconds }))
    }
}

struct Convolution {
    factors: Vec<Model>,
    digits: Digits,
    seconds: f64,
}

impl Convolution {
    fn count(&self, control: &Control) -> Run<Tally> {
        let mut product = Tally::plain(1_u8);
        for model in &self.factors {
            product = product.times(&Frontier.counter(model, control)?.whole(control)?, control)?;
            product.by_key.retain(|&key, _| !self.digits.exceeds_a_total(key));
        }
        Ok(self.digits.read(product))
    }
}

impl OneUnit for Convolution {
    fn forecast(&self) -> f64 {
        self.seconds
    }

    fn tally(&self, control: &Control) -> Run<Tally> {
        self.count(control)
    }
}
