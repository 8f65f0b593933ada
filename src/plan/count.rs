//! The plan for counting: the engine with the least forecast, and perhaps the runner-up and a listing beside it.
//!
//! No forecast sees that a hard puzzle has only a few solutions, and that of a sweep can be wrong by many
//! powers of ten. Forecasts are in seconds on one core. Shards that run apart must all pick the same engine, so
//! nothing that picks one may depend on the machine.

use std::{fmt, time::Duration};

use itertools::Itertools;

use super::{Candidate, Choice, Input};
use crate::{
    engine::{Job, Method},
    run::Allotment,
};

/// So many solutions are listed in about the time that it takes to plan a count.
pub const FEW_SOLUTIONS: u64 = 2_000;
/// Forecasts that take longer get a listing beside them. A sweep may need seconds to make the diagram of its islands.
pub const FORECASTS_ALONE: Duration = Duration::from_millis(200);
/// Starting threads costs more than it saves on a shorter count.
const WORTH_THREADS: f64 = 2e-4;
/// Asking another engine for its forecast takes about this long.
const FORECAST_SECONDS: f64 = 0.002;
/// Planning a sweep takes longer: 0.2 s for knights on 20 x 20, and more for riders.
const PLANNING_SECONDS_FOR_A_POSITION: f64 = 5e-4;
/// Nobody misses so much time.
const BLINK: f64 = 0.05;
/// Forecasts from samples of a model's states fall short by about this factor, and now and then by far more.
const SHORTFALL_OF_SAMPLES: f64 = 3.0;
/// A forecast of ages means that the engine is lost in this puzzle, and listing may not be.
const HOPELESS: f64 = 1e13;
/// Three centuries on one core: no release has finished such a count.
const INFEASIBLE: f64 = 1e10;
/// A shorter count is left alone for twice its forecast and a moment more, before anything runs beside it.
const SHORT: f64 = 1.0;
const MOMENT: f64 = 0.02;
/// A longer sweep is less likely to win than the listing.
const LONG_SWEEP: f64 = 1e3;
/// With one thread, a count's first attempt is for twice its forecast, but no longer than this.
const LONGEST_FIRST_ATTEMPT: f64 = 20.0;
/// About how long it takes to list and verify one solution.
const SECONDS_FOR_A_SOLUTION: f64 = 5e-6;
/// A count that is listed is cut into this many cubes, or so many for each shard, to even out their sizes.
const LISTED_CUBES: u64 = 64;
const LISTED_CUBES_FOR_A_SHARD: u64 = 8;
/// A unit is cut into parts that take no longer on average. The longest may take twenty times as much.
const SECONDS_FOR_A_PART: f64 = 10.0;
/// Even empty ones take some seconds in all, which is what a forecast that is far too long can cost.
const MOST_PARTS: f64 = 16384.0;
/// A counting sweep checks its control less often than a search does.
const SWEEP_CHECK_PERIOD: Duration = Duration::from_micros(500);

/// The count's time for each second of the listing's, and the classes at which the listing gives up.
const BESIDE_A_SWEEP: (f64, u64) = (2.0, 100_000);
const BESIDE_A_LONG_SWEEP: (f64, u64) = (0.25, 100_000);
const BESIDE_BACKTRACKING: (f64, u64) = (12.0, 20_000);

/// How many times the favourite's forecast a runner-up's may be. A sweep can take far longer than its forecast, so the
/// rival of one may look much worse. Beside any other method, the favourite is seldom out by more than a few times.
const BEHIND_A_SWEEP: f64 = 1e5;
const BEHIND_OTHERS: f64 = 30.0;
/// The least time of a runner-up, for each second of the favourite's.
const LEAST_SHARE_BESIDE_A_SWEEP: f64 = 0.4;
const LEAST_SHARE_BESIDE_OTHERS: f64 = 0.1;
/// A runner-up that sweeps stops once this part of the memory is in use, so that the favourite keeps enough.
const MEMORY_FOR_A_SECOND_SWEEP: f64 = 0.5;

/// What is already settled about the engine of a term.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Restriction<'a> {
    Any,
    /// A sweep has run out of memory.
    NoSweep,
    /// A checkpoint was begun with this engine.
    Engine(&'a str),
    /// A checkpoint was begun on cubes, which no hand-written solver knows.
    Cubes,
}

/// An engine's bid for one term.
#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    pub engine: Candidate,
    /// How many cubes the term must be cut into, since the engine has no units of its own to share out.
    pub cubes: u64,
    pub seconds: f64,
}

