//! Pieces on a board, as callers build, read and draw them.

use std::{
    fmt,
    hash::{Hash, Hasher},
    io::{self, Write},
    sync::Arc,
};

use serde::{Serialize, Serializer};

use super::{Position, Puzzle, Text};
use crate::{
    error::Error,
    puzzle::{self, Pos},
    render::{self, Mark, Picture, PlacementFormat, Style},
    syntax, verify,
};

/// Pieces on the board of a puzzle. It displays as the drawing that the command line prints, and serialises
/// as a list of `piece`, `row` and `col`, with `layer` if the board has layers.
#[derive(Clone)]
pub struct Placement {
    puzzle: Puzzle,
    pub(super) pieces: puzzle::Placement,
    /// What its drawings point out, such as the squares of broken rules.
    pub(super) marks: Vec<(Pos, Mark)>,
    style: Style,
}

impl Puzzle {
    /// Puts pieces on the board, each with its row, its column and the name of its kind. No rule is checked.
    ///
    /// ```
    /// let queens = peaceable::Puzzle::parse("board 4x4; use queens")?;
    /// let placement = queens.placement([(1, 2, "queen"), (2, 4, "queen")])?;
    /// assert_eq!(placement, queens.parse_placement("b4 d3")?);
    /// # Ok::<(), peaceable::Error>(())
    /// ```
    pub fn placement<'a>(&self, pieces: impl IntoIterator<Item = (usize, usize, &'a str)>) -> Result<Placement, Error> {
        self.located(pieces.into_iter().map(|(row, col, name)| (None, row, col, name)))
    }

    /// The same on a board with three sizes: each piece has its layer first.
    ///
    /// ```
    /// let queens = peaceable::Puzzle::parse("board 2x3x3; use queens")?;
    /// assert_eq!(queens.placement_in_layers([(2, 1, 3, "queen")])?, queens.parse_placement("(2,1,3)")?);
    /// # Ok::<(), peaceable::Error>(())
    /// ```
    pub fn placement_in_layers<'a>(
        &self,
        pieces: impl IntoIterator<Item = (usize, usize, usize, &'a str)>,
    ) -> Result<Placement, Error> {
        self.located(pieces.into_iter().map(|(layer, row, col, name)| (Some(layer), row, col, name)))
    }

    fn located<'a>(
        &self,
        pieces: impl Iterator<Item = (Option<usize>, usize, usize, &'a str)>,
    ) -> Result<Placement, Error> {
        let piece = |(layer, row, col, name): (Option<usize>, usize, usize, &str)| {
            let unknown = || Error::input(format!("the puzzle has no piece `{name}`")).suggest(name, self.kinds());
            let numbers = [layer.unwrap_or(0), row, col].map(|number| i64::try_from(number).unwrap_or(i64::MAX));
            let pos = self.0.inner.board.locate(&numbers[usize::from(layer.is_none())..])?;
            Ok((pos, self.kinds().position(|kind| kind == name).ok_or_else(unknown)?))
        };
        let pieces = pieces.map(piece).collect::<Result<_, Error>>()?;
        Ok(Placement::new(self, puzzle::Placement::new(pieces)))
    }

    /// Reads a placement: a grid, FEN, squares, a column for each row, or the JSON of `peaceable solve`.
    pub fn parse_placement(&self, text: &str) -> Result<Placement, Error> {
        self.read_placement(&Text::new("placement", text))
    }

    /// Like [`parse_placement`](Self::parse_placement), for a text with a name of its own.
    pub fn read_placement(&self, text: &Text) -> Result<Placement, Error> {
        Ok(Placement::new(self, syntax::files::placement(&text.0.whole(), &self.0.inner)?))
    }

    /// The pieces that the puzzle itself places. Their drawing shows the puzzle as it is set.
    pub fn givens(&self) -> Placement {
        Placement::new(self, puzzle::Placement::new(self.0.inner.givens().collect()))
    }

    /// A sheet of small numbered boards, as an SVG file in the style of the first.
    pub fn svg_sheet(&self, placements: &[Placement]) -> Result<String, Error> {
        let adopted = |placement: &Placement| {
            let marks = if Arc::ptr_eq(&self.0, &placement.puzzle.0) { placement.marks.clone() } else { Vec::new() };
            Ok(Placement { marks, style: placement.style, ..self.adopt(placement)? })
        };
        let boards = placements.iter().map(adopted).collect::<Result<Vec<_>, Error>>()?;
        render::svg_sheet(&self.0.inner, &boards.iter().map(Placement::picture).collect::<Vec<_>>())
    }

    /// The same pieces on this board, which need not be the one that they were found for.
    pub(super) fn adopt(&self, placement: &Placement) -> Result<Placement, Error> {
        self.located(placement.pieces().map(|(at, name)| (at.layer(), at.row(), at.col(), name)))
    }
}

