use fastrand::Rng;

use super::*;
use crate::{
    cpu::Cpu,
    solve::{Options, search},
    testing::{assert_engine_agrees, puzzle, shape},
};

const COVERED: &str = "each empty: attackers >= 1";

#[test]
fn agrees_with_brute_force() {
    const BOARDS: [&str; 7] =
        ["1 x 1", "3 x 3", "2 x 5", "5 x 2", "3 x 3; torus", "2 x 4; cylinder", "3 x 4; walls (2, 2), (1, 4)"];
    const MOVES: [&str; 6] = ["Q", "R", "B", "NN", "ride(0, 1) + fF", "B + W2"];
    #[rustfmt::skip]
    const RULES: [&str; 13] = [
        "no attacks", "each cell: attackers >= 1", "xray", "holes a1", "pieces <= 3", "pieces >= 4", "pieces = 2",
        "empty >= 7", "pieces < 0", "each row: pieces <= 1", "no pieces on light", "place man on (1, 1)", "each piece: no pieces near fF",
    ];
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let (board, moves, extra) = (rng.choice(BOARDS).unwrap(), rng.choice(MOVES).unwrap(), rng.usize(..4));
        let rules = rng.choose_multiple(RULES, extra).join("; ");
        if board == "1 x 1" && rules.contains("holes") || board.contains("walls") && rules.contains("each row") {
            continue;
        }
        let goal = rng.choice(["", "minimize pieces", "maximize 5 - 2 * pieces"]).unwrap();
        let text = format!("board {board}; use man = {moves}; {COVERED}\n{rules}\n{goal}");
        let applied = assert_engine_agrees("cover", &text);
        assert!(applied.search && applied.list, "{text}");
    }
}

#[test]
fn finds_the_fewest_queens() {
    let cases: [(&str, &str, &[i64]); 2] = [
        ("A075458", "", &[1, 1, 1, 2, 3, 3, 4, 5, 5, 5, 5, 6, 7]),
        ("A075324", "no attacks", &[1, 1, 1, 3, 3, 4, 4, 5, 5, 5, 5, 7]),
    ];
    for (source, rule, fewest) in cases {
        for (n, &fewest) in (1..).zip(fewest) {
            let puzzle = puzzle(&format!("board {n} x {n}; use queens; {COVERED}; minimize queens\n{rule}"));
            let options = Options::new().engine("cover").threads(2);
            let found = search(&puzzle, &options, &options.start().unwrap()).unwrap();
            assert_eq!((found.best.map(|best| -best.score()), found.stop), (Some(fewest), None), "{source}({n})");
        }
    }
}

#[test]
fn every_processor_level_lists_the_smallest_covers() {
    // OEIS A002564.
    for (n, queens, expected) in [(5, 3, 186), (6, 3, 4), (7, 4, 86), (11, 5, 2)] {
        let shape = shape(&format!("board {n} x {n}; use queens; {COVERED}"));
        let rules = Domination::of(&shape).unwrap();
        for cpu in Cpu::available() {
            let (mut problem, mut listed) = (Coverage::<2>::new(&rules), 0);
            problem.cpu = cpu;
            let visit = &mut |_: &[usize]| {
                listed += 1;
                Ok(())
            };
            CoverSearch::new(&problem, &Control::default())
                .walk(&mut Vec::new(), problem.root(queens).unwrap(), visit)
                .unwrap();
            assert_eq!(listed, expected, "{cpu:?}, n = {n}");
        }
    }
}

#[test]
fn leaves_leapers_and_other_rules_alone() {
    for rules in
        ["use knights", "use queens, rooks", "use queens; symmetric mirror", "use queens; each row: queens <= 2"]
    {
        assert!(Domination::of(&shape(&format!("board 5 x 5; {rules}; {COVERED}"))).is_err(), "{rules}");
    }
}
