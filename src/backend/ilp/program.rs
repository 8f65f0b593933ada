//! A 0/1 program, and microlp at work on it.
//!
//! microlp cannot be cancelled in the middle of a relaxation, so it runs in slices on a thread of its
//! own. A stop returns at once, and the thread ends with its current slice.

use std::{
    iter,
    sync::{
        Arc,
        mpsc::{self, RecvTimeoutError, SyncSender},
    },
    time::Duration,
};

use good_lp::{Expression, ProblemVariables, SolverModel, variable};
use microlp::{ResumeOptions, SolveOptions, SolveOutcome, TerminationReason};
use num_integer::Integer;

use crate::{
    encode::{self, Affine, Relation, Row},
    error::{Error, ErrorKind, Run, decline},
    model::{Lit, Model, Sum},
    run::{Control, threads},
};

/// The most that a row's weights may add up to. One unit then stays above the solver's tolerances.
const SAFE_TOTAL: u128 = 5_000_000;
/// Added to a bound, in units of the objective, before it is rounded down.
const MARGIN: f64 = 0.05;
const BYTES_FOR_A_COEFFICIENT: u64 = 200;
const SLICE_NODES: u64 = 8;
/// Slices end by their nodes, which repeats exactly, unless they are slower than this.
const SLICE_TIME: Duration = Duration::from_secs(2);
const POLL_PERIOD: Duration = Duration::from_millis(10);
const REPORTS_AHEAD: usize = 64;

pub enum Report {
    /// The rounded primary values of the solver's best point. They may break a constraint.
    Point(Vec<bool>),
    /// No point scores more.
    Bound(i64),
    /// There is no news.
    Working,
    /// The last report: the point that the solver holds to be the best.
    Finished(Vec<bool>),
    /// The last report: there is no point.
    Infeasible,
}

pub struct Program<'a> {
    pub model: &'a Model,
    problem: Arc<Problem>,
    control: &'a Control,
}

#[derive(Clone)]
struct Problem {
    primaries: usize,
    /// The model's variables in the order of the solver's columns, which the seed shuffles.
    columns: Vec<usize>,
    rows: Vec<Row>,
    /// The score is the constant plus `unit` times the rest.
    objective: Affine,
    unit: i64,
}

impl<'a> Program<'a> {
    pub fn new(model: &'a Model, score: Option<&Sum>, control: &'a Control) -> Run<Self> {
        let mut objective = score.map(Affine::of).unwrap_or_default();
        let unit = reduce(&mut objective.coefficients)?;
        let mut columns: Vec<usize> = (0..model.variables()).collect();
        if control.seed != 0 {
            fastrand::Rng::with_seed(control.seed).shuffle(&mut columns);
        }
        let problem = Problem { primaries: model.primaries, columns, rows: Vec::new(), objective, unit };
        let mut program = Self { model, problem: Arc::new(problem), control };
        encode::rows(model, score, control, &mut |row| program.add(row))?;
        let coefficients = program.problem.rows.iter().map(|row| row.coefficients.len() as u64).sum::<u64>();
        if coefficients > 1 << 16 {
            control.reserve(coefficients * BYTES_FOR_A_COEFFICIENT)?;
        }
        Ok(program)
    }

    pub fn add(&mut self, mut row: Row) -> Run<()> {
        let divisor = i128::from(reduce(&mut row.coefficients)?);
        let row = match row.relation {
            Relation::AtLeast => Row { bound: Integer::div_ceil(&row.bound, &divisor), ..row },
            Relation::Equal if row.bound % divisor != 0 => Row::clause([]),
            Relation::AtMost | Relation::Equal => Row { bound: row.bound.div_euclid(divisor), ..row },
        };
        Arc::make_mut(&mut self.problem).rows.push(row);
        Ok(())
    }

    /// Cuts off exactly one assignment of the primary variables.
    pub fn exclude(&mut self, point: &[bool]) -> Run<()> {
        self.add(Row::clause(point.iter().enumerate().map(|(var, &value)| Lit::new(var, !value))))
    }

