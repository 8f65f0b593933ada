use std::collections::BTreeSet;

use super::*;
use crate::testing::{brute_force, puzzle, random_puzzle};

#[test]
fn the_boards_group_depends_on_terrain_and_edges_alone() {
    for (text, order) in [
        ("board 4x4; place pawn on a1", 8),
        ("board 4x5", 4),
        ("board 4x4; cylinder", 4),
        ("board 4x4; torus", 8),
        ("board 4x4; holes a1", 2),
        ("board 4x4; holes a1; walls d4", 2),
        ("board 4x4; holes a1, d4", 4),
        ("board 4x4; holes b1", 1),
    ] {
        assert_eq!(of_board(&puzzle(&format!("use pawns; {text}")).board).len(), order, "{text}");
    }
}

#[test]
fn the_puzzles_group_takes_every_rule_into_account() {
    for (text, order) in [
        ("use queens; no attacks", 8),
        ("use pawns; no attacks; each pawn: targets(empty) = 1", 2),
        ("use queens; no attacks; place queen on a1", 2),
        ("use queens; no queens on corners", 8),
        ("use queens; no queens on dark", 4),
        ("use queens; each row: queens = 1", 4),
        ("use queens; no attacks; torus", 8 * 16),
        ("use white queens, black queens; no attacks between white and black; white = black", 16),
        ("use white queens, black queens; white > black", 8),
        ("use white queens, black queens; white - black = 0; minimize -white", 16),
        ("use white queens, black queens, red queens; white = black = red; maximize red", 8 * 6),
        ("use queens; no queens on a1; 1 > queens on d1", 2),
        ("use grasshoppers; no attacks", 8),
        ("use gun = fpR; each gun: targets = 1", 2),
        ("use stones; connected stones by fF; distinct distances", 8),
        ("use stones; distinct rows", 4),
        ("use stones; numbers random(1, 9, 1); distinct numbers", 1),
        ("use stones; shape ell = (0, 0), (0, 1), (1, 0); each fixed ell: stones <= 2", 2),
        ("use stones; torus; each scaled tromino: stones <= 2", 8 * 16),
        ("use stones; row numbers 1 2 2 1; column numbers 1 2 2 1; sum(row: number * stones) = 3", 4),
        ("use stones; row numbers 1 . . .; each numbered row: stones = 1", 2),
    ] {
        assert_eq!(of_puzzle(&puzzle(&format!("board 4x4; {text}"))).len(), order, "{text}");
    }
}

#[test]
fn kinds_that_the_rules_treat_alike_can_be_exchanged() {
    for (rules, exchanges) in [("no attacks", 2), ("no attacks among orc", 1), ("no attacks among man; orc = 1", 0)] {
        let normal = normal_form(&puzzle(&format!("board 3x3; use man = Q, elf = Q, knights, orc = Q; {rules}")));
        assert_eq!(further_exchanges(&normal, &of_normal_form(&normal)).len(), exchanges, "{rules}");
    }
}

#[test]
fn every_symmetry_found_keeps_solutions_and_scores() {
    for text in (30_000..31_500).map(random_puzzle) {
        let puzzle = puzzle(&text);
        let solutions: BTreeSet<_> =
            brute_force(&puzzle).into_iter().map(|found| (found.score(), found.into_placement())).collect();
        for (symmetry, (score, placement)) in iproduct!(of_puzzle(&puzzle), &solutions) {
            assert!(solutions.contains(&(*score, symmetry.image(&puzzle.board, placement))), "{symmetry:?}\n{text}");
        }
    }
}
