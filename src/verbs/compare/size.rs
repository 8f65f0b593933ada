//! The size of what an engine is given.

use itertools::Itertools;

use crate::{
    encode::{Encoder, Encodings, Size},
    engine::Method,
    error::Run,
    model::{Lit, Model, Polarity},
    puzzle::Puzzle,
    run::Control,
    solve::{Options, engines::Engines, task::Task},
};

/// Of the model that the one engine of `options` is given, or of its CNF. `None` if it takes no model.
pub fn size(puzzle: &Puzzle, options: &Options, searching: bool) -> Run<Option<Size>> {
    let (task, control) = (Task::new(puzzle, options), options.start()?);
    let engines = Engines::new(options)?;
    let Ok(solver) = engines.choice.candidates.iter().exactly_one().map(|&engine| engines.get(engine)) else {
        return Ok(None);
    };
    if solver.is_special() {
        return Ok(None);
    }
    let model = task.model(solver.aids(&task, searching), &control)?;
    if solver.describe().method == Method::ClauseLearning {
        return cnf_size(model, options.encodings, &control).map(Some);
    }
    Ok(Some(Size { variables: model.variables() as u64, clauses: model.constraints.len() as u64 }))
}

/// With a counter for the objective over all its values. A search builds only the part above its first solution,
/// which differs from run to run.
fn cnf_size(model: &Model, encodings: Encodings, control: &Control) -> Run<Size> {
    let mut size = Size { variables: model.variables() as u64, clauses: 0 };
    let measure = |clause: &[Lit]| {
        size.variables = clause.iter().fold(size.variables, |most, lit| most.max(lit.var() as u64 + 1));
        size.clauses += 1;
        Ok(())
    };
    let sums = model.score.iter().chain(&model.ceilings).collect_vec();
    let mut encoder = Encoder::new(model, &sums, encodings, measure, control)?;
    for sum in sums.iter().filter(|sum| sum.min() < model.score_bound()) {
        encoder.threshold(&sum.terms, 1..=model.score_bound() - sum.offset, Polarity::POSITIVE)?;
    }
    Ok(size)
}
