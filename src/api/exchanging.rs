//! What goes to other programs and comes back: exports, answers and proofs.

use std::io::Write;

use super::{Placement, Puzzle, Report, Status, Text};
use crate::{
    error::{Error, ErrorKind, Halt},
    export::Answer,
    run::platform::Instant,
    solve::Options,
    verbs::{
        decode::{Decoded, decode},
        export::{self, ExportOptions},
        proof::{Evidence, ProofFolder, Refutation},
    },
};

/// Writes the puzzle for another solver, with the encodings and within the limits of `options`. Under
/// [`Options::plain`], each statement is translated as it is written.
///
/// Kind `k` (from 0) on `(row, col)` of an R x C board is variable `k·R·C + (row − 1)·C + col`.
///
/// ```
/// use peaceable::{ExportFormat, ExportOptions, Options, Puzzle};
///
/// let puzzle = Puzzle::parse("board 4x4; use queens; no attacks; queens = 4")?;
/// let mut dimacs = Vec::new();
/// peaceable::export(&puzzle, &ExportOptions::new(ExportFormat::Cnf), &Options::new(), &mut dimacs)?;
/// assert!(String::from_utf8_lossy(&dimacs).contains("p cnf 16 "));
/// # Ok::<(), peaceable::Error>(())
/// ```
pub fn export(puzzle: &Puzzle, what: &ExportOptions, options: &Options, mut target: impl Write) -> Result<(), Error> {
    export::write(&puzzle.0.inner, *what, options, &mut target, &options.start()?)?;
    Ok(())
}

impl Puzzle {
    /// Turns another solver's answer to an [`export()`] into a verified placement. `bound` is the export's.
    ///
    /// ```
    /// use peaceable::{Options, Puzzle, Status, Text};
    ///
    /// let puzzle = Puzzle::parse("board 1x2; use kings; no attacks; kings = 1")?;
    /// let report = puzzle.decode(&Text::new("answer", "s SATISFIABLE\nv -1 2 0"), None, &Options::new())?;
    /// assert_eq!((report.status, report.placement), (Status::Solved, Some(puzzle.parse_placement("b1")?)));
    /// # Ok::<(), peaceable::Error>(())
    /// ```
    pub fn decode(&self, answer: &Text, bound: Option<i64>, options: &Options) -> Result<Report, Error> {
        self.decode_with(answer, bound, None, options)
    }

    /// Like [`decode`](Self::decode), for an export that was [shuffled](ExportOptions::shuffle) with the same seed.
    pub fn decode_shuffled(&self, answer: &Text, bound: Option<i64>, options: &Options) -> Result<Report, Error> {
        self.decode_with(answer, bound, Some(options.seed), options)
    }

    fn decode_with(
        &self,
        answer: &Text,
        bound: Option<i64>,
        seed: Option<u64>,
        options: &Options,
    ) -> Result<Report, Error> {
        let (started, answer) = (Instant::now(), Answer::read(answer.as_str().as_bytes())?);
        Ok(self.report_of(decode(&self.0.inner, answer, bound, seed, &options.start()?)?, bound, started))
    }

    pub(super) fn report_of(&self, decoded: Decoded, bound: Option<i64>, started: Instant) -> Report {
        let inner = &self.0.inner;
        let unfinished = Some("the solver did not finish".into());
        let scope = inner.objective.as_ref().map(|_| match bound {
            Some(bound) => format!("with an objective of {bound} or better"),
            None => "within the export's `--bound`, if it had one".into(),
        });
        let (status, solution, reason) = match decoded {
            Decoded::Solution(solution) => (Status::Solved, Some(solution), None),
            Decoded::Unfinished(solution) => (Status::Feasible, Some(solution), unfinished),
            Decoded::ClaimedOptimal(solution) => (Status::ClaimedOptimal, Some(solution), None),
            Decoded::ClaimedInfeasible => (Status::ClaimedInfeasible, None, scope),
            Decoded::Unknown => (Status::Unknown, None, unfinished),
        };
        Report {
            objective: solution.as_ref().and_then(|solution| inner.objective_of(solution.score())),
            placement: solution.map(|solution| Placement::new(self, solution.into_placement())),
            reason,
            ..Report::new(status, self, started)
        }
    }

    /// Writes a proof, as DRAT and LRAT, of what [`solve`](Self::solve) has reported: that there is no solution, or no better one.
    ///
    /// ```
    /// use peaceable::{BuiltIn, Evidence, Options, ProofFolder};
    ///
    /// # let scratch = tempfile::tempdir()?;
    /// # let path = scratch.path();
    /// let (queens, options) = (BuiltIn::named("queens")?.builder().param("n", 3).build()?, Options::new());
    /// let folder = ProofFolder::new(path)?;
    /// assert_eq!(queens.prove(&queens.solve(&options)?, &folder, &options)?, Evidence::Proof);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prove(&self, solved: &Report, folder: &ProofFolder, options: &Options) -> Result<Evidence, Error> {
        let puzzle = &self.0.inner;
        let best = match (solved.status, puzzle.objective.as_ref().zip(solved.objective)) {
            (Status::Infeasible, _) => None,
            (Status::Optimal, Some((objective, value))) => Some(objective.sense.orient(value)),
            (Status::Solved, _) => return Ok(Evidence::Solution),
            _ => return Ok(Evidence::None),
        };
        Refutation { puzzle, best, options }.write(folder, &options.start()?).map_err(|halt| match halt {
            Halt::Stopped(stop) => Error::new(ErrorKind::Stopped, format!("no proof is written: {stop}")),
            other => other.into(),
        })
    }
}
