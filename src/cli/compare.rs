//! `compare`: engines, encodings and sizes side by side.

mod contenders;

use std::time::Duration;

use itertools::Itertools;

use self::contenders::{Contender, ContenderArguments};
use super::{
    console::{Console, Exit},
    input::{Input, PuzzleArguments, value_of},
    output::{Format, OutputArguments},
    report::{Report, Status, shown_time},
    running::LimitArguments,
    runs::Runs,
};
use crate::{
    error::{Error, ErrorKind},
    render::{self, Series},
    solve::{
        Options,
        compare::{self, Trial, Verdict},
        count::Question,
    },
    syntax::Parsed,
};

/// Without a limit, the slowest engine would hold all the others up.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(after_help = "\
Each engine gets 10 seconds, unless --time-limit says otherwise. --svg plots time against size.

Examples:
  peaceable compare zarankiewicz rows=5
  peaceable compare queens n=4..10 --count --svg times.svg
  peaceable compare queens n=50 --engines cadical --amo all --format csv
  peaceable compare queen-domination --engines cadical --also-plain")]
pub struct Arguments {
    /// Count the solutions, instead of finding one
    #[arg(long)]
    count: bool,
    /// With --count: count classes under the board's symmetries
    #[arg(long, requires = "count")]
    up_to_symmetry: bool,
    /// With --count: ignore the objective
    #[arg(long, requires = "count")]
    all: bool,
    #[command(flatten)]
    contenders: ContenderArguments,
    #[command(flatten)]
    puzzle: PuzzleArguments,
    #[command(flatten)]
    limits: LimitArguments,
    #[command(flatten)]
    output: OutputArguments,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        if self.output.format.is_some_and(|format| format != Format::Csv) {
            return Err(Error::input("`compare` prints a table, `--format csv` or `--json`"));
        }
        self.output.refuse_svg_on_output("compare")?;
        let input = self.puzzle.read()?;
        let contenders =
            self.contenders.list(&Options { solver_command: self.limits.solver_cmd.clone(), ..Options::new() })?;
        let mut series = contenders
            .iter()
            .map(|contender| Series { name: contender.label.clone(), points: Vec::new() })
            .collect_vec();
        let mut is_first = true;
        let runs = Runs { input: &input, limits: &self.limits, json: self.output.json };
        let exit = runs.for_each(console, |console, mut parsed| {
            parsed.puzzle.objective.take_if(|_| self.all);
            let trials = self.trials(console, &parsed, &contenders)?;
            let reports = trials
                .iter()
                .zip(&contenders)
                .map(|(trial, contender)| report(&parsed, trial, contender))
                .collect_vec();
            for (report, series) in
                reports.iter().zip(&mut series).filter(|(report, _)| report.status.exit() <= Exit::No)
            {
                series.points.push((size_of_run(&input, &parsed), report.seconds));
            }
            self.show(console, &input, &reports, &contenders, std::mem::take(&mut is_first))?;
            verdict(&trials, &reports, &contenders)
        })?;
        if let Some(path) = self.output.svg.as_ref().filter(|_| !is_first) {
            series.retain(|series| !series.points.is_empty());
            let title = format!(
                "Time to {} {}",
                if self.count { "count" } else { "solve" },
                Some(input.recipe.text.whole().source_name()).filter(|name| *name != "-e").unwrap_or("the puzzle")
            );
            console
                .save(path, &render::plot(&title, input.ranges().next().map_or("rows", |(name, _)| name), &series))?;
        }
        Ok(exit)
    }

    fn trials(&self, console: &mut Console, parsed: &Parsed, contenders: &[Contender]) -> Result<Vec<Trial>, Error> {
        let question = self.count.then(|| Question { up_to_symmetry: self.up_to_symmetry, ..Question::default() });
        let trial = |contender: &Contender| {
            let running = self.limits.start(contender.options.clone().time_limit(DEFAULT_TIME_LIMIT), console)?;
            compare::trial(&parsed.puzzle, question.as_ref(), &running.options)
        };
        contenders.iter().map(trial).collect()
    }

    fn show(
        &self,
        console: &mut Console,
        input: &Input,
        reports: &[Report],
        contenders: &[Contender],
        is_first: bool,
    ) -> Result<(), Error> {
        // Engines that nobody asked for by name are not worth a line each when they do not apply.
        let (shown, left_out): (Vec<_>, Vec<_>) = reports
            .iter()
            .zip(contenders)
            .partition(|(report, contender)| contender.is_named || report.status != Status::NotApplicable);
        if self.output.json {
            return shown.into_iter().try_for_each(|(report, _)| console.json(report));
        }
        let is_csv = self.output.format.is_some();
        let is_shown = |param: &&(String, i64)| {
            is_csv || input.ranges().any(|(name, _)| name.to_lowercase() == param.0.to_lowercase())
        };
        let params = reports[0].params.iter().filter(is_shown).collect_vec();
        let columns = [
            "engine",
            "status",
            if self.count { "count" } else { "objective" },
            if is_csv { "seconds" } else { "time" },
            "variables",
            "clauses",
            "note",
        ];
        let headers = params.iter().map(|param| param.0.as_str()).chain(columns).map(String::from).collect_vec();
        let row = |(report, contender): (&Report, &Contender)| {
            let answer = report
                .count
                .clone()
                .or(report.objective.filter(|_| !self.count).map(|objective| objective.to_string()));
            let time = if is_csv { report.seconds.to_string() } else { shown_time(report.seconds) };
            let size = |field: &str| report.more.get(field).map(ToString::to_string);
            let cells = [
                Some(contender.label.clone()),
                Some(report.status.name()),
                answer,
                Some(time),
                size("variables"),
                size("clauses"),
                report.reason.clone(),
            ];
            params.iter().map(|param| param.1.to_string()).chain(cells.map(Option::unwrap_or_default)).collect_vec()
        };
        let rows = shown.into_iter().map(row).collect_vec();
        if is_csv {
            let lines = is_first.then_some(headers).into_iter().chain(rows).collect_vec();
            return lines
                .split_first()
                .map_or(Ok(()), |(first, rest)| console.write(|out| render::write_csv(out, first, rest)));
        }
        console.print(&format!("{}{}", if is_first { "" } else { "\n" }, render::table(&headers, &rows)))?;
        if left_out.is_empty() {
            Ok(())
        } else {
            console
                .line(format!("not applicable: {}", left_out.iter().map(|(_, contender)| &contender.label).join(", ")))
        }
    }
}

