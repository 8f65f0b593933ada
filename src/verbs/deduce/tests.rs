use std::collections::BTreeSet;

use itertools::Itertools;

use super::*;
use crate::testing::{brute_force, puzzle, random_puzzle};

fn best_solutions(puzzle: &Puzzle) -> BTreeSet<Placement> {
    let solutions = brute_force(puzzle).into_iter().max_set_by_key(|solution| solution.score());
    solutions.into_iter().map(|solution| solution.into_placement()).collect()
}

fn assert_as_brute_force(text: &str, engine: &str, wanted: DeduceOptions) {
    let (puzzle, options) = (puzzle(text), Options::new().engine(engine).threads(1));
    let found =
        deduce(&puzzle, wanted, &options, &Control::default()).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let solutions = best_solutions(&puzzle);
    assert_eq!(found.is_infeasible, solutions.is_empty(), "{text}");
    if solutions.is_empty() {
        return;
    }
    let shared = |pos| Some((pos, solutions.iter().map(|solution| solution.at(pos)).all_equal_value().ok()?));
    assert_eq!(found.forced, puzzle.board.cells().filter_map(shared).collect(), "{text}");
    if wanted.counts {
        let taken = solutions.iter().flat_map(Placement::pieces).counts();
        let Counts { total, cells } = found.counts.unwrap();
        assert_eq!(total, solutions.len().into(), "{text}");
        assert_eq!(cells, taken.into_iter().map(|(&piece, count)| (piece, count.into())).collect(), "{text}");
    }
    if wanted.spare {
        let clues = clues::by_sort(&puzzle).concat().into_iter();
        let spare = clues.filter(|&clue| best_solutions(&clues::without(&puzzle, &[clue])) == solutions);
        assert_eq!(found.spare, Some(spare.map(|clue| clue.pos).collect()), "{text}");
    }
}

#[test]
fn random_puzzles_are_deduced_as_brute_force_has_it() {
    for seed in 0..200 {
        let wanted = DeduceOptions::new().counts(seed % 2 == 0).spare(seed % 3 == 0);
        assert_as_brute_force(&random_puzzle(seed), if seed % 5 == 0 { "varisat" } else { "auto" }, wanted);
    }
}

#[test]
fn clues_that_rules_read_in_other_ways_are_tried_one_by_one() {
    let numbers = "use stones\nnumbers\n1 . .\n. 2 .\n1 . 1\nend\n";
    let rules = [
        "each clue: no stones and stones near K = number",
        "each clue: stones near K = number; stones = clues - 2",
        "each clue: stones near K + clues near K >= number + 1; minimize stones",
        "each clue: stones near W = number; maximize sum(stone: number)",
        "holes b3, c2; each empty: stones near K = 1",
        "holes b3, c2; place stone on a1, c3; each row: stones = 1; each column: stones = 1",
    ];
    for rule in rules {
        assert_as_brute_force(&format!("{numbers}{rule}"), "auto", DeduceOptions::new().spare(true));
    }
}

#[test]
fn a_count_for_each_cell_agrees_with_the_sweep() {
    // They are too many to list.
    let puzzle = puzzle("board 9x9; use rooks; no attacks; rooks = 9; no rooks on a1");
    let cells = |engine| {
        let found =
            deduce(&puzzle, DeduceOptions::new().counts(true), &Options::new().engine(engine), &Control::default());
        found.unwrap().counts.unwrap().cells
    };
    let swept = cells("frontier");
    assert_eq!(swept[&(Pos::new(0, 0), 0)], 40320u32.into());
    assert_eq!(cells("backtrack"), swept);
}

#[test]
fn an_engine_that_is_no_sat_solver_counts_or_lists() {
    for engine in ["backtrack", "frontier"] {
        let text = "board 4x4; use queens; no attacks; queens = 3; place queen on b1";
        assert_as_brute_force(text, engine, DeduceOptions::new());
    }
}
