use std::collections::BTreeSet;

use itertools::Itertools;

use super::*;
use crate::{
    model::Constraint,
    puzzle::Placement,
    symmetry,
    testing::{brute_force, model, placements, puzzle, random_puzzle},
};

/// The model's solutions with their scores, by evaluating it on every placement.
fn solutions(puzzle: &Puzzle, aids: Aids) -> BTreeSet<(Placement, i64)> {
    let control = Control::default();
    let model = Compiled::new(puzzle, &control).unwrap().extended(aids, &control).unwrap();
    let scored = |placement: Placement| {
        let mut values = vec![false; model.primaries];
        placement.pieces().iter().for_each(|&(pos, kind)| values[puzzle.variable(kind, pos)] = true);
        let values = model.extend(&values);
        let score = model.score_of(&values);
        model.constraints.iter().all(|constraint| constraint.holds(&values)).then(|| {
            assert!(model.ceilings.iter().all(|ceiling| ceiling.value(&values) >= score));
            (placement, score)
        })
    };
    placements(puzzle).filter_map(scored).collect()
}

fn assert_aids_are_sound(text: &str) {
    let puzzle = puzzle(text);
    let expected: BTreeSet<_> =
        brute_force(&puzzle).into_iter().map(|found| (found.placement().clone(), found.score())).collect();
    assert_eq!(solutions(&puzzle, Aids::NONE), expected, "{text}");
    assert_eq!(solutions(&puzzle, Aids { implied: true, break_symmetry: false }), expected, "{text}");
    let leaders = solutions(&puzzle, Aids { implied: true, break_symmetry: true });
    assert!(leaders.is_subset(&expected), "{text}");
    let scores =
        |solutions: &BTreeSet<(Placement, i64)>| solutions.iter().map(|found| found.1).collect::<BTreeSet<_>>();
    assert_eq!(scores(&leaders), scores(&expected), "{text}");
    if !symmetry::exceeds_its_group(&puzzle) {
        let group = symmetry::of_puzzle(&puzzle);
        let images = itertools::iproduct!(&leaders, &group)
            .map(|((placement, score), symmetry)| (symmetry.image(&puzzle.board, placement), *score));
        assert_eq!(images.collect::<BTreeSet<_>>(), expected, "{text}");
    }
}

#[test]
fn models_have_exactly_the_verifiers_solutions() {
    (20_000..21_500).for_each(|seed| assert_aids_are_sound(&random_puzzle(seed)));
}

#[test]
fn each_family_of_aids_keeps_the_optimum() {
    for text in [
        "board 1x1; use queens; no attacks; queens = 1",
        "board 4x4; use rooks; no rectangles; maximize rooks",
        "board 3x5; use rooks; no rectangles 2 x 3; rooks >= 10",
        "board 4x4; use rooks; no rectangles; no rooks on [row = col]; maximize rooks",
        "board 4x4; use queens; each empty: attackers >= 1; minimize queens",
        "board 4x4; use queens; torus; no attacks; maximize queens",
        "board 3x5; use kings; cylinder; no attacks; maximize kings",
        "board 4x4; use queens; each queen: targets = 3; maximize queens",
        "board 4x4; use queens; walls b2; holes c3; place queen on a1; each queen: attackers < 3; queens >= 6",
        "board 4x4; use queens; place queen on a2; each queen: targets = 1; maximize queens",
        "board 3x5; use rooks; place rook on a1; each rook: targets <= 1; maximize rooks",
        "board 4x4; use stones; each line: stones <= 2; stones = 8",
        "board 2x3; use man = Q, elf = Q, orc = Q; xray; no attacks among man; no attacks among elf; no attacks among orc; maximize pieces",
        "board 2x3; use white rooks, black rooks, red rooks; white = black = red; no attacks between white and black; maximize red",
        "board 3x3; use white queens, black queens; no attacks between white and black; white = black; maximize white",
    ] {
        assert_aids_are_sound(text);
    }
}

#[test]
fn each_way_of_stating_islands_keeps_the_solutions() {
    let clues = "board 3x4; use stones; numbers\n3 . . .\n. . . 2\n0 . . .\nend\n";
    for rules in [
        "islands of stones = 2; maximize islands of empty by K",
        "islands of stones = 0 or not connected empty by N",
        "2 > islands of stones; each row: islands of empty >= 1",
        "each island of stones: cells = 3",
        "each island of empty by K: cells <= 7 and cells on border >= 2",
        "each island of stones: 1 < cells and count(stone: stones near W = 1) <= 2",
        "each island of stones: cells % 2 = 1 or cells on dark > cells on light",
        "each island of stones by K: connected stones and 2 * cells >= all stones",
        "each island of empty: clues = 1",
        "each island of empty: clues = 1 and cells = sum(clue: number)",
        "each clue: no stones; each island of empty: clues = 1 and (sum(clue: number) = 0 or cells = sum(clue: number))",
        "each island of stones: clues = 1 and sum(clue: number) >= cells - 1",
    ] {
        assert_aids_are_sound(&format!("{clues}{rules}"));
    }
    assert_aids_are_sound("board 2x4; use stones, kings; cylinder; each island of pieces: kings = 1 and stones >= 1");
}

fn size(model: &Model) -> usize {
    model.variables() + model.constraints.iter().flat_map(Constraint::lits).count()
}

#[test]
fn models_grow_as_promised() {
    for (rules, power) in [
        ("use rooks; no rectangles", 3.0),
        ("use queens; no attacks", 2.0),
        ("use kings; no attacks", 2.0),
        ("use queens, pawns; no attacks among queens", 2.0),
        ("use queens; each queen: targets = 2", 2.0),
    ] {
        let [small, large] = [20, 40].map(|n| size(&model(&format!("board {n}x{n}; {rules}"))) as f64);
        assert!((large / small).log2() < power + 0.3, "{rules}: {small} to {large}");
    }
}

#[test]
fn queens_that_just_fit_need_no_total_and_no_helper() {
    let model = model("board 8x8; use queens; no attacks; queens = 8");
    assert!(model.gates.is_empty());
    let kinds = model.constraints.iter().counts_by(std::mem::discriminant);
    assert_eq!(
        kinds.into_values().sorted().collect_vec(),
        [20, 38],
        "16 filled lines and 4 pairs as clauses; 38 longer lines"
    );
}

#[test]
fn kings_get_one_clique_for_each_block() {
    assert_eq!(model("board 6x6; use kings; no attacks").constraints.len(), 25);
}
