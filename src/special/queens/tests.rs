use std::collections::BTreeSet;

use itertools::Itertools;
use num_bigint::BigUint;

use super::*;
use crate::{
    error::Halt,
    puzzle::{Board, Pos},
    solve::{Options, search},
    testing::{Applied, assert_engine_agrees, keyed_puzzle, puzzle, shape},
    verify,
};

pub fn with_holes(size: u32, holes: impl IntoIterator<Item = Pos>) -> String {
    rectangle(size, size, holes)
}

pub fn rectangle(rows: u32, cols: u32, holes: impl IntoIterator<Item = Pos>) -> String {
    let holes = holes.into_iter().unique().map(|pos| format!("; holes ({}, {})", pos.row + 1, pos.col + 1)).join("");
    format!("board {rows} x {cols}; use queens; no attacks; queens = {}{holes}", rows.min(cols))
}

pub fn grid(text: &str) -> MaskGrid {
    MaskGrid::of(&NQueens::of(&shape(text)).unwrap()).unwrap()
}

pub fn total(counter: &dyn Counter) -> BigUint {
    let (mut worker, control) = (counter.worker(), Control::default());
    (0..counter.units()).map(|unit| worker(unit, &control).unwrap().total()).sum()
}

fn assert_solves(shape: &Facts, placement: Placement) {
    assert!(verify::solution(&shape.puzzle, placement, &Control::default()).unwrap().is_some());
}

/// Verified, if one is found.
fn solution(text: &str, seed: u64) -> Option<Placement> {
    let (shape, mut control) = (shape(text), Control::default());
    control.seed = seed;
    let Finding::Solution(placement) = find(&NQueens::of(&shape).unwrap(), &control).unwrap() else { return None };
    assert_solves(&shape, placement.clone());
    Some(placement)
}

#[test]
fn every_wording_agrees_with_brute_force() {
    let lines =
        "each row: pieces = 1; each column: pieces <= 1; each diagonal: pieces <= 1; each antidiagonal: pieces < 2";
    let wordings = [
        "use queens; no attacks; queens = n",
        "use queens; no attacks; queens >= n; minimize queens",
        "use queens; no attacks; queens > n",
        "use queens; xray; no attacks; each column: queens >= 1; each diagonal: queens <= 2",
        "use queens; no attacks; queens = n; holes (1, 2)",
        "use queens; no attacks; queens = n; no queens on (2, 1)",
        "use queens; no attacks; queens = n; place queen on (1, 2)",
        "use queens; no attacks; queens = n; place queen on (1, 1), (2, 2)",
        "use queens; no attacks; queens = n; place queen on (1, 2); no queens on (1, 2)",
        "use bishops; no attacks; each row: pieces = 1; each column: pieces = 1",
        &format!("use stones; {lines}"),
        &format!("use kings; no attacks; {lines}"),
    ];
    for (size, rules) in itertools::iproduct!(2..=4, wordings) {
        let applied = assert_engine_agrees("queens", &format!("param n = {size}; board n x n; {rules}"));
        assert_eq!(applied, Applied { search: true, settled: true, count: true, list: true }, "{size}: {rules}");
    }
}

#[test]
fn rectangles_agree_with_brute_force_either_way_round() {
    let wordings = [
        "queens = 3",
        "queens >= 3; holes (1, 2), (3, 1)",
        "queens = 3; place queen on (1, 2)",
        "each row: queens = 1",
        "each column: queens = 1",
    ];
    for (board, rules) in itertools::iproduct!(["3 x 4", "4 x 3", "3 x 5", "5 x 3"], wordings) {
        let applied = assert_engine_agrees("queens", &format!("board {board}; use queens; no attacks; {rules}"));
        assert_eq!(applied, Applied { search: true, settled: true, count: true, list: true }, "{board}: {rules}");
    }
    for ((rows, cols), seed) in itertools::iproduct!([(2, 3), (3, 9), (200, 90), (90, 200)], 0..2) {
        assert!(solution(&rectangle(rows, cols, []), seed).is_some());
    }
}

#[test]
fn maximizing_is_counted_only_where_every_row_can_be_filled() {
    for (board, count) in [("1 x 1", true), ("3 x 3", false), ("4 x 4", true), ("4 x 4; place queen on a1", false)] {
        let text = format!("use queens; board {board}; no attacks; maximize 2 * queens + 1");
        assert_eq!(assert_engine_agrees("queens", &text).count, count, "{board}");
    }
}

