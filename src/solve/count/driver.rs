//! Hands a count's units to threads, and saves what they have finished.

use std::{
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use super::{Checkpoint, Keeping, portion::Portion, shard::Shard};
use crate::{
    error::{Halt, Run, Stop},
    run::{CancelToken, Control, Progress, threads},
};

const SAVING_PERIOD: Duration = Duration::from_millis(400);
/// Starting threads costs more than it saves on a portion forecast at less, in seconds.
const WORTH_THREADS: f64 = 2e-4;

pub struct Driver<'a> {
    portions: &'a [Portion<'a>],
    keeping: &'a Keeping<'a>,
    /// Also cancelled when one thread fails, so that the others stop.
    control: Control,
    failed: CancelToken,
}

impl<'a> Driver<'a> {
    pub fn new(portions: &'a [Portion], keeping: &'a Keeping, control: &Control) -> Self {
        let failed = CancelToken::new();
        Self { portions, keeping, control: control.cancelled_by(&failed), failed }
    }

    /// Does the units that `state` lacks, and adds them to it.
    pub fn run(&self, state: &mut Checkpoint) -> Run<()> {
        let Some(path) = self.keeping.checkpoint else { return self.work(&Mutex::new(state)) };
        state.save(path)?;
        let (shared, (working, finished)) = (&Mutex::new(state), mpsc::channel::<()>());
        let save_meanwhile = move || {
            let mut saved = lock(shared).done.len();
            while finished.recv_timeout(SAVING_PERIOD) == Err(RecvTimeoutError::Timeout) {
                let snapshot = lock(shared).clone();
                if std::mem::replace(&mut saved, snapshot.done.len()) != saved {
                    snapshot.save(path).inspect_err(|_| self.failed.cancel())?;
                }
            }
            lock(shared).save(path)
        };
        thread::scope(|scope| {
            let saver = threads::spawn(scope, save_meanwhile)?;
            let worked = self.work(shared);
            drop(working);
            threads::join(saver)?;
            worked
        })
    }

    fn work(&self, state: &Mutex<&mut Checkpoint>) -> Run<()> {
        let shard = self.keeping.shard.unwrap_or(Shard::WHOLE);
        let total_cost: f64 = self.portions.iter().map(|portion| portion.cost).sum::<f64>().max(f64::MIN_POSITIVE);
        // Units are numbered through all portions, and a shard's own are its "turns".
        let (mut first_unit, mut cost_behind) = (0, 0.0);
        for portion in self.portions {
            let turns = shard.turns_before(first_unit)..shard.turns_before(first_unit + portion.stored.units);
            let (next, count) = (AtomicU64::new(turns.start), turns.end - turns.start);
            let threads =
                if portion.cost < WORTH_THREADS { 1 } else { self.control.threads.min(count.max(1) as usize) };
            let control = self.control.with_threads(self.control.threads / threads);
            let take_turns = || {
                let mut worker = portion.worker();
                for turn in
                    std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|turn| turns.contains(turn))
                {
                    if !lock(state).done.contains(turn) {
                        control.check()?;
                        let ledger = worker(shard.unit(turn) - first_unit, &control)?;
                        lock(state).record(turn, ledger);
                        control.report(|| {
                            Progress::Share(
                                (cost_behind + portion.cost * (turn + 1 - turns.start) as f64 / count as f64)
                                    / total_cost,
                            )
                        });
                    }
                }
                Ok(())
            };
            if count > 0 {
                self.on_threads(threads, &take_turns)?;
            }
            first_unit += portion.stored.units;
            cost_behind += portion.cost;
        }
        Ok(())
    }

    fn on_threads(&self, threads: usize, job: &(impl Fn() -> Run<()> + Sync)) -> Run<()> {
        let ends = threads::on_threads(0..threads, |_| job().inspect_err(|_| self.failed.cancel()));
        // The thread that failed first cancelled the rest.
        let halts = ends.into_iter().filter_map(Result::err);
        halts.min_by_key(|halt| matches!(halt, Halt::Stopped(Stop::Cancelled))).map_or(Ok(()), Err)
    }
}

fn lock<'a, 'b>(state: &'a Mutex<&'b mut Checkpoint>) -> MutexGuard<'a, &'b mut Checkpoint> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}
