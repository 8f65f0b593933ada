//! Gives each term of a count an engine and numbered units.

use num_bigint::BigInt;

use super::{
    Keeping, cubes,
    ledger::{Entry, Ledger},
    listing::Sorting,
    stored::{Split, StoredPortion},
    terms::{Share, Term},
};
use crate::{
    analysis::Fact,
    engine::Counter,
    error::{ErrorKind, Halt, Run},
    run::Control,
    solve::{
        engines,
        list::{self, Classifier},
        task::Task,
    },
    symmetry::Equivalence,
    tally::Tally,
};

const LISTED_CUBES: u64 = 64;
/// A forecast of ages means that the engine is lost in this puzzle, and listing may not be.
const HOPELESS: f64 = 1e13;

pub struct Portion<'a> {
    pub engine: &'static str,
    pub stored: StoredPortion,
    /// Forecast in seconds on one core.
    pub cost: f64,
    /// The score of every solution, where the optimum was found beforehand.
    pinned: Option<i64>,
    work: Work<'a>,
}

enum Work<'a> {
    Units(Box<dyn Counter + 'a>, &'a [Share]),
    /// Each cube is counted by the named engine, or else listed.
    Cubes(&'a Task<'a>, Option<&'static str>, &'a [Share]),
    Classes(&'a Task<'a>, Sorting),
}

pub type LedgerWorker<'a> = Box<dyn FnMut(u64, &Control) -> Run<Ledger> + 'a>;

impl Portion<'_> {
    pub fn worker(&self) -> LedgerWorker<'_> {
        let cube = |task: &Task, unit| cubes::part(task.puzzle, unit, self.stored.units);
        match &self.work {
            Work::Units(counter, shares) => {
                let mut worker = counter.worker();
                Box::new(move |unit, control| Ok(self.ledger(worker(unit, control)?, shares)))
            }
            &Work::Cubes(task, engine, shares) => Box::new(move |unit, control| {
                let puzzle = cube(task, unit);
                Ok(self.ledger(tally(&Task::new(&puzzle, task.options), engine, control)?, shares))
            }),
            Work::Classes(task, sorting) => Box::new(move |unit, control| {
                // A class belongs to the cube of its first solution.
                let (puzzle, classifier, mut ledger) =
                    (cube(task, unit), Classifier::new(task.puzzle, &sorting.equivalence), Ledger::default());
                each_solution(&Task::new(&puzzle, task.options), control, &mut |solution| {
                    let class = classifier.class_led_by(solution.into_placement(), self.engine, control)?;
                    class.iter().for_each(|class| sorting.enter(class, self.pinned.unwrap_or(0), &mut ledger));
                    Ok(())
                })?;
                Ok(ledger)
            }),
        }
    }

    fn ledger(&self, tally: Tally, shares: &[Share]) -> Ledger {
        let (mut ledger, score) = (Ledger::default(), self.pinned.or(tally.best).unwrap_or(0));
        for ((key, count), share) in itertools::iproduct!(tally.by_key, shares) {
            let count = BigInt::from(count);
            ledger.add(
                score,
                share.key.unwrap_or(key),
                Entry { weighted_classes: &count * share.weighted_classes, solutions: count * share.solutions },
            );
        }
        ledger
    }
}

/// Counts a whole puzzle on the calling thread.
fn tally(task: &Task, engine: Option<&'static str>, control: &Control) -> Run<Tally> {
    if let Some(name) = engine {
        return engines::named(name, task.options).counter(task, control)?.whole(control);
    }
    let mut tally = Tally::default();
    each_solution(task, control, &mut |solution| {
        tally.add(0, solution.key(), 1u8.into());
        Ok(())
    })?;
    Ok(tally)
}

fn each_solution(
    task: &Task,
    control: &Control,
    visit: &mut (dyn FnMut(crate::verify::Verified) -> Run<()> + Send),
) -> Run<()> {
    let trivial = Equivalence::new(task.puzzle, false, false)?;
    list::classes(task, &trivial, &mut |class, _| class.into_iter().try_for_each(&mut *visit), control).map(drop)
}

/// An engine's offer to count a term.
struct Offer<'a> {
    engine: &'static str,
    counter: Box<dyn Counter + 'a>,
    /// How many cubes the term must be split into, since the engine has no units of its own.
    cubes: u64,
    cost: f64,
}

pub struct Planner<'a> {
    pub keeping: &'a Keeping<'a>,
    pub given_up: &'a [&'static str],
    pub pinned: Option<i64>,
    pub control: &'a Control,
}

