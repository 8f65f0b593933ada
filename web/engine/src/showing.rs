//! The requests that search for nothing: what the library offers, what a text says, and how a board looks.

use peaceable::{BuiltIn, Error, ExportFormat, Options, Style, Tile};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    asking::outcome,
    inputs::{Source, exact, exact_params},
};

/// On a board with more positions, they are too small to point at.
const MOST_TILES: usize = 64 * 64;

pub fn about() -> Value {
    json!({
        "models": BuiltIn::ALL,
        "vocabulary": peaceable::vocabulary(),
        "engines": peaceable::engines(),
        "formats": ExportFormat::ALL.iter().map(ToString::to_string).collect::<Value>(),
    })
}

pub fn read(source: &Source) -> Result<Value, Error> {
    let puzzle = source.puzzle()?;
    let tiles: Vec<Tile> = puzzle.tiles().take(MOST_TILES + 1).collect();
    let tiles = if tiles.len() <= MOST_TILES { &tiles[..] } else { &[] };
    let kinds = puzzle.kinds().zip(puzzle.letters()).map(|(name, letter)| json!({ "name": name, "letter": letter }));
    Ok(json!({
        "params": exact_params(puzzle.params()),
        "kinds": kinds.collect::<Value>(),
        "hasObjective": puzzle.has_objective(),
        "warnings": puzzle.doubts(),
        "givens": puzzle.givens(),
        "tiles": tiles.iter().map(tile).collect::<Value>(),
    }))
}

fn tile(tile: &Tile) -> Value {
    let terrain = match tile {
        Tile { is_wall: true, .. } => "wall",
        Tile { is_hole: true, .. } => "hole",
        _ => "cell",
    };
    json!({
        "position": tile.position,
        "name": tile.name,
        "terrain": terrain,
        "number": exact(tile.number),
        "region": tile.region,
        "outline": tile.outline,
    })
}

#[derive(Deserialize)]
pub struct Drawing {
    #[serde(flatten)]
    source: Source,
    pieces: Vec<Value>,
    /// Whether to check the rules too.
    #[serde(default)]
    verify: bool,
    #[serde(default)]
    attacks: bool,
    #[serde(default)]
    print: bool,
}

impl Drawing {
    pub fn answer(&self) -> Result<Value, Error> {
        let puzzle = self.source.puzzle()?;
        let placement = puzzle.parse_placement(&json!({ "placement": self.pieces }).to_string())?;
        let verdict = self.verify.then(|| puzzle.verify(&placement, &Options::new())).transpose()?;
        let placement = if self.attacks { placement.showing_attacks() } else { placement };
        let placement = placement.styled(if self.print { Style::Print } else { Style::Screen });
        Ok(json!({ "svg": placement.to_svg()?, "verdict": verdict.as_ref().map(outcome) }))
    }
}
