//! Takes the runs of `solve` or `count` to a table or a sequence, and to a guess.

use std::{ops::ControlFlow, time::Duration};

use peaceable::{Error, ErrorKind, Options, Puzzle, Report, Sequence, Status};

use super::{
    console::{Console, Exit},
    input::PuzzleInput,
    output::{Format, OutputArguments},
    running::LimitArguments,
    sequence::{SequenceArguments, ValueFormat},
    table::{Column, Style, Table},
};

pub struct Results<'a> {
    input: &'a PuzzleInput,
    output: &'a OutputArguments,
    form: Form<'a>,
    /// The terms to guess from.
    guessed: Option<Sequence>,
    needs_objective: bool,
}

enum Form<'a> {
    /// The verb prints each run itself.
    Own,
    Table(Table<'a>),
    Values(ValueFormat),
}

impl<'a> Results<'a> {
    pub fn new(
        input: &'a PuzzleInput,
        output: &'a OutputArguments,
        arguments: &SequenceArguments,
        keys: &'a [String],
        is_table: bool,
        console: &mut Console,
    ) -> Result<Self, Error> {
        let batch = &input.batch;
        if arguments.guess && (batch.ranges().count() != 1 || !keys.is_empty()) {
            return Err(Error::input("`--guess` needs one range, and no `--by`").help("as in `n=1..20 --guess`"));
        }
        let has_index = output.format == Some(Format::Bfile) || arguments.guess;
        console.warn_of_idle("there is no b-file", &[("--offset", arguments.offset.is_some() && !has_index)]);
        let form = match output.format {
            _ if !is_table => Form::Own,
            Some(Format::Value) => Form::Values(ValueFormat::Lines),
            Some(Format::Data) => Form::Values(ValueFormat::Data(Sequence::new(batch).offset(1), Vec::new())),
            Some(Format::Bfile) => Form::Values(ValueFormat::Bfile(arguments.sequence(batch))),
            Some(Format::Csv) => Form::Table(Table::new(batch, keys, Style::Csv)),
            _ => Form::Table(Table::new(batch, keys, output.markup().map_or(Style::Aligned, Style::Markup))),
        };
        let guessed = arguments.guess.then(|| arguments.sequence(batch));
        Ok(Self { input, output, form, guessed, needs_objective: false })
    }

    /// For a verb whose values are objectives.
    pub fn of_objectives(self) -> Self {
        Self { needs_objective: self.output.is_sequence() || self.guessed.is_some(), ..self }
    }

    /// Calls `run` for each puzzle. It gives the report, and the columns that a table of it has.
    pub fn fill(
        mut self,
        limits: &LimitArguments,
        console: &mut Console,
        mut run: impl FnMut(&mut Console, &Puzzle) -> Result<(Report, Vec<Column>), Error>,
    ) -> Result<Exit, Error> {
        let exit = self.input.until_break(limits, self.output.json, console, |console, params, puzzle| {
            if self.needs_objective && puzzle.as_ref().is_ok_and(|puzzle| !puzzle.has_objective()) {
                self.guessed = None;
                let error = Error::input("a sequence needs a count or an objective, and this puzzle has no objective");
                return Ok(ControlFlow::Break(console.fail(&error.help("add one with `--with`, or use `count`"))));
            }
            let (report, columns, exit) = match puzzle.and_then(|puzzle| run(console, &puzzle)) {
                Ok((report, columns)) => {
                    let exit = report.status.into();
                    (report, Some(columns), exit)
                }
                Err(error) if error.kind() == ErrorKind::Io => return Err(error),
                Err(error) => {
                    let mut failed = Report::default();
                    (failed.status, failed.params) = (Status::Failed, params.into());
                    (failed, None, console.fail(&error))
                }
            };
            let goes_on = self.add(console, report, columns)?;
            Ok(if goes_on { ControlFlow::Continue(exit) } else { ControlFlow::Break(exit) })
        })?;
        match self.form {
            Form::Own => {}
            Form::Table(table) => table.finish(console)?,
            Form::Values(values) => values.finish(console)?,
        }
        let Some(sequence) = self.guessed else { return Ok(exit) };
        // A signal that has ended the range leaves its terms to guess from.
        let options =
            if console.cancel.is_cancelled() { Options::new() } else { limits.alone(Duration::ZERO, console) };
        let guess = sequence.guess(&options)?;
        match self.output.format {
            _ if self.output.json => console.json(&guess)?,
            None => console.line(guess)?,
            Some(_) => console.note(guess),
        }
        Ok(exit)
    }

    /// A run that ended in an error has no columns. Says whether later runs are of any use.
    fn add(&mut self, console: &mut Console, report: Report, columns: Option<Vec<Column>>) -> Result<bool, Error> {
        let gap = self.guessed.as_mut().and_then(|sequence| sequence.push(&report).err());
        // No table has a column for how far a stopped count came.
        let progress = report.share_done.filter(|_| !matches!(self.form, Form::Own)).map(|_| report.to_string());
        let goes_on = match (&mut self.form, columns) {
            (Form::Values(values), _) => values.add(console, &self.input.batch, &report)?,
            (Form::Table(table), Some(columns)) => table.add(console, report, columns).map(|()| true)?,
            _ => true,
        };
        progress.into_iter().for_each(|progress| console.note(progress));
        gap.into_iter().for_each(|gap| console.warn(gap.message()));
        Ok(goes_on)
    }
}
