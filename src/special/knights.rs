//! The most non-attacking knights on a plain board, in closed form.
//!
//! A knight changes colour, so one colour's squares hold half the board, rounded up. With three or
//! more rows and columns no more fit, since all squares but at most one pair off by knight's moves
//! (OEIS A030978; UVa problem 696). On one row knights attack nothing. On two rows the moves form
//! four paths, and every other square of each path gives 2 x 2 blocks, two columns apart.

use super::matching::packing;
use crate::{
    analysis::{Facts, OneKind},
    engine::{Description, Engine, Job, Method, Scoreboard},
    error::{Run, decline},
    puzzle::{Move, Placement, Pos},
    run::Control,
};

pub struct Knights;

impl Engine<Facts, Placement> for Knights {
    fn describe(&self) -> Description {
        Description { name: "knights", method: Method::Direct, jobs: &[Job::Search], is_parallel: false }
    }

    fn search(&self, facts: &Facts, scoreboard: &dyn Scoreboard<Placement>, control: &Control) -> Run<()> {
        let (rules, most) = most_knights(facts)?;
        let board = rules.board;
        let holds_knight = |pos: &Pos| match board.rows.min(board.cols) {
            1 => true,
            2 => (if board.rows == 2 { pos.col } else { pos.row }) % 4 < 2,
            _ => (pos.row + pos.col).is_multiple_of(2),
        };
        packing::settle(rules, most, board.positions().filter(holds_knight), scoreboard, control)
    }

    fn optimum(&self, facts: &Facts) -> Option<i64> {
        let (mut rules, most) = most_knights(facts).ok()?;
        rules.limit(0..=most as i64);
        (!rules.pieces.is_empty()).then(|| rules.score(rules.best_number()))
    }
}

/// The rules, and how many knights fit.
fn most_knights(facts: &Facts) -> Run<(OneKind<'_>, u64)> {
    let rules = packing::rules(facts)?;
    if rules.conflicts != Move::knight() {
        return decline("the pieces are not non-attacking knights");
    }
    let Some(board) = rules.board.rectangle().filter(|board| board.is_plain() && rules.is_uniform()) else {
        return decline("it needs a plain board with no given or banned squares");
    };
    let (short, long) = (board.rows.min(board.cols), board.rows.max(board.cols));
    let most = match short {
        1 => u64::from(long),
        2 => u64::from(long / 4 * 4 + 2 * (long % 4).min(2)),
        _ => rules.board.area().div_ceil(2),
    };
    Ok((rules, most))
}

#[cfg(test)]
mod tests {
    use crate::testing::assert_engine_agrees;

    #[test]
    fn small_boards_agree_with_brute_force() {
        for board in ["1x4", "2x5", "5x2", "3x3"] {
            for goal in ["maximize knights", "knights >= 5", "knights = 6", "knights <= 2; maximize 3 * knights - 1"] {
                assert!(
                    assert_engine_agrees("knights", &format!("board {board}; use knights; no attacks; {goal}")).search
                );
            }
        }
    }

    #[test]
    fn other_boards_and_rules_are_declined() {
        for rule in ["torus", "holes a1", "place knight on a2", "no knights on a1", "each row: knights <= 1"] {
            let text = format!("board 3x3; use knights; no attacks; maximize knights; {rule}");
            assert!(!assert_engine_agrees("knights", &text).search, "{text}");
        }
    }
}
