//! `export`: the model for another solver.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use peaceable::{Error, ExportFormat, ExportOptions};

use super::{
    console::{Console, Exit},
    input::{PuzzleArguments, PuzzleInput},
    paths::Destination,
    running::{RunArguments, parsed},
};

/// A longer puzzle is only named in a header.
const LONGEST_QUOTED_TEXT: usize = 10_000;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  peaceable export rooks n=12 k=3 -o rooks.cnf
  peaceable export knights --bound 33 --break-symmetry --to cnf | cadical
  peaceable export zarankiewicz rows=6 -o z6.lp")]
pub struct Arguments {
    /// cnf, wcnf, wcnf-old, opb, lp or mps [default: the extension of FILE; cnf on standard output]
    #[arg(long, value_name = "FORMAT", value_parser = parsed::<ExportFormat>)]
    to: Option<ExportFormat>,
    /// [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Put a CNF's projection on one line after the clauses, as Ganak needs it
    #[arg(long)]
    projection_last: bool,
    #[command(flatten)]
    kept: KeptArguments,
    #[command(flatten)]
    puzzle: PuzzleArguments,
    #[command(flatten)]
    running: RunArguments,
}

/// Which solutions an export keeps. `decode` takes the same arguments.
#[derive(clap::Args)]
pub struct KeptArguments {
    /// Only solutions whose objective is K or better; CNF needs this if there is an objective
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    pub bound: Option<i64>,
    /// Only one solution of each class under the rotations and reflections that keep the puzzle
    #[arg(long)]
    pub break_symmetry: bool,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let path = self.output.as_deref().filter(|&path| path != "-");
        let (format, input) = (self.format(path)?, self.puzzle.read()?);
        input.refuse_range("`export`")?;
        self.running.check_no_engine("export", console)?;
        if !format.has_clauses() {
            self.running.warn_of_idle_encodings(&format!("{format} has no clauses"), console);
        }
        console.warn_of_idle(
            "only CNF has a projection",
            &[("--projection-last", self.projection_last && format != ExportFormat::Cnf)],
        );
        let destination = input.paths.destination("--output", path.unwrap_or(Path::new("-")))?;
        let what =
            ExportOptions::new(format).break_symmetry(self.kept.break_symmetry).projection_last(self.projection_last);
        let what = self.kept.bound.into_iter().fold(what, ExportOptions::bound);
        let origin = origin("export", &self.puzzle, &input, self.options_as_words(format));
        input.for_each(&self.running.limits, false, console, |console, puzzle| {
            let options = self.running.options(console).origin(origin.clone());
            match &destination {
                Destination::File(_, file) => file.write(|out| peaceable::export(puzzle, &what, &options, out))?,
                Destination::StandardOutput => peaceable::export(puzzle, &what, &options, &mut console.out)?,
            }
            Ok(Exit::Done)
        })
    }

    fn format(&self, path: Option<&Path>) -> Result<ExportFormat, Error> {
        match (self.to, path) {
            (Some(format), _) => Ok(format),
            (None, None) => Ok(ExportFormat::Cnf),
            (None, Some(path)) => ExportFormat::of_path(path).ok_or_else(|| {
                let help = format!("add `--to FORMAT`, with one of {}", ExportFormat::ALL.iter().join(", "));
                Error::input(format!("the name {} does not tell the format", path.display())).help(help)
            }),
        }
    }

    /// The options that the bytes depend on. The file's name is not among them.
    fn options_as_words(&self, format: ExportFormat) -> impl Iterator<Item = String> {
        let options = [
            Some(format!("--to {format}")),
            self.kept.bound.map(|bound| format!("--bound {bound}")),
            self.kept.break_symmetry.then(|| "--break-symmetry".to_owned()),
            self.projection_last.then(|| "--projection-last".to_owned()),
            self.running.amo.map(|amo| format!("--amo {amo}")),
            self.running.cardinality.map(|cardinality| format!("--cardinality {cardinality}")),
        ];
        options.into_iter().flatten()
    }
}

/// Header lines with the command that makes a file again, and the puzzle's text if that command lacks it.
pub fn origin(
    verb: &str,
    puzzle: &PuzzleArguments,
    input: &PuzzleInput,
    options: impl Iterator<Item = String>,
) -> Vec<String> {
    let PuzzleArguments { words, text, with, .. } = puzzle;
    let command = (words.iter().map(|word| quoted(&word.to_string_lossy())))
        .chain(text.iter().map(|text| format!("-e {}", quoted(text))))
        .chain(with.iter().map(|statement| format!("--with {}", quoted(statement))))
        .chain(puzzle.grids().map(|(option, _, path)| format!("{option} {}", quoted(&path.to_string_lossy()))))
        .chain(puzzle.batch.iter().map(|path| format!("--batch {}", quoted(&path.to_string_lossy()))))
        .chain(options)
        .join(" ");
    let mut lines =
        vec![format!("Made by version {} with:", env!("CARGO_PKG_VERSION")), format!("peaceable {verb} {command}")];
    let source = input.text.as_str();
    if text.is_none() && source.len() <= LONGEST_QUOTED_TEXT {
        let is_changed = input.batch.names().next().is_some() || !with.is_empty() || puzzle.grids().next().is_some();
        let heading = if is_changed {
            "The puzzle, before that command's parameters and options change it:"
        } else {
            "The puzzle:"
        };
        lines.push(heading.to_owned());
        lines.extend(source.lines().filter(|line| !line.trim().is_empty()).map(|line| format!("  {line}")));
    }
    lines
}

/// As a shell reads it. `shlex` would also quote `n=8`.
fn quoted(word: &str) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "=-_./".contains(c));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
