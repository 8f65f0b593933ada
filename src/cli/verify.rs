//! `verify`: whether a placement keeps the rules.

use std::path::PathBuf;

use itertools::Itertools;
use peaceable::{Breach, Error};

use super::{
    console::{Console, Exit},
    input::PuzzleArguments,
    output::OutputArguments,
    running::RunArguments,
};

/// The ways of breaking one statement that are spelt out for people.
const REASONS_SHOWN: usize = 12;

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
        self.running.check_no_engine("verify", console)?;
        self.running.warn_of_idle_encodings("`verify` makes no clauses", console);
        let (mut input, output) = (self.puzzle.read()?, &self.output);
        let text = input.paths.read(&self.placement)?;
        let printer = output.printer(&input)?;
        input.for_each(&self.running.limits, output.json, console, |console, puzzle| {
            let report =
                self.running.watch(console, |options| puzzle.verify(&puzzle.read_placement(&text)?, &options))?;
            let exit = printer.show(console, &report)?;
            if output.json {
                return Ok(exit);
            }
            for text in report.broken.iter().flatten().map(in_words) {
                if output.is_bare() { console.note(text) } else { console.line(text)? }
            }
            if report.objective.is_some() && output.format.is_none() && output.svg.is_none() {
                console.line("whether that objective is the best is not checked; `solve` finds the best")?;
            }
            Ok(exit)
        })
    }
}

/// A statement on one line, after its place.
pub fn cite(statement: &str, source: &str, line: usize) -> String {
    let text = statement.split_whitespace().take(40).join(" ").replace(char::is_control, " ");
    let text = if text.is_empty() { "the pieces of the drawn board" } else { &text };
    format!("{source}:{line}: {text}")
}

fn in_words(breach: &Breach) -> String {
    let heading = match (&breach.statement, &breach.place) {
        (Some(statement), Some((source, line))) => cite(statement, source, *line),
        _ => "the board".into(),
    };
    let rest = match (breach.reasons.len().saturating_sub(REASONS_SHOWN), breach.is_cut_short) {
        (0, false) => None,
        (0, true) => Some("and perhaps more".into()),
        (rest, false) => Some(format!("and {rest} more")),
        (rest, true) => Some(format!("and at least {rest} more")),
    };
    [&heading].into_iter().chain(breach.reasons.iter().take(REASONS_SHOWN)).chain(&rest).join("\n  ")
}
