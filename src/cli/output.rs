//! The arguments that say how to print, and a report printed that way.

use std::path::{Path, PathBuf};

use super::{
    console::{Console, Exit},
    report::{Report, Unit},
};
use crate::{
    error::Error,
    render::{self, PlacementFormat},
};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArguments {
    /// Print one JSON object a line
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
    /// Print the placement alone (grid, fen, squares), or a table (csv, bfile)
    #[arg(long, value_enum, hide_possible_values = true)]
    pub format: Option<Format>,
    /// Draw the result in an SVG file
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Grid,
    Fen,
    Squares,
    Csv,
    Bfile,
}

impl OutputArguments {
    pub fn placement_format(&self) -> Option<PlacementFormat> {
        match self.format? {
            Format::Grid => Some(PlacementFormat::Grid),
            Format::Fen => Some(PlacementFormat::Fen),
            Format::Squares => Some(PlacementFormat::Squares),
            Format::Csv | Format::Bfile => None,
        }
    }

    /// Fails for the formats that only `solve` and `count` have.
    pub fn refuse_tables(&self, verb: &str) -> Result<(), Error> {
        match self.format {
            Some(Format::Csv | Format::Bfile) => {
                Err(Error::input(format!("`{verb}` makes no table")).help("its formats are grid, fen and squares"))
            }
            _ => Ok(()),
        }
    }

    /// For a verb that prints its text whether or not it draws.
    pub fn refuse_svg_on_output(&self, verb: &str) -> Result<(), Error> {
        match self.svg.as_deref() {
            Some(path) if path == "-" => Err(Error::input(format!("`{verb}` needs a file for `--svg`"))),
            _ => Ok(()),
        }
    }

    /// Prints the report's board and summary in the chosen form, and draws the SVG.
    pub fn show(&self, console: &mut Console, report: &Report) -> Result<Exit, Error> {
        match (self.placement_format(), report.picture) {
            _ if self.json => console.json(report)?,
            (format, picture) if format.is_some() || self.svg.as_deref() == Some(Path::new("-")) => {
                if let Some((format, picture)) = format.zip(picture) {
                    console.write(|out| render::write_placement(out, format, picture.puzzle, picture.placement))?;
                }
                if report.status.exit() != Exit::Done {
                    console.note(report.summary(Unit::Solutions));
                }
            }
            (_, picture) => console.line(
                picture.map_or(String::new(), |picture| render::board(&picture)) + &report.summary(Unit::Solutions),
            )?,
        }
        self.draw(console, report).map(|()| report.status.exit())
    }

    pub fn draw(&self, console: &mut Console, report: &Report) -> Result<(), Error> {
        match (&self.svg, &report.picture) {
            (Some(path), Some(picture)) => console.save(path, &render::svg(picture)?),
            (Some(path), None) => {
                console.note(format!("there is no board to draw, so {} is not written", path.display()));
                Ok(())
            }
            (None, _) => Ok(()),
        }
    }
}
