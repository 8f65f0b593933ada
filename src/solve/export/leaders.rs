use crate::{error::Run, model::Model, puzzle::Puzzle, run::Control};

pub fn keep_leaders(puzzle: &Puzzle, model: &mut Model, control: &Control) -> Run<usize> {
    let symmetries;
    (*model, symmetries) = crate::compile::keep_leaders(puzzle, model.clone(), control)?;
    Ok(symmetries)
}
