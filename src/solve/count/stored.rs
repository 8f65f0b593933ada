//! What checkpoints and shard results have in common: a sealed envelope, the split, the fingerprint.

use std::fmt::Write;

use itertools::Itertools;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::Question;
use crate::puzzle::{Demand, Edges, Puzzle, Terrain};

/// How a count was cut into numbered units.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Split {
    /// Whether any optimum was found before counting.
    pub pinned: bool,
    /// Whether classes are found one by one, and not by Burnside's lemma.
    pub listed: bool,
    pub portions: Vec<StoredPortion>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredPortion {
    pub engine: String,
    pub version: u32,
    pub units: u64,
}

impl Split {
    pub fn describe(&self) -> String {
        let engines = self
            .portions
            .iter()
            .map(|portion| format!("{} version {}", portion.engine, portion.version))
            .unique()
            .join(" and ");
        let scope = if self.pinned { "" } else { " that seek the optimum too" };
        format!(
            "{} units of {engines}{scope}",
            self.portions.iter().map(|portion| u128::from(portion.units)).sum::<u128>()
        )
    }
}

const VERSION: u64 = 1;

/// `body` with its format's name and version, and a checksum.
pub fn seal(format: &str, body: &impl Serialize) -> Value {
    let body = serde_json::to_value(body).expect("stored types have only plain fields");
    json!({ "format": format, "version": VERSION, "sha256": checksum(&body), "body": body })
}

/// The body, or words that complete "it is …".
pub fn unseal<T: DeserializeOwned>(format: &str, envelope: &Value) -> Result<T, String> {
    if envelope["format"] != format {
        return Err(format!("damaged, or not a {format}"));
    }
    match envelope["version"].as_u64() {
        Some(VERSION) if envelope["sha256"] == checksum(&envelope["body"]) => {
            T::deserialize(&envelope["body"]).map_err(|error| format!("damaged: {error}"))
        }
        Some(version) if version > VERSION => Err(format!("in format version {version}, which needs a later release")),
        _ => Err("damaged: its checksum is wrong".into()),
    }
}

/// Of the compact JSON with sorted keys, so that a tool may reformat the file.
fn checksum(body: &Value) -> String {
    let mut body = body.clone();
    body.sort_all_objects();
    digest(&body.to_string())
}

fn digest(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Names a count. Stored files depend on every byte of what is hashed here, so it must never change.
///
/// `wording` is the puzzle's statements, parameters and key, with no comments or spacing.
pub fn fingerprint(wording: &[String], puzzle: &Puzzle, question: &Question) -> String {
    let board = &puzzle.board;
    let flags = [
        puzzle.objective.is_some(),
        question.up_to_symmetry,
        question.swap_colours,
        question.by_first_row,
        board.edges != Edges::Open,
        board.edges == Edges::Torus,
    ];
    let mut text =
        format!("{}\n{} x {} {}\n", wording.join("\n"), board.rows, board.cols, flags.map(u8::from).iter().join(""));
    let mut note = |what: &str, pos, value: i64| _ = writeln!(text, "{what} {} {value}", board.index(pos));
    board.blocked().sorted().for_each(|(pos, terrain)| note("blocked", pos, (terrain == Terrain::Wall).into()));
    board.numbers().sorted().for_each(|(pos, number)| note("number", pos, number));
    for regions in board.regions.iter() {
        regions
            .labels
            .iter()
            .zip(&regions.members)
            .for_each(|(label, members)| members.iter().for_each(|&pos| note(label, pos, 0)));
    }
    for rule in &puzzle.rules {
        if let Demand::Place { kind, cells } = &rule.demand {
            cells.iter().for_each(|&pos| note("piece", pos, *kind as i64));
        }
    }
    digest(&text)
}
