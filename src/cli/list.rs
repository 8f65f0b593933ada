//! `list`: each solution once, as it is found.

use std::time::Duration;

use peaceable::{Error, Placement, Puzzle, Report, Selection};

use super::{
    console::{Console, Exit},
    count::SelectionArguments,
    input::PuzzleArguments,
    output::{BOARDS_ON_A_SHEET, OutputArguments, Printer},
    running::RunArguments,
};

/// So many solutions are flushed at once, however fast they come.
const FIRST_FEW: usize = 16;
/// A solution that follows a longer pause is flushed at once; faster ones wait for the next flush.
const BURST: Duration = Duration::from_micros(200);

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  peaceable list queens n=6
  peaceable list queens --up-to-symmetry --svg twelve.svg
  peaceable list queens n=12 --limit 5 --format squares
  peaceable list queens n=12 --sample 3 --seed 7")]
pub struct Arguments {
    #[command(flatten)]
    selection: SelectionArguments,
    /// Draw K solutions, each uniformly and independently; --seed varies them
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..), conflicts_with = "limit")]
    sample: Option<u64>,
    #[command(flatten)]
    puzzle: PuzzleArguments,
    #[command(flatten)]
    running: RunArguments,
    #[command(flatten)]
    output: OutputArguments,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let input = self.puzzle.read()?;
        self.output.refuse_tables("list")?;
        self.output.refuse_svg_on_output("list")?;
        let printer = self.output.printer(&input)?;
        self.running
            .check_engine(if self.sample.is_some() { &["--seed", "--threads"] } else { &["--threads"] }, console)?;
        input.for_each(&self.running.limits, self.output.json, console, |console, puzzle| {
            self.list(console, &printer, puzzle)
        })
    }

    fn list(&self, console: &mut Console, printer: &Printer, puzzle: &Puzzle) -> Result<Exit, Error> {
        let (mut sheet, mut listed, mut last_time) = (Vec::new(), 0, Duration::ZERO);
        let mut previous = None;
        let selection = self.sample.into_iter().fold(self.selection.get(), Selection::sample);
        let report = puzzle.list(&selection, &self.running.options(console), |solution| {
            self.print(console, &solution, previous.as_ref())?;
            if listed < FIRST_FEW || solution.time - last_time > BURST {
                console.flush()?;
            }
            (listed, last_time) = (listed + 1, solution.time);
            previous = solution.placement;
            if printer.svg.is_some() && listed <= BOARDS_ON_A_SHEET {
                sheet.extend(previous.iter().map(|placement| self.output.picture.of(placement)));
            }
            Ok(())
        })?;
        match &printer.svg {
            Some(svg) if listed > 0 => {
                if listed > sheet.len() {
                    console.warn(format!("the sheet shows the first {} of {listed} boards", sheet.len()));
                }
                svg.save_svg(console, &puzzle.svg_sheet(&sheet)?)?;
            }
            _ => printer.draw(console, &report)?,
        }
        match report.status.into() {
            Exit::Done if self.output.json || self.output.format.is_some() => Ok(Exit::Done),
            _ => printer.print(console, &report),
        }
    }

    fn print(&self, console: &mut Console, solution: &Report, previous: Option<&Placement>) -> Result<(), Error> {
        match (&solution.placement, self.output.placement_format()) {
            (Some(placement), Some(format)) => console.placement(placement, format),
            (Some(placement), None) if !self.output.json => console.line(
                previous.into_iter().fold(self.output.picture.of(placement), Placement::differing_from).to_ansi(),
            ),
            _ => console.json(solution),
        }
    }
}
