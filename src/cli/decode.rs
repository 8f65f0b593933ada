//! `decode`: another solver's answer as a verified board.

use std::path::PathBuf;

use peaceable::{Error, Status};

use super::{
    console::{Console, Exit},
    export::FormArguments,
    input::PuzzleArguments,
    output::OutputArguments,
    running::RunArguments,
};

const UNREAD_FORMAT: &str =
    "if the solver stopped at once, it may not read that format; older MaxSAT solvers need `wcnf-old`";

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  peaceable export queens | cadical | peaceable decode queens --answer -
  peaceable export knights -o k.lp; cbc k.lp solve solution k.sol; peaceable decode knights --answer k.sol")]
pub struct Arguments {
    /// A SAT, MaxSAT, PB or FlatZinc solver's output, or the result file of minisat or an ILP solver; `-` is standard input
    #[arg(long, value_name = "FILE")]
    answer: PathBuf,
    /// The export's bound, which the board must then reach
    #[arg(long, value_name = "E", allow_hyphen_values = true)]
    bound: Option<String>,
    #[command(flatten)]
    form: FormArguments,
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
        let (FormArguments { break_symmetry, as_solved, annotate, shuffle }, running) = (self.form, &self.running);
        running.options(console).ignored()?;
        let used: &[_] = if shuffle { &["--seed"] } else { &[] };
        running.limits.warn_of_no_engine("decode", running.engine.is_some(), used, console);
        let why = "`decode` reads only the placement";
        self.running.warn_of_idle_encodings(why, console);
        console.warn_of_idle(
            why,
            &[("--break-symmetry", break_symmetry), ("--as-solved", as_solved), ("--annotate", annotate)],
        );
        let mut input = self.puzzle.read()?;
        input.refuse_range("`decode`")?;
        let answer = input.paths.read(&self.answer)?;
        let printer = self.output.printer(&input)?;
        input.for_each(&self.running.limits, self.output.json, console, |console, puzzle| {
            let report = self.running.watch(console, |options| {
                let bound = self.bound.as_ref().map(|bound| puzzle.bound(bound, &options)).transpose()?;
                if shuffle {
                    puzzle.decode_shuffled(&answer, bound, &options)
                } else {
                    puzzle.decode(&answer, bound, &options)
                }
            })?;
            if report.status == Status::Unknown {
                console.note(UNREAD_FORMAT);
            }
            printer.show(console, &report)
        })
    }
}
