//! What is to be drawn, and on what board.

use std::str::FromStr;

use crate::error::Error;

/// A part of a puzzle that [`generate`](crate::PuzzleBuilder::generate) draws anew.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Vary {
    /// Edge-joined regions that cover the board.
    Regions,
    /// Clues, on walls if the board has any. It needs a rule of the form `each clue: … EXPR = number`.
    Numbers,
    /// Walls, as many as the density says.
    Walls,
    /// Holes.
    Holes,
    /// Given pieces.
    Pieces,
}

impl FromStr for Vary {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name.trim().to_lowercase().as_str() {
            "regions" => Ok(Self::Regions),
            "numbers" => Ok(Self::Numbers),
            "walls" => Ok(Self::Walls),
            "holes" => Ok(Self::Holes),
            "pieces" => Ok(Self::Pieces),
            _ => Err(Error::input(format!("`{name}` cannot be varied; regions, numbers, walls, holes and pieces can"))),
        }
    }
}

/// What [`generate`](crate::PuzzleBuilder::generate) draws. The seed is that of the [`Options`](crate::Options).
#[derive(Clone, Debug)]
#[must_use]
pub struct GenerateOptions {
    varied: Vec<Vary>,
    pub(crate) size: Option<(usize, usize)>,
    pub(super) region_count: Option<usize>,
    pub(super) density: Option<u32>,
}

impl GenerateOptions {
    /// Replaces these parts, and keeps the rest.
    pub fn new(varied: impl IntoIterator<Item = Vary>) -> Self {
        Self { varied: varied.into_iter().collect(), size: None, region_count: None, density: None }
    }

    /// Starts from a blank board of this size, in place of the puzzle's own grids.
    pub fn size(self, rows: usize, cols: usize) -> Self {
        Self { size: Some((rows, cols)), ..self }
    }

    /// The default is one region for each row.
    pub fn region_count(self, count: usize) -> Self {
        Self { region_count: Some(count), ..self }
    }

    /// The percentage of positions that are walls. The default is 20.
    pub fn density(self, percent: u32) -> Self {
        Self { density: Some(percent), ..self }
    }

    pub(super) fn varies(&self, part: Vary) -> bool {
        self.varied.contains(&part)
    }

    /// The first words of the statements that the varied parts replace.
    pub(crate) fn replaced_statements(&self) -> Vec<&'static str> {
        let keyword = |part: &Vary| match part {
            Vary::Regions => "regions",
            Vary::Numbers => "numbers",
            Vary::Walls => "walls",
            Vary::Holes => "holes",
            Vary::Pieces => "place",
        };
        self.varied.iter().map(keyword).collect()
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let fault = if self.varied.is_empty() {
            "nothing is varied: name regions, numbers, walls, holes or pieces"
        } else if self.region_count.is_some() && !self.varies(Vary::Regions) {
            "a count of regions is given, but regions are not varied"
        } else if self.density.is_some() && !self.varies(Vary::Walls) {
            "a density of walls is given, but walls are not varied"
        } else if self.density >= Some(100) {
            "the density of walls is a percentage below 100"
        } else {
            return Ok(());
        };
        Err(Error::input(fault))
    }
}
