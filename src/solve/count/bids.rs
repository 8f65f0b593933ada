//! Asks the engines for their forecasts, and cuts a term into the units of the one that the planner picks.

use super::{
    rivals::Rivals,
    subcount::{Subcount, Units},
    terms::Coefficient,
};
use crate::{
    engine::{Counter, Method},
    error::{Halt, Run, decline},
    plan::{
        Candidate, Input,
        count::{self as plan, Forecast, Restriction},
    },
    run::Control,
    solve::{engines::Engines, task::Task},
    store::{CUBES, Storage, TermSplit},
};

/// The counters of the first release. Its shards merge with today's only if both pick the same one.
const FIRST_COUNTERS: [&str; 3] = ["queens", "backtrack", "frontier"];

pub struct Bid<'a> {
    forecast: Forecast,
    counter: Box<dyn Counter + 'a>,
    /// `None` if the units are the engine's own.
    cubes: Option<u64>,
}

/// A term, and the bids for it.
pub struct Offers<'a> {
    pub task: &'a Task<'a>,
    pub engines: Engines,
    /// The cheapest first. With none, the term is listed in `listed_cubes`.
    pub bids: Vec<Bid<'a>>,
    pub listed_cubes: u64,
    pub coefficients: &'a [Coefficient],
}

impl Offers<'_> {
    pub fn favourite(&self, score: Option<i64>) -> Subcount<'_> {
        self.subcount(0, score)
    }

    /// The favourite again, if no other bid is worth a try.
    pub fn runner_up(&self, score: Option<i64>) -> Subcount<'_> {
        let forecasts: Vec<_> = self.bids.iter().map(|bid| bid.forecast).collect();
        self.subcount(plan::runner_up(&forecasts).unwrap_or(0), score)
    }

    fn subcount(&self, bid: usize, score: Option<i64>) -> Subcount<'_> {
        let units = match self.bids.get(bid) {
            Some(&Bid { forecast, cubes: Some(cubes), .. }) => Units::CountedCubes(forecast, cubes),
            Some(Bid { forecast, counter, cubes: None }) => Units::Own(*forecast, &**counter),
            None => Units::ListedCubes(self.listed_cubes),
        };
        let Self { task, coefficients, .. } = *self;
        Subcount { task, engines: self.engines.clone(), score, units, coefficients, rivals: None }
    }

    /// The favourite, for a count that is stored. Nothing can run beside that, so a sweep has its rivals in each unit.
    pub fn stored_favourite(&self, score: Option<i64>) -> Subcount<'_> {
        let sweep = self.bids.first().filter(|bid| bid.forecast.is_sweep() && self.engines.choice.is_auto());
        let rivals = sweep.map(|sweep| {
            let whole = self.bids.iter().filter(|bid| sweep.cubes.or(bid.cubes).is_none());
            let (forecasts, counters): (Vec<_>, Vec<_>) = whole.map(|bid| (bid.forecast, &*bid.counter)).unzip();
            let runner_up = plan::runner_up(&forecasts).map(|index| (forecasts[index], counters[index]));
            Rivals { sweep: sweep.forecast, runner_up }
        });
        Subcount { rivals, ..self.favourite(score) }
    }
}

pub struct Bidding<'a> {
    shards: u64,
    /// For a term that no checkpoint has begun.
    restriction: Restriction<'a>,
    control: &'a Control,
}

impl<'c> Bidding<'c> {
    pub fn new(storage: &Storage, restriction: Restriction<'c>, control: &'c Control) -> Self {
        Self { shards: storage.share().of, restriction, control }
    }

