//! Symmetry breaking for exports, by lexicographic leaders (Crawford, Ginsberg, Luks and Roy, 1996).
//!
//! The engines break more symmetries, and only in part. An export promises something simpler: exactly
//! one solution of each class under the rotations and reflections that keep the puzzle.

use itertools::iproduct;

use crate::{
    error::Run,
    limits,
    model::{Constraint, Gate, Lit, Model},
    puzzle::{Puzzle, Symmetry},
    run::Control,
    symmetry,
};

/// The variables and literals that comparing one pair of variables adds.
const SIZE_OF_A_COMPARISON: usize = 9;

/// Keeps only the solutions that no image precedes. Returns the number of symmetries, the identity included.
pub fn keep_leaders(puzzle: &Puzzle, model: &mut Model, control: &Control) -> Run<usize> {
    let mut group = symmetry::of_puzzle(puzzle);
    group.retain(|symmetry| symmetry.shift == (0, 0) && symmetry.keeps_kinds());
    limits::MODEL_SIZE.check((group.len() - 1) * model.primaries() * SIZE_OF_A_COMPARISON)?;
    for symmetry in &group[1..] {
        control.check()?;
        lead(model, compared_pairs(puzzle, symmetry));
    }
    Ok(group.len())
}

/// Each variable with its image, unless an earlier pair has made the two equal.
fn compared_pairs(puzzle: &Puzzle, symmetry: &Symmetry) -> impl Iterator<Item = (Lit, Lit)> {
    iproduct!(0..puzzle.kinds.len(), 0..puzzle.board.area() as usize).filter_map(move |(kind, index)| {
        let pos = puzzle.board.pos(index);
        let image = symmetry.pos(&puzzle.board, pos);
        let is_repeated = image <= pos && symmetry.pos(&puzzle.board, image) == pos;
        (!is_repeated).then(|| (Lit::positive(puzzle.variable(kind, pos)), Lit::positive(puzzle.variable(kind, image))))
    })
}

/// In the first pair that differs, the first literal is the true one.
fn lead(model: &mut Model, pairs: impl Iterator<Item = (Lit, Lit)>) {
    let mut decided = None;
    for (own, image) in pairs {
        model.constraints.push(Constraint::Clause([own, !image].into_iter().chain(decided).collect()));
        let ahead = and(model, [own, !image]);
        decided = Some(decided.map_or(ahead, |decided: Lit| !and(model, [!decided, !ahead])));
    }
}

fn and(model: &mut Model, inputs: [Lit; 2]) -> Lit {
    model.gates.push(Gate::And(inputs[..].into()));
    Lit::positive(model.variables() - 1)
}
