//! Conditions that a model does not demand, but that a solver can be asked to keep or to break.

use super::{Aids, Compiler, bit::Bit, conditions::Spot};
use crate::{
    analysis::normal_form,
    error::Run,
    model::Model,
    puzzle::{Cond, Focus, Pos, Puzzle},
    run::Control,
};

/// The model, and for each condition whether it holds at its position.
pub fn compile_asking(
    puzzle: &Puzzle,
    questions: &[(Pos, Cond)],
    implied: bool,
    control: &Control,
) -> Run<(Model, Vec<Bit>)> {
    let puzzle = normal_form(puzzle);
    let mut compiler = Compiler::of_rules(&puzzle, control)?;
    let answers = questions.iter().map(|(pos, cond)| compiler.truth(cond, Spot::anywhere(Focus::At(*pos))));
    let answers = answers.collect::<Run<_>>()?;
    compiler.finish(Aids { implied, break_symmetry: false })?;
    Ok((compiler.circuit.model, answers))
}