#[test]
fn other_puzzles_are_declined() {
    let others = [
        "board 5 x 6; use queens; no attacks; each column: queens >= 1",
        "board 1 x 6; use stones; stones >= 1",
        "board 5 x 5; use queens; no attacks; queens = 4",
        "board 5 x 5; use queens; no attacks",
        "board 5 x 5; use queens; no attacks; minimize queens",
        "board 5 x 5; use queens; no attacks; queens = 5; torus",
        "board 5 x 5; use queens; no attacks; queens = 5; walls c3",
        "board 5 x 5; use queens; no attacks; queens = 5; symmetric rotate180",
        "board 5 x 5; use queens; no attacks; each diagonal: queens >= 1",
        "board 5 x 5; use rooks; no attacks; rooks = 5",
        "board 5 x 5; use amazon = Q + N; no attacks; pieces = 5",
    ];
    for text in others {
        assert!(matches!(NQueens::of(&shape(text)), Err(Halt::Declined(_))), "{text}");
    }
}

#[test]
fn a_count_has_the_key_of_n_queens() {
    let shape = Facts::of(&keyed_puzzle(&with_holes(6, []), "queens")).unwrap();
    let tally = Queens.counter(&shape, &Control::default()).unwrap().worker()(0, &Control::default()).unwrap();
    assert_eq!(tally.by_key, [(6, 4_u32.into())].into());
}

#[test]
fn a_count_past_the_limit_is_declined_with_the_limit() {
    for size in [29, 65] {
        let refusal = Queens.counter(&shape(&with_holes(size, [])), &Control::default()).err();
        assert!(matches!(refusal, Some(Halt::Declined(reason)) if reason.contains("28 x 28")));
    }
}

#[test]
fn every_size_but_two_and_three_has_a_solution() {
    for (size, seed) in itertools::iproduct!(1..=100, 0..2) {
        assert_eq!(solution(&with_holes(size, []), seed).is_some(), !matches!(size, 2 | 3), "{size}");
    }
}

#[test]
fn a_seed_picks_a_solution() {
    let solutions = [1, 1, 2].map(|seed| solution(&with_holes(50, []), seed));
    assert!(solutions[0] == solutions[1] && solutions[1] != solutions[2]);
}

#[test]
fn local_search_completes_given_queens_among_holes() {
    let whole = solution(&with_holes(200, []), 1).unwrap();
    let given =
        whole.pieces().iter().step_by(3).map(|(pos, _)| format!("({}, {})", pos.row + 1, pos.col + 1)).join(", ");
    let holes = Board::new(200, 200).positions().step_by(7).filter(|&pos| whole.at(pos).is_none());
    assert!(solution(&format!("{}; place queen on {given}", with_holes(200, holes)), 0).is_some());
}

/// OEIS A000170.
#[test]
fn backtracking_gives_the_published_counts() {
    for (size, count) in (1..).zip([1_u32, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200]) {
        assert_eq!(total(&Backtracking::new(&grid(&with_holes(size, [])))), count.into());
    }
}

#[test]
fn listing_starts_on_every_board_up_to_64() {
    for size in 8..=64 {
        let (shape, mut found) = (shape(&with_holes(size, [])), BTreeSet::new());
        let mut visit = |placement: &Placement| {
            assert_solves(&shape, placement.clone());
            assert!(found.insert(placement.clone()));
            if found.len() < 3 { Ok(()) } else { decline("that is enough") }
        };
        assert!(Queens.enumerate(&shape, &mut visit, &Control::default()).is_err());
        assert_eq!(found.len(), 3);
    }
}

#[test]
fn regular_solutions_fill_a_torus() {
    let best = |n: u32, moves: &str| {
        let puzzle = puzzle(&format!("board {n}x{n}; torus; use man = {moves}; no attacks; maximize pieces"));
        let options = Options::new().engine("queens");
        let found = search(&puzzle, &options, &options.start().unwrap()).ok()?;
        found.best.filter(|_| found.stop.is_none()).map(|best| best.score())
    };
    for n in 1..40 {
        assert_eq!(best(n, "Q"), (n % 2 != 0 && n % 3 != 0).then_some(n.into()), "{n}");
        assert_eq!(best(n, "R + ride(1, 1)"), (n % 2 != 0).then_some(n.into()), "{n}");
    }
    assert_eq!([best(1009, "QN"), best(1009, "QNN"), best(1009, "B")], [Some(1009), Some(1009), None]);
}
