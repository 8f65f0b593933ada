//! The puzzles of `models/`, built into the library.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::{Puzzle, PuzzleBuilder, Text};
use crate::error::Error;

/// A built-in model.
///
/// ```
/// let queens = peaceable::BuiltIn::named("queens")?.builder().param("n", 10).build()?;
/// assert_eq!(queens.rows(), 10);
/// # Ok::<(), peaceable::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuiltIn {
    /// Such as `queens` or `star-battle`.
    pub name: &'static str,
    /// In the puzzle language.
    pub text: &'static str,
}

macro_rules! models {
    ($($name:literal),* $(,)?) => {
        &[$(BuiltIn { name: $name, text: include_str!(concat!("../../models/", $name, ".puzzle")) }),*]
    };
}

impl BuiltIn {
    /// Every model.
    pub const ALL: &'static [Self] = models![
        "queens",
        "knights",
        "rooks",
        "zarankiewicz",
        "toroidal-queens",
        "amazons",
        "queens-and-pawns",
        "queen-domination",
        "knight-domination",
        "peaceable-queens",
        "no-three-in-line",
        "crowded-board",
        "mixed-set",
        "hexagonal-rooks",
        "hexagon-queens",
        "cube-queens",
        "connected-domination",
        "snake",
        "costas",
        "golomb",
        "takuzu",
        "regions-queens",
        "star-battle",
        "akari",
        "norinori",
        "hitori",
        "nurikabe"
    ];

    /// The model of this name, in any case, or with the name of its file.
    pub fn named(name: &str) -> Result<Self, Error> {
        let plain = name.to_lowercase().replace('_', "-");
        let plain = plain.trim_start_matches("models/").trim_end_matches(".puzzle");
        Self::ALL.iter().copied().find(|model| model.name == plain).ok_or_else(|| {
            Error::input(format!("there is no built-in model `{name}`"))
                .help("`peaceable models` lists them")
                .suggest(name, Self::ALL.iter().map(|model| model.name))
        })
    }

    /// The comment on its first line.
    pub fn summary(self) -> &'static str {
        self.text.lines().next().unwrap_or("").trim_start_matches(['#', ' '])
    }

    /// Like [`Puzzle::builder`], with the model's name in errors.
    pub fn builder(self) -> PuzzleBuilder {
        Puzzle::from_text(Text::new(self.name, self.text))
    }
}

impl Serialize for BuiltIn {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json!({ "name": self.name, "summary": self.summary(), "text": self.text }).serialize(serializer)
    }
}
