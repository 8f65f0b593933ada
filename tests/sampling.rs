//! Uniform samples of solutions.

mod common;

use std::collections::HashSet;

use common::run;
use itertools::Itertools;
use peaceable::{Options, Placement, Puzzle, Selection};

fn listed(puzzle: &Puzzle, selection: &Selection, options: &Options) -> Vec<Placement> {
    peaceable::solutions(puzzle, selection, options).unwrap().map(Result::unwrap).collect()
}

#[test]
fn every_solution_or_class_is_equally_likely() {
    const DRAWS_FOR_EACH: usize = 8;
    let puzzles = [
        ("board 4x5; use kings; no attacks", Selection::new()),
        ("board 2x4; use kings, knights; holes a1; kings <= 1", Selection::new()),
        ("board 6x4; use kings; no attacks; maximize kings", Selection::new()),
        ("board 6x6; use rooks; no attacks; minimize 0 - rooks", Selection::new()),
        ("board 3x3; use stones", Selection::new().up_to_symmetry()),
        ("board 3x3; use stones; no stones on a1", Selection::new().up_to_symmetry()),
    ];
    // The sweep keeps its layers, and any other engine counts its way to each solution.
    for ((text, selection), engine) in puzzles.into_iter().cartesian_product(["frontier", "backtrack"]) {
        let (puzzle, options) = (Puzzle::parse(text).unwrap(), Options::new().engine(engine).seed(1));
        let all: HashSet<_> = listed(&puzzle, &selection, &Options::new()).into_iter().collect();
        let draws = DRAWS_FOR_EACH * all.len();
        let seen = listed(&puzzle, &selection.sample(draws as u64), &options).into_iter().counts();
        assert!(seen.keys().all(|drawn| all.contains(drawn)) && seen.values().sum::<usize>() == draws, "{text}");
        // Pearson's statistic is as far off if the draws are too even to be independent.
        let squares = all.iter().map(|solution| seen.get(solution).unwrap_or(&0).abs_diff(DRAWS_FOR_EACH).pow(2));
        let (statistic, freedom) = (squares.sum::<usize>() as f64 / DRAWS_FOR_EACH as f64, all.len() as f64 - 1.0);
        assert!((statistic - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(), "{text}: {statistic} for {freedom}");
    }
}

#[test]
fn the_seed_and_the_engine_decide_the_draws() {
    for text in ["board 5x5; use kings; no attacks", "board 6x8; use kings; no attacks; maximize kings"] {
        let puzzle = Puzzle::parse(text).unwrap();
        let drawn = |options: Options| listed(&puzzle, &Selection::new().sample(3), &options);
        let first = drawn(Options::new());
        assert_ne!(first, drawn(Options::new().seed(1)));
        assert_eq!(first, drawn(Options::new().threads(1)), "{text}");
        let by_counts = |threads| drawn(Options::new().engine("backtrack").threads(threads));
        assert_eq!(by_counts(1), by_counts(2), "{text}");
    }
}

#[test]
fn solutions_too_many_to_list_are_sampled() {
    let ran = run("list -e 'board 3x40; use kings; no attacks' --sample 2 --format fen");
    assert_eq!((ran.code, ran.out.lines().unique().count()), (0, 2), "{ran:?}");
}

#[test]
fn a_sample_of_nothing_is_infeasible() {
    let ran = run("list queens n=3 --sample 2 --json");
    assert_eq!((ran.field("status").as_str(), ran.code), ("infeasible", 1));
    run("list queens --sample 2 --limit 1").assert_refused(&["--limit"]);
}