impl Planner<'_> {
    /// One portion for each term, or `None` if the main terms could only be listed.
    pub fn portions<'a>(
        &self,
        terms: &'a [Term],
        tasks: &'a [Task],
        stored: Option<&Split>,
    ) -> Run<Option<Vec<Portion<'a>>>> {
        let mut portions = Vec::new();
        for (index, (term, task)) in terms.iter().zip(tasks).enumerate() {
            let stored = stored.and_then(|split| split.portions.get(index));
            let is_cubed = stored.is_some_and(|stored| stored.engine == cubes::NAME);
            let portion = match self.cheapest(
                task,
                stored.filter(|_| !is_cubed).map(|stored| stored.engine.as_str()),
                is_cubed,
            )? {
                Some(Offer { engine, cost, cubes, .. }) if is_cubed || cubes > 1 && stored.is_none() => self.cubed(
                    engine,
                    stored.map_or(cubes, |stored| stored.units),
                    cost,
                    Work::Cubes(task, Some(engine), &term.shares),
                ),
                Some(Offer { engine, cost, counter, .. }) => {
                    let stored = StoredPortion {
                        engine: engine.into(),
                        version: counter.split_version(),
                        units: counter.units(),
                    };
                    Portion { engine, stored, cost, pinned: self.pinned, work: Work::Units(counter, &term.shares) }
                }
                None if self.pinned.is_none() || index == 0 && stored.is_none() => return Ok(None),
                None => self.cubed(
                    lister(task)?,
                    stored.map_or(1, |stored| stored.units),
                    0.0,
                    Work::Cubes(task, None, &term.shares),
                ),
            };
            portions.push(portion);
        }
        Ok(Some(portions))
    }

    /// The whole count as one portion that is listed class by class.
    pub fn listing<'a>(&self, task: &'a Task, sorting: Sorting, stored: Option<&StoredPortion>) -> Portion<'a> {
        let units = stored.map_or(LISTED_CUBES.max(8 * self.cubes_for_shards()), |stored| stored.units);
        self.cubed(lister(task).unwrap_or("auto"), units, 1.0, Work::Classes(task, sorting))
    }

    fn cubed<'a>(&self, engine: &'static str, units: u64, cost: f64, work: Work<'a>) -> Portion<'a> {
        Portion {
            engine,
            stored: StoredPortion { engine: cubes::NAME.into(), version: cubes::VERSION, units },
            cost,
            pinned: self.pinned,
            work,
        }
    }

    /// A sweep gains nothing from being split, so it is split only as far as the shards demand.
    fn cubes_for_shards(&self) -> u64 {
        self.keeping.shard.map_or(1, |shard| shard.of.next_power_of_two())
    }

    /// The counter with the least forecast, among those called `required` if that is given.
    /// For cubes only generic engines will do, since no hand-written one knows parities.
    fn cheapest<'a>(&self, task: &'a Task, required: Option<&str>, for_cubes: bool) -> Run<Option<Offer<'a>>> {
        let choice = engines::chosen(task.options)?;
        let is_auto = choice.is_none();
        let mut best: Option<Offer> = None;
        for solver in choice.map_or_else(|| engines::all(task.options), |choice| choice.solvers) {
            let name = solver.name();
            if self.given_up.contains(&name)
                || required.is_some_and(|required| required != name)
                || for_cubes && solver.is_special()
            {
                continue;
            }
            let counter = match solver.counter(task, self.control) {
                Ok(counter) => counter,
                Err(Halt::Declined(_)) => continue,
                Err(Halt::Failed(error)) if is_auto && error.kind() == ErrorKind::Limit => continue,
                Err(halt) => return Err(halt),
            };
            let cubes = if !solver.is_special() && counter.units() == 1 { self.cubes_for_shards() } else { 1 };
            let cost = counter.cost() * cubes as f64;
            self.control.explain(|| format!("{name}: forecast {cost:.2e} s on one core"));
            // What a checkpoint has begun is carried on, whatever the forecast.
            let is_demanded = !is_auto || required.is_some() || for_cubes;
            if best.as_ref().is_none_or(|best| cost < best.cost) && (cost < HOPELESS || is_demanded) {
                best = Some(Offer { engine: name, counter, cubes, cost });
            }
            if is_good_enough(name, cost, task) {
                break;
            }
        }
        Ok(best)
    }
}

/// Whether asking further engines for a forecast would cost more than it can save.
fn is_good_enough(engine: &str, cost: f64, task: &Task) -> bool {
    // Only closed cells can give another engine an edge over the colour split.
    let closes_cells = |fact: &Fact| matches!(fact, Fact::Banned { .. } | Fact::Given { .. });
    let is_open =
        || task.puzzle.board.is_plain() && task.shape().is_ok_and(|shape| !shape.facts.iter().any(closes_cells));
    cost < 0.002 || engine == "queens" && (cost < 1.0 || is_open())
}

fn lister(task: &Task) -> Run<&'static str> {
    Ok(engines::chosen(task.options)?.map_or(engines::SAT, |choice| choice.solvers[0].name()))
}
