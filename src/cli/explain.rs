//! `explain`: why a puzzle has no solution.

use super::{
    console::{Console, Exit},
    input::PuzzleArguments,
    output::OutputArguments,
    report::{Report, Status},
    running::RunArguments,
    runs::Runs,
    verify::{cite, cite_as_json},
};
use crate::{
    error::{Error, Halt},
    solve::explain::{Culprit, Explanation, explain},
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
        let input = self.puzzle.read()?;
        let runs = Runs { input: &input, limits: &self.running.limits, json: self.output.json };
        runs.for_each(console, |console, parsed| {
            let running = self.running.start(console)?;
            let explained = explain(&parsed.puzzle, &running.options, &running.control);
            let time = running.finish();
            let report = |status| Report::new(status, &parsed, time);
            match explained {
                Ok((Explanation::Conflict(culprits), engine)) => {
                    self.show(console, report(Status::Infeasible).by_engine(engine), &culprits).map(|()| Exit::Done)
                }
                Ok((Explanation::Solvable(solution), engine)) => {
                    let report = Report {
                        reason: Some("there is a solution, so nothing conflicts".into()),
                        ..report(Status::Solved)
                    };
                    self.output
                        .show(console, &report.by_engine(engine).showing(&parsed.puzzle, solution.placement(), &[]))
                }
                Err(Halt::Stopped(stop)) => self.output.show(console, &report(Status::Unknown).stopped(stop)),
                Err(halt) => Err(halt.into()),
            }
        })
    }

    fn show(&self, console: &mut Console, mut report: Report, culprits: &[Culprit]) -> Result<(), Error> {
        if self.output.json {
            let as_json = |culprit: &Culprit| {
                let mut fields = cite_as_json(&culprit.statement);
                fields["parts"] = culprit.parts.clone().into();
                fields
            };
            report.more.insert("conflict".into(), culprits.iter().map(as_json).collect());
            return console.json(&report);
        }
        console.line(if culprits.len() == 1 {
            "This statement cannot hold:"
        } else {
            "These statements conflict, and each is needed for that:"
        })?;
        for culprit in culprits {
            console.line(cite(&culprit.statement))?;
            if !culprit.parts.is_empty() {
                console.line(format!("  needed for: {}", culprit.parts.join(", ")))?;
            }
        }
        console.line(report.summary(super::report::Unit::Solutions))
    }
}
