//! A puzzle with the forms that engines read it in, each made once, when it is first asked for.

use std::sync::OnceLock;

use itertools::Itertools;

use super::{options::Options, presolved::Presolved};
use crate::{
    analysis::{Fact, Facts},
    compile::{Aids, Compiled, compile_literally},
    error::{Run, decline},
    model::{Constraint, Lit, Model},
    plan::search::ROTATIONS,
    puzzle::{Demand, Puzzle, Rectangle, Symmetry, Transform},
    run::{Control, Lazy, dispose},
};

/// Freeing the forms of a model with this many gates and constraints takes some hundredths of a second.
const LARGE_MODEL: usize = 200_000;

pub struct Task<'a> {
    pub puzzle: &'a Puzzle,
    pub options: &'a Options,
    facts: OnceLock<Run<Facts>>,
    models: Models,
}

#[derive(Default)]
struct Models {
    literal: Lazy<Model>,
    compiled: Lazy<Compiled>,
    with_implied: Lazy<Model>,
    with_symmetry_broken: Lazy<Model>,
    presolved: Lazy<Presolved>,
    /// One for each of [`ROTATIONS`].
    symmetric: [Lazy<Presolved>; ROTATIONS.len()],
}

impl<'a> Task<'a> {
    pub fn new(puzzle: &'a Puzzle, options: &'a Options) -> Self {
        Self { puzzle, options, facts: OnceLock::new(), models: Models::default() }
    }

    pub fn facts(&self) -> Run<&Facts> {
        if self.options.plain {
            return decline("it reasons about the puzzle as a whole, which `--plain` rules out");
        }
        self.facts.get_or_init(|| Facts::of(self.puzzle)).as_ref().map_err(Clone::clone)
    }

    pub fn model(&self, aids: Aids, control: &Control) -> Run<&Model> {
        if self.options.plain {
            return self.models.literal.get(control, |control| compile_literally(self.puzzle, control));
        }
        let compiled = self.models.compiled.get(control, |control| {
            let mut compiled = Compiled::new(self.puzzle, control)?;
            compiled.hint_symmetries();
            Ok(compiled)
        })?;
        let slot = match aids {
            Aids::NONE => return Ok(compiled.plain()),
            Aids { break_symmetry: false, .. } => &self.models.with_implied,
            Aids { break_symmetry: true, .. } => &self.models.with_symmetry_broken,
        };
        slot.get(control, |control| compiled.extended(Aids { implied: true, ..aids }, control))
    }

    /// The plain model, for engines that search.
    pub fn presolved(&self, control: &Control) -> Run<&Presolved> {
        self.models.presolved.get(control, |control| Presolved::new(self.model(Aids::NONE, control)?, control))
    }

    /// The facts of those solutions that `rotation` leaves as they are.
    pub fn symmetric_facts(&self, rotation: Transform) -> Run<Facts> {
        Facts::of(&self.puzzle.with(Demand::Symmetric(Symmetry::of(rotation, self.puzzle.kinds.len()))))
    }

    /// The model of those solutions that `rotation` leaves as they are.
    pub fn symmetric(&self, rotation: Transform, control: &Control) -> Run<&Presolved> {
        let slot = ROTATIONS.iter().position(|&known| known == rotation).expect("only these are planned");
        self.models.symmetric[slot].get(control, |control| {
            let (puzzle, mut model) =
                (self.puzzle, self.model(Aids { implied: true, break_symmetry: false }, control)?.clone());
            let symmetry = Symmetry::of(rotation, puzzle.kinds.len());
            for (pos, kind) in itertools::iproduct!(puzzle.board.cells(), 0..puzzle.kinds.len()) {
                let [piece, image] =
                    [pos, symmetry.pos(&puzzle.board, pos)].map(|pos| Lit::positive(puzzle.variable(kind, pos)));
                if piece != image {
                    let both_ways = [[!piece, image], [piece, !image]];
                    model
                        .constraints
                        .extend(both_ways.map(|lits| Constraint::Clause(lits.into_iter().sorted().collect())));
                }
            }
            model.symmetries.clear();
            Presolved::new(&model, control)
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

    /// Whether the board is no plain rectangle, or some cells are given or banned.
    pub fn has_closed_cells(&self) -> bool {
        let closes_cells = |fact: &Fact| matches!(fact, Fact::Banned { .. } | Fact::Given { .. });
        let is_open = self.facts().is_ok_and(|facts| !facts.facts.iter().any(closes_cells));
        !(is_open && self.puzzle.board.rectangle().is_some_and(Rectangle::is_plain))
    }
}

impl Drop for Task<'_> {
    fn drop(&mut self) {
        let size = |model: &Model| model.gates.len() + model.constraints.len();
        if self.models.compiled.made().is_some_and(|compiled| size(compiled.plain()) > LARGE_MODEL) {
            dispose(std::mem::take(&mut self.models));
        }
    }
}
