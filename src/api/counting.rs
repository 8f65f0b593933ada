//! Exact counts.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use num_traits::ToPrimitive;

use super::{Count, Part, Puzzle, Report, Selection, Status};
use crate::{
    error::{Error, Halt, Stop},
    run::{Control, Progress, platform::Instant},
    solve::{Options, count as inner},
    store::{self, Storage},
};

/// What [`count`] proved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub enum Counted {
    /// The count is finished.
    Exact(Census),
    /// There are at least as many solutions as the selection's limit, which this is.
    AtLeast(u64),
    /// The run was stopped.
    Unknown(Stop),
}

impl Counted {
    /// The number, if the count is finished.
    pub fn exact(&self) -> Option<&Count> {
        match self {
            Self::Exact(census) => Some(&census.count),
            Self::AtLeast(_) | Self::Unknown(_) => None,
        }
    }
}

/// A finished count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// Of solutions, or of classes if some solutions are taken as one.
    pub count: Count,
    /// What the counted solutions reach, if they are the best under an objective.
    pub objective: Option<i64>,
    /// In rising order of the key. Empty if the count is not split.
    pub by: Vec<Part>,
}

/// Counts solutions exactly, however many there are.
///
/// ```
/// use peaceable::{Options, Puzzle, Selection};
///
/// let queens = Puzzle::parse("board 8x8; use queens; no attacks; queens = 8")?;
/// let classes = peaceable::count(&queens, &Selection::new().up_to_symmetry(), &Options::new())?;
/// assert_eq!(classes.exact().and_then(|count| count.to_u128()), Some(12));
/// # Ok::<(), peaceable::Error>(())
/// ```
pub fn count(puzzle: &Puzzle, selection: &Selection, options: &Options) -> Result<Counted, Error> {
    if selection.shard.is_some() {
        return Err(Error::input("a shard has no count").help("`Puzzle::count` gives its result"));
    }
    let Report { status, count, objective, by, stop, .. } = puzzle.count(selection, options)?;
    Ok(match (count, status) {
        (Some(count), Status::AtLeast) => Counted::AtLeast(count.0.to_u64().expect("it is the limit")),
        (Some(count), _) => Counted::Exact(Census { count, objective, by: by.unwrap_or_default() }),
        (None, _) => Counted::Unknown(stop.expect("only a stop leaves no count")),
    })
}

impl Puzzle {
    /// Like [`count`], with the whole report. If it is stopped, that says how far it came.
    pub fn count(&self, selection: &Selection, options: &Options) -> Result<Report, Error> {
        if selection.draws.is_some() {
            return Err(Error::input("only a list can be a sample"));
        }
        let (started, mut selected, mut control) = (Instant::now(), selection.apply(self)?, options.start()?);
        selected.warn_of_no_effect(&control);
        let mut puzzle = selected.inner().into_owned();
        let pair =
            match selection.second_key.as_ref().map(|key| selected.add_key(&mut puzzle, key, &control)).transpose() {
                Err(Halt::Stopped(stop)) => return Ok(Report::new(Status::Unknown, self, started).stopped(stop)),
                pair => pair?,
            };
        let question = &selected.question;
        let mut storage = Storage {
            fingerprint: String::new(),
            checkpoint: selection.checkpoint.as_deref(),
            shard: selection.shard.map(|shard| shard.0),
        };
        if selection.is_stored() {
            let mut wording = selected.puzzle.0.recipe.wording(self.params())?;
            wording.extend(selection.second_key.iter().map(|key| format!("then by {}", key.trim())));
            storage.fingerprint = inner::fingerprint(&wording, &puzzle, question);
        }
        let shares = Shares::watch(&mut control);
        let note = |text| control.report(|| Progress::Note(text));
        storage.progress().inspect(|progress| note(format!("resuming: {progress}")));
        let (counted, engine) = inner::count(&puzzle, question, &storage, options, &control)?;
        let report = |status| Report {
            counts_classes: selected.counts_classes(),
            ..Report::new(status, self, started).by_engine(&engine)
        };
        Ok(match counted {
            inner::Counted::Exact(census) => report(Status::Counted).counting(census, pair),
            inner::Counted::AtLeast { count, objective } => {
                Report { count: Some(Count(count.into())), objective, ..report(Status::AtLeast) }
            }
            inner::Counted::Partial(shard) => Report { shard: Some(shard.sealed()), ..report(Status::Partial) },
            inner::Counted::Unknown(stop) => {
                storage.progress().inspect(|progress| note(format!("{progress}; the same command resumes")));
                let shares = *shares.lock().unwrap_or_else(PoisonError::into_inner);
                let (share_done, time_left) = (shares.map(|shares| shares.last.0), shares.and_then(Shares::time_left));
                Report { share_done, time_left, ..report(Status::Unknown).stopped(stop) }
            }
        })
    }
}

impl Report {
    pub(super) fn counting(self, census: store::ExactCount, pair: Option<inner::KeyPair>) -> Self {
        let part = |store::KeyCount { value, count, solutions }| {
            let (first, second) = pair.map(|pair| pair.split(value)).unzip();
            Part { value: first.unwrap_or(value), second, count: Count(count), solutions: solutions.map(Count) }
        };
        let by = census.by.map(|parts| parts.into_iter().map(part).collect());
        Self { count: Some(Count(census.count)), objective: census.objective, by, ..self }
    }
}

/// The first and the greatest share that a count has reported, each with its time. A resumed count does not
/// start from 0.
#[derive(Clone, Copy)]
struct Shares {
    first: (f64, Instant),
    last: (f64, Instant),
}

impl Shares {
    /// Listens in on the progress that `control` reports.
    fn watch(control: &mut Control) -> Arc<Mutex<Option<Self>>> {
        let shares = Arc::<Mutex<Option<Self>>>::default();
        let (seen, listener) = (shares.clone(), control.listener.take());
        control.listener = Some(Arc::new(move |progress| {
            if let Progress::Share(share) = progress {
                let (now, mut seen) = ((share, Instant::now()), seen.lock().unwrap_or_else(PoisonError::into_inner));
                let seen = seen.get_or_insert(Self { first: now, last: now });
                if share > seen.last.0 {
                    seen.last = now;
                }
            }
            listener.as_ref().inspect(|listener| listener(progress));
        }));
        shares
    }

    fn time_left(self) -> Option<Duration> {
        let (time, done) = (self.last.1 - self.first.1, self.last.0 - self.first.0);
        Duration::try_from_secs_f64(time.as_secs_f64() * (1.0 - self.last.0) / done).ok()
    }
}
