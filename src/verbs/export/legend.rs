//! What an export says of its variables, its objective and its sections.

use std::ptr;

use itertools::Itertools;

use crate::{
    compile::Section,
    error::Run,
    export::{self, ExportFormat, Legend},
    model::Model,
    puzzle::{Form, Puzzle, Sense},
    run::Control,
    source::Span,
};

/// A title quotes so many statements, and so many characters of each.
const MOST_QUOTED: usize = 5;
const LONGEST_QUOTE: usize = 200;

pub fn legend(puzzle: &Puzzle, sections: &[Section], control: &Control) -> Run<Legend> {
    let mut primaries = vec![String::new(); puzzle.board.area() as usize * puzzle.kinds.len()];
    for (pos, (id, kind)) in puzzle.board.positions().cartesian_product(puzzle.kinds.iter().enumerate()) {
        control.check()?;
        primaries[puzzle.variable(id, pos)] = format!("{} {}", kind.full_name(), puzzle.board.name(pos));
    }
    let in_words = |section: &Section| {
        control.check()?;
        let Section { first_gate, first_constraint, reason, ref statements } = *section;
        let statement = statements.iter().exactly_one().ok().map(quoted);
        let label = reason.words().map(|(name, _)| name.to_owned()).into_iter().chain(statement).join(" ");
        Ok(export::Section { first_gate, first_constraint, title: title(section), label: label.to_lowercase() })
    };
    Ok(Legend { primaries, sections: sections.iter().map(in_words).collect::<Run<_>>()? })
}

pub fn title(Section { reason, statements, .. }: &Section) -> String {
    let cited = |span: &Span| format!("`{}` ({}, line {})", quoted(span), span.source_name(), span.line());
    // The normal form makes several rules of some statements.
    let statements = statements.iter().dedup_by(|a, b| ptr::eq(a.text(), b.text())).collect_vec();
    let more = (statements.len() > MOST_QUOTED).then(|| format!("{} more", statements.len() - MOST_QUOTED));
    let sources = statements.iter().copied().take(MOST_QUOTED).map(cited).chain(more).join(", ");
    match reason.words() {
        None => format!("Statement {sources}"),
        Some((name, meaning)) if statements.is_empty() => format!("{name}: {meaning}"),
        Some((name, meaning)) => format!("{name}: {meaning}. From {sources}"),
    }
}

fn quoted(statement: &Span) -> String {
    statement.text().lines().next().unwrap_or_default().trim().chars().take(LONGEST_QUOTE).collect()
}

/// Says which variables are the placement.
pub fn numbering(puzzle: &Puzzle) -> Vec<String> {
    let (board, area) = (&puzzle.board, puzzle.board.area());
    let in_layer = format!("(row - 1) * {} + col", board.cols);
    let (formula, first) = match board.form {
        Form::Cuboid => (format!("(layer - 1) * {} + {in_layer}", board.height * board.cols), "(1, 1, 1)"),
        _ => (in_layer, "(1, 1)"),
    };
    let kinds = (0..).zip(&puzzle.kinds).map(|(index, kind): (u64, _)| {
        let earlier = if index == 0 { String::new() } else { format!("{} + ", index * area) };
        format!("Variable {earlier}{formula}: {} on {}, from {first}.", kind.full_name(), board.axes())
    });
    kinds.chain([format!("Variables after {} are helpers.", area * puzzle.kinds.len() as u64)]).collect()
}

pub fn minimises(puzzle: &Puzzle) -> bool {
    puzzle.objective.as_ref().is_some_and(|objective| objective.sense == Sense::Minimize)
}

/// Says how the cost that a solver reports gives the objective.
pub fn objective_note(puzzle: &Puzzle, model: &Model, format: ExportFormat) -> Option<String> {
    let ideal = puzzle.objective_of(model.score.as_ref()?.max())?;
    let formula = match (format, minimises(puzzle)) {
        (ExportFormat::Cnf | ExportFormat::Fzn, _) => return None,
        (ExportFormat::Wcnf | ExportFormat::WcnfOld, true) => format!("{ideal} + cost"),
        (ExportFormat::Wcnf | ExportFormat::WcnfOld, false) => format!("{ideal} - cost"),
        (ExportFormat::Opb | ExportFormat::Mps, false) => "-cost".to_owned(),
        (ExportFormat::Opb | ExportFormat::Mps, true) | (ExportFormat::Lp, _) => "cost".to_owned(),
    };
    Some(format!("With the cost that a solver reports, the puzzle's objective = {formula}."))
}
