//! A puzzle with the forms that engines read it in, each made when it is first asked for.

use std::sync::OnceLock;

use super::Options;
use crate::{
    analysis::Facts,
    compile::{self, Aids},
    error::Run,
    model::Model,
    puzzle::Puzzle,
    run::{Control, dispose},
};

/// Freeing this many gates and constraints takes some hundredths of a second.
const LARGE_MODEL: usize = 500_000;

pub struct Task<'a> {
    pub puzzle: &'a Puzzle,
    pub options: &'a Options,
    shape: OnceLock<Run<Facts>>,
    /// One for each choice of aids.
    models: [OnceLock<Model>; 4],
}

impl<'a> Task<'a> {
    pub fn new(puzzle: &'a Puzzle, options: &'a Options) -> Self {
        Self { puzzle, options, shape: OnceLock::new(), models: Default::default() }
    }

    pub fn shape(&self) -> Run<&Facts> {
        self.shape.get_or_init(|| Facts::of(self.puzzle)).as_ref().map_err(Clone::clone)
    }

    pub fn model(&self, aids: Aids, control: &Control) -> Run<&Model> {
        let slot = &self.models[2 * usize::from(aids.implied) + usize::from(aids.break_symmetry)];
        if let Some(model) = slot.get() {
            return Ok(model);
        }
        // No lock: an engine may be paused while it compiles, and must not hold up the others.
        let mut model = compile::compile(self.puzzle, aids, control)?;
        if !aids.break_symmetry && !self.options.plain && model.score.is_some() {
            model.symmetries = compile::permutations(self.puzzle);
        }
        Ok(slot.get_or_init(|| model))
    }
}

impl Drop for Task<'_> {
    fn drop(&mut self) {
        let models = self.models.iter_mut().filter_map(OnceLock::take);
        models.filter(|model| model.gates.len() + model.constraints.len() > LARGE_MODEL).for_each(dispose);
    }
}