/// The engines to ask for a forecast, in order.
pub fn counters(choice: &Choice, restriction: Restriction) -> Vec<Candidate> {
    let meets = |engine: &Candidate| match restriction {
        Restriction::Any => true,
        Restriction::NoSweep => engine.about.method != Method::Sweep,
        Restriction::Engine(name) => engine.about.name == name,
        Restriction::Cubes => engine.input != Input::Facts,
    };
    choice.able_to(Job::Count).filter(meets).collect()
}

impl Forecast {
    /// A sweep gains nothing from being cut, so it is cut only as far as the shards demand.
    pub fn new(engine: Candidate, seconds: f64, may_be_cut: bool, shards: u64) -> Self {
        let cubes = if may_be_cut { shards.next_power_of_two() } else { 1 };
        Self { engine, cubes, seconds: seconds * cubes as f64 }
    }

    /// What the user named, or a checkpoint has begun, is carried out whatever the forecast.
    pub fn is_acceptable(&self, choice: &Choice, restriction: Restriction) -> bool {
        self.seconds < HOPELESS
            || !choice.is_auto()
            || matches!(restriction, Restriction::Engine(_) | Restriction::Cubes)
    }

    pub fn is_short(&self) -> bool {
        self.seconds < SHORT
    }

    pub fn likely_seconds(&self) -> f64 {
        self.seconds * if self.is_sweep() && self.engine.input == Input::Model { SHORTFALL_OF_SAMPLES } else { 1.0 }
    }

    pub fn is_over_in_a_blink(&self) -> bool {
        self.likely_seconds() < BLINK
    }

    pub fn is_feasible(&self) -> bool {
        self.seconds < INFEASIBLE
    }

    pub fn is_sooner_than_a_sweep_is_planned(&self, positions: u64) -> bool {
        self.seconds < PLANNING_SECONDS_FOR_A_POSITION * positions as f64
    }

    pub fn is_sweep(&self) -> bool {
        self.engine.about.method == Method::Sweep
    }

    /// Whether asking further engines would cost more than it can save. Only closed cells can give another
    /// engine an edge over a direct one.
    pub fn is_good_enough(&self, has_closed_cells: bool) -> bool {
        let is_direct = self.engine.about.method == Method::Direct;
        self.seconds < FORECAST_SECONDS || is_direct && (self.is_short() || !has_closed_cells)
    }
}

/// Which of a term's forecasts, the cheapest first, is worth a try beside that one. Sweeps tend to be wrong together,
/// so another method goes before one that looks a little faster.
pub fn runner_up(forecasts: &[Forecast]) -> Option<usize> {
    let favourite = forecasts.first().filter(|favourite| favourite.engine.about.method != Method::Direct)?;
    let longest = favourite.seconds.max(MOMENT) * if favourite.is_sweep() { BEHIND_A_SWEEP } else { BEHIND_OTHERS };
    let doubted = |forecast: &Forecast| forecast.seconds * if forecast.is_sweep() { BEHIND_OTHERS } else { 1.0 };
    let near = (1..forecasts.len()).filter(|&index| forecasts[index].seconds <= longest);
    near.min_by(|&one, &other| doubted(&forecasts[one]).total_cmp(&doubted(&forecasts[other])))
}

pub fn listed_cubes(shards: u64) -> u64 {
    LISTED_CUBES.max(LISTED_CUBES_FOR_A_SHARD * shards.next_power_of_two())
}

/// Into how many parts to cut a unit of so many seconds.
pub fn parts(seconds: f64) -> u64 {
    ((seconds / SECONDS_FOR_A_PART).min(MOST_PARTS).ceil() as u64).next_power_of_two()
}

/// How many workers take the units of a term. One that is listed has no forecast, and a sweep uses all threads itself.
pub fn workers(forecast: Option<Forecast>, units: u64, threads: usize) -> usize {
    if forecast.is_some_and(|forecast| forecast.seconds < WORTH_THREADS || forecast.is_sweep()) {
        1
    } else {
        units.clamp(1, threads as u64) as usize
    }
}

/// What the plan needs to know of the question and the options.
#[derive(Clone, Copy, Debug, Default)]
pub struct Request {
    pub threads: usize,
    pub limit: Option<u64>,
    /// Whether only optimal solutions are counted, with the optimum found beforehand. They tend to be few.
    pub is_optimum_known: bool,
    /// Whether the engine is named or the units are stored, so that nothing may run beside the count.
    pub runs_alone: bool,
}

/// What a lane does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Favourite,
    /// It stops once this part of the memory limit is in use.
    RunnerUp {
        memory: f64,
    },
    /// It gives up at so many classes.
    Listing {
        most: u64,
    },
}

