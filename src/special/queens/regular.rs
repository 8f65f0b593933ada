//! n pieces on an n x n torus, on a line that winds round it (Pólya's regular solutions, 1918).
//!
//! Such a line looks the same from each of its pieces, so it is enough that one of them attacks no other.

use crate::{
    analysis::Facts,
    engine::Scoreboard,
    error::{Run, decline},
    puzzle::{Line, Placement, Pos, Step},
    run::{Control, Pace},
    special::matching::packing,
};

/// Each slope that fails may cost a pass along the board, and a steep one is seldom the first to fit.
const STEEPEST: i64 = 64;

pub fn search(facts: &Facts, scoreboard: &dyn Scoreboard<Placement>, control: &Control) -> Run<()> {
    let (rules, pace) = (packing::rules(facts)?, Pace::new(control));
    let (board, steps) = (rules.board, rules.conflicts.steps());
    let fills_row = |step: &Step| step.by == Line::Row.direction() && step.is_endless();
    if !board.rectangle().is_some_and(|board| board.is_square()) || !rules.is_uniform() || !steps.iter().any(fills_row)
    {
        return decline("on a torus it needs a whole square board, with at most one piece in a row");
    }
    let n = i64::from(board.rows);
    for slope in 0..n.min(STEEPEST) {
        pace.tick(n as usize)?;
        if !steps.iter().any(|&step| lands_on_line(step, slope, n)) {
            let line = (0..n).map(|row| Pos::new(row as u32, (slope * row % n) as u32));
            return packing::settle(rules, n as u64, line, scoreboard, control);
        }
    }
    decline("on a torus it puts the pieces on one winding line, and none that it tried is at peace")
}

/// Whether the step leads from a piece of the line to another.
fn lands_on_line(step: Step, slope: i64, n: i64) -> bool {
    let [down, right] = [step.by.down, step.by.right].map(|length| length.rem_euclid(n));
    let lands = |times: i64| (times * down % n, times * right % n);
    (1..=n.min(step.range.into())).map(lands).any(|(row, col)| row != 0 && col == slope * row % n)
}
