//! `compare`: engines, encodings and sizes side by side.

use std::str::FromStr;

use itertools::Itertools;
use peaceable::{AmoEncoding, CardinalityEncoding, Compared, Error, Lineup, Report};

use super::{
    columns,
    console::{Console, Exit},
    count::SelectionArguments,
    input::{PuzzleArguments, PuzzleInput},
    output::{Format, OutputArguments},
    progress::Spinner,
    running::LimitArguments,
};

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
    /// The engines to run [default: every one that can prove its answer]
    #[arg(long, alias = "engine", value_name = "A,B", value_delimiter = ',')]
    engines: Vec<String>,
    /// The "at most one" encodings to run each SAT engine with, or `all`
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    amo: Vec<String>,
    /// The cardinality encodings to run each SAT engine with, or `all`
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    cardinality: Vec<String>,
    /// Run each SAT engine a second time, without implied constraints and symmetry breaking
    #[arg(long)]
    also_plain: bool,
    #[command(flatten)]
    puzzle: PuzzleArguments,
    #[command(flatten)]
    limits: LimitArguments,
    #[command(flatten)]
    output: OutputArguments,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        if self.output.is_sequence() || self.output.placement_format().is_some() {
            return Err(
                Error::input("`compare` prints a table or `--json`").help("its formats are csv, markdown and latex")
            );
        }
        self.output.refuse_svg_on_output("compare")?;
        let input = self.puzzle.read()?;
        let svg = self.output.svg_destination(&input)?;
        let lineup = Lineup::new().engines(&self.engines).also_plain(self.also_plain);
        let lineup = lineup.amo(&encodings(&self.amo, AmoEncoding::ALL)?);
        let lineup = lineup.cardinality(&encodings(&self.cardinality, CardinalityEncoding::ALL)?);
        let selection = SelectionArguments { up_to_symmetry: self.up_to_symmetry, all: self.all, ..Default::default() };
        let counted = self.count.then(|| selection.get());
        let (axis, mut sizes) = (input.batch.ranges().next(), Vec::new());
        let mut marked_up = Vec::new();
        let exit = input.for_each(&self.limits, self.output.json, console, |console, puzzle| {
            let compare = |options| puzzle.compare(&lineup, counted.as_ref(), &options);
            let compared = Spinner::during(self.limits.verbose, self.limits.options(console), compare)?;
            let lines = self.lines(&input, puzzle.params(), &compared);
            if self.output.markup().is_some() {
                marked_up.extend(lines.into_iter().skip(usize::from(!sizes.is_empty())));
            } else {
                self.show(console, &lines, &compared, sizes.is_empty())?;
            }
            let exit = compared.verdict.clone().map(Exit::from);
            let size = axis.zip(compared.reports.first()).and_then(|(name, report)| report.param(name));
            sizes.push((size.unwrap_or(puzzle.rows() as i64), compared));
            exit
        })?;
        self.output.markup().iter().try_for_each(|markup| console.print(&markup.table(&marked_up)))?;
        if let Some(svg) = svg.filter(|_| !sizes.is_empty()) {
            let name = if self.puzzle.text.is_some() { "the puzzle".into() } else { input.text.name() };
            let title = format!("Time to {} {name}", if self.count { "count" } else { "solve" });
            svg.save_svg(console, &Compared::plot(&title, axis.unwrap_or("rows"), &sizes))?;
        }
        Ok(exit)
    }

    fn is_csv(&self) -> bool {
        self.output.format == Some(Format::Csv)
    }

    /// The headers, and a row for each engine.
    fn lines(&self, input: &PuzzleInput, params: &[(String, i64)], compared: &Compared) -> Vec<Vec<String>> {
        let is_csv = self.is_csv();
        let is_range = |param: &str| input.batch.ranges().any(|name| name.to_lowercase() == param.to_lowercase());
        let params = params.iter().filter(|(name, _)| is_csv || is_range(name)).collect_vec();
        let (answer, time) = (if self.count { "count" } else { "objective" }, if is_csv { "seconds" } else { "time" });
        let columns = ["engine", "status", answer, time, "variables", "clauses", "note"];
        let headers = params.iter().map(|param| param.0.as_str()).chain(columns).map(String::from).collect_vec();
        let row = |report| params.iter().map(|param| param.1.to_string()).chain(self.cells(report)).collect_vec();
        [headers].into_iter().chain(compared.reports.iter().map(row)).collect()
    }

    fn show(
        &self,
        console: &mut Console,
        lines: &[Vec<String>],
        compared: &Compared,
        is_first: bool,
    ) -> Result<(), Error> {
        if self.output.json {
            return compared.reports.iter().try_for_each(|report| console.json(report));
        }
        if self.is_csv() {
            return console.write(|out| columns::write_csv(out, &lines[usize::from(!is_first)..]));
        }
        console.print(&format!("{}{}", if is_first { "" } else { "\n" }, columns::aligned(&lines[0], &lines[1..])))?;
        if compared.left_out.is_empty() {
            Ok(())
        } else {
            console.line(format!("not applicable: {}", compared.left_out.join(", ")))
        }
    }

    fn cells(&self, report: &Report) -> [String; 7] {
        fn text(value: Option<impl ToString>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        let trial = report.trial.clone().unwrap_or_default();
        [
            trial.label,
            report.status.to_string(),
            if self.count { text(report.count.as_ref()) } else { text(report.objective) },
            if self.is_csv() { report.seconds().to_string() } else { report.shown_time() },
            text(trial.variables),
            text(trial.clauses),
            text(report.reason.as_ref()),
        ]
    }
}

/// `all` stands for every one but `auto`.
fn encodings<E: Copy + Default + PartialEq + FromStr<Err = Error>>(
    names: &[String],
    all: &[E],
) -> Result<Vec<E>, Error> {
    match names {
        [name] if name == "all" => Ok(all.iter().copied().filter(|&encoding| encoding != E::default()).collect()),
        _ => names.iter().map(|name| name.trim().parse()).collect(),
    }
}
