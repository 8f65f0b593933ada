//! Compiles a puzzle for another solver, with a header that says what the file means.

use std::io::Write;

use crate::{
    compile::{Aids, compile, keep_leaders},
    error::{Error, Run},
    export::{Export, ExportFormat, Projection},
    model::{Constraint, Model, Term},
    puzzle::{Puzzle, Sense},
    run::{Control, Progress},
    solve::Options,
};

/// What an export holds.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct ExportOptions {
    format: ExportFormat,
    bound: Option<i64>,
    break_symmetry: bool,
    projection_last: bool,
}

impl ExportOptions {
    /// Every solution of the puzzle, in `format`.
    pub fn new(format: ExportFormat) -> Self {
        Self { format, bound: None, break_symmetry: false, projection_last: false }
    }

    /// Keeps only the solutions whose objective is `bound` or better. CNF has no objective, so there a
    /// puzzle with one needs a bound.
    pub fn bound(self, bound: i64) -> Self {
        Self { bound: Some(bound), ..self }
    }

    /// Keeps one solution of each class under the rotations and reflections that keep the whole puzzle.
    pub fn break_symmetry(self, break_symmetry: bool) -> Self {
        Self { break_symmetry, ..self }
    }

    /// Puts a CNF's projection on one line after the clauses, as Ganak needs it, and not before the header.
    pub fn projection_last(self, projection_last: bool) -> Self {
        Self { projection_last, ..self }
    }
}

/// Nothing is written unless the puzzle compiles.
pub fn write(
    puzzle: &Puzzle,
    what: ExportOptions,
    options: &Options,
    target: &mut dyn Write,
    control: &Control,
) -> Run<()> {
    let (mut model, encodings) = (model(puzzle, what, control)?, options.encodings);
    let warn = |text: String| control.report(|| Progress::Warning(text));
    let mut comments = [options.origin_lines(), numbering(puzzle)].concat();
    comments.extend(what.bound.map(|bound| format!("Only solutions whose objective is {bound} or better are kept.")));
    comments.extend(objective_note(puzzle, &model, what.format));
    if is_contradictory(&model) {
        let part = if what.format.has_clauses() { "an empty clause" } else { "a constraint that cannot hold" };
        comments.push(format!("The translation itself finds that there is no solution, and writes {part}."));
        warn(format!("the translation itself finds that there is no solution, so the export has {part}"));
    }
    if what.break_symmetry {
        let symmetries;
        (model, symmetries) = keep_leaders(puzzle, model, control)?;
        comments.push(format!("One solution is kept of each class under a group of {symmetries} symmetries."));
        if symmetries == 1 {
            warn("no rotation or reflection keeps the puzzle, so `--break-symmetry` has no effect".into());
        }
    }
    if what.format.has_clauses() {
        comments.push(format!("Encodings: at most one, {}; cardinality, {}.", encodings.amo, encodings.cardinality));
    }
    let projection = if what.projection_last { Projection::Last } else { Projection::First };
    Export { model: &model, minimises: minimises(puzzle), encodings, projection, comments: &comments }.write(
        what.format,
        target,
        control,
    )
}

/// Whether the compiler has found that there is no solution, and left nothing for a solver to do.
pub fn is_contradictory(model: &Model) -> bool {
    model.constraints.contains(&Constraint::IMPOSSIBLE)
}

/// The least score that `bound` allows.
pub fn least_score(puzzle: &Puzzle, bound: Option<i64>) -> Result<Option<i64>, Error> {
    match (&puzzle.objective, bound) {
        (None, Some(_)) => {
            Err(Error::input("a bound needs an objective").help("add `maximize` or `minimize`, or drop `--bound`"))
        }
        (objective, bound) => Ok(objective.as_ref().zip(bound).map(|(objective, bound)| objective.sense.orient(bound))),
    }
}

fn model(puzzle: &Puzzle, options: ExportOptions, control: &Control) -> Run<Model> {
    let least = least_score(puzzle, options.bound)?;
    if let (ExportFormat::Cnf, Some(objective)) = (options.format, &puzzle.objective) {
        let help = "ask for \"K or better\" with `--bound K`, or export to wcnf, opb, lp or mps";
        let least = least.ok_or_else(|| objective.span.error("CNF cannot hold an objective").help(help))?;
        return compile(&puzzle.scoring_at_least(least), Aids::NONE, control);
    }
    // The bound is added afterwards, so that it cannot change the costs that solvers report.
    let mut model = compile(puzzle, Aids::NONE, control)?;
    if let (Some(score), Some(least)) = (&model.score, least) {
        let (min, max) = (least.saturating_sub(score.offset).max(0), Term::total(&score.terms));
        let reachable = Constraint::Linear { terms: score.terms.clone(), min, max };
        model.constraints.push(if min <= max { reachable } else { Constraint::IMPOSSIBLE });
    }
    Ok(model)
}

fn minimises(puzzle: &Puzzle) -> bool {
    puzzle.objective.as_ref().is_some_and(|objective| objective.sense == Sense::Minimize)
}

/// Says which variables are the placement.
pub fn numbering(puzzle: &Puzzle) -> Vec<String> {
    let (cols, area) = (puzzle.board.cols, puzzle.board.area());
    let kinds = (0..).zip(&puzzle.kinds).map(|(index, kind): (u64, _)| {
        let earlier = if index == 0 { String::new() } else { format!("{} + ", index * area) };
        format!("Variable {earlier}(row - 1) * {cols} + col: {} on (row, col), from (1, 1).", kind.full_name())
    });
    kinds.chain([format!("Variables after {} are helpers.", area * puzzle.kinds.len() as u64)]).collect()
}

/// Says how the cost that a solver reports gives the objective.
fn objective_note(puzzle: &Puzzle, model: &Model, format: ExportFormat) -> Option<String> {
    let ideal = puzzle.objective_of(model.score.as_ref()?.max())?;
    let formula = match (format, minimises(puzzle)) {
        (ExportFormat::Cnf, _) => return None,
        (ExportFormat::Wcnf | ExportFormat::WcnfOld, true) => format!("{ideal} + cost"),
        (ExportFormat::Wcnf | ExportFormat::WcnfOld, false) => format!("{ideal} - cost"),
        (ExportFormat::Opb | ExportFormat::Mps, false) => "-cost".to_owned(),
        (ExportFormat::Opb | ExportFormat::Mps, true) | (ExportFormat::Lp, _) => "cost".to_owned(),
    };
    Some(format!("With the cost that a solver reports, the puzzle's objective = {formula}."))
}
