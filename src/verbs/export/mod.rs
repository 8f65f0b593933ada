//! Compiles a puzzle for another solver, with a header that says what the file means.

mod legend;

use std::io::Write;

use self::legend::{legend, minimises, objective_note};
pub use self::legend::{numbering, title};
use crate::{
    compile::{Level, Reason, Section, Traced, keep_leaders, trace},
    error::{Error, Run},
    export::{Contents, Export, ExportFormat, Projection},
    model::{Constraint, Model, Sum, Term},
    puzzle::Puzzle,
    run::{Control, Progress},
    solve::Options,
    source::Span,
};

/// What an export holds.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct ExportOptions {
    pub(crate) format: ExportFormat,
    pub(crate) bound: Option<i64>,
    break_symmetry: bool,
    projection_last: bool,
    as_solved: bool,
    annotate: bool,
    shuffle: bool,
}

impl ExportOptions {
    /// Every solution of the puzzle, in `format`.
    pub fn new(format: ExportFormat) -> Self {
        let (break_symmetry, projection_last, as_solved, annotate, shuffle) = Default::default();
        Self { format, bound: None, break_symmetry, projection_last, as_solved, annotate, shuffle }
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

    /// Writes what the SAT engine is given, with its implied constraints and symmetry breaking. Some solutions
    /// are then lost, but never the optimum.
    pub fn as_solved(self, as_solved: bool) -> Self {
        Self { as_solved, ..self }
    }

    /// Adds comments that tie clauses and rows to their statements, and say what each variable means. Variables
    /// and rows get readable names, where the format has names.
    pub fn annotate(self, annotate: bool) -> Self {
        Self { annotate, ..self }
    }

    /// Puts variables, and clauses or rows, in an order that [`Options::seed`] picks.
    pub fn shuffle(self, shuffle: bool) -> Self {
        Self { shuffle, ..self }
    }

    fn level(self, options: &Options) -> Result<Level, Error> {
        match (options.plain, self.as_solved) {
            (true, _) => Ok(Level::Literal),
            (false, false) => Ok(Level::Default),
            (false, true) if self.break_symmetry => Err(Error::input("two ways to break symmetry cannot be combined")
                .help("`--as-solved` has its own, so drop `--break-symmetry`")),
            (false, true) => Ok(Level::AsSolved),
        }
    }
}

/// Nothing is written unless the puzzle compiles.
pub fn write(
    puzzle: &Puzzle,
    what: ExportOptions,
    options: &Options,
    target: &mut dyn Write,
    control: &Control,
) -> Run<Contents> {
    let (level, encodings) = (what.level(options)?, options.encodings);
    let Traced { mut model, mut sections } = model(puzzle, what, level, control)?;
    let warn = |text: String| control.report(|| Progress::Warning(text));
    let mut comments = options.origin_lines();
    if what.shuffle {
        let (last, seed) = (model.primaries, options.seed);
        comments.push(format!("Variables 1 to {last} are the placement, shuffled with the seed {seed}."));
    } else {
        comments.extend(numbering(puzzle));
    }
    comments.extend(level_note(level).map(String::from));
    comments.extend(what.bound.map(|bound| format!("Only solutions whose objective is {bound} or better are kept.")));
    comments.extend(objective_note(puzzle, &model, what.format));
    if is_contradictory(&model) {
        let part = if what.format.has_clauses() { "an empty clause" } else { "a constraint that cannot hold" };
        comments.push(format!("The translation itself finds that there is no solution, and writes {part}."));
        let remedy = if level == Level::Literal { "" } else { "; `--plain` infers nothing" };
        warn(format!("the translation itself finds that there is no solution, so the export has {part}{remedy}"));
    }
    if what.break_symmetry {
        let symmetries;
        sections.push(Section::after(&model, Reason::Symmetry, &[]));
        (model, symmetries) = keep_leaders(puzzle, model, control)?;
        comments.push(format!("One solution is kept of each class under a group of {symmetries} symmetries."));
        if symmetries == 1 {
            warn("no rotation or reflection keeps the puzzle, so `--break-symmetry` has no effect".into());
        }
    }
    if what.format.has_clauses() {
        comments.push(format!("Encodings: at most one, {}; cardinality, {}.", encodings.amo, encodings.cardinality));
    }
    if what.annotate {
        comments.extend(annotation_notes(what.format).map(String::from));
    }
    let legend = what.annotate.then(|| legend(puzzle, &sections, control)).transpose()?;
    let export = Export {
        minimises: minimises(puzzle),
        encodings,
        projection: if what.projection_last { Projection::Last } else { Projection::First },
        comments: &comments,
        legend: legend.as_ref(),
        seed: what.shuffle.then_some(options.seed),
        ..Export::of(&model)
    };
    export.write(what.format, target, control)
}

fn level_note(level: Level) -> Option<&'static str> {
    match level {
        Level::Literal => Some("Each statement is translated as it is written, and nothing is inferred."),
        Level::Default => None,
        Level::AsSolved => Some("It has implied constraints and symmetry breaking, so it may lack some solutions."),
    }
}

fn annotation_notes(format: ExportFormat) -> impl Iterator<Item = &'static str> {
    let notes = [
        (format == ExportFormat::Cnf)
            .then_some("Do not check a proof against this file: drat-trim misreads its comments."),
        (format == ExportFormat::Mps).then_some("The names are long, so this is free MPS."),
        (format != ExportFormat::Fzn)
            .then_some("A helper is tied to its meaning only in the direction that is needed."),
    ];
    notes.into_iter().flatten()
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

fn model(puzzle: &Puzzle, what: ExportOptions, level: Level, control: &Control) -> Run<Traced> {
    let least = least_score(puzzle, what.bound)?;
    if let (ExportFormat::Cnf, Some(objective)) = (what.format, &puzzle.objective) {
        let help = "ask for \"K or better\" with `--bound K`, or export to wcnf, opb, lp, mps or fzn";
        let least = least.ok_or_else(|| objective.span.error("CNF cannot hold an objective").help(help))?;
        return trace(&puzzle.scoring_at_least(least), level, control);
    }
    // The bound is added afterwards, so that it cannot change the costs that solvers report.
    let Traced { mut model, mut sections } = trace(puzzle, level, control)?;
    if let Some(least) = least {
        let objective: Vec<Span> = puzzle.objective.iter().map(|objective| objective.span.clone()).collect();
        sections.push(Section::after(&model, Reason::Statement, &objective));
        let bounds: Vec<_> = model.score.iter().chain(&model.ceilings).map(|sum| reaches(sum, least)).collect();
        model.constraints.extend(bounds);
    }
    Ok(Traced { model, sections })
}

fn reaches(sum: &Sum, least: i64) -> Constraint {
    let (min, max) = (least.saturating_sub(sum.offset).max(0), Term::total(&sum.terms));
    if min <= max { Constraint::Linear { terms: sum.terms.clone(), min, max } } else { Constraint::IMPOSSIBLE }
}
