//! `draw`: the puzzle as it is set, with no solution.

use std::path::PathBuf;

use peaceable::Error;

use super::{
    console::{Console, Exit},
    input::PuzzleArguments,
    output::PictureArguments,
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  peaceable draw regions-queens --regions mine.csv
  peaceable draw akari --style print --svg worksheet.svg")]
pub struct Arguments {
    /// Draw it in an SVG file instead
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    picture: PictureArguments,
    #[command(flatten)]
    puzzle: PuzzleArguments,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let input = self.puzzle.read()?;
        input.refuse_range("`draw`")?;
        let svg = self.svg.map(|path| input.paths.destination("--svg", &path)).transpose()?;
        let puzzle = input.builder_with(&input.batch.runs().next().unwrap_or_default()).build()?;
        puzzle.warnings().for_each(|warning| console.note(warning));
        let givens = self.picture.of(&puzzle.givens());
        match svg {
            Some(svg) => svg.save_svg(console, &givens.to_svg()?)?,
            None => console.print(&givens.to_ansi())?,
        }
        Ok(Exit::Done)
    }
}
