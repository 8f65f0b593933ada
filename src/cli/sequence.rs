//! The arguments that concern sequences, and the formats that print nothing but values.

use itertools::Itertools;
use peaceable::{Batch, Error, ErrorKind, Report, Sequence};

use super::{console::Console, input::PuzzleInput};

#[derive(clap::Args)]
#[command(next_help_heading = "Sequences")]
pub struct SequenceArguments {
    /// Number a b-file's terms from K [default: the one range, or else 1]
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    pub offset: Option<i64>,
    /// Run two ranges by antidiagonals, the first rising along each
    #[arg(long)]
    antidiagonals: bool,
    /// After one range, guess a linear recurrence and a polynomial for the values
    #[arg(long)]
    pub guess: bool,
}

impl SequenceArguments {
    pub fn order(&self, input: &mut PuzzleInput, console: &mut Console) -> Result<(), Error> {
        if self.antidiagonals {
            let whole = input.batch.order_by_antidiagonals()?;
            if whole < input.batch.runs().len() {
                console.warn(format!("after the first {whole} runs, the antidiagonals lack what the ranges leave out"));
            }
        }
        Ok(())
    }

    pub fn sequence(&self, batch: &Batch) -> Sequence {
        self.offset.into_iter().fold(Sequence::new(batch), Sequence::offset)
    }
}

pub enum ValueFormat {
    /// `--format value`.
    Lines,
    /// `--format data`, and its terms so far. A line that was printed in parts would be cut by notes and progress.
    Data(Sequence, Vec<String>),
    Bfile(Sequence),
}

impl ValueFormat {
    /// Prints a run's values. Says whether those of later runs can follow.
    pub fn add(&mut self, console: &mut Console, batch: &Batch, report: &Report) -> Result<bool, Error> {
        let (Self::Data(sequence, _) | Self::Bfile(sequence)) = self else {
            match report.values()? {
                Some(values) => values.iter().try_for_each(|value| console.line(value))?,
                // An empty line keeps the later values beside their runs.
                None if batch.runs().len() > 1 => console.line("").map(|()| note_no_value(console, batch, report))?,
                None => note_no_value(console, batch, report),
            }
            return Ok(true);
        };
        let terms = match sequence.push(report) {
            Err(gap) if gap.kind() == ErrorKind::Stopped => {
                console.warn(gap.message());
                return Ok(false);
            }
            terms => terms?,
        };
        if terms.is_empty() {
            note_no_value(console, batch, report);
        }
        match self {
            Self::Data(_, line) => line.extend(terms.into_iter().map(|(_, value)| value)),
            _ => terms.iter().try_for_each(|(index, value)| console.line(format!("{index} {value}")))?,
        }
        Ok(true)
    }

    pub fn finish(self, console: &mut Console) -> Result<(), Error> {
        match self {
            Self::Data(_, line) if !line.is_empty() => console.line(line.join(", ")),
            _ => Ok(()),
        }
    }
}

fn note_no_value(console: &mut Console, batch: &Batch, report: &Report) {
    let params = batch.names().filter_map(|name| Some(format!("{name}={}", report.param(name)?))).join(" ");
    let run = if params.is_empty() { params } else { format!(" for {params}") };
    let why = if report.by.is_some() { "there is no solution".into() } else { report.status.to_string() };
    console.note(format!("no value{run}: {why}"));
}
