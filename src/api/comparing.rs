//! Engines side by side on one puzzle, and whether they agree.

use itertools::Itertools;

use super::{Puzzle, Report, Selection, Status};
use crate::{
    error::{Error, ErrorKind},
    render::{self, Series},
    run::platform::Instant,
    solve::Options,
    verbs::compare::{Contender, Lineup},
};

/// What [`Puzzle::compare`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Compared {
    /// One for each engine and encoding. Each has a [`trial`](Report::trial), and none has a placement.
    pub reports: Vec<Report>,
    /// The engines that do not apply, of those that nobody asked for by name.
    pub left_out: Vec<String>,
    /// The status of a failed engine, or else that of the best answer. It is an error if two engines disagree,
    /// or if none applies.
    pub verdict: Result<Status, Error>,
}

const FAULTS: [Status; 2] = [Status::Rejected, Status::Failed];
const FINISHED: [Status; 5] = [Status::Solved, Status::Optimal, Status::Counted, Status::AtLeast, Status::Infeasible];
const STOPPED: [Status; 2] = [Status::Feasible, Status::Unknown];

impl Puzzle {
    /// Runs engines one after the other: to solve, or with `counted`, to count. Each has the time limit of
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
        let (mut reports, mut left_out) = (Vec::new(), Vec::new());
        for contender in lineup.contenders(options)? {
            let report = self.run_contender(&contender, counted)?;
            if contender.is_named || report.status != Status::NotApplicable {
                reports.push(report);
            } else {
                left_out.push(contender.trial.label);
            }
        }
        Ok(Compared { verdict: self.verdict(&reports), reports, left_out })
    }

    fn run_contender(&self, contender: &Contender, counted: Option<&Selection>) -> Result<Report, Error> {
        let (started, options) = (Instant::now(), &contender.options);
        let ended = counted.map_or_else(|| self.solve(options), |selection| self.count(selection, options));
        let (report, trial) = match ended {
            Ok(report) => {
                let selected = counted.cloned().unwrap_or_default().apply(self)?;
                (report, contender.measured(&selected.inner(), counted.is_none()))
            }
            Err(error) => {
                let status = match error.kind() {
                    ErrorKind::Rejected => Status::Rejected,
                    ErrorKind::Engine if !error.is_declined() => Status::Failed,
                    ErrorKind::Engine | ErrorKind::Limit => Status::NotApplicable,
                    _ => return Err(error),
                };
                let report = Report { reason: Some(error.message().into()), ..Report::new(status, self, started) };
                (report, contender.trial.clone())
            }
        };
        Ok(Report { placement: None, trial: Some(trial), engine: options.engine.clone(), ..report })
    }

    fn verdict(&self, reports: &[Report]) -> Result<Status, Error> {
        let disagree = |[one, other]: &[&Report; 2]| self.refutes(one, other) || self.refutes(other, one);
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
            Status::Solved | Status::Optimal | Status::Feasible => {
                let beats_bound = score(prover.bound).is_some_and(|bound| score(finder.objective) > Some(bound));
                beats_bound || prover.status == Status::Infeasible
            }
            Status::Counted if prover.status == Status::Counted => {
                (&finder.count, finder.objective, &finder.by) != (&prover.count, prover.objective, &prover.by)
            }
            _ => false,
        }
    }
}

impl Compared {
    /// Plots the times of finished runs against size, as an SVG file. `axis` says what the sizes are.
    pub fn plot(title: &str, axis: &str, sizes: &[(i64, Self)]) -> String {
        let runs = sizes.iter().flat_map(|(size, compared)| compared.reports.iter().map(move |report| (*size, report)));
        let finished = runs.filter(|(_, report)| FINISHED.contains(&report.status)).collect_vec();
        let series = |name: &str| {
            let own = finished.iter().filter(|(_, report)| label(report) == name);
            Series { name: name.into(), points: own.map(|(size, report)| (*size, report.seconds())).collect() }
        };
        render::plot(title, axis, &finished.iter().map(|(_, report)| label(report)).unique().map(series).collect_vec())
    }
}

fn label(report: &Report) -> &str {
    report.trial.as_ref().map_or("", |trial| &trial.label)
}
