//! Chooses a route and a form of state: the narrowest few are sampled, with larger samples for as long as the sweep
//! would take far longer than the sampling.

use std::{fmt, sync::Arc};

use itertools::Itertools;

use super::{
    super::diagram::Timing,
    forecast::{Forecast, Forecaster},
    problem::Problem,
    programme::{Form, Programme},
    routes::{Route, Way},
    step::MOST_WORDS,
};
use crate::{
    error::{Halt, Run, decline},
    run::{Control, Pace},
};

/// The size of each round's samples, and how many candidates take part.
type Rounds = [(usize, usize)];
/// Enough for a forecast, which may be all that is wanted.
const QUICK: &Rounds = &[(64, 8), (256, 4), (1024, 2), (4096, 1)];
const THOROUGH: &Rounds = &[(2048, 8), (8192, 3), (32768, 2)];
/// So many of the narrowest routes take part.
const ROUTES: usize = 3;
/// A longer sweep is planned again, thoroughly, before it starts.
const SECONDS_TO_REPLAN: f64 = 3.0;
/// Sampling stops once the sweep would take less than this many times as long.
const WORTH_REFINING: f64 = 30.0;
/// Trying the other candidates costs about this much for each variable and constraint.
const SECONDS_TO_COMPARE: f64 = 3e-6;
/// After diagrams with so many nodes, no other candidate's are made.
const MOST_NODES: usize = 1 << 18;
/// States this wide are either few, or far too many for larger samples to be worth taking.
const HOPELESS_BITS: u32 = 100;
/// Folding takes time, and on a wider route it would only make the states too wide.
const WIDEST_TO_FOLD: u32 = 256;

pub struct Plan {
    pub way: Way,
    pub form: Form,
    pub programme: Arc<Programme>,
    pub forecast: Forecast,
    name: &'static str,
    /// As the route has them.
    pub bits: u32,
    bulk: f64,
}

impl Plan {
    /// With no forecast yet. `None` if the states are too wide.
    pub fn new(problem: &Problem, route: &Route, form: Form, pace: &Pace) -> Run<Option<Self>> {
        let &Route { way, ref order, bits, bulk } = route;
        if bits as usize > 64 * MOST_WORDS {
            return Ok(None);
        }
        let programme = Programme::new(problem, order, form, pace)?.map(Arc::new);
        Ok(programme.map(|programme| Self {
            way,
            form,
            programme,
            forecast: Forecast::ENDLESS,
            name: order.name,
            bits,
            bulk,
        }))
    }

    pub fn quick(problem: &Problem, control: &Control) -> Run<Self> {
        Self::best(problem, QUICK, control)
    }

    /// A plan made with more care, if the sweep is long enough to repay that.
    pub fn reconsidered(&self, problem: &Problem, control: &Control) -> Run<Option<Self>> {
        if self.forecast.seconds < SECONDS_TO_REPLAN || self.programme.nodes > MOST_NODES {
            return Ok(None);
        }
        let plan = Self::best(problem, THOROUGH, control);
        if matches!(plan, Err(Halt::Declined(_))) { Ok(None) } else { plan.map(Some) }
    }

    fn best(problem: &Problem, rounds: &Rounds, control: &Control) -> Run<Self> {
        let (forecaster, pace) = (Forecaster::new(problem, control), Pace::new(control));
        let routes = Route::ranked(problem, &pace)?;
        let worth_comparing = (100 + problem.primaries + problem.model().constraints.len()) as f64 * SECONDS_TO_COMPARE;
        let mut plans = Vec::new();
        for (route, form) in candidates(problem, &routes) {
            let mut plan = match Self::new(problem, route, form, &pace) {
                Ok(Some(plan)) => plan,
                Ok(None) => continue,
                Err(Halt::Declined(_)) if !plans.is_empty() => break,
                Err(halt) => return Err(halt),
            };
            plan.forecast = forecaster.forecast(&plan.programme, rounds[0].0)?;
            if plan.forecast.seconds < worth_comparing {
                return Ok(plan);
            }
            plans.push(plan);
            if plans.iter().any(|plan| plan.programme.nodes > MOST_NODES) {
                break;
            }
        }
        if plans.is_empty() {
            return decline(format!("in every order that it tried, a state needs more than {} bits", 64 * MOST_WORDS));
        }
        for (round, &(size, entrants)) in rounds.iter().enumerate() {
            plans.truncate(entrants);
            for plan in plans.iter_mut().filter(|_| round > 0) {
                plan.forecast = forecaster.forecast(&plan.programme, size)?;
            }
            plans.sort_by(|first, second| first.handicapped_seconds().total_cmp(&second.handicapped_seconds()));
            let (seconds, effort) =
                (plans[0].forecast.seconds, plans.iter().map(|plan| plan.forecast.effort).sum::<f64>());
            let is_hopeless = seconds.is_infinite() && size > QUICK[0].0 && routes[0].bits > HOPELESS_BITS;
            if is_hopeless || seconds < WORTH_REFINING * effort {
                break;
            }
        }
        match plans.swap_remove(0) {
            plan if plan.forecast.seconds.is_finite() => Ok(plan),
            _ => decline("a sweep would have too many states"),
        }
    }

    /// Samples understate a wide order's states the most, so it has to win by a margin.
    fn handicapped_seconds(&self) -> f64 {
        self.forecast.seconds * self.bulk.cbrt()
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bits = self.programme.widths.iter().max().unwrap_or(&0);
        write!(f, "sweeping {} with states of {bits} bits", self.name)
    }
}

/// The likeliest first.
fn candidates<'a>(problem: &Problem, routes: &'a [Route]) -> Vec<(&'a Route, Form)> {
    let model = problem.model();
    let spreads = &[false, true][..if problem.may_spread_lines { 2 } else { 1 }];
    let plain = routes.iter().take(ROUTES).cartesian_product(spreads);
    let mut candidates =
        plain.map(|(route, &spreads_lines)| (route, Form { spreads_lines, folds_gates: false })).collect_vec();
    let may_fold = |route: &&Route| route.way.timing == Timing::AfterInputs && route.bits <= WIDEST_TO_FOLD;
    if let Some(route) = routes.iter().find(may_fold).filter(|_| !model.gates.is_empty()) {
        candidates.insert(1, (route, Form { folds_gates: true, spreads_lines: false }));
    }
    candidates
}
