//! `count`: the exact number of solutions.

use std::path::PathBuf;

use peaceable::{Attachment, Error, Part, Report, Selection, Shard, Status, Text};

use super::{
    columns,
    console::{Console, Exit},
    input::PuzzleArguments,
    output::OutputArguments,
    results::Results,
    running::{RunArguments, parsed},
    sequence::SequenceArguments,
    table::Column,
};

/// Which solutions are meant, for `count` and `list`.
#[derive(Default, clap::Args)]
pub struct SelectionArguments {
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

impl SelectionArguments {
    pub fn get(&self) -> Selection {
        let mut selection = self.limit.into_iter().fold(Selection::new(), Selection::limit);
        if self.up_to_symmetry {
            selection = selection.up_to_symmetry();
        }
        if self.swap_colours {
            selection = selection.swap_colours();
        }
        if self.all { selection.all() } else { selection }
    }
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  peaceable count queens n=1..17 --up-to-symmetry
  peaceable count knights --all --by knights
  peaceable count queens n=4..10 --by first-row --format bfile
  peaceable count regions-queens --regions mine.txt --limit 2
  peaceable count queens n=22 --shard 3/8 --checkpoint 3.checkpoint > 3.json")]
pub struct Arguments {
    #[command(flatten)]
    selection: SelectionArguments,
    /// Split the count by an expression's value, or by `first-row`; give it twice for two keys
    #[arg(long, value_name = "KEY", allow_hyphen_values = true)]
    by: Vec<String>,
    /// Save finished work to this file, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Do share I of K, and print a result for `merge`
    #[arg(long, value_name = "I/K", value_parser = parsed::<Shard>, conflicts_with_all = ["limit", "format", "guess"])]
    shard: Option<Shard>,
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
        if output.svg.is_some() || output.placement_format().is_some() {
            return Err(Error::input("`count` has no placement to print or draw").help(
                "`solve` and `list` have; the formats of `count` are csv, markdown, latex, value, data and bfile",
            ));
        }
        if self.checkpoint.is_some() || self.shard.is_some() {
            input.refuse_range("a checkpoint or a shard")?;
        }
        let mut selection = self.shard.into_iter().fold(self.selection.get(), Selection::shard);
        if let Some(path) = &self.checkpoint {
            input.paths.check_checkpoint(path)?;
            selection = selection.checkpoint(path);
        }
        if let Some(third) = self.by.get(2) {
            return Err(Error::input(format!("a count is split by two keys at most, and `{third}` is a third")));
        }
        if let Some(key) = self.by.first() {
            input.builder = input.builder.attach(Attachment::Key, Text::new("--by", key));
            selection = self.by[1..].iter().fold(selection, |selection, key| selection.then_by(key));
        }
        self.sequence.order(&mut input, console)?;
        // Any engine can have the units of a count handed to it on several threads.
        self.running.check_engine(&["--threads"], console)?;
        let is_table = !output.json && self.shard.is_none() && (input.is_range() || output.format.is_some());
        let results = Results::new(&input, output, &self.sequence, &self.by, is_table, console)?;
        results.fill(&self.running.limits, console, |console, puzzle| {
            let report = self.running.watch(console, |options| puzzle.count(&selection, &options))?;
            if !self.by.is_empty() && report.status == Status::AtLeast {
                console.note("a count that reaches `--limit` is not split");
            }
            if output.json || self.shard.is_some() {
                console.json(&report)?;
            } else if !is_table {
                show(console, &report, &self.by)?;
            }
            let columns = self.columns(&report, puzzle.has_objective());
            Ok((report, columns))
        })
    }

    fn columns(&self, report: &Report, has_objective: bool) -> Vec<Column> {
        let columns = [
            (Column::Key, !self.by.is_empty()),
            (Column::SecondKey, self.by.len() > 1),
            (Column::Count, true),
            (Column::Solutions, !self.by.is_empty() && report.counts_classes),
            (Column::Objective, has_objective && !self.selection.all),
        ];
        columns.into_iter().filter(|(_, wanted)| *wanted).map(|(column, _)| column).collect()
    }
}

/// Prints one count for people, with its table if it is split by `keys`.
pub fn show(console: &mut Console, report: &Report, keys: &[String]) -> Result<Exit, Error> {
    if let Some(parts) = report.by.as_ref().filter(|parts| !parts.is_empty()) {
        let counts = report.counts_classes.then_some("classes").into_iter().chain(["solutions"]);
        let headers: Vec<String> = keys.iter().cloned().chain(counts.map(String::from)).collect();
        let row = |part: &Part| {
            let values = [part.value].into_iter().chain(part.second).map(|value| value.to_string());
            values.chain([&part.count].into_iter().chain(&part.solutions).map(ToString::to_string)).collect()
        };
        console.print(&columns::aligned(&headers, &parts.iter().map(row).collect::<Vec<_>>()))?;
    }
    console.line(report).map(|()| report.status.into())
}
