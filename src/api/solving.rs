//! One solution, or the reason why there is none.

use super::{Placement, Puzzle, Report, Status};
use crate::{
    error::{Error, Halt, Stop},
    run::platform::Instant,
    solve::{self, Found, Options},
    verbs::explain::{Explanation, explain},
    verify::Verified,
};

/// What [`solve`] found and proved.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub enum Outcome {
    /// A solution of a puzzle that has no objective.
    Solved(Placement),
    /// A solution, and none is better.
    #[non_exhaustive]
    Optimal {
        /// The solution.
        placement: Placement,
        /// Its objective.
        objective: i64,
    },
    /// The best solution found before the run was stopped.
    #[non_exhaustive]
    Feasible {
        /// The solution.
        placement: Placement,
        /// Its objective.
        objective: i64,
        /// No solution is better than this.
        bound: Option<i64>,
        /// Why the run ended.
        stop: Stop,
    },
    /// There is no solution.
    Infeasible,
    /// The run was stopped before it found a solution.
    Unknown(Stop),
}

impl Outcome {
    /// The solution, if one was found.
    pub fn placement(&self) -> Option<&Placement> {
        match self {
            Self::Solved(placement) | Self::Optimal { placement, .. } | Self::Feasible { placement, .. } => {
                Some(placement)
            }
            Self::Infeasible | Self::Unknown(_) => None,
        }
    }
}

/// Finds a solution, the best one if the puzzle has an objective.
///
/// ```
/// use peaceable::{Options, Outcome, Puzzle};
///
/// let kings = Puzzle::parse("board 8x8; use kings; no attacks; maximize kings")?;
/// assert!(matches!(peaceable::solve(&kings, &Options::new())?, Outcome::Optimal { objective: 16, .. }));
/// # Ok::<(), peaceable::Error>(())
/// ```
pub fn solve(puzzle: &Puzzle, options: &Options) -> Result<Outcome, Error> {
    let Report { placement, objective, bound, stop, .. } = puzzle.solve(options)?;
    Ok(match (placement, objective, stop) {
        (None, _, None) => Outcome::Infeasible,
        (None, _, Some(stop)) => Outcome::Unknown(stop),
        (Some(placement), None, _) => Outcome::Solved(placement),
        (Some(placement), Some(objective), None) => Outcome::Optimal { placement, objective },
        (Some(placement), Some(objective), Some(stop)) => Outcome::Feasible { placement, objective, bound, stop },
    })
}

impl Puzzle {
    /// Like [`solve()`], with the whole report.
    pub fn solve(&self, options: &Options) -> Result<Report, Error> {
        let started = Instant::now();
        Ok(self.report_on(solve::search(&self.0.inner, options, &options.start()?)?, started))
    }

    /// Like [`solve`](Self::solve), but it gives `watch` a report on each better solution as it is found. The calls
    /// may come from any of the run's threads, which wait for them.
    ///
    /// ```
    /// let kings = peaceable::Puzzle::parse("board 4x4; use kings; no attacks; maximize kings")?;
    /// let seen = std::sync::Mutex::new(None);
    /// let best = kings.solve_watched(&peaceable::Options::new(), |better| *seen.lock().unwrap() = better.placement)?;
    /// assert_eq!((best.objective, best.placement), (Some(4), seen.into_inner().unwrap()));
    /// # Ok::<(), peaceable::Error>(())
    /// ```
    pub fn solve_watched(&self, options: &Options, watch: impl Fn(Report) + Sync) -> Result<Report, Error> {
        let (started, inner) = (Instant::now(), &self.0.inner);
        let status = if self.has_objective() { Status::Feasible } else { Status::Solved };
        let watcher = |better: &Verified, engine: &str| {
            watch(Report {
                objective: inner.objective_of(better.score()),
                placement: Some(Placement::new(self, better.placement().clone())),
                ..Report::new(status, self, started).by_engine(engine)
            });
        };
        Ok(self.report_on(solve::search_watched(inner, options, &watcher, &options.start()?)?, started))
    }

    fn report_on(&self, Found { best, bound, stop, engine }: Found, started: Instant) -> Report {
        let inner = &self.0.inner;
        let status = match (&best, stop) {
            (Some(_), None) if inner.objective.is_none() => Status::Solved,
            (Some(_), None) => Status::Optimal,
            (Some(_), Some(_)) => Status::Feasible,
            (None, None) => Status::Infeasible,
            (None, Some(_)) => Status::Unknown,
        };
        let report = Report {
            objective: best.as_ref().and_then(|best| inner.objective_of(best.score())),
            bound: bound.and_then(|bound| inner.objective_of(bound)),
            placement: best.map(|best| Placement::new(self, best.into_placement())),
            ..Report::new(status, self, started).by_engine(engine)
        };
        stop.into_iter().fold(report, Report::stopped)
    }

    /// The optimum with no placement, if a formula gives it. That takes no time, however large the board.
    ///
    /// ```
    /// let knights = peaceable::BuiltIn::named("knights")?.builder().param("rows", 1_000_000).build()?;
    /// let report = knights.solve_by_formula(&peaceable::Options::new())?.expect("half the squares take a knight");
    /// assert_eq!(report.objective, Some(500_000_000_000));
    /// # Ok::<(), peaceable::Error>(())
    /// ```
    pub fn solve_by_formula(&self, options: &Options) -> Result<Option<Report>, Error> {
        let (started, inner) = (Instant::now(), &self.0.inner);
        Ok(solve::optimum_by_formula(inner, options)?.and_then(|(score, engine)| {
            let objective = Some(inner.objective_of(score)?);
            let report = Report::new(Status::Optimal, self, started).by_engine(engine);
            Some(Report { objective, bound: objective, ..report })
        }))
    }

    /// Finds statements that conflict, or else a solution. The objective plays no part.
    ///
    /// ```
    /// let puzzle = peaceable::Puzzle::parse("board 3x3; use queens; no attacks; no queens on a1; queens = 3")?;
    /// let conflict = puzzle.explain(&peaceable::Options::new())?.conflict.expect("three queens do not fit");
    /// assert!(conflict.iter().map(|culprit| &culprit.statement).eq(["no attacks", "queens = 3"]));
    /// # Ok::<(), peaceable::Error>(())
    /// ```
    pub fn explain(&self, options: &Options) -> Result<Report, Error> {
        let started = Instant::now();
        let report = |status| Report::new(status, self, started);
        match explain(&self.0.inner, options, &options.start()?) {
            Ok((Explanation::Conflict(culprits), engine)) => {
                Ok(Report { conflict: Some(culprits), ..report(Status::Infeasible).by_engine(engine) })
            }
            Ok((Explanation::Solvable(solution), engine)) => Ok(Report {
                placement: Some(Placement::new(self, solution.into_placement())),
                reason: Some("there is a solution, so nothing conflicts".into()),
                ..report(Status::Solved).by_engine(engine)
            }),
            Err(Halt::Stopped(stop)) => Ok(report(Status::Unknown).stopped(stop)),
            Err(halt) => Err(halt.into()),
        }
    }
}
