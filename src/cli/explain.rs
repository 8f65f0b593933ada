//! `explain`: why a puzzle has no solution.

use peaceable::Error;

use super::{
    console::{Console, Exit},
    input::PuzzleArguments,
    output::OutputArguments,
    running::RunArguments,
    verify::cite,
};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  peaceable explain queens n=6 --with \"place queen on a1\" --with \"no queens on b2\""
)]
pub struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArguments,
    #[command(flatten)]
    running: RunArguments,
    #[command(flatten)]
    output: OutputArguments,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        self.output.refuse_tables("explain")?;
        let (input, output) = (self.puzzle.read()?, &self.output);
        let printer = output.printer(&input)?;
        self.running.check_engine(&[], console)?;
        input.for_each(&self.running.limits, output.json, console, |console, puzzle| {
            let report = self.running.watch(console, |options| puzzle.explain(&options))?;
            let Some(culprits) = &report.conflict else { return printer.show(console, &report) };
            console.warn_of_idle("a conflict has no board", &[("--format", output.format.is_some())]);
            printer.draw(console, &report)?;
            if output.json {
                return console.json(&report).map(|()| Exit::Done);
            }
            console.line(if culprits.len() == 1 {
                "This statement cannot hold:"
            } else {
                "These statements conflict, and each is needed for that:"
            })?;
            for culprit in culprits {
                console.line(cite(&culprit.statement, &culprit.source, culprit.line))?;
                if !culprit.parts.is_empty() {
                    console.line(format!("  needed for: {}", culprit.parts.join(", ")))?;
                }
            }
            console.line(&report).map(|()| Exit::Done)
        })
    }
}
