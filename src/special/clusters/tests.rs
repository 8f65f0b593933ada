use fastrand::Rng;

use super::*;
use crate::{
    special::{
        backtrack::Backtrack,
        by_pieces::tests::{agrees_with_brute_force, count, random_extras},
    },
    tally::Tally,
    testing::shape,
};

fn by_expansion(facts: &Facts, control: &Control) -> Run<Tally> {
    Expansion::new(facts, &OneKind::of(facts)?, control)?.whole(control)
}

fn by_triples(facts: &Facts, control: &Control) -> Run<Tally> {
    Triples::new(facts, &OneKind::of(facts)?, control)?.whole(control)
}

fn random_puzzle(rng: &mut Rng, (rows, cols): (u32, u32), most: usize) -> String {
    let piece =
        rng.choice(["queen", "king", "knight", "wazir", "pawn", "bishop", "R2", "nightrider", "stone"]).unwrap();
    let total = format!("pieces {} {}", rng.choice(["=", "<="]).unwrap(), rng.usize(..=most));
    format!("board {rows}x{cols}; use man = {piece}; no attacks; {total}{}", random_extras(rng, rows, cols))
}

#[test]
fn both_ways_agree_with_brute_force() {
    let rng = &mut Rng::with_seed(1);
    for way in [by_expansion, by_triples] {
        let mut agrees = || {
            let size = rng.choice([(3, 3), (3, 3), (2, 4), (5, 2), (1, 7), (1, 1)]).unwrap();
            agrees_with_brute_force(&random_puzzle(rng, size, 7), way)
        };
        let counted = (0..200).filter(|_| agrees()).count();
        assert!(counted > 170, "{counted}");
    }
}

#[test]
fn agrees_with_backtracking_on_boards_of_several_words() {
    let (rng, control) = (&mut Rng::with_seed(2), Control::default());
    for size in [(9, 9), (12, 12), (7, 11)].repeat(8) {
        let text = random_puzzle(rng, size, 4);
        let facts = shape(&text);
        let expected = Backtrack.counter(&facts, &control).unwrap().whole(&control).unwrap();
        assert_eq!(by_triples(&facts, &control).unwrap(), expected, "{text}");
        assert_eq!(Clusters.counter(&facts, &control).unwrap().whole(&control).unwrap(), expected, "{text}");
    }
}

#[test]
fn couples_agree_with_brute_force() {
    let rng = &mut Rng::with_seed(3);
    let mut random_puzzle = || {
        let (rows, cols) = rng.choice([(3, 3), (3, 3), (2, 4), (5, 2), (1, 7), (2, 2)]).unwrap();
        let piece = rng.choice(["queen", "queen", "king", "knight", "rook", "R2", "DD + R"]).unwrap();
        let rule = rng.choice(["targets = 1", "attackers = 1", "targets <= 1", "attackers < 2"]).unwrap();
        let symmetry = rng.choice(["", "", "; symmetric rotate180", "; symmetric mirror"]).unwrap();
        format!(
            "board {rows}x{cols}; use man = {piece}; each piece: {rule}{symmetry}{}",
            random_extras(rng, rows, cols)
        )
    };
    let counter = |facts: &_, control: &_| Clusters.counter(facts, control)?.whole(control);
    let counted = (0..300).filter(|_| agrees_with_brute_force(&random_puzzle(), counter)).count();
    assert!(counted > 150, "{counted}");
}

#[test]
fn six_knights_are_as_in_a178499() {
    assert_eq!(count(&Clusters, "board 20x20; use knights; no attacks; knights = 6"), "4220919779218");
}

#[test]
fn five_queens_are_as_in_a108792() {
    assert_eq!(count(&Clusters, "board 24x24; use queens; no attacks; queens = 5"), "119038462248");
}

#[test]
fn two_knights_on_a_huge_board_are_all_pairs_but_the_moves() {
    let side = 10_000_u64;
    let expected = side.pow(2) * (side.pow(2) - 1) / 2 - 4 * (side - 1) * (side - 2);
    assert_eq!(count(&Clusters, "board 10000x10000; use knights; no attacks; knights = 2"), expected.to_string());
}