    /// The cheapest first, and only such as can go on with `stored`. Declines if no engine counts the term.
    pub fn bids<'a>(&self, task: &'a Task, engines: &Engines, stored: Option<&TermSplit>) -> Run<Vec<Bid<'a>>> {
        let (restriction, cubes) = match stored {
            None => (self.restriction, None),
            Some(stored) if stored.engine == CUBES => (Restriction::Cubes, Some(stored.units)),
            Some(stored) => (Restriction::Engine(&stored.engine), None),
        };
        let (mut counters, mut bids, mut reasons) = (plan::counters(&engines.choice, restriction), vec![], vec![]);
        let mut ask = |counters, bids: &mut _| self.ask(counters, task, engines, restriction, bids, &mut reasons);
        // With half its work done, an engine is likely to spare the others their forecasts.
        let heir = self.control.shelf.take_heir();
        counters.sort_by_key(|engine| Some(engine.about.name) != heir);
        let is_cut = cubes.is_some_and(|cubes| cubes > 1);
        if engines.choice.is_auto() && (is_cut || stored.is_none() && self.shards > 1) {
            ask(counters.extract_if(.., |engine| is_first(engine)).collect(), &mut bids)?;
            // With no bid, the first release went on to find the optimum, and to count with that.
            let is_optimum_next = bids.is_empty() && task.puzzle.objective.is_some();
            if is_cut || is_optimum_next || bids.iter().any(|bid: &Bid| bid.forecast.is_feasible()) {
                counters.clear();
            }
            // Or it listed the solutions. That is feasible about as far as a search is.
            counters.retain(|engine| !bids.is_empty() || engine.about.method != Method::Backtracking);
        }
        ask(counters, &mut bids)?;
        let seconds = |bid: &Bid| if self.shards > 1 { bid.forecast.seconds } else { bid.forecast.likely_seconds() };
        bids.sort_by(|one, other| seconds(one).total_cmp(&seconds(other)));
        if stored.is_some() {
            bids.iter_mut().for_each(|bid| bid.cubes = cubes);
        }
        if bids.is_empty() { decline(engines.choice.refusal(&reasons)) } else { Ok(bids) }
    }

    /// Adds the acceptable bids of `counters`, and the reasons of those that decline.
    fn ask<'a>(
        &self,
        counters: Vec<Candidate>,
        task: &'a Task,
        engines: &Engines,
        restriction: Restriction,
        bids: &mut Vec<Bid<'a>>,
        reasons: &mut Vec<(&str, String)>,
    ) -> Run<()> {
        for engine in counters {
            // Presolve takes long, and finds no structure that the later engine with a short forecast has not used.
            let is_structure_used = bids.iter().any(|bid| bid.forecast.is_short() && !is_first(&bid.forecast.engine));
            if is_structure_used && !is_first(&engine) && engine.input != Input::Facts {
                continue;
            }
            let counter = match engines.get(engine).counter(task, self.control) {
                Ok(counter) => counter,
                Err(Halt::Declined(reason)) => {
                    self.control.explain(|| format!("{}: left out, since {reason}", engine.about.name));
                    reasons.push((engine.about.name, reason));
                    continue;
                }
                Err(halt @ Halt::Failed(_)) if engines.choice.is_auto() && !halt.is_fault() => continue,
                Err(halt) => return Err(halt),
            };
            let is_free_shard = self.shards > 1 && engines.choice.is_auto() && restriction == Restriction::Any;
            if is_free_shard && counter.is_of_later_release() {
                self.control.explain(|| format!("{}: left out of these shards unless it is named", engine.about.name));
                continue;
            }
            // The later engines live on a structure that cubes would break.
            let may_be_cut = engine.input != Input::Facts && is_first(&engine) && counter.units() == 1;
            let forecast = Forecast::new(engine, counter.cost(), may_be_cut, self.shards);
            self.control.explain(|| forecast.to_string());
            if forecast.is_acceptable(&engines.choice, restriction) {
                bids.push(Bid { forecast, counter, cubes: (forecast.cubes > 1).then_some(forecast.cubes) });
            }
            // The forecasts of the later engines err on the long side, if at all. Shards ask as the first release did.
            let is_trusted = !is_first(&engine) || self.shards == 1 && forecast.is_over_in_a_blink();
            let beats_asking = is_trusted && forecast.is_sooner_than_a_sweep_is_planned(task.puzzle.board.area());
            if beats_asking || forecast.is_good_enough(task.has_closed_cells()) {
                break;
            }
        }
        Ok(())
    }
}

/// In seconds on one core, for a count of all the task's best solutions. Declines if no engine counts them.
pub fn least_forecast(task: &Task, engines: &Engines, control: &Control) -> Run<f64> {
    let bids = Bidding { shards: 1, restriction: Restriction::Any, control }.bids(task, engines, None)?;
    Ok(bids[0].forecast.seconds)
}

fn is_first(engine: &Candidate) -> bool {
    FIRST_COUNTERS.contains(&engine.about.name)
}
