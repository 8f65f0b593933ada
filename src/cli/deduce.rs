//! `deduce`: what all solutions share.

use peaceable::{DeduceOptions, Error};

use super::{
    console::{Console, Exit},
    input::PuzzleArguments,
    output::OutputArguments,
    running::RunArguments,
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  peaceable deduce star-battle --regions draft.txt
  peaceable deduce queens --counts --svg heat.svg
  peaceable deduce akari --board draft.txt --spare")]
pub struct Arguments {
    /// Count the solutions that have a piece on each cell, and draw a heat map
    #[arg(long)]
    counts: bool,
    /// Find the numbers, holes and given pieces that can each go
    #[arg(long)]
    spare: bool,
    #[command(flatten)]
    puzzle: PuzzleArguments,
    #[command(flatten)]
    running: RunArguments,
    #[command(flatten)]
    output: OutputArguments,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        self.output.refuse_tables("deduce")?;
        let input = self.puzzle.read()?;
        let printer = self.output.printer(&input)?;
        self.running.check_engine(&[], console)?;
        let wanted = DeduceOptions::new().counts(self.counts).spare(self.spare);
        input.for_each(&self.running.limits, self.output.json, console, |console, puzzle| {
            let report = self.running.watch(console, |options| puzzle.deduce(&wanted, &options))?;
            printer.show(console, &report)
        })
    }
}
