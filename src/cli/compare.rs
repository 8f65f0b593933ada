//! `compare`: engines, encodings and sizes side by side.

use std::path::PathBuf;

use itertools::Itertools;
use peaceable::{Batch, Compared, Error, Lineup, Options};

use super::{
    columns,
    console::{Console, Exit},
    count::SelectionArguments,
    input::{PuzzleArguments, PuzzleInput},
    output::{Format, OutputArguments},
    paths::Destination,
    progress::Spinner,
    running::{EncodingLists, LimitArguments},
    scores::{self, Layout},
};

#[derive(clap::Args)]
#[command(after_help = "\
Each run gets 10 seconds, unless --time-limit says otherwise. --svg plots time against size.
--solver-cmd may be repeated, and may start with NAME=. Its placeholder picks the format:
{} or {cnf}, {wcnf}, {wcnf-old}, {opb}, {lp}, {mps} or {fzn}.

Examples:
  peaceable compare zarankiewicz rows=5
  peaceable compare queens n=4..10 --count --svg times.svg
  peaceable compare queens n=50 --engines cadical --amo all --format csv
  peaceable compare queen-domination --engines cadical --also-plain
  peaceable compare zarankiewicz rows=4..7 --solver-cmd 'clasp {opb}' --solver-cmd 'cbc {lp}' --seeds 1..3 --cactus c.svg")]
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
    #[command(flatten)]
    encodings: EncodingLists,
    /// Run each SAT engine and outside solver a second time, with --plain
    #[arg(long)]
    also_plain: bool,
    /// Repeat each run with these seeds, as in 1..5, and give the median and the range
    #[arg(long, value_name = "SEEDS", conflicts_with = "seed")]
    seeds: Option<String>,
    /// Plot the runs solved against time, in an SVG file
    #[arg(long, value_name = "FILE")]
    cactus: Option<PathBuf>,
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
        let (svg, cactus, lineup) = (self.output.svg_destination(&input)?, self.cactus(&input)?, self.lineup()?);
        let selection = SelectionArguments { up_to_symmetry: self.up_to_symmetry, all: self.all, ..Default::default() };
        let counted = self.count.then(|| selection.get());
        let (axis, mut sizes) = (input.batch.ranges().next(), Vec::new());
        let is_csv = self.output.format == Some(Format::Csv);
        let mut layout = Layout { is_csv, counts: self.count, params: Vec::new() };
        let exit = input.for_each(&self.limits, self.output.json, console, |console, puzzle| {
            // Every run has the whole limit, of which PAR-2 is made.
            let options = self.limits.time_limit.into_iter().fold(self.limits.options(console), Options::time_limit);
            let compare = |options| puzzle.compare(&lineup, counted.as_ref(), &options);
            let compared = Spinner::during(self.limits.verbose, options, compare)?;
            let params = if is_csv { puzzle.params().iter().collect() } else { input.ranges_of(puzzle).collect_vec() };
            layout.params = params.into_iter().map(|(name, _)| name.clone()).collect();
            self.show(console, &layout, &compared, sizes.is_empty())?;
            let exit = compared.verdict.clone().map(Exit::from);
            let size = axis.zip(compared.reports.first()).and_then(|(name, report)| report.param(name));
            sizes.push((size.unwrap_or(puzzle.rows() as i64), compared));
            exit
        })?;
        if sizes.is_empty() {
            return Ok(exit);
        }
        self.sum_up(console, &layout, &sizes)?;
        let name = if self.puzzle.text.is_some() { "the puzzle".into() } else { input.text.name() };
        let title = format!("Time to {} {name}", if self.count { "count" } else { "solve" });
        svg.iter()
            .try_for_each(|svg| svg.save_svg(console, &Compared::plot(&title, axis.unwrap_or("rows"), &sizes)))?;
        cactus.iter().try_for_each(|svg| svg.save_svg(console, &Compared::cactus(&title, &sizes)))?;
        Ok(exit)
    }

    fn lineup(&self) -> Result<Lineup, Error> {
        let (amo, cardinality) = self.encodings.get()?;
        let lineup =
            Lineup::new().engines(&self.engines).amo(&amo).cardinality(&cardinality).also_plain(self.also_plain);
        // The options have the first.
        let lineup = lineup.solvers(self.limits.solver_cmd.iter().skip(1));
        let Some(text) = &self.seeds else { return Ok(lineup) };
        let seeds: Result<Vec<u64>, _> =
            Batch::new(None, [("--seeds", &text[..])])?.runs().map(|run| run[0].1.try_into()).collect();
        Ok(lineup.seeds(seeds.map_err(|_| Error::input(format!("`--seeds {text}`: a seed is not negative")))?))
    }

    fn cactus(&self, input: &PuzzleInput) -> Result<Option<Destination>, Error> {
        match &self.cactus {
            Some(path) if path == "-" || self.cactus == self.output.svg => {
                Err(Error::input("`--cactus` needs a file of its own"))
            }
            path => path.as_ref().map(|path| input.paths.destination("--cactus", path)).transpose(),
        }
    }

    /// Prints one puzzle's rows, unless they wait to be one table.
    fn show(&self, console: &mut Console, layout: &Layout, compared: &Compared, is_first: bool) -> Result<(), Error> {
        let lines = layout.lines(compared.reports.iter());
        if self.output.json {
            return compared.reports.iter().try_for_each(|report| console.json(report));
        }
        if layout.is_csv {
            return console.write(|out| columns::write_csv(out, &lines[usize::from(!is_first)..]));
        }
        if self.output.markup().is_some() {
            return Ok(());
        }
        console.print(&format!("{}{}", if is_first { "" } else { "\n" }, columns::aligned(&lines[0], &lines[1..])))?;
        if compared.left_out.is_empty() {
            Ok(())
        } else {
            console.line(format!("not applicable: {}", compared.left_out.join(", ")))
        }
    }

    /// Prints the rows that have waited, and the scores if an engine has run more than once.
    fn sum_up(&self, console: &mut Console, layout: &Layout, sizes: &[(i64, Compared)]) -> Result<(), Error> {
        let (markup, reports) = (self.output.markup(), sizes.iter().flat_map(|(_, compared)| &compared.reports));
        if let Some(markup) = markup {
            console.print(&markup.table(&layout.lines(reports)))?;
        }
        if self.output.json || layout.is_csv || sizes.len() == 1 && self.seeds.is_none() {
            return Ok(());
        }
        let lines = scores::scores(sizes);
        let table = markup.map_or_else(|| columns::aligned(&lines[0], &lines[1..]), |markup| markup.table(&lines));
        console.print(&format!("\n{table}"))
    }
}
