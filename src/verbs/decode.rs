//! Turns another solver's answer to an export into a verified placement.
//!
//! An answer does not name its puzzle. It is held to be this one's if the verifier accepts the board, whichever
//! way the variables that it leaves out are set, and the cost that it states is that board's.

use super::export::least_score;
use crate::{
    compile::{Aids, Level, compile, trace},
    error::{Error, ErrorKind, Halt, Run},
    export::{Answer, Claim, Cost, Shuffle},
    model::{Lit, Sum},
    puzzle::Puzzle,
    run::{Control, Progress},
    verify::{self, Verified},
};

/// Solvers of LP and MPS print about this many correct digits, as a share of the cost.
const PRINTED_PRECISION: f64 = 1e-6;
const MISMATCH: &str =
    "the answer is truncated, or belongs to another puzzle: name the puzzle, and any `--shuffle`, as `export` had them";

/// What an answer amounts to. Boards are verified; the rest is the other solver's claim.
pub enum Decoded {
    /// A solution, from a solver that was not asked for the best.
    Solution(Verified),
    /// A solution, from a solver that stopped before it had proved it best.
    Unfinished(Verified),
    ClaimedOptimal(Verified),
    ClaimedInfeasible,
    Unknown,
}

/// `bound` is the export's, if the user gives it, and `seed` is the one that shuffled it.
pub fn decode(
    puzzle: &Puzzle,
    mut answer: Answer,
    bound: Option<i64>,
    seed: Option<u64>,
    control: &Control,
) -> Run<Decoded> {
    let least = least_score(puzzle, bound)?;
    match answer.claim {
        Claim::Infeasible => return Ok(Decoded::ClaimedInfeasible),
        Claim::Unknown => return Ok(Decoded::Unknown),
        Claim::Feasible | Claim::Optimal => {}
    }
    let model = compile(puzzle, Aids::NONE, control)?;
    let original = Shuffle::new(seed, model.primaries, model.primaries).inverse();
    answer.lits.iter_mut().for_each(|lit| *lit = Lit::new(original.var(lit.var()), lit.is_positive()));
    check_left_out(&answer, puzzle, model.primaries, control)?;
    let placement = puzzle.placement_of(&answer.values(model.primaries));
    let verified = verify::accept(puzzle, placement, "external", control).map_err(|halt| match halt {
        Halt::Failed(error) if error.kind() == ErrorKind::Rejected => error.help(MISMATCH).into(),
        other => other,
    })?;
    let objective = puzzle.objective_of(verified.score()).unwrap_or(0);
    if least.is_some_and(|least| verified.score() < least) {
        let message = format!("the answer's objective is {objective}, which does not reach the bound");
        return Err(Error::new(ErrorKind::Rejected, message).help(MISMATCH).into());
    }
    // The weight that MaxSAT loses depends on the level of the export, which the answer does not tell.
    let fits = |score: &Option<Sum>| cost_fits(&answer, score.as_ref().map_or(0, Sum::max), verified.score());
    let fits_at = |level| {
        Run::Ok(matches!(answer.cost, Some(Cost::Lost(_))) && fits(&trace(puzzle, level, control)?.model.score))
    };
    if !(fits(&model.score) || fits_at(Level::Literal)? || fits_at(Level::AsSolved)?) {
        let message = format!("the cost that the answer states does not fit its board, whose objective is {objective}");
        return Err(Error::input(message).help(MISMATCH).into());
    }
    // The gap is a share of the cost, and a whole unit is the least by which a board can be better.
    let hidden = (answer.gap * objective.unsigned_abs() as f64).floor();
    if answer.claim == Claim::Optimal && hidden >= 1.0 && verified.score() < model.score_bound() {
        let (gap, remedy) = (answer.gap, "set the gap to 0, as with `mip_rel_gap = 0` for HiGHS");
        control.report(|| {
            Progress::Warning(format!(
                "by default that solver says `optimal` within a relative gap of {gap:e}, so a solution may be \
                 better by up to {hidden}; {remedy}"
            ))
        });
    }
    Ok(match answer.claim {
        _ if puzzle.objective.is_none() => Decoded::Solution(verified),
        Claim::Optimal => Decoded::ClaimedOptimal(verified),
        _ if answer.cost.is_some() => Decoded::Unfinished(verified),
        _ => Decoded::Solution(verified),
    })
}

/// A solver may leave out the variables whose values do not matter. They are tried all false and all true.
fn check_left_out(answer: &Answer, puzzle: &Puzzle, variables: usize, control: &Control) -> Run<()> {
    let mut all_true = vec![!answer.sparse; variables];
    answer.lits.iter().filter(|lit| lit.var() < variables).for_each(|lit| all_true[lit.var()] = lit.is_positive());
    let all_false = answer.values(variables);
    let Some(first) = (0..variables).find(|&var| all_true[var] != all_false[var]) else { return Ok(()) };
    let score =
        |values| Run::Ok(verify::solution(puzzle, puzzle.placement_of(values), control)?.map(|board| board.score()));
    let is_scored = answer.cost.is_some() || answer.claim == Claim::Optimal;
    match score(&all_false)?.zip(score(&all_true)?) {
        Some((one, other)) if one == other || !is_scored => Ok(()),
        _ => {
            let number = first + 1;
            let message =
                format!("the answer has no value for variable {number}; the puzzle has {variables} for its placement");
            Err(Error::input(message).help(MISMATCH).into())
        }
    }
}

/// Short of the optimum, a solver may count less than the board scores, since helpers need not be exact.
fn cost_fits(answer: &Answer, ideal: i64, score: i64) -> bool {
    let fits = |stated: i128, tolerance: i128| {
        let excess = i128::from(score).saturating_sub(stated);
        excess >= -tolerance && (excess <= tolerance || answer.claim != Claim::Optimal)
    };
    match answer.cost {
        None => true,
        Some(Cost::Lost(weight)) => fits(i128::from(ideal).saturating_sub(weight), 0),
        Some(Cost::Minimised(cost)) => fits(cost.saturating_neg(), 0),
        // A solution file does not tell a maximum from LP from a minimum from MPS.
        Some(Cost::Printed(cost)) => {
            let tolerance = (score as f64 * PRINTED_PRECISION).abs() as i128;
            [cost, -cost].into_iter().any(|stated| fits(stated.round() as i128, tolerance))
        }
    }
}
