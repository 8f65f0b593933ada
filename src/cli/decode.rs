//! `decode`: another solver's answer as a verified board.

use std::path::PathBuf;

use super::{
    console::{Console, Exit},
    export::SelectionArguments,
    input::PuzzleArguments,
    output::OutputArguments,
    report::{Report, Status},
    running::RunArguments,
    runs::Runs,
};
use crate::{
    error::Error,
    files,
    solve::decode::{Decoded, decode},
};

const UNREAD_FORMAT: &str =
    "if the solver stopped at once, it may not read that format; older MaxSAT solvers need `wcnf-old`";

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  peaceable export queens | cadical | peaceable decode queens --answer -
  peaceable export knights -o k.lp; cbc k.lp solve solution k.sol; peaceable decode knights --answer k.sol")]
pub struct Arguments {
    /// A SAT, MaxSAT or PB solver's output, or the result file of minisat, cbc, glpsol or HiGHS; `-` is standard input
    #[arg(long, value_name = "FILE")]
    answer: PathBuf,
    #[command(flatten)]
    selection: SelectionArguments,
    #[command(flatten)]
    puzzle: PuzzleArguments,
    #[command(flatten)]
    running: RunArguments,
    #[command(flatten)]
    output: OutputArguments,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        self.output.refuse_tables("decode")?;
        self.running.warn_of_idle_engine("decode", console);
        let input = self.puzzle.read()?;
        input.refuse_range("`decode`")?;
        let answer = files::read(&self.answer)?;
        let runs = Runs { input: &input, limits: &self.running.limits, json: self.output.json };
        runs.for_each(console, |console, parsed| {
            let (puzzle, running) = (&parsed.puzzle, self.running.start(console)?);
            let decoded = decode(puzzle, &answer, self.selection.bound, &running.control)?;
            let scope = puzzle.objective.as_ref().map(|_| match self.selection.bound {
                Some(bound) => format!("with an objective of {bound} or better"),
                None => "within the export's `--bound`, if it had one".into(),
            });
            let (status, verified, reason) = match &decoded {
                Decoded::Solution(verified) => (Status::Solved, Some(verified), None),
                Decoded::Unfinished(verified) => (Status::Feasible, Some(verified), Some("the solver did not finish")),
                Decoded::ClaimedOptimal(verified) => (Status::ClaimedOptimal, Some(verified), None),
                Decoded::ClaimedInfeasible => (Status::ClaimedInfeasible, None, scope.as_deref()),
                Decoded::Unknown => {
                    console.note(UNREAD_FORMAT);
                    (Status::Unknown, None, Some("the solver did not finish"))
                }
            };
            let mut report =
                Report { reason: reason.map(String::from), ..Report::new(status, &parsed, running.finish()) };
            if let Some(verified) = verified {
                report = report.showing(puzzle, verified.placement(), &[]);
                report.objective = puzzle.objective_of(verified.score());
            }
            self.output.show(console, &report)
        })
    }
}