impl Placement {
    pub(super) fn new(puzzle: &Puzzle, pieces: puzzle::Placement) -> Self {
        Self { puzzle: puzzle.clone(), pieces, marks: Vec::new(), style: Style::Screen }
    }

    /// Each piece's position and name (`queen` or `white queen`), row by row.
    pub fn pieces(&self) -> impl Iterator<Item = (Position, &str)> {
        self.pieces.pieces().iter().map(|&(pos, kind)| (self.puzzle.position(pos), self.puzzle.0.kinds[kind].as_str()))
    }

    /// The same pieces, to be drawn in this style.
    ///
    /// ```
    /// let akari = peaceable::BuiltIn::named("akari")?.builder().build()?;
    /// assert!(akari.givens().styled(peaceable::Style::Print).to_svg()?.starts_with("<svg"));
    /// # Ok::<(), peaceable::Error>(())
    /// ```
    #[must_use]
    pub fn styled(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// The same pieces, whose drawings mark the empty cells that they attack, if the board is small enough to show that.
    #[must_use]
    pub fn showing_attacks(mut self) -> Self {
        let puzzle = &self.puzzle.0.inner;
        if render::shows_cells(&puzzle.board) {
            self.marks.extend(verify::attacked(puzzle, &self.pieces).into_iter().map(|pos| (pos, Mark::Attacked)));
        }
        self
    }

    /// The same pieces, whose drawings mark where they differ from `earlier`, if the two share a piece.
    #[must_use]
    pub fn differing_from(mut self, earlier: &Self) -> Self {
        if let Ok(earlier) = self.puzzle.adopt(earlier) {
            self.marks.extend(render::differences(&[&self.pieces, &earlier.pieces]));
        }
        self
    }

    /// The drawing with colour codes for a terminal. A board too large to read is summarised.
    pub fn to_ansi(&self) -> String {
        render::board(&self.picture())
    }

    /// The drawing as an SVG file.
    pub fn to_svg(&self) -> Result<String, Error> {
        render::svg(&self.picture())
    }

    /// Writes the pieces alone, at any size, with a line end.
    pub fn write(&self, format: PlacementFormat, mut target: impl Write) -> io::Result<()> {
        render::write_placement(&mut target, format, &self.puzzle.0.inner, &self.pieces)
    }

    pub(super) fn picture(&self) -> Picture<'_> {
        Picture { puzzle: &self.puzzle.0.inner, placement: &self.pieces, marks: &self.marks, style: self.style }
    }
}

impl PartialEq for Placement {
    fn eq(&self, other: &Self) -> bool {
        self.pieces().eq(other.pieces())
    }
}

impl Eq for Placement {}

impl Hash for Placement {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.pieces().for_each(|piece| piece.hash(state));
    }
}

impl Serialize for Placement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Piece<'a> {
            piece: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            layer: Option<usize>,
            row: usize,
            col: usize,
        }
        serializer.collect_seq(self.pieces().map(|(at, piece)| Piece {
            piece,
            layer: at.layer(),
            row: at.row(),
            col: at.col(),
        }))
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        anstream::adapter::strip_str(&self.to_ansi()).fmt(f)
    }
}

impl fmt::Debug for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut list = f.debug_list();
        for (at, name) in self.pieces() {
            match at.layer() {
                Some(layer) => list.entry(&(name, layer, at.row(), at.col())),
                None => list.entry(&(name, at.row(), at.col())),
            };
        }
        list.finish()
    }
}
