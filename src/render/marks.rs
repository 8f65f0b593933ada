//! What a picture points out on its cells, and the style that it is drawn in.

use std::str::FromStr;

use crate::{
    error::Error,
    puzzle::{Placement, Pos},
};

/// How a board is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// In colour, with coordinates and a key.
    #[default]
    Screen,
    /// In black and white, with no chequering, coordinates, region letters or key.
    Print,
}

impl FromStr for Style {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name.to_lowercase().as_str() {
            "screen" => Ok(Self::Screen),
            "print" => Ok(Self::Print),
            _ => Err(Error::input(format!("there is no style `{name}`; the styles are screen and print"))),
        }
    }
}

/// In the order in which they are painted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// The percentage of solutions that have a piece here. It is 0 only for none, and 100 only for all.
    Share(u8),
    Attacked,
    /// The solutions do not agree on this cell.
    Open,
    /// Another board has something else here.
    Differs,
    /// A clue that can go.
    Spare,
    Broken,
}

impl Mark {
    /// What stands on an empty cell.
    pub(super) fn symbol(self) -> Option<String> {
        match self {
            Self::Share(0) | Self::Differs | Self::Spare | Self::Broken => None,
            Self::Share(percent) => Some(format!("{percent}%")),
            Self::Attacked => Some("+".into()),
            Self::Open => Some("?".into()),
        }
    }
}

/// The cells on which the boards do not all agree. Boards that share no piece differ everywhere, and get no mark.
pub fn differences(boards: &[&Placement]) -> Vec<(Pos, Mark)> {
    let is_shared = |&(pos, kind): &(Pos, _)| boards.iter().all(|board| board.at(pos) == Some(kind));
    if !boards.first().is_some_and(|first| first.pieces().iter().any(is_shared)) {
        return Vec::new();
    }
    let pieces = boards.iter().flat_map(|board| board.pieces());
    let mut marks: Vec<_> = pieces.filter(|piece| !is_shared(piece)).map(|piece| (piece.0, Mark::Differs)).collect();
    marks.sort_unstable();
    marks.dedup();
    marks
}
