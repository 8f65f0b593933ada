//! What the fuzz targets and the property tests do with arbitrary bytes. None of it may panic.

#[cfg(test)]
mod tests;

use std::time::Duration;

use crate::{
    compile::{Aids, compile},
    error::Error,
    export::{Answer, figures},
    puzzle::{Placement, Puzzle},
    render::{self, Picture, PlacementFormat},
    run::Control,
    source::Source,
    store::{self, Checkpoint, ShardResult},
    syntax::{Recipe, files},
    verbs::decode::decode,
    verify,
};

/// Larger boards are only parsed, or they would take all the time.
const LARGEST_EXERCISED: u64 = 100;

const HOSTS: [&str; 3] = [
    "board 4x4; use queens; no attacks; queens = 4",
    "board 3x12; use white queens, black queens, star = K as S; holes a1; walls b2; maximize white",
    "board 2x2; use stones; minimize sum(stone: row - 3 * col)",
];

/// Reads a puzzle, and compiles, verifies and draws it if it is small.
pub fn puzzle(bytes: &[u8]) {
    if let Some(text) = decoded("puzzle", bytes) {
        exercise(&Recipe::new(text));
    }
}

/// Reads a grid as a board, as regions and as numbers.
pub fn grid(bytes: &[u8]) {
    let Some(grid) = decoded("grid", bytes) else { return };
    let recipe = Recipe::new(Source::new("puzzle", "use white queens, black knights; no attacks"));
    exercise(&Recipe { board: Some(grid.clone()), ..recipe.clone() });
    exercise(&Recipe { regions: Some(grid.clone()), ..recipe.clone() });
    exercise(&Recipe { numbers: Some(grid), ..recipe });
}

/// Reads a placement. One that fits the board must read back as itself from each of our notations.
pub fn placement(bytes: &[u8]) {
    let Some(text) = decoded("placement", bytes) else { return };
    for puzzle in hosts() {
        let Some(placement) = shown(files::placement(&text.whole(), &puzzle)) else { continue };
        let verdict = verify::check(&puzzle, placement.clone(), &Control::default()).expect("it has no limit");
        if verdict.is_err_and(|breaches| breaches[0].statement.is_none()) {
            continue;
        }
        for format in [PlacementFormat::Grid, PlacementFormat::Fen, PlacementFormat::Squares] {
            let mut written = Vec::new();
            render::write_placement(&mut written, format, &puzzle, &placement).expect("memory takes any write");
            let written = Source::decode("written", &written).expect("we write text");
            assert_eq!(shown(files::placement(&written.whole(), &puzzle)).as_ref(), Some(&placement));
        }
    }
}

/// Reads another solver's answer.
pub fn answer(bytes: &[u8]) {
    let log = String::from_utf8_lossy(bytes);
    _ = (figures::ModelCount::read(&log), figures::conflicts(&log));
    for (puzzle, seed) in hosts().zip([None, Some(1)].into_iter().cycle()) {
        shown(Answer::read(bytes).and_then(|answer| Ok(decode(&puzzle, answer, None, seed, &Control::default())?)));
    }
}

/// Reads a checkpoint and a shard's result: as they are, and with a right checksum on their body.
pub fn stored(bytes: &[u8]) {
    let _ = Checkpoint::parse(bytes);
    let Ok(json) = serde_json::from_slice::<serde_json::Value>(bytes) else { return };
    let envelope = json.get("shard").unwrap_or(&json);
    let resealed = store::seal(envelope["format"].as_str().unwrap_or_default(), &envelope["body"]);
    let _ = Checkpoint::parse(resealed.to_string().as_bytes());
    if let Ok(result) = ShardResult::unsealed(&resealed) {
        shown(store::merge(&[("shard".into(), result)]));
    }
}

fn exercise(recipe: &Recipe) {
    let Some(puzzle) = shown(recipe.parse()).map(|parsed| parsed.puzzle) else { return };
    if puzzle.board.area() <= LARGEST_EXERCISED {
        let (control, empty) = (Control::default().within(Duration::from_millis(200)), Placement::default());
        shown(compile(&puzzle, Aids { implied: true, break_symmetry: true }, &control).map_err(Error::from));
        shown(verify::check(&puzzle, empty.clone(), &control).map_err(Error::from));
        let picture = Picture::new(&puzzle, &empty);
        assert!(!render::board(&picture).is_empty());
        shown(render::svg(&picture));
    }
}

fn decoded(name: &str, bytes: &[u8]) -> Option<Source> {
    shown(Source::decode(name, bytes).map_err(Error::from))
}

fn hosts() -> impl Iterator<Item = Puzzle> {
    HOSTS.iter().map(|text| Recipe::new(Source::new("puzzle", *text)).parse().expect("the hosts are valid").puzzle)
}

/// An error has to be printable too.
fn shown<T>(result: Result<T, Error>) -> Option<T> {
    result.map_err(|error| assert!(!error.to_string().is_empty())).ok()
}