    /// Starts the solver on the rows so far. It stops when the reports are dropped.
    pub fn solve(&self) -> Run<impl Iterator<Item = Run<Report>> + use<'a>> {
        let (problem, control) = (Arc::clone(&self.problem), self.control);
        let (sender, receiver) = mpsc::sync_channel(REPORTS_AHEAD);
        let mut worker = Some(threads::spawn_detached(move || problem.work(&sender))?);
        Ok(iter::from_fn(move || match (control.check(), receiver.recv_timeout(POLL_PERIOD)) {
            (Err(halt), _) => Some(Err(halt)),
            (_, Ok(report)) => Some(Ok(report)),
            (_, Err(RecvTimeoutError::Timeout)) => Some(Ok(Report::Working)),
            (_, Err(RecvTimeoutError::Disconnected)) => {
                let cause = match worker.take()?.join() {
                    Ok(result) => result.err()?.to_string(),
                    Err(_) => "it crashed".to_owned(),
                };
                Some(Err(Error::new(ErrorKind::Engine, format!("the ILP solver failed: {cause}")).into()))
            }
        }))
    }
}

/// Divides coefficients by their greatest common divisor, and returns it.
fn reduce(coefficients: &mut [(usize, i64)]) -> Run<i64> {
    let divisor = coefficients.iter().fold(0, |divisor, (_, coefficient)| coefficient.gcd(&divisor)).max(1);
    coefficients.iter_mut().for_each(|(_, coefficient)| *coefficient /= divisor);
    if coefficients.iter().map(|(_, coefficient)| u128::from(coefficient.unsigned_abs())).sum::<u128>() > SAFE_TOTAL {
        return decline(format!("a sum has weights of more than {SAFE_TOTAL} in all, too many for floating point"));
    }
    Ok(divisor)
}

impl Problem {
    fn work(&self, reports: &SyncSender<Report>) -> Result<(), microlp::Error> {
        let mut slice = ResumeOptions::default();
        (slice.node_limit, slice.time_limit) = (Some(SLICE_NODES), Some(SLICE_TIME));
        let mut first = SolveOptions::default();
        (first.node_limit, first.time_limit) = (slice.node_limit, slice.time_limit);
        let mut result = self.build().as_inner().solve_with(first);
        loop {
            if let Err(microlp::Error::Infeasible) = result {
                _ = reports.send(Report::Infeasible);
                return Ok(());
            }
            let outcome = result?;
            if self.reports(&outcome).try_for_each(|report| reports.send(report)).is_err() || outcome.is_optimal() {
                return Ok(());
            }
            // A relaxation that is cut short starts again, so it needs more time.
            if outcome.termination_reason() == TerminationReason::TimeLimit {
                slice.time_limit = slice.time_limit.map(|time| time * 2);
            }
            result = outcome.resume_with(slice.clone());
        }
    }

    fn build(&self) -> good_lp::solvers::microlp::MicroLpProblem {
        let mut variables = ProblemVariables::new();
        let mut handles: Vec<_> = self.columns.iter().map(|&var| (var, variables.add(variable().binary()))).collect();
        handles.sort_unstable_by_key(|&(var, _)| var);
        let sum = |coefficients: &[(usize, i64)]| -> Expression {
            coefficients.iter().map(|&(var, coefficient)| coefficient as f64 * handles[var].1).sum()
        };
        let problem = variables.maximise(sum(&self.objective.coefficients)).using(good_lp::microlp);
        problem.with_all(self.rows.iter().map(|row| match row.relation {
            Relation::AtLeast => sum(&row.coefficients).geq(row.bound as f64),
            Relation::AtMost => sum(&row.coefficients).leq(row.bound as f64),
            Relation::Equal => sum(&row.coefficients).eq(row.bound as f64),
        }))
    }

    fn reports(&self, outcome: &SolveOutcome) -> impl Iterator<Item = Report> {
        let point = outcome.solution().map(|solution| {
            let mut values = vec![false; self.columns.len()];
            solution.iter().for_each(|(column, value)| values[self.columns[column.idx()]] = value > 0.5);
            values[..self.primaries].to_vec()
        });
        let bound = outcome.stats().best_bound.filter(|bound| bound.abs() <= SAFE_TOTAL as f64).and_then(|bound| {
            i64::try_from(self.objective.constant + i128::from(self.unit) * (bound + MARGIN).floor() as i128).ok()
        });
        let finished = point.clone().filter(|_| outcome.is_optimal());
        let news = [point.map(Report::Point), bound.map(Report::Bound), finished.map(Report::Finished)];
        iter::once(Report::Working).chain(news.into_iter().flatten())
    }
}
