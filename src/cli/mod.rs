//! The command line: its arguments, and one file for each verb.

mod compare;
mod console;
mod count;
mod decode;
mod draw;
mod explain;
mod export;
mod gallery;
mod input;
mod list;
mod merge;
mod models;
mod output;
mod progress;
mod report;
mod running;
mod runs;
mod solve;
mod table;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::console::{Console, Exit};
use crate::{error::Error, run::CancelToken};

const EXAMPLES: &str = "\
Examples:
  peaceable solve queens n=1000
  peaceable solve queens --with \"no queens on corners\" --with \"place queen on d4\"
  peaceable count queens n=1..17 --up-to-symmetry
  peaceable solve -e \"board 8x8; use kings; no attacks; maximize kings\" --svg kings.svg
  peaceable export rooks n=12 k=3 -o rooks.cnf
  peaceable models

Exit codes: 0 done, 1 no solution or invalid, 2 bad input, 3 stopped, 4 an answer was rejected.";

/// Solves, counts and exports chessboard placement puzzles.
#[derive(Parser)]
#[command(name = "peaceable", version, after_help = EXAMPLES, max_term_width = 110)]
struct Arguments {
    #[command(subcommand)]
    verb: Verb,
}

#[derive(Subcommand)]
enum Verb {
    /// Find a solution, the best one if there is an objective
    Solve(solve::Arguments),
    /// Count the solutions exactly
    Count(count::Arguments),
    /// Print each solution once
    List(list::Arguments),
    /// Check a placement, and show what it breaks
    Verify(verify::Arguments),
    /// Draw the puzzle as it is set, with no solution
    Draw(draw::Arguments),
    /// Write the model for another solver
    Export(export::Arguments),
    /// Turn another solver's answer into a verified board
    Decode(decode::Arguments),
    /// Run the engines side by side, and check that they agree
    Compare(compare::Arguments),
    /// Show which statements of an unsolvable puzzle conflict
    Explain(explain::Arguments),
    /// Add up the results of shards
    Merge(merge::Arguments),
    /// List the built-in models, or print one
    Models(models::Arguments),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(peaceable completions bash)")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

/// The `peaceable` binary's entry point, and no part of the library's API.
///
/// `arm` is called once the input is read, with the token that Ctrl-C is to cancel.
#[doc(hidden)]
pub fn command_line(arm: fn(CancelToken)) -> ExitCode {
    let verb = Arguments::parse().verb;
    let mut console = Console::new(arm);
    let ended = run(verb, &mut console).and_then(|exit| console.flush().map(|()| exit));
    ExitCode::from(ended.unwrap_or_else(|error| console.fail(&error)) as u8)
}

fn run(verb: Verb, console: &mut Console) -> Result<Exit, Error> {
    match verb {
        Verb::Solve(arguments) => arguments.run(console),
        Verb::Count(arguments) => arguments.run(console),
        Verb::List(arguments) => arguments.run(console),
        Verb::Verify(arguments) => arguments.run(console),
        Verb::Draw(arguments) => arguments.run(console),
        Verb::Export(arguments) => arguments.run(console),
        Verb::Decode(arguments) => arguments.run(console),
        Verb::Compare(arguments) => arguments.run(console),
        Verb::Explain(arguments) => arguments.run(console),
        Verb::Merge(arguments) => arguments.run(console),
        Verb::Models(arguments) => arguments.run(console),
        Verb::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "peaceable", &mut script);
            console.write(|out| out.write_all(&script)).map(|()| Exit::Done)
        }
    }
}
