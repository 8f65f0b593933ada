//! Engines side by side on one puzzle, and whether they agree.

use itertools::Itertools;

use super::{Puzzle, Report, Selection, Status};
use crate::{
    error::{Error, ErrorKind},
    solve::Options,
    verbs::compare::{Contender, Lineup, Trial},
};

/// What [`Puzzle::compare`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Compared {
    /// One for each engine and encoding. Each has a [`trial`](Report::trial), and none has a placement. Of several
    /// seeds it is the run of median time, unless one has failed or is rejected.
    pub reports: Vec<Report>,
    /// The engines that do not apply, of those that nobody asked for by name.
    pub left_out: Vec<String>,
    /// The status of a failed engine, or else that of the best answer. It is an error if two engines disagree,
    /// or if none applies.
    pub verdict: Result<Status, Error>,
}

const FAULTS: [Status; 2] = [Status::Rejected, Status::Failed];
pub(super) const FINISHED: [Status; 7] = [
    Status::Solved,
    Status::Optimal,
    Status::Counted,
    Status::AtLeast,
    Status::Infeasible,
    Status::ClaimedOptimal,
    Status::ClaimedInfeasible,
];
pub(super) const STOPPED: [Status; 2] = [Status::Feasible, Status::Unknown];

impl Puzzle {
    /// Runs engines one after the other: to solve, or with `counted`, to count. Each run has the time limit of
    /// `options` to itself, or 10 seconds if there is none.
    ///
    /// ```
    /// use peaceable::{BuiltIn, Lineup, Options, Status};
    ///
    /// let knights = BuiltIn::named("knights")?.builder().param("rows", 4).build()?;
    /// let compared = knights.compare(&Lineup::new().engines(["matching", "varisat"]), None, &Options::new())?;
    /// assert!(compared.reports.iter().all(|report| report.objective == Some(8)));
    /// assert_eq!(compared.verdict?, Status::Optimal);
    /// # Ok::<(), peaceable::Error>(())
    /// ```
    pub fn compare(&self, lineup: &Lineup, counted: Option<&Selection>, options: &Options) -> Result<Compared, Error> {
        if counted.is_some_and(Selection::is_stored) {
            return Err(Error::input("engines cannot be compared on a checkpoint or a shard"));
        }
        let (mut rows, mut left_out) = (Vec::new(), Vec::new());
        for contender in lineup.contenders(options)? {
            let runs = self.runs_of(&contender, &lineup.seeds_or(options.seed), counted)?;
            if contender.is_named || runs[0].status != Status::NotApplicable {
                rows.push((contender, runs));
            } else {
                left_out.push(contender.trial.label);
            }
        }
        let all = rows.iter().flat_map(|(contender, runs)| runs.iter().map(move |run| (contender, run)));
        let witnesses = all.map(|(contender, run)| (contender.command.is_some(), run.clone())).collect_vec();
        let verdict = self.verdict(&witnesses.iter().map(|(_, run)| run).collect_vec());
        let row = |(contender, runs): (Contender, Vec<Report>)| {
            in_one_row(runs.into_iter().map(|run| self.judged(run, &contender, &witnesses)).collect())
        };
        Ok(Compared { reports: rows.into_iter().map(row).collect(), left_out, verdict })
    }

    fn verdict(&self, reports: &[&Report]) -> Result<Status, Error> {
        let disagree = |[one, other]: &[&&Report; 2]| self.refutes(one, other) || self.refutes(other, one);
        if let Some([one, other]) = reports.iter().array_combinations().find(disagree) {
            return Err(Error::new(ErrorKind::Rejected, format!("`{}` and `{}` disagree", label(one), label(other))));
        }
        let mut statuses = FAULTS.into_iter().chain(FINISHED).chain(STOPPED);
        let first = statuses.find(|&status| reports.iter().any(|report| report.status == status));
        first.ok_or_else(|| Error::new(ErrorKind::Engine, "none of these engines applies"))
    }

    /// Whether `finder` has found what `prover` has ruled out.
    fn refutes(&self, finder: &Report, prover: &Report) -> bool {
        let score = |value: Option<i64>| Some(self.0.inner.objective.as_ref()?.sense.orient(value?));
        match finder.status {
            Status::Solved | Status::Optimal | Status::ClaimedOptimal | Status::Feasible => {
                let bound = if prover.status == Status::ClaimedOptimal { prover.objective } else { prover.bound };
                let beats_bound = score(bound).is_some_and(|bound| score(finder.objective) > Some(bound));
                beats_bound || matches!(prover.status, Status::Infeasible | Status::ClaimedInfeasible)
            }
            Status::Counted if prover.status == Status::Counted => {
                (&finder.count, finder.objective, &finder.by) != (&prover.count, prover.objective, &prover.by)
            }
            _ => false,
        }
    }

    /// Rejects a run that a verified board refutes. A count cannot be verified, so there our own engines are
    /// believed against outside ones. Each witness comes with whether it is an outside one.
    fn judged(&self, run: Report, contender: &Contender, witnesses: &[(bool, Report)]) -> Report {
        let is_believed = |is_outside: bool| run.count.is_none() || contender.command.is_some() && !is_outside;
        let refuting =
            witnesses.iter().find(|(is_outside, other)| is_believed(*is_outside) && self.refutes(other, &run));
        let Some((_, witness)) = refuting else { return run };
        let found = match (&witness.count, witness.objective) {
            (Some(count), _) => format!("counted {count}"),
            (None, Some(objective)) => format!("found a solution with the objective {objective}"),
            (None, None) => "found a solution".into(),
        };
        let said =
            if run.status == Status::Counted { "its count differs".into() } else { format!("it says {}", run.status) };
        Report { status: Status::Rejected, reason: Some(format!("{said}, but {} {found}", label(witness))), ..run }
    }
}

/// The run of median time, with the timings of all. One that did not finish is slower than any that did.
fn in_one_row(mut runs: Vec<Report>) -> Report {
    let is_finished = |run: &Report| FINISHED.contains(&run.status);
    let timings = runs.iter().flat_map(|run| {
        let own = run.trial.iter().flat_map(|trial| trial.runs.clone());
        own.update(|timing| timing.finished = is_finished(run))
    });
    let timings = timings.collect_vec();
    let sized = runs[0].trial.clone().unwrap_or_default();
    runs.sort_by_key(|run| (!is_finished(run), run.time));
    let (lower, upper) = (&runs[(runs.len() - 1) / 2], &runs[runs.len() / 2]);
    let fault = FAULTS.iter().find_map(|&fault| runs.iter().find(|run| run.status == fault));
    let mut row = fault.unwrap_or(upper).clone();
    if is_finished(&row) {
        row.time = (lower.time + upper.time) / 2;
    }
    let finished = runs.iter().filter(|run| is_finished(run)).count();
    if (1..runs.len()).contains(&finished) {
        row.reason =
            Some(row.reason.into_iter().chain([format!("{finished} of {} runs finished", runs.len())]).join("; "));
    }
    Report { trial: Some(Trial { runs: timings, ..sized }), ..row }
}

pub(super) fn label(report: &Report) -> &str {
    report.trial.as_ref().map_or("", |trial| &trial.label)
}
