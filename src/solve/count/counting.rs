//! Carries out the plan for counting.

use std::{
    sync::{LazyLock, Mutex},
    time::Duration,
};

use itertools::Itertools;

use super::{
    bids::{Bidding, Offers},
    by_listing::ByListing,
    driver::Driver,
    subcount::{Subcount, Units},
    terms,
};
use crate::{
    engine::{Job, Method},
    error::{Error, Halt, Run, Stop, decline},
    plan::{
        self, Candidate,
        count::{FEW_SOLUTIONS, Plan, Request, Restriction, Role},
    },
    puzzle::{Puzzle, Sense},
    run::{Budget, Control, Lane, race, threads::lock},
    solve::{classes::Question, engines::Engines, list::Optimum, options::Options, task::Task},
    store::{Checkpoint, ExactCount, Ledger, Reading, ShardResult, Split, Storage},
    symmetry::Equivalence,
};

pub enum Counted {
    Exact(ExactCount),
    AtLeast { count: u64, objective: Option<i64> },
    Partial(Box<ShardResult>),
    Unknown(Stop),
}

/// A result, and the engine that did most for it.
type Credited = (Counted, &'static str);

/// Gives the result and the name of the engine that did most for it.
pub fn count(
    puzzle: &Puzzle,
    question: &Question,
    storage: &Storage,
    options: &Options,
    control: &Control,
) -> Result<(Counted, String), Error> {
    let equivalence = Equivalence::new(puzzle, question.up_to_symmetry, question.swap_colours)?;
    let reading = Reading {
        group_order: equivalence.order() as u64,
        maximizes: puzzle.objective.as_ref().map(|objective| objective.sense == Sense::Maximize),
        is_split: question.by_first_row || puzzle.key.is_some(),
        counts_classes: question.up_to_symmetry || question.swap_colours,
    };
    let engines = Engines::new(options)?;
    let _until_done = storage.lock()?;
    let control = &if storage.is_stored() { control.with_shelf(storage.shelf()) } else { control.clone() };
    let (resumed, at_work) = (storage.load()?, Mutex::new(None));
    // The first release let every counter work under `--plain`, and only that counter can finish its units.
    let needs_counter = resumed.as_ref().is_some_and(|checkpoint| checkpoint.split.needs_counter());
    let options = options.clone().plain(options.plain && !needs_counter);
    let task = Task::new(puzzle, &options);
    let counting = Counting { task, question, storage, engines, equivalence, reading, resumed, at_work };
    let mut ended = counting.run(Restriction::Any, control);
    if matches!(ended, Err(Halt::Stopped(Stop::MemoryLimit))) && counting.may_drop_sweeps() {
        control.explain(|| "out of memory, so an engine that does not sweep takes over".into());
        ended = counting.run(Restriction::NoSweep, control);
    }
    let at_work = lock(&counting.at_work).map_or(counting.engines.choice.label(), |engine| engine.about.name);
    match ended {
        Ok((counted, engine)) => Ok((counted, engine.into())),
        Err(Halt::Stopped(stop)) => Ok((Counted::Unknown(stop), at_work.into())),
        Err(halt) => Err(halt.into()),
    }
}

struct Counting<'a> {
    task: Task<'a>,
    question: &'a Question,
    storage: &'a Storage<'a>,
    engines: Engines,
    equivalence: Equivalence,
    reading: Reading,
    resumed: Option<Checkpoint>,
    /// The engine of the first term, once its units have begun.
    at_work: Mutex<Option<Candidate>>,
}

/// The solutions to count.
#[derive(Clone, Copy)]
struct Subject<'a> {
    task: &'a Task<'a>,
    /// The score of them all, if the task has no objective. `None` while the optimum is still to be found.
    score: Option<i64>,
}

