//! The arguments that say how to print, and a report printed that way.

use std::path::{Path, PathBuf};

use peaceable::{Error, Markup, Placement, PlacementFormat, Report, Style};

use super::{
    console::{Console, Exit},
    input::PuzzleInput,
    paths::Destination,
    running::parsed,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArguments {
    /// Print one JSON object a line
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
    /// Print the placement alone (grid, fen, squares), a table (csv, markdown, latex) or a sequence (value, data, bfile)
    #[arg(long, value_enum, hide_possible_values = true)]
    pub format: Option<Format>,
    /// Draw the result in an SVG file; `solve` draws a range as a sheet
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
    #[command(flatten)]
    pub picture: PictureArguments,
}

#[derive(clap::Args)]
pub struct PictureArguments {
    /// How to draw boards: screen, or print for black and white with no coordinates or key
    #[arg(long, value_name = "STYLE", value_parser = parsed::<Style>)]
    style: Option<Style>,
    /// Mark the empty cells that pieces attack
    #[arg(long)]
    attacks: bool,
}

impl PictureArguments {
    /// The placement as it is to be drawn.
    pub fn of(&self, placement: &Placement) -> Placement {
        let styled = placement.clone().styled(self.style.unwrap_or_default());
        if self.attacks { styled.showing_attacks() } else { styled }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Grid,
    Fen,
    Squares,
    Csv,
    Markdown,
    Latex,
    Value,
    Data,
    Bfile,
}

impl OutputArguments {
    pub fn placement_format(&self) -> Option<PlacementFormat> {
        match self.format? {
            Format::Grid => Some(PlacementFormat::Grid),
            Format::Fen => Some(PlacementFormat::Fen),
            Format::Squares => Some(PlacementFormat::Squares),
            _ => None,
        }
    }

    pub fn markup(&self) -> Option<Markup> {
        match self.format? {
            Format::Markdown => Some(Markup::Markdown),
            Format::Latex => Some(Markup::Latex),
            _ => None,
        }
    }

    /// Whether nothing but counts or objectives is printed.
    pub fn is_sequence(&self) -> bool {
        matches!(self.format, Some(Format::Value | Format::Data | Format::Bfile))
    }

    /// Fails for the formats that only `solve` and `count` have.
    pub fn refuse_tables(&self, verb: &str) -> Result<(), Error> {
        match self.format {
            Some(_) if self.placement_format().is_none() => {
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

    /// Checks that the SVG file can be written, and that there is one run to draw.
    pub fn printer(&self, input: &PuzzleInput) -> Result<Printer<'_>, Error> {
        if self.svg.is_some() {
            input.refuse_range("`--svg`")?;
        }
        Ok(Printer { arguments: self, svg: self.svg_destination(input)? })
    }

    /// For a verb that draws the SVG itself.
    pub fn text_printer(&self) -> Printer<'_> {
        Printer { arguments: self, svg: None }
    }

    pub fn svg_destination(&self, input: &PuzzleInput) -> Result<Option<Destination>, Error> {
        self.svg.as_ref().map(|path| input.paths.destination("--svg", path)).transpose()
    }

    /// Whether standard output is to hold a placement and nothing else.
    pub fn is_bare(&self) -> bool {
        self.placement_format().is_some() || self.svg.as_deref() == Some(Path::new("-"))
    }
}

/// A sheet of more boards could not be read, and would keep them all in memory.
pub const BOARDS_ON_A_SHEET: usize = 1000;

pub struct Printer<'a> {
    arguments: &'a OutputArguments,
    pub svg: Option<Destination>,
}

impl Printer<'_> {
    /// Prints the report, and draws the SVG.
    pub fn show(&self, console: &mut Console, report: &Report) -> Result<Exit, Error> {
        let exit = self.print(console, report)?;
        self.draw(console, report).map(|()| exit)
    }

    /// Prints the report's board and summary in the chosen form.
    pub fn print(&self, console: &mut Console, report: &Report) -> Result<Exit, Error> {
        let (arguments, exit) = (self.arguments, report.status.into());
        if arguments.json {
            console.json(report)?;
        } else if arguments.is_bare() {
            if let Some((format, placement)) = arguments.placement_format().zip(report.placement.as_ref()) {
                console.placement(placement, format)?;
            }
            if exit != Exit::Done {
                console.note(report);
            }
        } else {
            let board = report.placement.as_ref().map(|placement| arguments.picture.of(placement).to_ansi());
            console.line(format!("{}{report}", board.unwrap_or_default()))?;
        }
        Ok(exit)
    }

    pub fn draw(&self, console: &mut Console, report: &Report) -> Result<(), Error> {
        match (self.svg.as_ref().zip(self.arguments.svg.as_ref()), &report.placement) {
            (Some((svg, _)), Some(placement)) => {
                svg.save_svg(console, &self.arguments.picture.of(placement).to_svg()?)?
            }
            (Some((_, path)), None) => {
                console.note(format!("there is no board to draw, so {} is not written", path.display()));
            }
            (None, _) => {}
        }
        Ok(())
    }
}
