//! What all solutions share.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::Serialize;

use super::{Count, Placement, Position, Puzzle, Report, Status};
use crate::{
    error::Error,
    puzzle::Pos,
    render::Mark,
    run::platform::Instant,
    solve::Options,
    verbs::deduce::{DeduceOptions, Deduction, counts::Counts, deduce},
};

/// A cell that is the same in every solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Forced {
    /// The cell.
    #[serde(flatten)]
    pub position: Position,
    /// What stands there; `None` if it is always empty.
    pub piece: Option<String>,
}

/// How many solutions have one kind of piece on one cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CellCount {
    /// The cell.
    #[serde(flatten)]
    pub position: Position,
    /// As in `queen` or `white queen`.
    pub piece: String,
    /// It is never 0.
    pub count: Count,
}

impl Puzzle {
    /// Finds what all solutions share, or all the best ones if there is an objective. The report's placement has the
    /// forced pieces, and its drawings mark the open cells or are a heat map.
    ///
    /// ```
    /// use peaceable::{DeduceOptions, Options, Puzzle, Status};
    ///
    /// let queens = Puzzle::parse("board 4x4; use queens; no attacks; queens = 4")?;
    /// let report = queens.deduce(&DeduceOptions::new(), &Options::new())?;
    /// assert_eq!(report.status, Status::Multiple);
    /// assert_eq!(report.forced.map(|cells| cells.len()), Some(8));
    /// # Ok::<(), peaceable::Error>(())
    /// ```
    pub fn deduce(&self, wanted: &DeduceOptions, options: &Options) -> Result<Report, Error> {
        let (started, inner) = (Instant::now(), &self.0.inner);
        let found = deduce(inner, *wanted, options, &options.start()?)?;
        let status = match found.stop {
            Some(_) => Status::Unknown,
            None if found.is_infeasible => Status::Infeasible,
            None if found.is_unique(inner) => Status::Unique,
            None => Status::Multiple,
        };
        let report = Report::new(status, self, started).by_engine(&found.engine);
        if found.is_infeasible {
            return Ok(Report { count: wanted.counts.then_some(Count(BigUint::ZERO)), ..report });
        }
        let name = |kind: usize| self.0.kinds[kind].clone();
        let forced =
            found.forced.iter().map(|(&pos, kind)| Forced { position: self.position(pos), piece: kind.map(name) });
        let cell = |(&(pos, kind), count): (_, &BigUint)| CellCount {
            position: self.position(pos),
            piece: name(kind),
            count: Count(count.clone()),
        };
        let report = Report {
            objective: found.score.and_then(|score| inner.objective_of(score)),
            placement: Some(self.picture_of(&found)),
            forced: Some(forced.collect()),
            count: found.counts.as_ref().map(|counts| Count(counts.total.clone())),
            cells: found.counts.as_ref().map(|counts| counts.cells.iter().map(cell).collect()),
            spare: found.spare.map(|spare| spare.into_iter().sorted().dedup().map(|pos| self.position(pos)).collect()),
            ..report
        };
        Ok(found.stop.into_iter().fold(report, Report::stopped))
    }

    fn picture_of(&self, found: &Deduction) -> Placement {
        let (mut picture, cells) = (Placement::new(self, found.forced_pieces()), self.0.inner.board.cells());
        picture.marks = match found.counts.as_ref().filter(|_| !found.is_unique(&self.0.inner)) {
            Some(counts) => cells.map(|pos| (pos, Mark::Share(percentage(counts, pos)))).collect(),
            None => cells.filter(|pos| !found.forced.contains_key(pos)).map(|pos| (pos, Mark::Open)).collect(),
        };
        picture.marks.extend(found.spare.iter().flatten().map(|&pos| (pos, Mark::Spare)));
        picture
    }
}

/// Rounded, but to 0 or 100 only if that is exact.
fn percentage(counts: &Counts, pos: Pos) -> u8 {
    let taken: BigUint = counts.on(pos).map(|(_, count)| count).sum();
    let rounded = ((&taken * 200u32 + &counts.total) / (&counts.total * 2u32)).to_u8().expect("it is 100 at most");
    if taken == BigUint::ZERO || taken == counts.total { rounded } else { rounded.clamp(1, 99) }
}
