//! Ranks the solutions by one sweep that keeps its layers. A draw is then a walk through those.

use super::Ranked;
use crate::{
    backend::frontier::{Frontier, Trellis},
    compile::Aids,
    engine::Engine,
    error::{Halt, Run, decline},
    puzzle::Puzzle,
    run::Control,
    solve::{count::least_forecast, engines::Engines, options::Options, task::Task},
};

/// What it takes to keep one state.
const SECONDS_FOR_A_STATE: f64 = 3e-8;
/// No count of a narrowed puzzle is quicker than this, whatever its forecast.
const SHORTEST_COUNT: f64 = 1e-3;

/// Declines if ranking by counts is likely to be quicker, which takes about one for each cell and draw.
pub fn ranked<'a>(puzzle: &'a Puzzle, draws: u64, options: &Options, control: &Control) -> Run<Ranked<'a>> {
    let (task, engines, sweep) = (Task::new(puzzle, options), Engines::new(options)?, Frontier.describe());
    if !engines.choice.candidates.iter().any(|engine| engine.about == sweep) {
        return decline("another engine is named");
    }
    let seconds = match least_forecast(&task, &engines, &control.silent()) {
        Err(Halt::Declined(_)) => SHORTEST_COUNT,
        seconds => seconds?.max(SHORTEST_COUNT),
    };
    let most_states = seconds * puzzle.board.area() as f64 * draws as f64 / SECONDS_FOR_A_STATE;
    let model = match task.model(Aids::NONE, control) {
        Err(halt @ Halt::Failed(_)) if !halt.is_fault() => return decline("the model is too large"),
        model => model?,
    };
    let trellis = Trellis::within(model, most_states as usize, control)?;
    let (score, count) = (trellis.best().unwrap_or(0), trellis.count());
    let solution = Box::new(move |rank| Ok(puzzle.placement_of(&trellis.solution(rank))));
    Ok(Ranked { pinned: puzzle.scoring_at_least(score), score, count, engine: sweep.name, solution })
}
