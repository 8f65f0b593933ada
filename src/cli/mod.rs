//! The command line: its arguments, and one file for each verb. The Python package includes it too.

mod columns;
mod compare;
mod console;
mod count;
mod decode;
mod deduce;
mod draw;
mod explain;
mod export;
pub mod generate;
mod input;
mod list;
mod merge;
mod models;
mod origin;
mod output;
mod paths;
mod progress;
mod proof;
mod results;
pub mod running;
mod runs;
mod scores;
mod sequence;
mod signals;
mod solve;
mod table;
mod verify;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};
use peaceable::Error;

use self::console::{Console, Exit};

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
    /// Show what all solutions share, and whether there is only one
    Deduce(deduce::Arguments),
    /// Make a new puzzle with exactly one solution
    Generate(generate::Arguments),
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

/// `arguments` begin with the program's name. Gives the exit code.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let verb = Arguments::parse_from(arguments).verb;
    let mut console = Console::new();
    let ended = run(verb, &mut console).and_then(|exit| console.flush().map(|()| exit));
    ended.unwrap_or_else(|error| console.fail(&error)) as u8
}

fn run(verb: Verb, console: &mut Console) -> Result<Exit, Error> {
    match verb {
        Verb::Solve(arguments) => arguments.run(console),
        Verb::Count(arguments) => arguments.run(console),
        Verb::List(arguments) => arguments.run(console),
        Verb::Verify(arguments) => arguments.run(console),
        Verb::Draw(arguments) => arguments.run(console),
        Verb::Deduce(arguments) => arguments.run(console),
        Verb::Generate(arguments) => arguments.run(console),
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
