//! `draw`: the puzzle as it is set, with no solution.

use std::path::PathBuf;

use super::{
    console::{Console, Exit},
    input::PuzzleArguments,
};
use crate::{
    error::Error,
    puzzle::{Demand, Placement},
    render::{self, Picture},
    syntax::Recipe,
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  peaceable draw regions-queens --regions mine.csv
  peaceable draw akari --svg worksheet.svg")]
pub struct Arguments {
    /// Draw it in an SVG file instead
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    puzzle: PuzzleArguments,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let input = self.puzzle.read()?;
        input.refuse_range("`draw`")?;
        let params = input.combinations().next().unwrap_or_default();
        let parsed = Recipe { params, ..input.recipe }.parse()?;
        console.warn_of(&parsed.warnings);
        let given = parsed.puzzle.rules.iter().flat_map(|rule| {
            let (kind, cells) = match &rule.demand {
                Demand::Place { kind, cells } => (*kind, &cells[..]),
                _ => (0, &[][..]),
            };
            cells.iter().map(move |&pos| (pos, kind))
        });
        let picture = Picture { puzzle: &parsed.puzzle, placement: &Placement::new(given.collect()), marked: &[] };
        match &self.svg {
            Some(path) => console.save(path, &render::svg(&picture)?),
            None => console.print(&render::board(&picture)),
        }
        .map(|()| Exit::Done)
    }
}
