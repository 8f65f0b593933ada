//! Counts by taking every state through every step. On queens this is Rivin and Zabih's O(f(n) 8^n) programme.
//!
//! `problem` restates the model, `order` proposes orders, `programme` compiles one into steps on
//! packed states, `plan` picks the one with the best `forecast`, and `sweep` runs it.

mod batch;
mod flags;
mod forecast;
mod incidence;
mod order;
mod plan;
mod problem;
mod programme;
mod sample;
mod space;
mod step;
mod store;
mod sweep;
#[cfg(test)]
mod tests;
mod totals;
mod values;

use self::{
    plan::Plan,
    problem::Problem,
    sweep::{BUCKET_STATES, Ending, sweep},
    values::Goal,
};
use crate::{
    engine::OneUnit,
    error::{Run, decline},
    model::{Constraint, Gate, Model},
    run::Control,
    tally::Tally,
};

/// Planning for a larger model takes too long to be worth a try.
const MOST_VARIABLES: usize = 1 << 16;
const MOST_LITERALS: usize = 1 << 19;
/// Past this the samples are too small, and a forecast falls short by ever more powers of ten.
const TRUSTED_SECONDS: f64 = 100.0;
/// At this width, the sweep for the fewest covering queens takes fifty times its forecast.
const WIDEST_UNCHECKED_BITS: u32 = 80;
const SHORTEST_DOUBTED_SECONDS: f64 = 0.01;

pub struct Planned<'a> {
    /// `None` if presolving showed that there is no solution.
    work: Option<(Problem<'a>, Plan)>,
    bucket_states: usize,
}

impl<'a> Planned<'a> {
    pub fn new(model: &'a Model, control: &Control) -> Run<Self> {
        if model.variables() > MOST_VARIABLES || literals(model) > MOST_LITERALS {
            return decline("the model is too large to sweep");
        }
        let problem = Problem::new(model, control)?;
        let work = problem.map(|problem| Plan::quick(&problem, control).map(|plan| (problem, plan))).transpose()?;
        Ok(Self { work, bucket_states: BUCKET_STATES })
    }

    fn seconds(&self) -> f64 {
        let seconds = self.work.as_ref().map_or(0.0, |(_, plan)| plan.seconds);
        seconds * (seconds / TRUSTED_SECONDS).max(1.0).powi(3)
    }

    /// With an objective and nothing that keeps pieces apart, samples are half-full boards, though most
    /// states come from sparse ones. A count does better to find the optimum first, and sweep only that.
    fn is_beyond_forecasts(&self) -> bool {
        self.work.as_ref().is_some_and(|(problem, plan)| {
            let keeps_apart = |constraint: &Constraint| matches!(constraint, Constraint::AtMostOne(_));
            let is_unchecked = !problem.score.terms.is_empty() && !problem.original.constraints.iter().any(keeps_apart);
            is_unchecked && plan.bits() > WIDEST_UNCHECKED_BITS && plan.seconds > SHORTEST_DOUBTED_SECONDS
        })
    }

    fn count(&self, control: &Control) -> Run<Tally> {
        let mut tally = Tally::default();
        let Some((problem, plan)) = &self.work else { return Ok(tally) };
        let goal = if problem.score.terms.is_empty() { Goal::Count } else { Goal::CountBest };
        let better = plan.reconsidered(problem, control)?;
        let plan = better.as_ref().unwrap_or(plan);
        control.explain(|| format!("frontier: {plan}"));
        for Ending { key, gains, number } in sweep(&plan.programme, goal, self.bucket_states, control)? {
            tally.add(problem.score.offset + gains as i64, problem.key_offset + key as i64, number);
        }
        Ok(tally)
    }
}

impl OneUnit for Planned<'_> {
    fn forecast(&self) -> f64 {
        if self.is_beyond_forecasts() { f64::from(f32::MAX) } else { self.seconds() }
    }

    fn tally(&self, control: &Control) -> Run<Tally> {
        self.count(control)
    }
}

fn literals(model: &Model) -> usize {
    let in_constraints = model.constraints.iter().map(|constraint| constraint.lits().count());
    let in_gates = model.gates.iter().map(|gate| match gate {
        Gate::And(inputs) => 3 * inputs.len(),
        Gate::AtLeast(terms, _) => terms.len(),
    });
    in_constraints.chain(in_gates).sum()
}
