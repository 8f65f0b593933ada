use fastrand::Rng;
use itertools::Itertools;

use super::*;
use crate::{
    cpu::Cpu,
    solve::Options,
    testing::{assert_agrees, brute_force, puzzle, shape},
};

const BOARDS: [&str; 10] =
    ["1x1", "1 x 11", "3x3", "3x3", "3x4", "5x2", "3x3; torus", "1 x 10; cylinder", "3x4; holes b2", "3x3; walls b2"];
#[rustfmt::skip]
const EXTRAS: [&str; 18] = [
    "no attacks", "pieces = 3", "pieces >= 2", "pieces <= 2", "place king on a1", "no pieces on corners",
    "each row: pieces = 1", "each column: pieces <= 1", "each column: pieces >= 1", "each row: pieces <= 3",
    "pieces on border = 2", "pieces on dark <= 0", "each piece: no pieces near R", "each row: empty = 2",
    "each domino: pieces <= 1", "each tromino: 1 <= pieces <= 2", "symmetric rotate180", "symmetric mirror",
];

/// How many of so many random puzzles with one of `rules` the engine counted.
fn counted(rules: &[&str], puzzles: u64) -> usize {
    let agrees = |&seed: &u64| {
        let mut rng = Rng::with_seed(seed);
        let (board, rule) = (rng.choice(BOARDS).unwrap(), rng.choice(rules).unwrap());
        let extras = (0..rng.u32(..3)).map(|_| rng.choice(EXTRAS).unwrap()).join("; ");
        let goal = rng.choice(["", "maximize pieces", "maximize 2 * pieces", "minimize pieces"]).unwrap();
        let text = format!("board {board}; use kings; shape ell = (0, 0), (0, 1), (1, 0); {rule}; {extras}; {goal}");
        let joined = text.contains("torus") || text.contains("cylinder");
        let puzzle = puzzle(&if joined {
            text.replace("distances", "differences").replace("similar", "scaled")
        } else {
            text.clone()
        });
        assert_agrees(
            &puzzle,
            &brute_force(&puzzle),
            &Options::new().engine("subsets").threads(1 + seed as usize % 3),
            &text,
        )
        .count
    };
    (0..puzzles).filter(agrees).count()
}

#[test]
fn distinct_pairs_agree_with_brute_force() {
    let rules = ["distinct differences", "distinct distances", "distinct distances and distinct differences"];
    assert!(counted(&rules, 250) > 240);
}

#[test]
fn distinct_lines_agree_with_brute_force() {
    assert!(counted(&["distinct rows", "distinct columns", "distinct rows; distinct columns"], 120) > 60);
}

#[test]
fn shapes_agree_with_brute_force() {
    let rules = ["each similar ell: pieces <= 2", "each fixed ell: empty >= 1", "each tetromino: pieces <= 3"];
    assert!(counted(&rules, 200) > 100);
}

#[test]
fn symmetric_placements_agree_with_brute_force() {
    let rules = [
        "distinct distances; symmetric rotate180",
        "distinct differences; symmetric mirror",
        "each similar ell: pieces <= 2; symmetric flip; symmetric mirror",
        "each tetromino: pieces <= 3; symmetric rotate180",
    ];
    assert!(counted(&rules, 200) > 120);
}

#[test]
fn every_processor_finds_the_costas_arrays() {
    // A008404.
    let (facts, control) =
        (shape("board 9x9; use rooks; no attacks; rooks = 9; distinct differences"), Control::default());
    let tables = Tables::<2>::new(Rules::of(&facts, &control).unwrap(), &control).unwrap();
    assert_eq!(tables.root.needs.len(), 18);
    let bounds = Bounds::new(&tables, &control).unwrap();
    for cpu in Cpu::available() {
        let (mut walker, mut arrays) = (Walker::new(&tables, &bounds), 0);
        walker.cpu = cpu;
        let mut count = |cells: &[usize], ending: Ending<2>, _: &mut Sizes| {
            arrays += ending.solutions(cells).count();
            Ok(())
        };
        walker.walk(&tables.root, tables.sizes(), &mut count, &control).unwrap();
        assert_eq!(arrays, 760);
    }
}
