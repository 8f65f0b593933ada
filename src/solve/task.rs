//! A puzzle with the forms that engines read it in, each made when it is first asked for.

use std::sync::OnceLock;

use super::options::Options;
use crate::{
    analysis::{Fact, Facts},
    compile::{self, Aids},
    error::Run,
    model::Model,
    puzzle::Puzzle,
    run::{Control, Lazy, dispose},
};

/// Freeing this many gates and constraints takes some hundredths of a second.
const LARGE_MODEL: usize = 500_000;

pub struct Task<'a> {
    pub puzzle: &'a Puzzle,
    pub options: &'a Options,
    facts: OnceLock<Run<Facts>>,
    /// One for each choice of aids.
    models: [Lazy<Model>; 4],
}

impl<'a> Task<'a> {
    pub fn new(puzzle: &'a Puzzle, options: &'a Options) -> Self {
        Self { puzzle, options, facts: OnceLock::new(), models: Default::default() }
    }

    pub fn facts(&self) -> Run<&Facts> {
        self.facts.get_or_init(|| Facts::of(self.puzzle)).as_ref().map_err(Clone::clone)
    }

    pub fn model(&self, aids: Aids, control: &Control) -> Run<&Model> {
        let slot = &self.models[2 * usize::from(aids.implied) + usize::from(aids.break_symmetry)];
        slot.get(control, |control| {
            let mut model = compile::compile(self.puzzle, aids, control)?;
            if !aids.break_symmetry && !self.options.plain && model.score.is_some() {
                model.symmetries = compile::permutations(self.puzzle);
            }
            Ok(model)
        })
    }

    /// A bound on the score that takes no model: the heaviest piece on every cell.
    pub fn obvious_bound(&self) -> i64 {
        if self.puzzle.objective.is_none() {
            return 0;
        }
        let Some(score) = self.facts().ok().and_then(|facts| facts.score.as_ref()) else { return i64::MAX };
        let heaviest = score.per_kind.iter().copied().fold(0, i64::max);
        score.offset + heaviest * self.puzzle.board.cell_count() as i64
    }

    /// Whether the board has holes, walls or joined edges, or some cells are given or banned.
    pub fn has_closed_cells(&self) -> bool {
        let closes_cells = |fact: &Fact| matches!(fact, Fact::Banned { .. } | Fact::Given { .. });
        !self.puzzle.board.is_plain() || !self.facts().is_ok_and(|facts| !facts.facts.iter().any(closes_cells))
    }
}

impl Drop for Task<'_> {
    fn drop(&mut self) {
        let models = self.models.iter_mut().filter_map(Lazy::take);
        models.filter(|model| model.gates.len() + model.constraints.len() > LARGE_MODEL).for_each(dispose);
    }
}
