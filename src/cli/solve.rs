//! `solve`: one solution, the best one if there is an objective.

use std::path::PathBuf;

use itertools::Itertools;

use super::{
    console::{Console, Exit},
    export::origin,
    input::{Input, PuzzleArguments},
    output::OutputArguments,
    report::Report,
    running::{RunArguments, Running},
    runs::Runs,
    table::{Column, Table},
};
use crate::{
    error::{Error, ErrorKind, Halt},
    puzzle::Puzzle,
    solve::{self, Found, proof::Proof},
    verify::Verified,
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  peaceable solve knights rows=4 cols=5
  peaceable solve queens --with \"place queen on d4\" --svg queens.svg
  peaceable solve zarankiewicz rows=1..13 --format bfile
  peaceable solve queens n=3 --proof proof")]
pub struct Arguments {
    /// Write a DRAT proof that there is no solution, or no better one, to this folder
    #[arg(long, value_name = "DIR")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    puzzle: PuzzleArguments,
    #[command(flatten)]
    running: RunArguments,
    #[command(flatten)]
    output: OutputArguments,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let (input, output) = (self.puzzle.read()?, &self.output);
        for (option, _) in
            [("`--proof`", &self.proof), ("`--svg`", &output.svg)].into_iter().filter(|(_, path)| path.is_some())
        {
            input.refuse_range(option)?;
        }
        let is_table =
            !output.json && output.placement_format().is_none() && (input.is_range() || output.format.is_some());
        let mut table = Table::new(&input, output.format)?;
        let runs = Runs { input: &input, limits: &self.running.limits, json: self.output.json };
        runs.for_each(console, |console, parsed| {
            let running = self.running.start(console)?;
            let found = solve::search(&parsed.puzzle, &running.options, &running.control)?;
            let proved = self.prove(&input, &parsed.puzzle, &found, &running);
            let report = Report::of_search(&parsed, &found, running.finish());
            let exit = if is_table {
                let columns: &[Column] =
                    if parsed.puzzle.objective.is_some() { &[Column::Objective, Column::Bound] } else { &[] };
                output.draw(console, &report).and_then(|()| table.add(console, &report, columns))?
            } else {
                if input.is_range() && !output.json && report.picture.is_none() {
                    let values = parsed.params.iter().map(|(name, value)| format!("{name}={value}")).join(" ");
                    console.note(format!("no board for {values}"));
                }
                output.show(console, &report)?
            };
            proved?.into_iter().for_each(|news| console.note(news));
            Ok(exit)
        })
    }

    /// Writes the proof if one was asked for, and says what became of it.
    fn prove(&self, input: &Input, puzzle: &Puzzle, found: &Found, running: &Running) -> Result<Option<String>, Error> {
        let Some(folder) = &self.proof else { return Ok(None) };
        let obstacle = match (found.stop, &found.best, &puzzle.objective) {
            (Some(_), _, _) => Some("the search did not finish"),
            (None, Some(_), None) => Some("the solution is its own evidence"),
            _ => None,
        };
        if let Some(obstacle) = obstacle {
            let has_files = folder.read_dir().is_ok_and(|mut files| files.next().is_some());
            let older = if has_files { "; the files in that folder are older" } else { "" };
            return Ok(Some(format!("no proof is written, since {obstacle}{older}")));
        }
        let origin = origin("solve", &self.puzzle, input, ["--proof DIR".to_owned()].into_iter());
        let proof = Proof {
            puzzle,
            best: found.best.as_ref().map(Verified::score),
            options: &running.options,
            origin: &origin,
        };
        let is_evidence = proof.write(folder, &running.control).map_err(|halt| match halt {
            Halt::Stopped(stop) => Error::new(ErrorKind::Stopped, format!("no proof is written: {stop}")),
            other => other.into(),
        })?;
        let caveat = if is_evidence { "" } else { ", but it shows nothing, since counting alone settles the puzzle" };
        Ok(Some(format!("the proof is in {}{caveat}; README.txt there says how to check it", folder.display())))
    }
}
