//! `generate`: a new puzzle with exactly one solution.

use std::path::PathBuf;

use peaceable::{Error, GenerateOptions, Puzzle, Vary};

use super::{
    console::{Console, Exit},
    input::PuzzleArguments,
    output::PictureArguments,
    running::{RunArguments, parsed},
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  peaceable generate star-battle --vary regions --size 10x10 --seed 7 > new.puzzle
  peaceable generate akari --vary walls,numbers --size 14x14 --svg page.svg --style print
  peaceable generate queens n=10 --vary pieces")]
pub struct Arguments {
    /// What to draw anew: regions, numbers, walls, holes or pieces
    #[arg(long, value_name = "WHAT[,WHAT]", required = true, value_delimiter = ',', value_parser = parsed::<Vary>)]
    vary: Vec<Vary>,
    /// Start from a blank board, in place of the puzzle's own grids
    #[arg(long, value_name = "RxC", value_parser = size)]
    size: Option<(usize, usize)>,
    /// [default: one for each row]
    #[arg(long, value_name = "K")]
    region_count: Option<usize>,
    /// The percentage of walls [default: 20]
    #[arg(long, value_name = "P")]
    density: Option<u32>,
    /// Print a JSON object, with the puzzle's text and its solution
    #[arg(long)]
    json: bool,
    /// Draw the new puzzle, with no solution, in an SVG file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    picture: PictureArguments,
    #[command(flatten)]
    puzzle: PuzzleArguments,
    #[command(flatten)]
    running: RunArguments,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let input = self.puzzle.read()?;
        input.refuse_range("`generate`")?;
        if self.svg.as_ref().is_some_and(|path| path == "-") {
            return Err(Error::input("`generate` needs a file for `--svg`"));
        }
        let svg = self.svg.as_ref().map(|path| input.paths.destination("--svg", path)).transpose()?;
        self.running.check_engine(&[], console)?;
        if let Some((option, ..)) = self.puzzle.grids().next().filter(|_| self.size.is_some()) {
            console.warn_of_idle("`--size` drops the grids", &[(option, true)]);
        }
        console.catch_signals();
        let builder = input.builder_with(&input.batch.runs().next().unwrap_or_default());
        let report = self.running.watch(console, |options| builder.generate(&self.wanted(), &options))?;
        if self.json {
            console.json(&report)?;
        } else {
            console.write(|out| out.write_all(report.puzzle.as_deref().unwrap_or_default().as_bytes()))?;
            console.note(&report);
        }
        if let Some((svg, text)) = svg.zip(report.puzzle.as_ref()) {
            svg.save_svg(console, &self.picture.of(&Puzzle::parse(text)?.givens()).to_svg()?)?;
        }
        Ok(report.status.into())
    }

    fn wanted(&self) -> GenerateOptions {
        let wanted = GenerateOptions::new(self.vary.iter().copied());
        let wanted = self.size.into_iter().fold(wanted, |wanted, (rows, cols)| wanted.size(rows, cols));
        let wanted = self.region_count.into_iter().fold(wanted, GenerateOptions::region_count);
        self.density.into_iter().fold(wanted, GenerateOptions::density)
    }
}

pub fn size(text: &str) -> Result<(usize, usize), String> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let sides = rows.trim().parse().ok().zip(cols.trim().parse().ok());
    sides.ok_or("expected rows and columns, such as 10x10".into())
}
