//! The verifier's verdict on a caller's placement.

use super::{Breach, Placement, Puzzle, Report, Status};
use crate::{error::Error, render::Mark, run::platform::Instant, solve::Options, verify as inner};

/// Whether a placement is a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub enum Verdict {
    /// It keeps every rule.
    #[non_exhaustive]
    Valid {
        /// Its objective, if the puzzle has one. Nothing is said on whether that is the best.
        objective: Option<i64>,
    },
    /// It breaks these statements.
    Invalid(Vec<Breach>),
}

/// Checks a placement against the rules. It may come from another puzzle with the same pieces.
///
/// ```
/// use peaceable::{Puzzle, Verdict};
///
/// let queens = Puzzle::parse("board 4x4; use queens; no attacks; queens = 4")?;
/// let verdict = peaceable::verify(&queens, &queens.parse_placement("2 4 3 1")?)?;
/// let Verdict::Invalid(breaches) = verdict else { panic!("two queens share a diagonal") };
/// assert_eq!(breaches[0].statement.as_deref(), Some("no attacks"));
/// # Ok::<(), peaceable::Error>(())
/// ```
pub fn verify(puzzle: &Puzzle, placement: &Placement) -> Result<Verdict, Error> {
    let Report { broken, objective, .. } = puzzle.verify(placement, &Options::new().threads(1))?;
    Ok(broken.filter(|breaches| !breaches.is_empty()).map_or(Verdict::Valid { objective }, Verdict::Invalid))
}

impl Puzzle {
    /// Like [`verify`], with the whole report. The drawings of its placement mark what is broken.
    pub fn verify(&self, placement: &Placement, options: &Options) -> Result<Report, Error> {
        let (started, puzzle, mut placement) = (Instant::now(), &self.0.inner, self.adopt(placement)?);
        let (status, objective, breaches) = match inner::check(puzzle, placement.pieces.clone(), &options.start()?)? {
            Ok(verified) => (Status::Valid, puzzle.objective_of(verified.score()), Vec::new()),
            Err(breaches) => (Status::Invalid, None, breaches),
        };
        placement.marks = breaches.iter().flat_map(inner::Breach::squares).map(|pos| (pos, Mark::Broken)).collect();
        let breach = |breach: inner::Breach| Breach {
            positions: breach.squares().map(|pos| self.position(pos)).collect(),
            names: breach.squares().map(|pos| puzzle.board.name(pos)).collect(),
            statement: breach.statement.as_ref().map(|span| span.text().into()),
            place: breach.statement.map(|span| (span.source_name().into(), span.line())),
            reasons: breach.faults.into_iter().map(|fault| fault.reason).collect(),
            is_cut_short: breach.is_cut_short,
        };
        let broken = Some(breaches.into_iter().map(breach).collect());
        Ok(Report { objective, broken, placement: Some(placement), ..Report::new(status, self, started) })
    }
}
