//! The runs of one engine in a comparison. Whatever goes wrong in one becomes its status.

use super::{Count, Puzzle, Report, Selection, Status};
use crate::{
    error::{Error, ErrorKind, Halt, Run, decline},
    export::{ExportFormat, figures::ModelCount},
    puzzle,
    run::{Effort, Shelf, platform::Instant},
    solve::Options,
    verbs::compare::{self, Contender, Outside, Timing},
};

impl Puzzle {
    /// One for each seed, or only one if the engine does not apply. The first has the size of the engine's input.
    pub(super) fn runs_of(
        &self,
        contender: &Contender,
        seeds: &[u64],
        counted: Option<&Selection>,
    ) -> Result<Vec<Report>, Error> {
        let mut runs = Vec::new();
        for &seed in seeds {
            let mut run = self.run_once(contender, seed, counted)?;
            let is_declined = run.status == Status::NotApplicable;
            let is_engine = contender.command.as_ref().is_none_or(|command| command.format == ExportFormat::Cnf);
            let is_measured = runs.is_empty() && is_engine && !is_declined;
            if let Some(trial) = run.trial.as_mut().filter(|trial| is_measured && trial.clauses.is_none()) {
                let selected = counted.cloned().unwrap_or_default().apply(self)?;
                trial.set_size(compare::size(&selected.inner(), &contender.options, counted.is_none()).ok().flatten());
            }
            runs.push(run);
            if is_declined || contender.options.cancel.is_cancelled() {
                break;
            }
        }
        Ok(runs)
    }

    fn run_once(&self, contender: &Contender, seed: u64, counted: Option<&Selection>) -> Result<Report, Error> {
        // A run that took over work from an earlier one would be timed too short.
        let fresh =
            || Options { effort: Effort::default(), shelf: Shelf::default(), seed, ..contender.options.clone() };
        let (mut options, mut trial, mut started) = (fresh(), contender.trial.clone(), Instant::now());
        let mut ended = None;
        if let Some(command) = &contender.command {
            let mut outside = Outside { command, options: &options, size: None };
            ended = match counted {
                Some(selection) => self.count_outside(&mut outside, selection, &mut started).transpose(),
                None if command.format == ExportFormat::Cnf => None,
                None => Some(self.solve_outside(&mut outside, started)),
            };
            trial.set_size(outside.size.filter(|_| ended.is_some()));
        }
        // An outside SAT solver is run as an engine, like ours.
        let ended = ended.unwrap_or_else(|| {
            (options, started) = (fresh(), Instant::now());
            Ok(counted.map_or_else(|| self.solve(&options), |selection| self.count(selection, &options))?)
        });
        let report = ended.or_else(|halt| self.report_of_halt(halt, started))?;
        if report.status != Status::NotApplicable {
            let (conflicts, nodes) = (options.effort.conflicts.sum(), options.effort.nodes.sum());
            trial.runs.push(Timing { seed, finished: false, time: report.time, conflicts, nodes });
        }
        Ok(Report { placement: None, trial: Some(trial), engine: Some(contender.name.clone()), ..report })
    }

    fn report_of_halt(&self, halt: Halt, started: Instant) -> Result<Report, Error> {
        if let Halt::Stopped(stop) = halt {
            return Ok(Report::new(Status::Unknown, self, started).stopped(stop));
        }
        let error = Error::from(halt);
        let status = match error.kind() {
            ErrorKind::Rejected => Status::Rejected,
            ErrorKind::Engine if !error.is_declined() => Status::Failed,
            ErrorKind::Engine | ErrorKind::Limit => Status::NotApplicable,
            _ => return Err(error),
        };
        Ok(Report { reason: Some(error.message().into()), ..Report::new(status, self, started) })
    }

    fn solve_outside(&self, outside: &mut Outside, started: Instant) -> Run<Report> {
        let report = self.report_of(outside.solve(&self.0.inner)?, None, started);
        Ok(match report.status {
            Status::Solved if self.has_objective() => Report { status: Status::Feasible, ..report },
            Status::ClaimedInfeasible => Report { reason: None, ..report },
            _ => report,
        })
    }

    /// `None` if the solver is no counter, but may count as an engine. A counter is told the optimum, and the
    /// clock is `started` after that.
    fn count_outside(
        &self,
        outside: &mut Outside,
        selection: &Selection,
        started: &mut Instant,
    ) -> Run<Option<Report>> {
        let selected = selection.apply(self)?;
        let inner = selected.inner();
        let mut objective = None;
        if inner.objective.is_some() {
            let ours =
                Options { engine: None, solver_command: None, effort: Effort::default(), ..outside.options.clone() };
            objective = self.optimum(&ours).or_else(|error| decline(error.message()))?;
        }
        let puzzle = match inner.objective.as_ref().zip(objective) {
            Some((goal, best)) => inner.scoring_at_least(goal.sense.orient(best)),
            None => puzzle::Puzzle { objective: None, ..inner.into_owned() },
        };
        *started = Instant::now();
        let Some(count) = outside.count(&puzzle, selected.counts_classes())? else { return Ok(None) };
        if !compare::suits_a_counter(&puzzle, &selected.question)? {
            return decline("a counter takes no key or limit, and classes only if every symmetry keeps the puzzle");
        }
        let report =
            |status| Report { counts_classes: selected.counts_classes(), ..Report::new(status, self, *started) };
        Ok(Some(match count {
            ModelCount::Exact(count) => Report { count: Some(Count(count)), objective, ..report(Status::Counted) },
            ModelCount::Estimate(count) => {
                Report { reason: Some(format!("it estimates {count}")), ..report(Status::Unknown) }
            }
        }))
    }
}