#[derive(Debug)]
pub struct Plan {
    /// For each term that is not listed.
    favourites: Vec<Forecast>,
    runners_up: Vec<Forecast>,
    /// The favourite first.
    pub lanes: Vec<(Role, Allotment)>,
}

impl Plan {
    /// A term with no runner-up has its favourite in that place.
    pub fn new(favourites: Vec<Forecast>, runners_up: Vec<Forecast>, request: Request) -> Self {
        let (seconds, has_sweep) = (total_seconds(&favourites), favourites.iter().any(Forecast::is_sweep));
        let limit_is_near = request.limit.is_some_and(|limit| limit as f64 * SECONDS_FOR_A_SOLUTION < seconds);
        let listing = if request.runs_alone {
            None
        } else if limit_is_near {
            Some((1.0, u64::MAX))
        } else if first_method(&favourites) == Method::Direct {
            None
        } else if has_sweep {
            Some(if seconds < LONG_SWEEP { BESIDE_A_SWEEP } else { BESIDE_A_LONG_SWEEP })
        } else {
            (seconds > SHORT).then_some(BESIDE_BACKTRACKING)
        };
        let expected = MOMENT + if request.is_optimum_known { 0.0 } else { 2.0 * seconds };
        let head_start = if seconds < SHORT && !limit_is_near { expected } else { 0.0 };
        let share = listing.map_or(1.0, |(share, _)| share);
        let allotment = |method, share, delay| {
            let allotment = super::allotment(method, request.threads, share, Duration::from_secs_f64(delay));
            if method == Method::Sweep {
                Allotment { check_period: SWEEP_CHECK_PERIOD, ..allotment }
            } else {
                allotment
            }
        };
        let first_budget = Duration::from_secs_f64(expected.min(LONGEST_FIRST_ATTEMPT));
        let mut lanes =
            vec![(Role::Favourite, Allotment { first_budget, ..allotment(first_method(&favourites), share, 0.0) })];

        let differs = favourites.iter().zip(&runners_up).any(|(one, other)| one.engine != other.engine);
        if differs && !request.runs_alone {
            let least = if has_sweep { LEAST_SHARE_BESIDE_A_SWEEP } else { LEAST_SHARE_BESIDE_OTHERS };
            // The forecast of a sweep counts for less.
            let ratio = seconds / total_seconds(&runners_up);
            let part = (if has_sweep { ratio.sqrt() } else { ratio / 2.0 }).max(least);
            let memory = if runners_up.iter().any(Forecast::is_sweep) { MEMORY_FOR_A_SECOND_SWEEP } else { 1.0 };
            let delay = expected.min(SHORT);
            lanes.push((Role::RunnerUp { memory }, allotment(first_method(&runners_up), share * part, delay)));
        }
        lanes.extend(
            listing.map(|(_, most)| (Role::Listing { most }, allotment(Method::Backtracking, 1.0, head_start))),
        );
        Self { favourites, runners_up, lanes }
    }

    /// The favourite is whichever engine the forecasts will pick.
    pub fn for_slow_forecasts(threads: usize) -> Self {
        let (share, most) = BESIDE_A_SWEEP;
        let lane = |role, method, share| (role, super::allotment(method, threads, share, Duration::ZERO));
        let lanes =
            vec![lane(Role::Favourite, Method::Sweep, share), lane(Role::Listing { most }, Method::Backtracking, 1.0)];
        Self { favourites: Vec::new(), runners_up: Vec::new(), lanes }
    }

    pub fn allotments(&self) -> Vec<Allotment> {
        self.lanes.iter().map(|&(_, allotment)| allotment).collect()
    }
}

fn total_seconds(forecasts: &[Forecast]) -> f64 {
    forecasts.iter().map(|forecast| forecast.seconds).sum()
}

fn first_method(forecasts: &[Forecast]) -> Method {
    forecasts.first().map_or(Method::Direct, |forecast| forecast.engine.about.method)
}

impl fmt::Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: forecast {:.2e} s on one core", self.engine.about.name, self.seconds)
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let engines = |forecasts: &[Forecast]| match forecasts {
            [] => "listing in cubes".into(),
            _ => forecasts.iter().map(|forecast| forecast.engine.about.name).unique().join(" and "),
        };
        self.lanes.iter().try_for_each(|(role, Allotment { delay, .. })| match role {
            Role::Favourite => write!(f, "count by {}", engines(&self.favourites)),
            Role::RunnerUp { .. } => write!(f, ", after {delay:.0?} by {} as well", engines(&self.runners_up)),
            Role::Listing { .. } => write!(f, ", and after {delay:.0?} list as well, in case the solutions are few"),
        })
    }
}
