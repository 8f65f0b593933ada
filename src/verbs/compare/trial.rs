//! How one engine of a comparison was run, and what each of its runs took.

use std::time::Duration;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use crate::encode::{AmoEncoding, CardinalityEncoding, Size};

/// How one engine of a comparison was run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trial {
    /// The engine's name, with what tells this run from its others.
    pub label: String,
    /// For a solver of clauses.
    pub amo: Option<AmoEncoding>,
    /// For a solver of clauses.
    pub cardinality: Option<CardinalityEncoding>,
    /// For a SAT engine or an outside solver.
    pub plain: Option<bool>,
    /// Of the CNF for a SAT engine, of the file for another outside solver, and of the model for a generic engine.
    pub variables: Option<u64>,
    /// The clauses of that CNF, the rows of that file, or the constraints of that model.
    pub clauses: Option<u64>,
    /// For each run.
    pub time_limit: Duration,
    /// One for each seed. None if the engine does not apply.
    pub runs: Vec<Timing>,
}

/// One run of a [`Trial`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Timing {
    /// Its seed.
    pub seed: u64,
    /// Whether it came to an answer that nothing refutes.
    pub finished: bool,
    /// With the translation of the puzzle.
    #[serde(rename = "seconds", serialize_with = "as_seconds")]
    pub time: Duration,
    /// If the solver tells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conflicts: Option<u64>,
    /// If the solver tells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodes: Option<u64>,
}

fn seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

fn as_seconds<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(seconds(*time))
}

impl Trial {
    pub(crate) fn set_size(&mut self, size: Option<Size>) {
        (self.variables, self.clauses) = size.map(|size| (size.variables, size.clauses)).unzip();
    }

    /// The seconds of the quickest run and of the slowest.
    pub fn range(&self) -> Option<(f64, f64)> {
        self.runs.iter().map(|run| seconds(run.time)).minmax().into_option()
    }

    /// The mean of the seconds, where a run that did not finish counts as twice the time limit.
    pub fn par2(&self) -> f64 {
        let penalty = self.time_limit.saturating_mul(2);
        let times = self.runs.iter().map(|run| if run.finished { run.time } else { penalty }).pad_using(1, |_| penalty);
        (times.map(|time| time.as_micros() as f64).sum::<f64>() / self.runs.len().max(1) as f64).round() / 1e6
    }

    /// The median, of the runs that tell.
    pub fn conflicts(&self) -> Option<u64> {
        median(self.runs.iter().filter_map(|run| run.conflicts))
    }

    /// The median, of the runs that tell.
    pub fn nodes(&self) -> Option<u64> {
        median(self.runs.iter().filter_map(|run| run.nodes))
    }
}

fn median(values: impl Iterator<Item = u64>) -> Option<u64> {
    let values = values.sorted().collect_vec();
    Some(values.get(values.len() / 2)?.midpoint(values[(values.len() - 1) / 2]))
}
