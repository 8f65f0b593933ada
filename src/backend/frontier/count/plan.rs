//! Chooses among the orders: the narrowest few are sampled, with larger samples for as long as the
//! sweep would take far longer than the sampling.

use std::fmt;

use itertools::iproduct;

use super::{
    flags::{Lines, SHORT_CLIQUE},
    forecast::Forecaster,
    incidence::Incidence,
    order::{Helpers, Orders, Route},
    problem::Problem,
    programme::Programme,
    step::MOST_WORDS,
};
use crate::{
    error::{Halt, Run, decline},
    run::Control,
};

/// The size of each round's samples, and how many candidates take part.
type Rounds = [(usize, usize)];
/// Enough for a forecast, which may be all that is wanted.
const QUICK: &Rounds = &[(64, 6), (256, 4), (1024, 2), (4096, 1)];
const THOROUGH: &Rounds = &[(2048, 6), (8192, 3), (32768, 2)];
/// A longer sweep is planned again, thoroughly, before it starts.
const SECONDS_TO_REPLAN: f64 = 3.0;
/// Sampling stops once the sweep would take less than this many times as long.
const WORTH_REFINING: f64 = 30.0;
/// Trying the other orders costs about this much for each variable and constraint.
const SECONDS_TO_COMPARE: f64 = 3e-6;
/// With more variables only a long strip is narrow enough, so few orders are worth trying.
const MANY_VARIABLES: usize = 2000;
/// States this wide are either few, or far too many for larger samples to be worth taking.
const HOPELESS_BITS: u32 = 100;

pub struct Plan {
    pub programme: Programme,
    /// The forecast on one core.
    pub seconds: f64,
    route: &'static str,
    /// A measure of the order's width over all steps.
    bulk: f64,
}

impl Plan {
    pub fn quick(problem: &Problem, control: &Control) -> Run<Self> {
        let planner = Planner::new(problem, control);
        planner.obvious()?.map_or_else(|| planner.best(QUICK), Ok)
    }

    /// A plan made with more care, if the sweep is long enough to repay that.
    pub fn reconsidered(&self, problem: &Problem, control: &Control) -> Run<Option<Self>> {
        if self.seconds < SECONDS_TO_REPLAN {
            return Ok(None);
        }
        let plan = Planner::new(problem, control).best(THOROUGH);
        if matches!(plan, Err(Halt::Declined(_))) { Ok(None) } else { plan.map(Some) }
    }

    pub fn bits(&self) -> u32 {
        self.programme.widths.iter().copied().max().unwrap_or(0)
    }

    /// Samples understate a wide order's states the most, so it has to win by a margin.
    fn handicapped_seconds(&self) -> f64 {
        self.seconds * self.bulk.cbrt()
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "sweeping {} with states of {} bits", self.route, self.bits())
    }
}

struct Planner<'a> {
    orders: Orders<'a>,
    incidence: Incidence<'a>,
    forecaster: Forecaster<'a>,
    control: &'a Control,
}

impl<'a> Planner<'a> {
    fn new(problem: &'a Problem, control: &'a Control) -> Self {
        let forecaster = Forecaster::new(problem, control);
        Self { orders: Orders::new(problem), incidence: Incidence::new(problem), forecaster, control }
    }

    fn plan(&self, route: &'static str, order: Vec<usize>, lines: Lines) -> Option<Plan> {
        let programme = Programme::new(&self.incidence, order, lines)?;
        let bulk = programme.widths.iter().map(|&bits| (f64::from(bits) / 2.0).exp2()).sum();
        Some(Plan { programme, seconds: f64::INFINITY, route, bulk })
    }

    /// The likeliest order, if it takes less time than looking for a better one.
    fn obvious(&self) -> Run<Option<Plan>> {
        let problem = self.incidence.problem;
        let route = Route::all(problem.model()).remove(0);
        let Some(plan) = self.plan(route.name(), self.orders.along(&route, Helpers::AfterInputs), Lines::Whole) else {
            return Ok(None);
        };
        let seconds = self.forecaster.forecast(&plan.programme, QUICK[0].0)?.seconds;
        let size = 100 + problem.original.variables() + problem.clauses.len() + problem.cliques.len();
        Ok((seconds < size as f64 * SECONDS_TO_COMPARE).then_some(Plan { seconds, ..plan }))
    }

    /// The narrowest first. Of orders that are equally wide, as mirror images are, only one.
    fn candidates(&self) -> Run<Vec<Plan>> {
        let problem = self.incidence.problem;
        let helpers =
            &[Helpers::AfterInputs, Helpers::Guessed][..if problem.original.gates.is_empty() { 1 } else { 2 }];
        let mut narrowest: Vec<Plan> = Vec::new();
        let mut routes = Route::all(problem.model());
        if problem.model().variables() > MANY_VARIABLES && routes.len() > 1 {
            routes.splice(1.., [Route::Greedy]);
        }
        for (&helpers, route) in iproduct!(helpers, &routes) {
            self.control.check()?;
            if let Some(plan) = self.plan(route.name(), self.orders.along(route, helpers), Lines::Whole)
                && let Err(place) = narrowest.binary_search_by(|other| other.bulk.total_cmp(&plan.bulk))
            {
                narrowest.insert(place, plan);
                narrowest.truncate(3);
            }
        }
        if !self.lines_cross_often() {
            return Ok(narrowest);
        }
        let both_forms = |whole: Plan| {
            let spread = self.plan(whole.route, whole.programme.order.clone(), Lines::Spread);
            [spread.map(|spread| Plan { bulk: whole.bulk, ..spread }), Some(whole)]
        };
        Ok(narrowest.into_iter().flat_map(both_forms).flatten().collect())
    }

    /// Where only two lines cross, as for rooks, different lines seldom rule out the same cells.
    fn lines_cross_often(&self) -> bool {
        let Incidence { problem, in_cliques, .. } = &self.incidence;
        let is_line = |&&(clique, _): &&(usize, _)| problem.cliques[clique].len() > SHORT_CLIQUE;
        (0..problem.model().variables()).any(|var| in_cliques.of(var).iter().filter(is_line).count() > 2)
    }

    fn best(&self, rounds: &Rounds) -> Run<Plan> {
        let mut plans = self.candidates()?;
        if plans.is_empty() {
            return decline(format!("in every order that it tried, a state needs more than {} bits", 64 * MOST_WORDS));
        }
        let narrowest = plans.iter().map(Plan::bits).min().unwrap_or(0);
        for &(size, entrants) in rounds {
            plans.truncate(entrants);
            let mut effort = 0.0;
            for plan in &mut plans {
                let forecast = self.forecaster.forecast(&plan.programme, size)?;
                effort += forecast.effort;
                plan.seconds = forecast.seconds;
            }
            plans.sort_by(|first, second| first.handicapped_seconds().total_cmp(&second.handicapped_seconds()));
            let seconds = plans[0].seconds;
            let hopeless = seconds.is_infinite() && size > QUICK[0].0 && narrowest > HOPELESS_BITS;
            if hopeless || seconds < WORTH_REFINING * effort {
                break;
            }
        }
        match plans.swap_remove(0) {
            plan if plan.seconds.is_finite() => Ok(plan),
            _ => decline("a sweep would have too many states"),
        }
    }
}
