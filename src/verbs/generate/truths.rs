//! The clues that are true of a solution.

use super::{GenerateOptions, Vary};
use crate::{
    error::Run,
    puzzle::{Comparison, Cond, Coordinate, Domain, Expr, Placement, Pos, Puzzle, Selector, Set, Terrain},
    run::Control,
    verbs::deduce::clues::{self, Clue, Says},
    verify,
};

/// The puzzle with as many clues as leave `solution` one, and its score there. Positions take turns in `order`.
pub fn all_clues(
    blank: &Puzzle,
    solution: &Placement,
    wanted: &GenerateOptions,
    order: &[Pos],
    control: &Control,
) -> Run<Option<(Puzzle, i64)>> {
    let (mut candidates, board) = (Vec::new(), &blank.board);
    let (numbered, meter) = (if board.has_walls() { Terrain::Wall } else { Terrain::Cell }, meter(blank));
    for (turn, &pos) in order.iter().enumerate() {
        let mut truths = Vec::new();
        if let Some(meter) = meter.as_ref().filter(|_| wanted.varies(Vary::Numbers) && board.terrain(pos) == numbered) {
            truths.extend(number_at(meter, solution, pos, control)?.map(Says::Number));
        }
        truths.extend(match solution.at(pos) {
            Some(kind) => wanted.varies(Vary::Pieces).then_some(Says::Piece(kind)),
            None => {
                (wanted.varies(Vary::Holes) && board.is_cell(pos) && board.number(pos).is_none()).then_some(Says::Hole)
            }
        });
        candidates.extend(truths.get(turn % truths.len().max(1)).map(|&says| Clue { pos, says }));
    }
    let full = with_those_that_fit(blank.clone(), &candidates, solution, control)?;
    Ok(verify::solution(&full, solution.clone(), control)?.map(|verified| (full, verified.score())))
}

/// The rules `each clue: …` alone, with the sum over the clues of what their `number` must equal as the key.
/// `None` if no rule has the form `each clue: … EXPR = number`.
pub fn meter(puzzle: &Puzzle) -> Option<Puzzle> {
    let mut rules = puzzle.rules.clone();
    rules.retain(|rule| clues::on_each_clue(rule).is_some());
    let (expr, span) = rules.iter().find_map(|rule| Some((measure(clues::on_each_clue(rule)?)?, rule.span.clone())))?;
    let sum = Expr::Sum(Box::new((Domain::Set(Set::of(Selector::Clues)), expr.clone())));
    Some(Puzzle { rules, objective: None, key: Some((sum, span)), ..puzzle.clone() })
}

fn measure(cond: &Cond) -> Option<&Expr> {
    match cond {
        Cond::Compare(expr, Comparison::Equal, Expr::Coordinate(Coordinate::Number))
        | Cond::Compare(Expr::Coordinate(Coordinate::Number), Comparison::Equal, expr) => Some(expr),
        Cond::And(parts) | Cond::Or(parts) => parts.iter().find_map(measure),
        Cond::Compare(..) | Cond::Not(_) => None,
    }
}

/// The number that a lone clue would show here, if the rules allow a clue here.
fn number_at(meter: &Puzzle, solution: &Placement, pos: Pos, control: &Control) -> Run<Option<i64>> {
    control.check()?;
    let showing = |number| clues::with(meter, &[Clue { pos, says: Says::Number(number) }]);
    let measured = verify::solution(&Puzzle { rules: Vec::new(), ..showing(0) }, solution.clone(), control)?;
    let Some(number) = measured.map(|measured| measured.key()) else { return Ok(None) };
    Ok(verify::solution(&showing(number), solution.clone(), control)?.map(|_| number))
}

/// Most often all of them do, so they are tried together, and then by halves.
fn with_those_that_fit(puzzle: Puzzle, candidates: &[Clue], solution: &Placement, control: &Control) -> Run<Puzzle> {
    control.check()?;
    let all = clues::with(&puzzle, candidates);
    if verify::solution(&all, solution.clone(), control)?.is_some() {
        return Ok(all);
    }
    if candidates.len() <= 1 {
        return Ok(puzzle);
    }
    let (first, second) = candidates.split_at(candidates.len() / 2);
    with_those_that_fit(with_those_that_fit(puzzle, first, solution, control)?, second, solution, control)
}
