use fastrand::Rng;

use super::Lines;
use crate::{
    engine::Engine,
    special::by_pieces::tests::{agrees_with_brute_force, count, random_extras},
};

fn random_puzzle(rng: &mut Rng) -> String {
    let (rows, cols) = rng.choice([(3, 3), (3, 3), (2, 4), (4, 2), (2, 5), (1, 5), (2, 2), (1, 1)]).unwrap();
    let piece = rng.choice(["rook", "rook", "bishop", "bishop", "DD", "vR", "sR + ride(1, 1) + ride(-1, -1)"]).unwrap();
    let mut text = format!("board {rows}x{cols}; use man = {piece}");
    for _ in 0..rng.usize(1..=2) {
        let (line, number) = (rng.choice(["row", "column", "diagonal"]).unwrap(), rng.usize(1..=2));
        let comparison = rng.choice(["=", "<=", ">="]).unwrap();
        text += &match rng.usize(..9) {
            0 | 1 => "; no attacks".into(),
            2 => "; each empty: attackers >= 1".into(),
            3 => "; each cell: attackers >= 1".into(),
            4 => format!("; pieces in row 1 {comparison} {number}"),
            5 => format!("; each row: pieces {comparison} {}", rng.choice(["row", "3 - row", "row % 2"]).unwrap()),
            6 => format!("; each column: min(col, 2) {comparison} pieces + {}", number - 1),
            _ => format!("; each {line}: pieces {comparison} {number}"),
        };
    }
    text + &random_extras(rng, rows, cols)
}

#[test]
fn agrees_with_brute_force_on_random_puzzles() {
    let rng = &mut Rng::with_seed(1);
    let counter = |facts: &_, control: &_| Lines.counter(facts, control)?.whole(control);
    let counted = (0..600).filter(|_| agrees_with_brute_force(&random_puzzle(rng), counter)).count();
    assert!(counted > 400, "{counted}");
}

#[test]
fn gives_the_published_counts() {
    for (source, text, expected) in [
        ("30!", "board 30x30; use rooks; no attacks; rooks = 30", "265252859812191058636308480000000"),
        ("C(30, 5)^2 5!", "board 30x30; use rooks; no attacks; rooks = 5", "2436955204320"),
        ("UVa 10237", "board 30x30; use bishops; no attacks; bishops = 5", "3127859642656"),
        (
            "A001499",
            "board 16x16; use stones; each row: stones = 2; each column: stones = 2",
            "36574751938491748341360000",
        ),
        (
            "A289164",
            "board 15x15; use bishops; holes light; each empty: attackers >= 1",
            "10375350180532286630209934837828053",
        ),
    ] {
        assert_eq!(count(&Lines, text), expected, "{source}");
    }
}

#[test]
fn margins_may_differ_from_line_to_line() {
    let staircase = "board 30x30; use stones; each row: stones = row; each column: stones = col";
    assert_eq!(count(&Lines, staircase), "1");
    let numbered = "board 4x5; use stones\nrow numbers 2 . 1 3\neach numbered row: stones = number";
    assert_eq!(count(&Lines, numbered), (10 * 32 * 5 * 10).to_string());
}

/// The recurrence is Euler's.
#[test]
fn rooks_off_the_diagonal_are_the_derangements() {
    let derangements = (1..=30).fold(1_i128, |fewer, size| size * fewer + if size % 2 == 0 { 1 } else { -1 });
    let holes: String = (1..=30).map(|index| format!("; holes ({index}, {index})")).collect();
    let text = format!("board 30x30; use rooks; no attacks; maximize rooks{holes}");
    assert_eq!(count(&Lines, &text), derangements.to_string());
}
