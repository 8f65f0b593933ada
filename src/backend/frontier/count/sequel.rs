//! Lets a sweep go on from a layer of the one before it, as the boards of a strip grow.
//!
//! Nothing here knows of boards. If two programmes begin with equal steps, they have equal layers after those, and so
//! a layer is handed on only where the steps have been compared.

use std::sync::Arc;

use super::{
    super::{NAME, diagram::Links},
    forecast::Forecast,
    layer::Layer,
    plan::Plan,
    problem::Problem,
    programme::{Form, Programme},
    routes::{Route, Way},
};
use crate::{
    error::{Halt, Run},
    run::{Control, Pace},
};

/// Squares that grow share up to half of a diagonal sweep, but that half is the cheap one.
const LEAST_SHARED: f64 = 0.6;
/// A layer is kept only if it takes no more than one part in so many of the memory.
const MEMORY_PARTS: u64 = 4;

/// What a finished sweep leaves on the shelf.
struct Earlier {
    way: Way,
    form: Form,
    programme: Arc<Programme>,
    /// For the whole of it.
    forecast: Forecast,
    /// Only a sweep that was a sequel itself keeps one.
    layer: Option<Layer>,
}

pub struct Sequel {
    earlier: Arc<Earlier>,
    /// How many steps the two programmes begin with alike.
    shared: usize,
}

impl Sequel {
    /// The last sweep's plan for `problem`, if that makes the same sweep but for a longer end.
    pub fn find(problem: &Problem, control: &Control) -> Run<Option<(Plan, Self)>> {
        let (model, pace) = (problem.model(), Pace::new(control));
        let is_shorter = |earlier: &Arc<Earlier>| earlier.programme.steps.len() < model.variables();
        let Some(earlier) = control.shelf.last::<Earlier>().filter(is_shorter) else { return Ok(None) };
        let route = Route::new(problem, &Links::of(model, &pace)?, earlier.way, &pace)?;
        let mut plan = match Plan::new(problem, &route, earlier.form, &pace) {
            Ok(Some(plan)) => plan,
            Ok(None) | Err(Halt::Declined(_)) => return Ok(None),
            Err(halt) => return Err(halt),
        };
        let (old, new) = (&*earlier.programme, &*plan.programme);
        let shared = old.steps.iter().zip(&new.steps).take_while(|(old, new)| old == new).count();
        let is_alike =
            (old.words, old.goal) == (new.words, new.goal) && shared as f64 > LEAST_SHARED * old.steps.len() as f64;
        if !is_alike || new.steps.len() <= old.steps.len() {
            return Ok(None);
        }
        let (Forecast { seconds, states, .. }, growth) =
            (earlier.forecast, new.steps.len() as f64 / old.steps.len() as f64);
        plan.forecast = Forecast { seconds: seconds * growth, states: states * growth, effort: 0.0 };
        Ok(Some((plan, Self { earlier, shared })))
    }

    pub fn layer(&self) -> Option<&Layer> {
        self.earlier.layer.as_ref().filter(|layer| layer.time <= self.shared)
    }

    /// Where the next programme will part from this one of `steps`: as far from the end as ever so far.
    pub fn parting(&self, steps: usize) -> usize {
        let parted = self.earlier.layer.as_ref().map_or(self.shared, |layer| layer.time.min(self.shared));
        steps - (self.earlier.programme.steps.len() - parted)
    }
}

pub fn is_worth_keeping(layer: &Layer, control: &Control) -> bool {
    layer.bytes() < control.memory_limit() / MEMORY_PARTS
}

pub fn leave(plan: &Plan, layer: Option<Layer>, control: &Control) {
    let &Plan { way, form, forecast, .. } = plan;
    let heir = layer.is_some().then_some(NAME);
    control.shelf.put(Earlier { way, form, programme: Arc::clone(&plan.programme), forecast, layer }, heir);
}
