//! `verify`: whether a placement keeps the rules.

use std::path::PathBuf;

use itertools::Itertools;
use serde_json::{Value, json};

use super::{
    console::{Console, Exit},
    input::{PuzzleArguments, read_source},
    output::OutputArguments,
    report::{Report, Status},
    running::RunArguments,
    runs::Runs,
};
use crate::{
    error::Error,
    puzzle::Board,
    source::Span,
    syntax,
    verify::{self, Breach},
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  peaceable verify queens --placement mine.txt
  echo 1 5 8 6 3 7 2 4 | peaceable verify queens --placement -
  peaceable solve rooks --json | peaceable verify rooks --placement -")]
pub struct Arguments {
    /// A grid, FEN, squares, a column for each row, or the JSON of `solve`; `-` is standard input
    #[arg(long, value_name = "FILE")]
    placement: PathBuf,
    #[command(flatten)]
    puzzle: PuzzleArguments,
    #[command(flatten)]
    running: RunArguments,
    #[command(flatten)]
    output: OutputArguments,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        self.output.refuse_tables("verify")?;
        self.running.warn_of_idle_engine("verify", console);
        let (input, text) = (self.puzzle.read()?, read_source(&self.placement)?);
        let runs = Runs { input: &input, limits: &self.running.limits, json: self.output.json };
        runs.for_each(console, |console, parsed| {
            let (puzzle, running) = (&parsed.puzzle, self.running.start(console)?);
            let placement = syntax::files::placement(&text.whole(), puzzle)?;
            let verdict = verify::check(puzzle, placement.clone(), &running.control)?;
            let breaches = verdict.as_ref().err().map_or(&[][..], Vec::as_slice);
            let marked = breaches.iter().flat_map(Breach::squares).collect_vec();
            let mut report = Report::new(
                if breaches.is_empty() { Status::Valid } else { Status::Invalid },
                &parsed,
                running.finish(),
            )
            .showing(puzzle, &placement, &marked);
            report.objective = verdict.as_ref().ok().and_then(|verified| puzzle.objective_of(verified.score()));
            if self.output.json {
                report
                    .more
                    .insert("broken".into(), breaches.iter().map(|breach| as_json(breach, &puzzle.board)).collect());
                self.output.draw(console, &report)?;
                let exit = report.status.exit();
                return console.json(&Report { picture: None, ..report }).map(|()| exit);
            }
            let exit = self.output.show(console, &report)?;
            for breach in breaches {
                let text = in_words(breach);
                if self.output.format.is_some() { console.note(text) } else { console.line(text)? }
            }
            if report.objective.is_some() && self.output.format.is_none() && self.output.svg.is_none() {
                console.line("whether that objective is the best is not checked; `solve` finds the best")?;
            }
            Ok(exit)
        })
    }
}

/// A statement on one line, after its place.
pub fn cite(statement: &Span) -> String {
    let text = statement.text().split_whitespace().take(40).join(" ").replace(char::is_control, " ");
    let text = if text.is_empty() { "the pieces of the drawn board" } else { &text };
    format!("{}:{}: {text}", statement.source_name(), statement.line())
}

/// The JSON fields that name a statement.
pub fn cite_as_json(statement: &Span) -> Value {
    json!({ "statement": statement.text(), "source": statement.source_name(), "line": statement.line() })
}

fn in_words(breach: &Breach) -> String {
    const SHOWN: usize = 12;
    let heading = breach.statement.as_ref().map_or("the board".into(), cite);
    let rest = match (breach.faults.len().saturating_sub(SHOWN), breach.is_cut_short) {
        (0, false) => None,
        (0, true) => Some("and perhaps more".into()),
        (rest, false) => Some(format!("and {rest} more")),
        (rest, true) => Some(format!("and at least {rest} more")),
    };
    let reasons = breach.faults.iter().take(SHOWN).map(|fault| fault.reason.clone());
    [heading].into_iter().chain(reasons).chain(rest).join("\n  ")
}

fn as_json(breach: &Breach, board: &Board) -> Value {
    let mut fields = breach.statement.as_ref().map_or_else(|| json!({}), cite_as_json);
    fields["reasons"] = breach.faults.iter().map(|fault| fault.reason.as_str()).collect();
    fields["squares"] = breach
        .squares()
        .map(|pos| json!({ "row": pos.row + 1, "col": pos.col + 1, "name": board.name(pos) }))
        .collect();
    fields
}
