//! The name of a count in stored files.

use std::fmt::Write;

use itertools::Itertools;

use crate::{
    puzzle::{Demand, Edges, Puzzle, Terrain},
    solve::classes::Question,
    store::digest,
};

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
    let mut text = format!("{}\n{} {}\n", wording.join("\n"), board.geometry, flags.map(u8::from).iter().join(""));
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
