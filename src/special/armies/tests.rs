use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use itertools::iproduct;

use super::{Armies, battlefield::Battlefield, exact};
use crate::{
    analysis::Facts,
    engine::{Engine, Scoreboard},
    error::Run,
    puzzle::{Placement, Puzzle},
    run::Control,
    solve::{Options, search},
    testing::{assert_engine_agrees, puzzle, shape},
    verify,
};

const EVEN: &str = "white = black; maximize white";

fn at_peace(board: &str, piece: &str, rules: &str) -> String {
    format!("board {board}; use white {piece}, black {piece}; no attacks between white and black; {rules}")
}

fn count_listed(shape: &Facts) -> usize {
    let mut count = 0;
    let mut visit = |_: &Placement| {
        count += 1;
        Ok(())
    };
    Armies.enumerate(shape, &mut visit, &Control::default()).unwrap();
    count
}

/// Keeps the best score, and ignores bounds.
struct Record<'a>(&'a Puzzle, AtomicI64);

impl Scoreboard<Placement> for Record<'_> {
    fn offer(&self, placement: &Placement) -> Run<()> {
        let verified = verify::solution(self.0, placement.clone(), &Control::default())?;
        self.1.fetch_max(verified.expect("the placement keeps the rules").score(), Relaxed);
        Ok(())
    }

    fn prove_at_most(&self, _: i64) {}

    fn best(&self) -> Option<i64> {
        Some(self.1.load(Relaxed)).filter(|&best| best != i64::MIN)
    }

    fn bound(&self) -> i64 {
        i64::MAX
    }
}

/// With no annealing first, which would hide a branch that is cut wrongly.
fn exact_optimum(shape: &Facts, threads: usize) -> i64 {
    let record = Record(&shape.puzzle, i64::MIN.into());
    exact::search::<2>(
        &Battlefield::of(shape, &Control::default()).unwrap().unwrap(),
        &record,
        &Control::new(threads, None),
    )
    .unwrap();
    record.best().unwrap()
}

#[test]
fn peaceable_queens_match_a250000() {
    for ((n, value), threads) in iproduct!((1..).zip([0, 0, 1, 2, 4, 5, 7, 9, 12, 14]), [1, 3]) {
        assert_eq!(exact_optimum(&shape(&at_peace(&format!("{n} x {n}"), "queens", EVEN)), threads), value, "{n}");
    }
}

#[test]
fn annealing_alone_serves_a_large_board() {
    let options = Options::new().engine("armies").threads(1);
    let text = at_peace("40 x 40", "queens", "white = 220; black = 220");
    assert!(search(&puzzle(&text), &options, &options.start().unwrap()).unwrap().best.is_some());
}

#[test]
fn breaking_symmetry_loses_no_optimum() {
    let boards = ["5 x 5", "4 x 6", "6 x 6; torus", "5 x 6; cylinder", "6 x 6; holes corners", "5 x 5; walls c3"];
    let goals = [
        EVEN,
        "white = 3; maximize black",
        "white = 2 * black; maximize pieces",
        "no white on corners; white = black; maximize pieces",
    ];
    for (board, piece, goal) in iproduct!(boards, ["queens", "rooks", "bishops"], goals) {
        let text = at_peace(board, piece, goal);
        let best = exact_optimum(&shape(&text), 1);
        let better = Facts::of(&puzzle(&text).scoring_at_least(best + 1)).unwrap();
        assert_eq!(count_listed(&better), 0, "{text}");
    }
}

#[test]
fn agrees_with_brute_force() {
    let boards = ["1 x 1", "2 x 4", "3 x 3; holes b2", "3 x 3; walls b2", "2 x 3; torus", "2 x 3; cylinder; xray"];
    let goals = [
        EVEN,
        "",
        "white = 2; black = 1",
        "white >= 1; maximize 2 * black - white",
        "pieces >= 5; minimize white - black",
    ];
    for (board, piece, goal) in iproduct!(boards, ["queens", "rooks", "bishops", "nightriders"], goals) {
        let text = at_peace(board, piece, goal);
        let applied = assert_engine_agrees("armies", &text);
        assert!(applied.search && applied.list, "{text}");
    }
}

#[test]
fn given_and_banned_cells_agree_with_brute_force() {
    let extras = [
        "place white queen on a1",
        "place black queen on a1; place white queen on c2",
        "no black in row 1",
        "place black queen on a1; place white queen on a2",
        "place white queen on a1; no white on corners",
    ];
    for (extra, goal) in iproduct!(extras, [EVEN, "maximize black", ""]) {
        let applied = assert_engine_agrees("armies", &at_peace("2 x 4", "queens", &format!("{extra}; {goal}")));
        assert!(applied.search && applied.list, "{extra}; {goal}");
    }
}

#[test]
fn declines_other_moves_and_rules() {
    let mixed = "board 2 x 2; use white rooks, black queens; no attacks between white and black".to_owned();
    for text in [at_peace("2 x 2", "kings", ""), at_peace("2 x 2", "queens", "no attacks among white"), mixed] {
        let applied = assert_engine_agrees("armies", &text);
        assert!(!applied.search && !applied.list, "{text}");
    }
}
