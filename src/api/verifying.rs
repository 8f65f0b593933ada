//! The verifier's verdict on a caller's placement.

use super::{Placement, Position, Puzzle};
use crate::{error::Error, run::Control, verify as inner};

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

/// A statement that a placement breaks, with the ways in which it does. On a large board, those are the first few.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breach {
    /// As it was written. `None` for a piece on a hole, on a wall or on another piece.
    pub statement: Option<String>,
    /// One sentence for each way.
    pub reasons: Vec<String>,
    /// The positions involved.
    pub positions: Vec<Position>,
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
    let puzzle = &*puzzle.inner;
    let breach = |breach: inner::Breach| Breach {
        positions: breach.squares().map(Position).collect(),
        statement: breach.statement.map(|span| span.text().into()),
        reasons: breach.faults.into_iter().map(|fault| fault.reason).collect(),
    };
    Ok(match inner::check(puzzle, placement.for_puzzle(puzzle)?, &Control::default())? {
        Ok(verified) => Verdict::Valid { objective: puzzle.objective_of(verified.score()) },
        Err(breaches) => Verdict::Invalid(breaches.into_iter().map(breach).collect()),
    })
}
