//! `solve`: one solution, the best one if there is an objective.

use std::path::PathBuf;

use itertools::Itertools;
use peaceable::{Error, Evidence, ProofFolder, Puzzle, Report};

use super::{
    console::{Console, Exit},
    input::{PuzzleArguments, PuzzleInput},
    origin::origin,
    output::{BOARDS_ON_A_SHEET, OutputArguments},
    proof::{ProofFolders, news_of},
    results::Results,
    running::RunArguments,
    sequence::SequenceArguments,
    table::Column,
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  peaceable solve knights rows=4 cols=5
  peaceable solve queens --with \"place queen on d4\" --svg queens.svg
  peaceable solve zarankiewicz rows=1..13 --format bfile
  peaceable solve knights --batch boards.txt --format value
  peaceable solve queens n=3 --proof proof")]
pub struct Arguments {
    /// Write a proof that there is no solution, or no better one, to this folder; a range fills in {NAME}
    #[arg(long, value_name = "DIR")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    puzzle: PuzzleArguments,
    #[command(flatten)]
    running: RunArguments,
    #[command(flatten)]
    output: OutputArguments,
    #[command(flatten)]
    sequence: SequenceArguments,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let (mut input, output) = (self.puzzle.read()?, &self.output);
        self.sequence.order(&mut input, console)?;
        let folders = self.proof.as_deref().map(|path| ProofFolders::new(path, &input, output.svg.as_deref()));
        let mut folders = folders.transpose()?;
        let (printer, sheet) = if input.batch.runs().len() > 1 {
            output.refuse_svg_on_output("solve")?;
            (output.text_printer(), output.svg_destination(&input)?)
        } else {
            (output.printer(&input)?, None)
        };
        self.running.check_engine(if folders.is_some() { &["--amo", "--cardinality"] } else { &[] }, console)?;
        let is_table =
            !output.json && output.placement_format().is_none() && (input.is_range() || output.format.is_some());
        let (results, mut boards) = (Results::new(&input, output, &self.sequence, &[], is_table, console)?, Vec::new());
        let exit = results.of_objectives().fill(&self.running.limits, console, |console, puzzle| {
            let proof = folders.as_mut().map(|folders| folders.claim(puzzle)).transpose()?;
            let report = self.solve(puzzle, console)?;
            if sheet.is_some() && boards.len() < BOARDS_ON_A_SHEET {
                let mut drawn = report.clone();
                drawn.placement = Some(output.picture.of(&drawn.placement.unwrap_or_else(|| puzzle.givens())));
                boards.push((puzzle.clone(), drawn));
            } else if sheet.is_some() {
                console.warn(format!("the sheet shows the first {BOARDS_ON_A_SHEET} boards"));
            }
            if is_table {
                printer.draw(console, &report)?;
            } else {
                if input.is_range() && !output.json && report.placement.is_none() {
                    let values = report.params.iter().map(|(name, value)| format!("{name}={value}")).join(" ");
                    console.note(format!("no board for {values}"));
                }
                printer.show(console, &report)?;
            }
            if let Some((path, folder)) = &proof {
                // The proof is still wanted if the reader of the board has gone.
                let flushed = console.flush();
                let evidence = self.prove(&input, puzzle, &report, folder, console)?;
                console.note(news_of(evidence, path));
                flushed?;
            }
            Ok((report, if puzzle.has_objective() { vec![Column::Objective, Column::Bound] } else { Vec::new() }))
        })?;
        if let Some(sheet) = sheet.filter(|_| !boards.is_empty()) {
            sheet.save_svg(console, &input.batch.svg_sheet(&boards)?)?;
        }
        Ok(exit)
    }

    /// Builds no board that nobody would see, if a formula gives the optimum.
    fn solve(&self, puzzle: &Puzzle, console: &Console) -> Result<Report, Error> {
        let needs_board = !self.output.is_sequence() || self.output.svg.is_some() || self.proof.is_some();
        let known = if needs_board { None } else { puzzle.solve_by_formula(&self.running.options(console))? };
        known.map_or_else(|| self.running.watch(console, |options| puzzle.solve(&options)), Ok)
    }

    fn prove(
        &self,
        input: &PuzzleInput,
        puzzle: &Puzzle,
        solved: &Report,
        folder: &ProofFolder,
        console: &mut Console,
    ) -> Result<Evidence, Error> {
        let words = ["--proof DIR".to_owned()].into_iter().chain(self.running.limits.plain.then(|| "--plain".into()));
        let origin = origin("solve", &self.puzzle, input, puzzle, words);
        console.time_spent += solved.time;
        self.running.watch(console, |options| puzzle.prove(solved, folder, &options.origin(origin)))
    }
}
