//! Hands a count's units to threads, and saves what they have finished.

use std::{iter::repeat, ops::Range, sync::Mutex, time::Duration};

use super::subcount::Subcount;
use crate::{
    engine::UnitPart,
    error::Run,
    plan::count as plan,
    run::{Control, Progress, platform::Instant, queue, threads::lock},
    store::{Checkpoint, Storage},
};

/// A kill loses no more than this much of each thread's finished work.
const SAVING_PERIOD: Duration = Duration::from_millis(400);

pub struct Driver<'a> {
    pub subcounts: &'a [Subcount<'a>],
    storage: &'a Storage<'a>,
    state: Mutex<Checkpoint>,
    /// Held while saving, so that an older state never replaces a newer one.
    last_saved: Mutex<Instant>,
}

/// A term's units that are done here, and its weight in the progress of the whole count.
struct Stretch {
    first_unit: u64,
    ranks: Range<u64>,
    seconds: f64,
}

/// The work on a term in this run.
#[derive(Default)]
struct Finished {
    units: f64,
    seconds: f64,
}

impl Finished {
    fn add(&mut self, part: UnitPart, time: Duration) {
        self.units += part.share();
        self.seconds += time.as_secs_f64();
    }

    /// For a unit, once so much is finished that this is a better guide than the forecast.
    fn mean_seconds(&self) -> Option<f64> {
        (self.units >= 1.0).then(|| self.seconds / self.units)
    }
}

impl<'a> Driver<'a> {
    pub fn new(subcounts: &'a [Subcount], storage: &'a Storage, state: Checkpoint) -> Self {
        Self { subcounts, storage, state: Mutex::new(state), last_saved: Mutex::new(Instant::now()) }
    }

    /// Does the units that are still lacking. After a stop it can be run again.
    pub fn run(&self, control: &Control) -> Run<Checkpoint> {
        self.save()?;
        let stretches = self.stretches();
        let seconds: f64 = stretches.iter().map(|stretch| stretch.seconds).sum();
        let weight = |stretch: &Stretch| stretch.seconds / seconds / (stretch.ranks.end - stretch.ranks.start) as f64;
        let done_before = |stretch: &Stretch| {
            let state = lock(&self.state);
            stretch.ranks.clone().map(|rank| state.share_done(rank)).sum::<f64>() * weight(stretch)
        };
        let share = Mutex::new(stretches.iter().map(done_before).sum::<f64>());
        let advance = |by: f64| {
            let mut share = lock(&share);
            *share = (*share + by).clamp(0.0, 1.0);
            control.report(|| Progress::Share(share.abs()));
        };
        advance(0.0);
        let worked = self.subcounts.iter().zip(&stretches).try_for_each(|(subcount, stretch)| {
            self.work(subcount, stretch, &|units| advance(units * weight(stretch)), control)
        });
        self.save()?;
        worked.map(|()| lock(&self.state).clone())
    }

    /// Units are numbered through all terms.
    fn stretches(&self) -> Vec<Stretch> {
        let (shard, mut first_unit, mut stretches) = (self.storage.share(), 0, Vec::new());
        for (subcount, split) in self.subcounts.iter().zip(&lock(&self.state).split.terms) {
            let ranks = shard.units_before(first_unit)..shard.units_before(first_unit + split.units);
            let seconds = subcount.forecast().map_or(0.0, |forecast| forecast.seconds).max(f64::EPSILON);
            stretches.push(Stretch { first_unit, ranks, seconds });
            first_unit += split.units;
        }
        stretches
    }

    fn work(
        &self,
        subcount: &Subcount,
        stretch: &Stretch,
        advance: &(impl Fn(f64) + Sync),
        control: &Control,
    ) -> Run<()> {
        if stretch.ranks.is_empty() {
            return Ok(());
        }
        let forecast = subcount.divisible_seconds().filter(|_| self.storage.checkpoint.is_some());
        let finished = Mutex::new(Finished::default());
        let parts = || forecast.map_or(1, |forecast| plan::parts(lock(&finished).mean_seconds().unwrap_or(forecast)));
        let units = stretch.ranks.end - stretch.ranks.start;
        let workers = plan::workers(subcount.forecast(), units.saturating_mul(parts()), control.threads);
        let control = control.with_threads(control.threads / workers);
        let lacking = stretch.ranks.clone().flat_map(|rank| repeat(rank).zip(lock(&self.state).lacking(rank, parts())));
        queue::share(lacking, 0..workers, |_, ranks| {
            let control = control.cancelled_by(&ranks.failed);
            let mut worker = subcount.worker();
            for (rank, part) in ranks {
                control.check()?;
                let started = Instant::now();
                let ledger = worker(self.storage.share().unit(rank) - stretch.first_unit, part, &control)?;
                lock(&self.state).record(rank, part, ledger);
                lock(&finished).add(part, started.elapsed());
                advance(part.share());
                if self.is_save_due(started) {
                    self.save()?;
                }
            }
            Ok(())
        })
        .map(drop)
    }

    /// A long unit is saved at once, since the next chance may be as long in coming.
    fn is_save_due(&self, unit_started: Instant) -> bool {
        unit_started.elapsed() > SAVING_PERIOD
            || self.last_saved.try_lock().is_ok_and(|at| at.elapsed() > SAVING_PERIOD)
    }

    fn save(&self) -> Run<()> {
        let Some(path) = self.storage.checkpoint else { return Ok(()) };
        let mut last_saved = lock(&self.last_saved);
        let snapshot = lock(&self.state).clone();
        snapshot.save(path)?;
        *last_saved = Instant::now();
        Ok(())
    }
}
