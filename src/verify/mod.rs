//! Whether a placement keeps a puzzle's rules. It shares the board's geometry with the engines, and
//! nothing else: it walks the moves and evaluates the rules itself.

mod distinct;
mod evaluate;
mod islands;
mod occupancy;
mod patterns;
mod rules;
mod sparse;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use itertools::Itertools;

use self::occupancy::Occupancy;
use crate::{
    error::{Error, ErrorKind, Halt, Run},
    puzzle::{Expr, Focus, Placement, Pos, Puzzle, overflow},
    run::Control,
    source::Span,
};

/// One way in which a rule is broken.
#[derive(Clone, Debug)]
pub struct Fault {
    pub reason: String,
    pub squares: Vec<Pos>,
}

/// A broken statement, with its faults.
#[derive(Clone, Debug)]
pub struct Breach {
    /// `None` for the board's own rule of at most one piece on each cell.
    pub statement: Option<Span>,
    pub faults: Vec<Fault>,
    /// Whether there may be more.
    pub is_cut_short: bool,
}

impl Breach {
    fn new(statement: Option<Span>, faults: Vec<Fault>, most: usize) -> Self {
        Self { statement, is_cut_short: faults.len() == most, faults }
    }

    pub fn squares(&self) -> impl Iterator<Item = Pos> {
        self.faults.iter().flat_map(|fault| &fault.squares).copied().unique()
    }
}

/// A placement that keeps every rule. Only this module can build one.
#[derive(Clone, Debug)]
pub struct Verified {
    placement: Placement,
    score: i64,
    key: i64,
}

impl Verified {
    pub fn placement(&self) -> &Placement {
        &self.placement
    }

    pub fn into_placement(self) -> Placement {
        self.placement
    }

    pub fn score(&self) -> i64 {
        self.score
    }

    /// The value of the puzzle's key, or 0.
    pub fn key(&self) -> i64 {
        self.key
    }
}

/// A fault may name every square, so the larger the board, the fewer are kept.
const SQUARES_PER_STATEMENT: u64 = 1 << 24;
const FAULTS_PER_STATEMENT: RangeInclusive<u64> = 12..=5_000;
const BYTES_FOR_A_PIECE: u64 = 64;

/// The verified placement, or every statement that it breaks.
pub fn check(puzzle: &Puzzle, placement: Placement, control: &Control) -> Run<Result<Verified, Vec<Breach>>> {
    let (fewest, most) = FAULTS_PER_STATEMENT.into_inner();
    examine(puzzle, placement, (SQUARES_PER_STATEMENT / puzzle.board.area()).clamp(fewest, most) as usize, control)
}

/// The verified placement, if it is a solution.
pub fn solution(puzzle: &Puzzle, placement: Placement, control: &Control) -> Run<Option<Verified>> {
    examine(puzzle, placement, 1, control).map(Result::ok)
}

/// Verifies what `engine` calls a solution. If it is none, that is an error.
pub fn accept(puzzle: &Puzzle, placement: Placement, engine: &str, control: &Control) -> Run<Verified> {
    examine(puzzle, placement, 1, control)?.map_err(|breaches| {
        let Breach { statement, faults, .. } = &breaches[0];
        let error = Error::new(
            ErrorKind::Rejected,
            format!("the verifier rejects the answer of `{engine}`: {}", faults[0].reason),
        );
        Halt::Failed(statement.iter().fold(error, Error::at))
    })
}

/// The empty cells that some piece attacks, in order. It heeds no limit, so the board must be small.
pub fn attacked(puzzle: &Puzzle, placement: &Placement) -> Vec<Pos> {
    let control = Control::default();
    let occupancy = Occupancy::new(puzzle, placement, &control);
    let is_attacked = |pos| occupancy.attackers(puzzle.all_kinds(), pos).is_ok_and(|attackers| attackers > 0);
    puzzle.board.cells().filter(|&pos| placement.at(pos).is_none() && is_attacked(pos)).collect()
}

/// Looks for at most `most` faults in each statement; if that is 1, for one in all.
fn examine(
    puzzle: &Puzzle,
    placement: Placement,
    most: usize,
    control: &Control,
) -> Run<Result<Verified, Vec<Breach>>> {
    control.reserve_if_large(BYTES_FOR_A_PIECE * placement.pieces().len() as u64)?;
    let misplaced = rules::misplaced(puzzle, &placement, most);
    if !misplaced.is_empty() {
        return Ok(Err(vec![Breach::new(None, misplaced, most)]));
    }
    let occupancy = Occupancy::new(puzzle, &placement, control);
    let mut breaches = Vec::new();
    for rule in &puzzle.rules {
        let faults = occupancy.faults(&rule.demand, most).map_err(|halt| halt.at(&rule.span))?;
        if !faults.is_empty() {
            breaches.push(Breach::new(Some(rule.span.clone()), faults, most));
            if most == 1 {
                break;
            }
        }
    }
    if !breaches.is_empty() {
        return Ok(Err(breaches));
    }
    let value = |expr: &Expr, span: &Span| match occupancy.value(expr, Focus::Board) {
        // It has no negative, and stands for "no solution" among scores.
        Ok(i64::MIN) => Err(overflow().at(span).into()),
        value => value.map_err(|halt| halt.at(span)),
    };
    let score = puzzle
        .objective
        .as_ref()
        .map_or(Ok(0), |goal| value(&goal.expr, &goal.span).map(|value| goal.sense.orient(value)))?;
    let key = puzzle.key.as_ref().map_or(Ok(0), |(expr, span)| value(expr, span))?;
    drop(occupancy);
    Ok(Ok(Verified { placement, score, key }))
}
