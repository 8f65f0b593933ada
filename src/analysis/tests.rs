use itertools::Itertools;

use super::*;
use crate::{
    compile::{Aids, compile},
    puzzle::{Lattice, Puzzle, Step, Vector},
    run::Control,
    testing::{brute_force, placements, puzzle, random_puzzle},
    verify,
};

/// The verifier's word on each placement: its score if it is a solution, or the error.
fn verdicts(puzzle: &Puzzle) -> Vec<Result<Option<i64>, ()>> {
    let control = Control::default();
    let verdict = |placement| verify::solution(puzzle, placement, &control).map(|found| Some(found?.score()));
    placements(puzzle).map(|placement| verdict(placement).map_err(drop)).collect()
}

fn assert_meaning_is_kept(text: &str) {
    let puzzle = puzzle(text);
    assert_eq!(verdicts(&normal_form(&puzzle)), verdicts(&puzzle), "{text}");
}

#[test]
fn the_normal_form_keeps_solutions_and_scores() {
    (40_000..42_000).for_each(|seed| assert_meaning_is_kept(&random_puzzle(seed)));
}

#[test]
fn the_normal_form_keeps_errors() {
    for rule in [
        "9223372036854775807 * queens - 9223372036854775807 * queens = 0",
        "maximize 0 * (4611686018427387904 * queens)",
        "maximize queens + 9223372036854775806",
        "not (sum(queen: 4611686018427387904) < 0)",
        "each queen: 0 * (1 / (row - 1)) = 0",
        "each cell: queen on (row + 1, col) or 1 = 1",
    ] {
        let text = format!("board 2x2; use queens; {rule}");
        assert_meaning_is_kept(&text);
        assert!(verdicts(&puzzle(&text)).contains(&Err(())), "{text}");
        assert!(compile(&puzzle(&text), Aids::NONE, &Control::default()).is_err(), "{text}");
    }
    assert_meaning_is_kept("board 2x2; use queens; each queen: if row < 2 then queen on (row + 1, col)");
}

const REWORDINGS: &[&[&str]] = &[
    &["queens = 2", "2 = queens", "empty = 7", "not queens != 2", "sum(queen: 1) = 2", "count(cell: queen) = 2"],
    &["queens <= 2", "queens < 3", "not 3 <= queens", "-queens >= -2", "sum(row: queens) + 1 < 4", "all queens <= 2"],
    &["no queens on a1", "not queen on a1", "3 * queens on a1 < 2", "if 3 > 2 then no queens on a1"],
    &[
        "no attacks",
        "each queen: 0 = targets",
        "each cell: if queen then attackers < 1",
        "count(queen: attackers > 0) = 0",
        "count(queen: no attackers) = queens",
        "sum(queen: targets) = 0",
    ],
    &[
        "each empty: attackers >= 1",
        "each empty: attackers != 0",
        "each cell: queens + attackers > 0",
        "each cell: queen or 1 <= attackers",
        "no count(empty: no attackers)",
        "queens + count(empty: attackers >= 1) = 9",
    ],
    &["each row: queens = 1", "each row: empty = 2", "count(row: queens = 1) = 3", "no count(row: queens != 1)"],
    &["each row: queens <= 1", "each queen: queens in this row = 1", "each row: not queens > 1"],
    &["each queen: no queens near R", "each queen: queens near R2 < 1"],
    &["maximize queens", "minimize -queens", "maximize 9 - empty", "maximize sum(cell: queens)"],
];

#[test]
fn rewordings_give_equal_facts() {
    for wordings in REWORDINGS {
        let reading = |rule: &&str| {
            let text = format!("board 3x3; use queens; {rule}");
            assert_meaning_is_kept(&text);
            Facts::of(&puzzle(&text)).map(|facts| (facts.facts, facts.score)).expect(rule)
        };
        wordings.iter().for_each(|rule| assert_eq!(reading(rule), reading(&wordings[0]), "{rule}"));
    }
}

#[test]
fn rewordings_beyond_the_facts_give_equal_models() {
    for wordings in [
        &["each queen: targets = 1; maximize queens", "each cell: empty or 1 = targets; minimize empty - 16"][..],
        &[
            "queens = 2; minimize queens + count(empty: attackers >= 1)",
            "queens = 2; minimize 16 - count(empty: no attackers)",
            "queens = 2; minimize count(cell: queen or attackers > 0)",
            "queens = 2; minimize 2 + count(empty: attackers != 0)",
        ],
    ] {
        let model = |rules| {
            let aids = Aids { implied: true, break_symmetry: true };
            let model = compile(&puzzle(&format!("board 4x4; use queens; {rules}")), aids, &Control::default());
            model.map(|model| (model.gates, model.constraints, model.score, model.ceilings)).unwrap()
        };
        assert!(wordings.iter().map(model).all_equal(), "{wordings:?}");
    }
}

#[test]
fn a_range_that_crosses_the_board_is_endless() {
    for (board, range, is_rook) in
        [("8x8", 7, true), ("8x8", 6, false), ("8x8; torus", 7, true), ("8x9; cylinder", 7, false), ("3x8", 7, true)]
    {
        let normal = normal_form(&puzzle(&format!("board {board}; use thing = R{range}")));
        assert_eq!(
            normal.kinds[0].moves == Lattice::Squares.all_ways(Vector::RIGHT, Step::ENDLESS).into(),
            is_rook,
            "R{range} on {board}"
        );
    }
}

#[test]
fn restating_as_armies_keeps_the_optimum() {
    let best = |puzzle: &Puzzle| brute_force(puzzle).iter().map(|solution| solution.score()).max();
    let goal = "maximize count(empty: no attackers)";
    for rules in [
        format!("use queens; empty = 8; {goal}"),
        format!("use rooks; rooks >= 3; walls b2; {goal}"),
        format!("use bishops; bishops = 3; xray; no bishops on corners; {goal}"),
        format!("use pawns; pawns = 4; place pawn on b1; cylinder; {goal}"),
        "use rooks; rooks = 2; minimize count(empty: attackers >= 1)".into(),
        "use rooks; maximize 3 * rooks + 4 * count(empty: no attackers) - 1".into(),
    ] {
        let original = puzzle(&format!("board 3x3; {rules}"));
        assert_eq!(best(&as_armies(&original).expect(&rules)), best(&original), "{rules}");
    }
    for rules in ["minimize count(empty: no attackers)", "maximize count(cell: no attackers)", "maximize queens"] {
        assert!(as_armies(&puzzle(&format!("board 3x3; use queens; {rules}"))).is_none(), "{rules}");
    }
}
