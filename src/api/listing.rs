//! Solutions one by one, for a callback.

use super::{Count, Placement, Puzzle, Report, Selection, Status, selection::Selected};
use crate::{
    error::{Error, Halt, Run},
    plan::AUTO,
    run::{Control, platform::Instant},
    solve::{Options, list, sample},
    verify::Verified,
};

/// One list, ready to run.
pub struct PreparedList {
    selected: Selected,
    draws: Option<u64>,
    options: Options,
    pub control: Control,
}

impl PreparedList {
    pub fn new(puzzle: &Puzzle, selection: &Selection, options: &Options) -> Result<Self, Error> {
        if selection.is_stored() {
            return Err(Error::input("only a count can have a checkpoint or a shard"));
        }
        let (selected, control) = (selection.apply(puzzle)?, options.start()?);
        selected.warn_of_no_effect(&control);
        Ok(Self { selected, draws: selection.draws, options: options.clone(), control })
    }

    /// Visits each solution with its objective and its engine. Gives the engine's name.
    pub fn run(
        &self,
        mut visit: impl FnMut(Placement, Option<i64>, &'static str) -> Run<()> + Send,
    ) -> Run<&'static str> {
        let (puzzle, inner) = (&self.selected.puzzle, self.selected.inner());
        let mut receive = |solution: Verified, score, engine| {
            visit(Placement::new(puzzle, solution.into_placement()), inner.objective_of(score), engine)
        };
        let (question, options) = (&self.selected.question, &self.options);
        match self.draws {
            Some(draws) => sample::solutions(&inner, question, draws, options, &mut receive, &self.control),
            None => list::solutions(&inner, question, options, &mut receive, &self.control),
        }
    }
}

impl Puzzle {
    /// Gives `visit` a report on each solution as it is found, and returns one on the whole list. An error from
    /// `visit` ends the list. With one thread, everything runs on the caller's.
    ///
    /// ```
    /// use peaceable::{BuiltIn, Options, Selection, Status};
    ///
    /// let (queens, mut boards) = (BuiltIn::named("queens")?.builder().build()?, Vec::new());
    /// let whole = queens.list(&Selection::new().up_to_symmetry(), &Options::new(), |report| {
    ///     boards.extend(report.placement);
    ///     Ok(())
    /// })?;
    /// assert_eq!((whole.status, boards.len()), (Status::Counted, 12));
    /// # Ok::<(), peaceable::Error>(())
    /// ```
    pub fn list(
        &self,
        selection: &Selection,
        options: &Options,
        mut visit: impl FnMut(Report) -> Result<(), Error> + Send,
    ) -> Result<Report, Error> {
        let (started, listing) = (Instant::now(), PreparedList::new(self, selection, options)?);
        let report = |status, engine| Report::new(status, self, started).by_engine(engine);
        let (mut listed, mut best, mut last_engine) = (0, None, AUTO);
        let ended = listing.run(|placement, objective, engine| {
            (listed, best, last_engine) = (listed + 1, objective, engine);
            let status = if objective.is_some() { Status::Optimal } else { Status::Solved };
            Ok(visit(Report { placement: Some(placement), objective, bound: objective, ..report(status, engine) })?)
        });
        match ended {
            Ok(engine) if listed == 0 => Ok(report(Status::Infeasible, engine)),
            // The size of a sample says nothing of the puzzle, so it is not given as a count.
            Ok(engine) if listing.draws.is_some() => {
                let status = if best.is_some() { Status::Optimal } else { Status::Solved };
                Ok(Report { objective: best, bound: best, ..report(status, engine) })
            }
            Ok(engine) => {
                let is_cut_short = listing.selected.question.limit == Some(listed);
                let report = report(if is_cut_short { Status::AtLeast } else { Status::Counted }, engine);
                let counts_classes = listing.selected.counts_classes();
                Ok(Report { count: Some(Count(listed.into())), objective: best, counts_classes, ..report })
            }
            Err(Halt::Stopped(stop)) => Ok(report(Status::Unknown, last_engine).stopped(stop)),
            Err(halt) => Err(halt.into()),
        }
    }
}
