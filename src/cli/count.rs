//! `count`: the exact number of solutions.

use std::path::PathBuf;

use super::{
    console::{Console, Exit},
    input::PuzzleArguments,
    output::{Format, OutputArguments},
    report::{Report, Status, Unit},
    running::RunArguments,
    runs::Runs,
    table::{Column, Table},
};
use crate::{
    error::Error,
    render,
    solve::count::{self, Keeping, Question, shard::Shard},
    source::Source,
};

/// Which solutions are meant, for `count` and `list`.
#[derive(clap::Args)]
pub struct Selection {
    /// Take solutions that a rotation or reflection of the board exchanges as one
    #[arg(long)]
    pub up_to_symmetry: bool,
    /// Take solutions that differ by an exchange of colours as one
    #[arg(long, alias = "swap-colors")]
    pub swap_colours: bool,
    /// Ignore the objective, and take every solution, not only the best
    #[arg(long)]
    pub all: bool,
    /// Stop at K solutions
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
    pub limit: Option<u64>,
}

impl Selection {
    pub fn unit(&self) -> Unit {
        if self.up_to_symmetry || self.swap_colours { Unit::Classes } else { Unit::Solutions }
    }

    pub fn question(&self) -> Question {
        Question {
            up_to_symmetry: self.up_to_symmetry,
            swap_colours: self.swap_colours,
            by_first_row: false,
            limit: self.limit,
        }
    }
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  peaceable count queens n=1..17 --up-to-symmetry
  peaceable count knights --all --by knights
  peaceable count regions-queens --regions mine.txt --limit 2
  peaceable count queens n=22 --shard 3/8 --checkpoint 3.checkpoint > 3.json")]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Split the count by an expression's value, or by `first-row`
    #[arg(long, value_name = "KEY", allow_hyphen_values = true)]
    by: Option<String>,
    /// Save finished work to this file, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Do share I of K, and print a result for `merge`
    #[arg(long, value_name = "I/K", conflicts_with_all = ["limit", "format"])]
    shard: Option<Shard>,
    #[command(flatten)]
    puzzle: PuzzleArguments,
    #[command(flatten)]
    running: RunArguments,
    #[command(flatten)]
    output: OutputArguments,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let (mut input, output) = (self.puzzle.read()?, &self.output);
        if output.svg.is_some() || output.placement_format().is_some() {
            return Err(Error::input("`count` has no placement to print or draw")
                .help("`solve` and `list` have; the formats of `count` are csv and bfile"));
        }
        let is_kept = self.checkpoint.is_some() || self.shard.is_some();
        if is_kept {
            input.refuse_range("a checkpoint or a shard")?;
        }
        let by_first_row = self.by.as_deref().is_some_and(Question::names_first_row);
        input.recipe.key = self.by.as_ref().filter(|_| !by_first_row).map(|key| Source::new("--by", key));
        let question = Question { by_first_row, ..self.selection.question() };
        let mut table = Table::new(&input, output.format)?;
        if self.by.is_some() && input.is_range() && output.format == Some(Format::Bfile) {
            console
                .warn("the index is the key's value, and starts again in each run; `--format csv` names the run too");
        }
        let runs = Runs { input: &input, limits: &self.running.limits, json: self.output.json };
        runs.for_each(console, |console, mut parsed| {
            parsed.puzzle.objective.take_if(|_| self.selection.all);
            let fingerprint = if is_kept {
                count::fingerprint(&input.recipe.wording(&parsed.params)?, &parsed.puzzle, &question)
            } else {
                String::new()
            };
            let keeping = Keeping { fingerprint, checkpoint: self.checkpoint.as_deref(), shard: self.shard };
            keeping.progress().inspect(|progress| console.note(format!("resuming: {progress}")));
            let running = self.running.start(console)?;
            let (counted, engine) =
                count::count(&parsed.puzzle, &question, &keeping, &running.options, &running.control)?;
            let report = Report::of_count(&parsed, &counted, running.finish()).by_engine(&engine);
            if report.status == Status::Unknown {
                keeping.progress().inspect(|progress| console.note(format!("{progress}; the same command resumes")));
            }
            if self.by.is_some() && report.status == Status::AtLeast {
                console.note("a count that reaches `--limit` is not split");
            }
            if output.json || self.shard.is_some() {
                console.json(&report).map(|()| report.status.exit())
            } else if input.is_range() || output.format.is_some() {
                table.add(console, &report, &self.columns(parsed.puzzle.objective.is_some()))
            } else {
                show(console, &report, self.by.as_deref().unwrap_or_default(), self.selection.unit())
            }
        })
    }

    fn columns(&self, has_objective: bool) -> Vec<Column> {
        let (is_split, of_classes) = (self.by.is_some(), self.selection.unit() == Unit::Classes);
        let columns = [
            (Column::Key, is_split),
            (Column::Count, true),
            (Column::Solutions, is_split && of_classes),
            (Column::Objective, has_objective),
        ];
        columns.into_iter().filter(|(_, wanted)| *wanted).map(|(column, _)| column).collect()
    }
}

/// Prints one count for people, with its table if it is split by `key`.
pub fn show(console: &mut Console, report: &Report, key: &str, unit: Unit) -> Result<Exit, Error> {
    if let Some(parts) = report.by.as_ref().filter(|parts| !parts.is_empty()) {
        let headers: &[&str] = if unit == Unit::Classes { &[key, "classes", "solutions"] } else { &[key, "solutions"] };
        let rows: Vec<Vec<String>> = parts
            .iter()
            .map(|part| {
                [part.value.to_string(), part.count.clone()].into_iter().chain(part.solutions.clone()).collect()
            })
            .collect();
        console.print(&render::table(&headers.iter().map(|header| header.to_string()).collect::<Vec<_>>(), &rows))?;
    }
    console.line(report.summary(unit)).map(|()| report.status.exit())
}