/// The value of the first range, or else the number of rows.
fn size_of_run(input: &Input, parsed: &Parsed) -> i64 {
    input
        .ranges()
        .next()
        .and_then(|(name, _)| value_of(&parsed.params, name))
        .unwrap_or(parsed.puzzle.board.rows.into())
}

fn report<'a>(parsed: &'a Parsed, trial: &'a Trial, contender: &Contender) -> Report<'a> {
    let mut report = match &trial.verdict {
        Verdict::Found(found) => Report { picture: None, ..Report::of_search(parsed, found, trial.time) },
        Verdict::Counted(counted) => Report::of_count(parsed, counted, trial.time),
        Verdict::Refused(error) => {
            let status = if error.kind() == ErrorKind::Rejected { Status::Rejected } else { Status::NotApplicable };
            Report { reason: Some(error.message().into()), ..Report::new(status, parsed, trial.time) }
        }
    };
    report.more = contender.settings();
    report.more.extend(
        trial
            .size
            .iter()
            .flat_map(|size| [("variables".into(), size.variables.into()), ("clauses".into(), size.clauses.into())]),
    );
    report.by_engine(contender.engine())
}

/// The exit code of the answer that the engines agree on.
fn verdict(trials: &[Trial], reports: &[Report], contenders: &[Contender]) -> Result<Exit, Error> {
    if let Some([(_, one), (_, other)]) = trials
        .iter()
        .zip(contenders)
        .array_combinations()
        .find(|[(one, _), (other, _)]| compare::contradict(&one.verdict, &other.verdict))
    {
        return Err(Error::new(ErrorKind::Rejected, format!("`{}` and `{}` disagree", one.label, other.label)));
    }
    let precedence = [Exit::Rejected, Exit::Done, Exit::No, Exit::Stopped];
    precedence
        .into_iter()
        .find(|&exit| reports.iter().any(|report| report.status.exit() == exit))
        .ok_or_else(|| Error::new(ErrorKind::Engine, "none of these engines applies"))
}
