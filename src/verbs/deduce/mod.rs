//! What all the best solutions share, how often each cell is taken, and which clues are spare.

mod backbone;
pub mod clues;
pub mod counts;
pub mod oracle;
pub mod reading;
pub mod spare;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use self::{counts::Counts, oracle::Context, spare::Trial};
use crate::{
    error::{Error, Halt, Run, Stop},
    plan::AUTO,
    puzzle::{KindId, Placement, Pos, Puzzle},
    run::Control,
    solve::{Options, search},
    verify,
};

/// What [`Puzzle::deduce`](crate::Puzzle::deduce) finds beside the forced cells.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct DeduceOptions {
    pub(crate) counts: bool,
    pub(crate) spare: bool,
}

impl DeduceOptions {
    /// Nothing more.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of solutions, and in how many of them each piece stands on each cell.
    pub fn counts(self, counts: bool) -> Self {
        Self { counts, ..self }
    }

    /// The numbers, holes and given pieces that can each go, and leave the solutions as they are.
    pub fn spare(self, spare: bool) -> Self {
        Self { spare, ..self }
    }
}

/// All of it is proved, even if the run was stopped.
#[derive(Default)]
pub struct Deduction {
    pub is_infeasible: bool,
    /// The best score, if the puzzle has an objective.
    pub score: Option<i64>,
    pub forced: BTreeMap<Pos, Option<KindId>>,
    pub counts: Option<Counts>,
    pub spare: Option<Vec<Pos>>,
    pub engine: String,
    pub stop: Option<Stop>,
}

impl Deduction {
    pub fn forced_pieces(&self) -> Placement {
        Placement::new(self.forced.iter().filter_map(|(&pos, &content)| Some((pos, content?))).collect())
    }

    pub fn is_unique(&self, puzzle: &Puzzle) -> bool {
        self.stop.is_none() && !self.is_infeasible && self.forced.len() as u64 == puzzle.board.cell_count()
    }
}

pub fn deduce(
    puzzle: &Puzzle,
    wanted: DeduceOptions,
    options: &Options,
    control: &Control,
) -> Result<Deduction, Error> {
    puzzle.board.check_walkable()?;
    let (puzzle, context) = (Puzzle { key: None, ..puzzle.clone() }, Context::new(options, control)?);
    let mut found = Deduction { engine: AUTO.into(), ..Deduction::default() };
    match fill(&puzzle, wanted, &mut found, &context) {
        Ok(()) => Ok(found),
        Err(Halt::Stopped(stop)) => Ok(Deduction { stop: Some(stop), ..found }),
        Err(halt) => Err(halt.into()),
    }
}

fn fill(puzzle: &Puzzle, wanted: DeduceOptions, found: &mut Deduction, context: &Context) -> Run<()> {
    let mut known = None;
    if puzzle.objective.is_some() {
        let searched = search(puzzle, context.options, context.control)?;
        searched.stop.map_or(Ok(()), |stop| Err(Halt::Stopped(stop)))?;
        (found.engine, found.is_infeasible) = (searched.engine.into(), searched.best.is_none());
        found.score = searched.best.as_ref().map(|best| best.score());
        known = searched.best.map(|best| best.into_placement());
    }
    let score = found.score.unwrap_or(0);
    let pinned = puzzle.scoring_at_least(score);
    if found.is_infeasible {
        return Ok(());
    }
    let needs_counts = wanted.counts || context.sat.is_none();
    let mut counts = if needs_counts { counts::by_sweep(&pinned, false, found, context)? } else { None };
    if counts.is_none() && context.sat.is_some() {
        backbone::deduce(&pinned, known, found, context)?;
    }
    if counts.is_none() && needs_counts && !found.is_infeasible {
        counts = Some(counts::by_engines(&pinned, found, context)?);
    }
    if let Some(counts) = counts {
        found.is_infeasible = counts.total == 0u32.into();
        found.forced = puzzle.board.cells().filter_map(|pos| Some((pos, counts.forced(pos)?))).collect();
        found.counts = wanted.counts.then_some(counts);
    }
    if found.is_unique(puzzle) {
        verify::accept(&pinned, found.forced_pieces(), &found.engine, context.control)?;
    }
    if !found.is_infeasible && wanted.spare {
        let spare = found.spare.insert(Vec::new());
        for clues in clues::by_sort(puzzle) {
            let mut trial = Trial::new(puzzle, score, &clues, context)?;
            for (index, clue) in clues.iter().enumerate() {
                spare.extend(trial.is_spare(index)?.then_some(clue.pos));
            }
        }
    }
    Ok(())
}
