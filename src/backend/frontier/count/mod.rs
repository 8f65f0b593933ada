//! Counts by taking every state through every step. On queens this is Rivin and Zabih's O(f(n) 8^n) programme.
//!
//! `routes` ranks the orders, `programme` compiles one into steps on packed states, `plan` picks the one with the best
//! `forecast`, and `sweep` runs it. A `trellis` keeps all the layers instead.

mod bans;
mod batch;
mod forecast;
mod layer;
mod plan;
mod problem;
mod programme;
mod routes;
mod sample;
mod saving;
mod sequel;
mod step;
mod sweep;
#[cfg(test)]
mod tests;
mod totals;
mod trellis;
mod values;

pub use self::trellis::Trellis;
use self::{
    plan::Plan,
    problem::Problem,
    saving::Saving,
    sequel::Sequel,
    sweep::{BUCKET_STATES, Ending, Sweep},
};
use crate::{
    engine::OneUnit,
    error::Run,
    model::{Constraint, Model, Sum},
    run::Control,
    tally::Tally,
};

/// Past this the samples are too small, and a forecast falls short by ever more powers of ten.
const TRUSTED_SECONDS: f64 = 100.0;
/// At this width, the sweep for the fewest covering queens takes fifty times its forecast.
const WIDEST_UNCHECKED_BITS: u32 = 80;
const SHORTEST_DOUBTED_SECONDS: f64 = 0.01;

pub struct Planned {
    problem: Problem,
    plan: Plan,
    sequel: Option<Sequel>,
    bucket_states: usize,
}

impl Planned {
    pub fn new(model: &Model, control: &Control) -> Run<Self> {
        let problem = Problem::new(model, control)?;
        let (plan, sequel) = match Sequel::find(&problem, control)? {
            Some((plan, sequel)) => (plan, Some(sequel)),
            None => (Plan::quick(&problem, control)?, None),
        };
        Ok(Self { problem, plan, sequel, bucket_states: BUCKET_STATES })
    }

    /// With an objective and nothing that keeps pieces apart, samples are half-full boards, though most
    /// states come from sparse ones. A count does better to find the optimum first, and sweep only that.
    fn is_beyond_forecasts(&self) -> bool {
        let keeps_apart = |constraint: &Constraint| matches!(constraint, Constraint::AtMostOne(_));
        let is_unchecked = self.problem.has_score() && !self.problem.model().constraints.iter().any(keeps_apart);
        is_unchecked && self.plan.bits > WIDEST_UNCHECKED_BITS && self.plan.forecast.seconds > SHORTEST_DOUBTED_SECONDS
    }

    fn endings(&self, plan: &Plan, control: &Control) -> Run<Vec<Ending>> {
        let programme = &*plan.programme;
        let mut saving = Saving::new(programme, control);
        let (mut from, mut kept) = (saving.resume()?, None);
        let mut sweep = Sweep { programme, bucket_states: self.bucket_states, saving, control };
        if let Some(sequel) = self.sequel.as_ref().filter(|_| from.is_none()) {
            let first = sequel.layer().inspect(|layer| {
                control.explain(|| format!("frontier: the first {} steps are those of the last sweep", layer.time));
            });
            let layer = sweep.advance(first.cloned(), sequel.parting(programme.steps.len()))?;
            kept = sequel::is_worth_keeping(&layer, control).then(|| layer.clone());
            from = Some(layer);
        }
        let endings = sweep.finish(from)?;
        sequel::leave(plan, kept, control);
        Ok(endings)
    }
}

impl OneUnit for Planned {
    fn forecast(&self) -> f64 {
        let done = self.sequel.as_ref().and_then(Sequel::layer).map_or(0, |layer| layer.time);
        let seconds = self.plan.forecast.seconds * (1.0 - done as f64 / self.plan.programme.steps.len().max(1) as f64);
        if self.is_beyond_forecasts() {
            f32::MAX.into()
        } else {
            seconds * (seconds / TRUSTED_SECONDS).max(1.0).powi(3)
        }
    }

    fn tally(&self, control: &Control) -> Run<Tally> {
        let better = if self.sequel.is_some() { None } else { self.plan.reconsidered(&self.problem, control)? };
        let plan = better.as_ref().unwrap_or(&self.plan);
        control.explain(|| format!("frontier: {plan}"));
        let (model, mut tally) = (self.problem.model(), Tally::default());
        let [score, key] = [&model.score, &model.key].map(|sum| sum.as_ref().map_or(0, Sum::min));
        for ending in self.endings(plan, control)? {
            tally.add(score + ending.gains as i64, key + ending.key as i64, ending.number);
        }
        Ok(tally)
    }
}
