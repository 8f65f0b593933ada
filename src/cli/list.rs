//! `list`: each solution once, as it is found.

use std::time::{Duration, Instant};

use super::{
    console::{Console, Exit},
    count::Selection,
    input::PuzzleArguments,
    output::OutputArguments,
    report::{Report, Status},
    running::RunArguments,
    runs::Runs,
};
use crate::{
    error::{Error, Halt},
    puzzle::Placement,
    render::{self, PlacementFormat},
    solve::list,
    syntax::Parsed,
};

/// A sheet of more boards could not be read, and would keep them all in memory.
const BOARDS_ON_A_SHEET: usize = 1000;
/// A solution that follows a longer pause is flushed at once; faster ones wait for the next flush.
const BURST: Duration = Duration::from_micros(200);

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  peaceable list queens n=6
  peaceable list queens --up-to-symmetry --svg twelve.svg
  peaceable list queens n=12 --limit 5 --format squares")]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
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
        if self.output.svg.is_some() {
            input.refuse_range("`--svg`")?;
        }
        let runs = Runs { input: &input, limits: &self.running.limits, json: self.output.json };
        runs.for_each(console, |console, mut parsed| {
            parsed.puzzle.objective.take_if(|_| self.selection.all);
            self.list(console, &parsed)
        })
    }

    fn list(&self, console: &mut Console, parsed: &Parsed) -> Result<Exit, Error> {
        let (puzzle, question) = (&parsed.puzzle, self.selection.question());
        let running = self.running.start_without_progress(console)?;
        let (started, mut sheet, mut listed) = (Instant::now(), Vec::new(), 0u64);
        let (mut objective, mut last_engine, mut last_time) = (None, "auto", Duration::ZERO);
        let mut receive = |solution: crate::verify::Verified, score, engine| {
            (objective, last_engine) = (puzzle.objective_of(score), engine);
            let (status, time) =
                (if objective.is_some() { Status::Optimal } else { Status::Solved }, started.elapsed());
            let report = Report { objective, bound: objective, ..Report::new(status, parsed, time) };
            self.print(console, &report.by_engine(engine).showing(puzzle, solution.placement(), &[]), listed == 0)?;
            if listed < 16 || time - last_time > BURST {
                console.flush()?;
            }
            (listed, last_time) = (listed + 1, time);
            sheet.extend(
                Some(solution.into_placement())
                    .filter(|_| self.output.svg.is_some() && listed <= BOARDS_ON_A_SHEET as u64),
            );
            Ok(())
        };
        let ended = list::solutions(puzzle, &question, &running.options, &mut receive, &running.control);
        let report = |status| Report::new(status, parsed, started.elapsed());
        let report = match ended {
            Ok(engine) if listed == 0 => report(Status::Infeasible).by_engine(engine),
            Ok(engine) => {
                let status = if question.limit == Some(listed) { Status::AtLeast } else { Status::Counted };
                Report { count: Some(listed.to_string()), objective, ..report(status).by_engine(engine) }
            }
            Err(Halt::Stopped(stop)) => report(Status::Unknown).by_engine(last_engine).stopped(stop),
            Err(halt) => return Err(halt.into()),
        };
        self.draw(console, parsed, &sheet, listed)?;
        match report.status.exit() {
            Exit::Done if self.output.json || self.output.format.is_some() => Ok(Exit::Done),
            Exit::Done => console.line(report.summary(self.selection.unit())).map(|()| Exit::Done),
            _ => self.output.show(console, &report),
        }
    }

    fn print(&self, console: &mut Console, report: &Report, is_first: bool) -> Result<(), Error> {
        match (report.picture, self.output.placement_format()) {
            (Some(picture), Some(format)) => console.write(|out| {
                let gap = if format == PlacementFormat::Grid && !is_first { "\n" } else { "" };
                out.write_all(gap.as_bytes())
                    .and_then(|()| render::write_placement(out, format, picture.puzzle, picture.placement))
            }),
            (Some(picture), None) if !self.output.json => console.line(render::board(&picture)),
            _ => console.json(report),
        }
    }

    fn draw(&self, console: &mut Console, parsed: &Parsed, sheet: &[Placement], listed: u64) -> Result<(), Error> {
        let Some(path) = self.output.svg.as_ref().filter(|_| listed > 0) else { return Ok(()) };
        if listed > sheet.len() as u64 {
            console.note(format!("warning: the sheet shows the first {} of {listed} boards", sheet.len()));
        }
        console.save(path, &render::svg_sheet(&parsed.puzzle, sheet)?)
    }
}
