//! Puzzles, placements and reports, as the classes of the package hold them.

use peaceable::{Error, PlacementFormat, Style, Text};
use pyo3::prelude::*;

use crate::{arguments::Word, errors::Raising};

/// A text's name in errors, and the text.
pub type Named = (String, String);
/// A layer if the board has layers, a row, a column and the name of a kind.
type Piece<Name> = (Option<usize>, usize, usize, Name);

pub fn text((name, text): &Named) -> Text {
    Text::new(name, text)
}

pub fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("the library's values serialise")
}

/// A parsed puzzle.
#[pyclass(frozen, from_py_object, module = "peaceable._native")]
#[derive(Clone)]
pub struct Puzzle(pub peaceable::Puzzle);

#[pymethods]
impl Puzzle {
    fn shape(&self) -> Vec<usize> {
        self.0.layers().into_iter().chain([self.0.rows(), self.0.cols()]).collect()
    }

    fn kinds(&self) -> Vec<&str> {
        self.0.kinds().collect()
    }

    fn params(&self) -> Vec<(String, i64)> {
        self.0.params().into()
    }

    fn warnings(&self) -> Vec<&str> {
        self.0.warnings().collect()
    }

    fn givens(&self) -> Placement {
        Placement(self.0.givens())
    }

    fn placement(&self, pieces: Vec<Piece<String>>) -> Raising<Placement> {
        let pieces = pieces.iter().map(|(layer, row, col, kind)| (layer.unwrap_or(1), *row, *col, kind.as_str()));
        Ok(Placement(match self.0.layers() {
            Some(_) => self.0.placement_in_layers(pieces)?,
            None => self.0.placement(pieces.map(|(_, row, col, kind)| (row, col, kind)))?,
        }))
    }

    fn read_placement(&self, py: Python<'_>, source: Named) -> Raising<Placement> {
        Ok(Placement(py.detach(|| self.0.read_placement(&text(&source)))?))
    }
}

/// Pieces on a board.
#[pyclass(frozen, from_py_object, eq, hash, module = "peaceable._native")]
#[derive(Clone, PartialEq, Hash)]
pub struct Placement(pub peaceable::Placement);

#[pymethods]
impl Placement {
    fn pieces(&self) -> Vec<Piece<&str>> {
        self.0.pieces().map(|(at, kind)| (at.layer(), at.row(), at.col(), kind)).collect()
    }

    fn json(&self) -> String {
        json(&self.0)
    }

    fn styled(&self, style: Word<Style>, attacks: bool) -> Self {
        let styled = self.0.clone().styled(style.0);
        Self(if attacks { styled.showing_attacks() } else { styled })
    }

    fn drawing(&self) -> String {
        self.0.to_string()
    }

    fn svg(&self, py: Python<'_>) -> Raising<String> {
        Ok(py.detach(|| self.0.to_svg())?)
    }

    fn text(&self, format: &str) -> Raising<String> {
        let format = match format {
            "grid" => PlacementFormat::Grid,
            "fen" => PlacementFormat::Fen,
            "squares" => PlacementFormat::Squares,
            _ => return Err(Error::input(format!("`{format}` is not grid, fen or squares")).into()),
        };
        let mut bytes = Vec::new();
        self.0.write(format, &mut bytes).map_err(PyErr::from)?;
        Ok(String::from_utf8_lossy(&bytes).trim_end().into())
    }
}

/// The result of a run, with its placement apart, since that may be large.
#[pyclass(frozen, from_py_object, module = "peaceable._native")]
#[derive(Clone)]
pub struct Report {
    pub rest: peaceable::Report,
    #[pyo3(get)]
    placement: Option<Placement>,
}

impl From<peaceable::Report> for Report {
    fn from(mut rest: peaceable::Report) -> Self {
        Self { placement: rest.placement.take().map(Placement), rest }
    }
}

#[pymethods]
impl Report {
    fn json(&self) -> String {
        json(&self.rest)
    }

    fn summary(&self) -> String {
        self.rest.to_string()
    }

    fn is_stopped(&self) -> bool {
        self.rest.stop.is_some()
    }

    fn label(&self) -> Option<&str> {
        self.rest.trial.as_ref().map(|trial| trial.label.as_str())
    }
}
