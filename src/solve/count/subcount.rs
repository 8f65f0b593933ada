//! One term of a count, with the engine that is to count it and its numbered units.

use num_bigint::BigInt;

use super::{by_listing::ByListing, cubes, rivals::Rivals, terms::Coefficient};
use crate::{
    engine::{Counter, UnitPart},
    error::{Run, decline},
    plan::count::Forecast,
    run::Control,
    solve::{classes::Classifier, engines::Engines, list::Listing, task::Task},
    store::{Balance, Ledger, TermSplit},
    tally::Tally,
    verify::Verified,
};

pub struct Subcount<'a> {
    pub task: &'a Task<'a>,
    pub engines: Engines,
    /// The score of every solution, where the optimum was found beforehand.
    pub score: Option<i64>,
    pub units: Units<'a>,
    /// What each solution adds to the ledger.
    pub coefficients: &'a [Coefficient],
    /// What runs beside each unit.
    pub rivals: Option<Rivals<'a>>,
}

pub enum Units<'a> {
    /// The engine's own.
    Own(Forecast, &'a dyn Counter),
    /// So many cubes, each counted whole by the engine.
    CountedCubes(Forecast, u64),
    /// So many cubes, each listed.
    ListedCubes(u64),
    /// So many cubes, each listed class by class. A class belongs to the cube of its first solution.
    ClassesInCubes(ByListing<'a>, u64),
}

/// Counts one part of a unit. It keeps its scratch space from one unit to the next.
pub type LedgerWorker<'a> = Box<dyn FnMut(u64, UnitPart, &Control) -> Run<Ledger> + 'a>;

impl Subcount<'_> {
    /// `None` if it is listed.
    pub fn forecast(&self) -> Option<Forecast> {
        match self.units {
            Units::Own(forecast, _) | Units::CountedCubes(forecast, _) => Some(forecast),
            Units::ListedCubes(_) | Units::ClassesInCubes(..) => None,
        }
    }

    /// 1 if the units are the engine's own.
    pub fn cubes(&self) -> u64 {
        match self.units {
            Units::Own(..) => 1,
            Units::CountedCubes(_, cubes) | Units::ListedCubes(cubes) | Units::ClassesInCubes(_, cubes) => cubes,
        }
    }

    /// An engine's units are signed only if they are to be stored, since that takes time.
    pub fn split(&self, is_stored: bool) -> TermSplit {
        match &self.units {
            Units::Own(forecast, counter) => {
                let split = TermSplit::new(forecast.engine.about.name, counter.split_version(), counter.units());
                if is_stored { split.signed(&counter.signature()) } else { split }
            }
            _ => cubes::split(&self.task.puzzle.board, self.cubes()),
        }
    }

    /// The forecast for one unit, if that can be done in parts.
    pub fn divisible_seconds(&self) -> Option<f64> {
        match self.units {
            Units::Own(forecast, counter) if counter.is_divisible() => Some(forecast.seconds / counter.units() as f64),
            _ => None,
        }
    }

    pub fn worker(&self) -> LedgerWorker<'_> {
        match &self.units {
            Units::Own(_, counter) if self.rivals.is_some() => {
                self.on_cubes(1, |_, _, control| self.counted(0, |control| counter.whole(control), control))
            }
            Units::Own(_, counter) => {
                let mut worker = counter.part_worker();
                Box::new(move |unit, part, control| Ok(self.ledger(worker(unit, part, control)?)))
            }
            &Units::CountedCubes(forecast, cubes) => self.on_cubes(cubes, move |unit, cube, control| {
                let counter = self.engines.get(forecast.engine).counter(cube, control)?;
                self.counted(unit, |control| counter.whole(control), control)
            }),
            &Units::ListedCubes(cubes) => self.on_cubes(cubes, |_, cube, control| {
                Ok(self.ledger(self.listed(cube, 0, u64::MAX, |_| true, control)?))
            }),
            Units::ClassesInCubes(listing, cubes) => {
                self.on_cubes(*cubes, |_, cube, control| Ok(listing.count(cube, u64::MAX, &control.silent())?.ledger))
            }
        }
    }

    fn on_cubes<'a>(
        &'a self,
        cubes: u64,
        count: impl Fn(u64, &Task, &Control) -> Run<Ledger> + 'a,
    ) -> LedgerWorker<'a> {
        let Task { puzzle, options, .. } = self.task;
        Box::new(move |unit, part, control| match part.index {
            0 => count(unit, &Task::new(&cubes::cube(puzzle, unit, cubes), options), control),
            _ => Ok(Ledger::default()),
        })
    }

    fn counted(&self, cube: u64, count: impl Fn(&Control) -> Run<Tally> + Sync, control: &Control) -> Run<Ledger> {
        let tally = match &self.rivals {
            Some(rivals) => rivals.race(self, cube, count, control),
            None => count(control),
        };
        tally.map(|tally| self.ledger(tally))
    }

    /// Lists the solutions of `task`, and counts those that are wanted. Declines if it meets `most` of any kind.
    pub fn listed(
        &self,
        task: &Task,
        score: i64,
        most: u64,
        is_wanted: impl Fn(&Verified) -> bool + Sync,
        control: &Control,
    ) -> Run<Tally> {
        let (classifier, mut tally, mut met) =
            (Classifier { puzzle: task.puzzle, equivalence: None }, Tally::default(), 0);
        let mut receive = |class: Vec<Verified>, _| {
            tally.add(score, class[0].key(), u8::from(is_wanted(&class[0])).into());
            met += 1;
            Ok(())
        };
        Listing { task, engines: &self.engines, classifier, limit: most }.run(&mut receive, &control.silent())?;
        if met < most { Ok(tally) } else { decline("the solutions are too many to list") }
    }

    fn ledger(&self, tally: Tally) -> Ledger {
        let (mut ledger, score) = (Ledger::default(), self.score.or(tally.best).unwrap_or(0));
        for ((key, count), coefficient) in itertools::iproduct!(tally.by_key, self.coefficients) {
            let count = BigInt::from(count);
            let weighted_classes = &count * coefficient.weighted_classes;
            ledger.add(
                score,
                coefficient.key.unwrap_or(key),
                Balance { weighted_classes, solutions: count * coefficient.solutions },
            );
        }
        ledger
    }
}