impl Counting<'_> {
    fn run(&self, restriction: Restriction, control: &Control) -> Run<Credited> {
        let stored = self.resumed.as_ref().map(|checkpoint| &checkpoint.split);
        let has_objective = self.task.puzzle.objective.is_some();
        let whole = Subject { task: &self.task, score: (!has_objective).then_some(0) };
        if self.question.limit.is_some_and(|limit| limit <= FEW_SOLUTIONS)
            && !self.storage.is_stored()
            && let Ok(answer) = declined(self.list(whole, u64::MAX, control))?
        {
            return Ok(answer);
        }
        // An engine that finds the optimum as it counts needs no search beforehand.
        let mut refusal = None;
        if has_objective && stored.is_none_or(|split| !split.pinned) {
            match declined(self.count_terms(whole, restriction, control))? {
                Ok(answer) => return Ok(answer),
                Err(reason) => refusal = Some(reason),
            }
        }
        self.with_optimum(whole, control, |subject| {
            if stored.is_none_or(|split| !split.listed) {
                match declined(self.count_terms(subject, restriction, control))? {
                    Ok(answer) => return Ok(answer),
                    Err(reason) => refusal = Some(reason),
                }
            }
            match refusal {
                Some(reason) if self.engines.choice.able_to(Job::List).next().is_none() => decline(reason),
                _ if self.storage.is_stored() => self.list_in_cubes(subject, control),
                _ => self.list(subject, u64::MAX, control),
            }
        })
    }

    /// Finds the optimum if that is still to do, and has `count` go on with the best solutions.
    fn with_optimum(
        &self,
        subject: Subject,
        control: &Control,
        count: impl FnOnce(Subject) -> Run<Credited>,
    ) -> Run<Credited> {
        match Optimum::find(subject.task, &self.engines, control)? {
            None => count(subject),
            Some(Optimum { score: None, engine, .. }) if !self.storage.is_stored() => {
                self.answer(&Ledger::default(), engine)
            }
            Some(Optimum { pinned, score, .. }) => {
                count(Subject { task: &Task::new(&pinned, self.task.options), score: Some(score.unwrap_or(0)) })
            }
        }
    }

    /// Declines if listing is the way to go instead. Forecasts that drag on start again with a listing beside them.
    fn count_terms(&self, subject: Subject, restriction: Restriction, control: &Control) -> Run<Credited> {
        let is_free = self.engines.choice.is_auto() && !self.storage.is_stored();
        let budget = Budget::new(if is_free { plan::count::FORECASTS_ALONE } else { Duration::MAX });
        let hurried = control.on_budget(&budget, plan::check_period(Method::Sweep));
        let counted = self.bid_and_drive(subject, Bidding::new(self.storage, restriction, &hurried), None, control);
        if !budget.has_ended(&counted) {
            return counted;
        }
        let plan = Plan::for_slow_forecasts(control.threads);
        control.explain(|| "the forecasts take long, so a listing runs beside them".into());
        race(&plan.allotments(), control, |lane| match plan.lanes[lane.index].0 {
            Role::Listing { most } => self.list(subject, most, &lane.control.silent()),
            _ => {
                let bidding = Bidding::new(self.storage, restriction, &lane.control);
                lane.decide(self.bid_and_drive(subject, bidding, Some(lane), &lane.control))
            }
        })
    }

    /// Counts the terms of Burnside's lemma. Its `lane` wins once the bids are in, since they lead to a race of their own.
    fn bid_and_drive(
        &self,
        subject: Subject,
        bidding: Bidding,
        lane: Option<&Lane>,
        control: &Control,
    ) -> Run<Credited> {
        let Task { puzzle, options, .. } = subject.task;
        let Some(terms) = terms::of(puzzle, &self.equivalence, self.question.by_first_row, control)? else {
            let reason = "a symmetry of the board changes the puzzle, so the classes can only be listed";
            return decline(self.engines.choice.refusal(&[("", reason.into())]));
        };
        let tasks =
            terms.iter().map(|term| term.puzzle.as_ref().map(|puzzle| Task::new(puzzle, options))).collect_vec();
        let mut offers = Vec::new();
        for (index, (term, task)) in terms.iter().zip(&tasks).enumerate() {
            let task = task.as_ref().unwrap_or(subject.task);
            let stored = self.resumed.as_ref().and_then(|checkpoint| checkpoint.split.terms.get(index));
            // A named hand-written solver need not know symmetric solutions: any other may count those.
            let may_use_others = term.is_correction && self.engines.choice.is_hand_written();
            let engines = if may_use_others { self.engines.hand_written() } else { self.engines.clone() };
            let can_be_listed = subject.score.is_some() && (index > 0 || stored.is_some());
            let bids = match bidding.bids(task, &engines, stored) {
                Err(Halt::Declined(_)) if can_be_listed => Vec::new(),
                bids => bids?,
            };
            let listed_cubes = stored.map_or(1, |stored| stored.units);
            offers.push(Offers { task, engines, bids, listed_cubes, coefficients: &term.coefficients });
        }
        if lane.is_some_and(|lane| !lane.win()) {
            return Err(Halt::Stopped(Stop::Cancelled));
        }
        let favourite = if self.storage.is_stored() { Offers::stored_favourite } else { Offers::favourite };
        let favourites = offers.iter().map(|offers| favourite(offers, subject.score)).collect_vec();
        let runners_up = offers.iter().map(|offers| offers.runner_up(subject.score)).collect_vec();
        self.drive(&favourites, &runners_up, subject, control)
    }

    /// The whole count as one term, whose cubes are listed class by class.
    fn list_in_cubes(&self, subject: Subject, control: &Control) -> Run<Credited> {
        if self.engines.choice.is_hand_written() {
            let name = self.engines.choice.label();
            return decline(format!("the engine `{name}` cannot split this count for a checkpoint or a shard"));
        }
        let stored = self.resumed.as_ref().and_then(|checkpoint| checkpoint.split.terms.first());
        let cubes = stored.map_or_else(|| plan::count::listed_cubes(self.storage.share().of), |stored| stored.units);
        let units = Units::ClassesInCubes(self.by_listing(subject), cubes);
        let Subject { task, score } = subject;
        let whole = [Subcount { task, engines: self.engines.clone(), score, units, coefficients: &[], rivals: None }];
        self.drive(&whole, &whole, subject, control)
    }

    /// Does the units of `favourites`, with whatever the plan has beside them.
    fn drive(
        &self,
        favourites: &[Subcount],
        runners_up: &[Subcount],
        subject: Subject,
        control: &Control,
    ) -> Run<Credited> {
        let request = Request {
            threads: control.threads,
            limit: self.question.limit,
            is_optimum_known: subject.score.is_some() && self.task.puzzle.objective.is_some(),
            runs_alone: self.storage.is_stored() || !self.engines.choice.is_auto(),
        };
        let forecasts = |subcounts: &[Subcount]| subcounts.iter().filter_map(Subcount::forecast).collect();
        let plan = Plan::new(forecasts(favourites), forecasts(runners_up), request);
        control.explain(|| format!("plan: {plan}"));
        *lock(&self.at_work) = favourites[0].forecast().map(|forecast| forecast.engine);

        // Cutting a count into units takes time, and the runner-up is seldom needed.
        let (favourite, runner_up) =
            (self.driver(favourites, subject)?, LazyLock::new(|| self.driver(runners_up, subject)));
        let ended = race(&plan.allotments(), control, |lane| match plan.lanes[lane.index].0 {
            // The other lanes must not hold up the engine that is to take over.
            Role::Favourite => lane.decide(self.finish(&favourite, &lane.control)),
            Role::RunnerUp { memory } => {
                let control = lane.control.silent().with_memory_share(memory);
                self.finish(runner_up.as_ref().map_err(Clone::clone)?, &control)
            }
            Role::Listing { most } => self.list(subject, most, &lane.control.silent()),
        });
        // Work has begun, so it is too late for another way.
        ended.map_err(|halt| if matches!(halt, Halt::Declined(_)) { Halt::Failed(halt.into()) } else { halt })
    }

    fn driver<'a>(&'a self, subcounts: &'a [Subcount], subject: Subject) -> Run<Driver<'a>> {
        let split = Split {
            pinned: subject.score.is_some(),
            listed: matches!(subcounts[0].units, Units::ClassesInCubes(..)),
            terms: subcounts.iter().map(|subcount| subcount.split(self.storage.is_stored())).collect(),
        };
        let state = match self.resumed.clone() {
            Some(checkpoint) => checkpoint.continued(split)?,
            None => self.storage.start(split),
        };
        Ok(Driver::new(subcounts, self.storage, state))
    }

    fn finish(&self, driver: &Driver, control: &Control) -> Run<Credited> {
        let finished = driver.run(control)?;
        self.storage.clear_shelf();
        let last_resort = || plan::list::Plan::new(&self.engines.choice).last_resort();
        let engine = driver.subcounts[0].forecast().map_or_else(last_resort, |first| first.engine.about.name);
        match finished.shard_result(&self.reading) {
            Some(result) => Ok((Counted::Partial(Box::new(result)), engine)),
            None => self.answer(&finished.ledger, engine),
        }
    }

    /// Counts class by class, up to the question's limit. Declines at `most` classes.
    fn list(&self, subject: Subject, most: u64, control: &Control) -> Run<Credited> {
        self.with_optimum(subject, control, |subject| {
            let limit = self.question.limit.unwrap_or(u64::MAX);
            let listed = self.by_listing(subject).count(subject.task, limit.min(most), control)?;
            if listed.classes >= most && limit > most {
                return decline("the solutions are too many to list");
            }
            self.answer(&listed.ledger, listed.engine)
        })
    }

    fn by_listing<'a>(&'a self, subject: Subject<'a>) -> ByListing<'a> {
        let Self { question, equivalence, engines, .. } = self;
        ByListing { puzzle: subject.task.puzzle, score: subject.score.unwrap_or(0), question, equivalence, engines }
    }

    fn answer(&self, ledger: &Ledger, engine: &'static str) -> Run<Credited> {
        let census = ledger.read(&self.reading)?;
        let counted = match self.question.limit.filter(|&limit| census.count >= limit.into()) {
            Some(count) => Counted::AtLeast { count, objective: census.objective },
            None => Counted::Exact(census),
        };
        Ok((counted, engine))
    }

    /// Whether it may have been a sweep that ran out of memory, and another engine may take over.
    fn may_drop_sweeps(&self) -> bool {
        let may_be_sweep = lock(&self.at_work).is_none_or(|engine| engine.about.method == Method::Sweep);
        may_be_sweep && self.engines.choice.is_auto() && !self.storage.is_stored()
    }
}

/// Sets the reason for declining apart from the other ways in which work can halt.
fn declined<T>(result: Run<T>) -> Run<Result<T, String>> {
    match result {
        Err(Halt::Declined(reason)) => Ok(Err(reason)),
        other => other.map(Ok),
    }
}
