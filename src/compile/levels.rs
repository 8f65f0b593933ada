//! The three levels of inference at which a puzzle is compiled for other solvers and for proofs.

use std::mem::take;

use itertools::Itertools;

use super::{Aids, Compiled, Compiler, Section, Traced};
use crate::{
    analysis::normal_form,
    error::Run,
    model::{Constraint, Model},
    puzzle::Puzzle,
    run::Control,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    /// Each statement as it is written, with no knowledge of the others.
    Literal,
    /// With what keeps the model small and tight, and keeps every solution.
    Default,
    /// With the aids that a SAT engine searches with.
    AsSolved,
}

/// The model at [`Level::Literal`], for an engine.
pub fn compile_literally(puzzle: &Puzzle, control: &Control) -> Run<Model> {
    Ok(Compiler::of_rules_inferring(puzzle, false, control)?.circuit.model)
}

/// The lowered model, with where its parts come from.
pub fn trace(puzzle: &Puzzle, level: Level, control: &Control) -> Run<Traced> {
    let traced = match level {
        Level::Literal => Compiler::of_rules_inferring(puzzle, false, control)?.circuit.into(),
        Level::Default => {
            let puzzle = normal_form(puzzle);
            let mut compiler = Compiler::of_rules(&puzzle, control)?;
            compiler.finish(Aids::NONE)?;
            compiler.circuit.into()
        }
        Level::AsSolved => {
            Compiled::new(puzzle, control)?.traced(Aids { implied: true, break_symmetry: true }, control)?
        }
    };
    lowered(traced, control)
}

/// Lowering adds gates at the end, so each section's demands on islands move to a new section there.
fn lowered(Traced { mut model, mut sections }: Traced, control: &Control) -> Run<Traced> {
    if model.islands().next().is_none() {
        return Ok(Traced { model, sections });
    }
    let starts = sections.iter().map(|section| section.first_constraint).chain([model.constraints.len()]);
    let lengths = starts.tuple_windows().map(|(start, end)| end - start).collect_vec();
    let (mut constraints, mut moved) = (take(&mut model.constraints).into_iter(), Vec::new());
    for (section, length) in sections.iter_mut().zip(lengths) {
        let own = constraints.by_ref().take(length);
        let (islands, others): (Vec<_>, Vec<_>) =
            own.partition(|constraint| matches!(constraint, Constraint::Islands(_)));
        section.first_constraint = model.constraints.len();
        model.constraints.extend(others);
        moved.extend((!islands.is_empty()).then(|| (section.clone(), islands)));
    }
    for (Section { reason, statements, .. }, islands) in moved {
        sections.push(Section::after(&model, reason, &statements));
        model.constraints.extend(islands);
        model = model.lowered(control)?.into_owned();
    }
    Ok(Traced { model, sections })
}
