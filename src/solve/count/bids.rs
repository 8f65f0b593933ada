//! Asks the engines for their forecasts, and cuts a term into the units of the one that the planner picks.

use super::subcount::Units;
use crate::{
    engine::Counter,
    error::{Halt, Run, decline},
    plan::{
        Input,
        count::{self as plan, Forecast, Restriction},
    },
    run::Control,
    solve::{engines::Engines, task::Task},
    store::{CUBES, TermSplit},
};

pub struct Bidding<'a> {
    pub shards: u64,
    /// For a term that no checkpoint has begun.
    pub restriction: Restriction<'a>,
    pub control: &'a Control,
}

impl Bidding<'_> {
    /// The units of the cheapest engine, or those of `stored` if there is one. Declines if no engine counts the term.
    pub fn units<'a>(&self, task: &'a Task, engines: &Engines, stored: Option<&TermSplit>) -> Run<Units<'a>> {
        let restriction = match stored {
            None => self.restriction,
            Some(stored) if stored.engine == CUBES => Restriction::Cubes,
            Some(stored) => Restriction::Engine(&stored.engine),
        };
        let (forecast, counter) = self.cheapest(task, engines, restriction)?;
        Ok(match stored {
            Some(stored) if restriction == Restriction::Cubes => Units::CountedCubes(forecast, stored.units),
            None if forecast.cubes > 1 => Units::CountedCubes(forecast, forecast.cubes),
            _ => Units::Own(forecast, counter),
        })
    }

    fn cheapest<'a>(
        &self,
        task: &'a Task,
        engines: &Engines,
        restriction: Restriction,
    ) -> Run<(Forecast, Box<dyn Counter + 'a>)> {
        let (mut best, mut reasons) = (None::<(Forecast, _)>, Vec::new());
        for engine in plan::counters(&engines.choice, restriction) {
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
            let is_one_unit = engine.input != Input::Facts && counter.units() == 1;
            let forecast = Forecast::new(engine, counter.cost(), is_one_unit, self.shards);
            self.control.explain(|| forecast.to_string());
            let is_cheapest = best.as_ref().is_none_or(|(best, _)| forecast.seconds < best.seconds);
            if is_cheapest && forecast.is_acceptable(&engines.choice, restriction) {
                best = Some((forecast, counter));
            }
            if forecast.is_good_enough(task.has_closed_cells()) {
                break;
            }
        }
        best.map_or_else(|| decline(engines.choice.refusal(&reasons)), Ok)
    }
}
