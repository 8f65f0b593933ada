//! The cells on which all solutions agree.
//!
//! One solver is asked again and again for a solution that differs from the first on some undecided cell, until there
//! is none (Janota, Lynce and Marques-Silva, "Algorithms for computing backbones of propositional formulae", 2015).

use itertools::Itertools;

use super::{
    Deduction,
    oracle::{Answer, Context, Oracle},
};
use crate::{
    error::{Halt, Run},
    puzzle::{KindId, Placement, Pos, Puzzle},
    solve::search,
    symmetry,
};

/// A question that takes more, about a second, is hard: a limit may stop it, so the easy cells are settled first.
const PATIENCE: u32 = 30_000;
/// What an easy cell may cost.
const GLANCE: u32 = 2;

/// Fills in `found` as it goes. The puzzle has no objective, and `known` is one of its solutions.
pub fn deduce(puzzle: &Puzzle, known: Option<Placement>, found: &mut Deduction, context: &Context) -> Run<()> {
    let mut oracle = Oracle::new(puzzle.clone(), &[], context)?;
    found.engine = oracle.engine.into();
    let first = match known {
        None => first_solution(&mut oracle, found, context)?,
        known => known,
    };
    let Some(first) = first else {
        found.is_infeasible = true;
        return Ok(());
    };
    let group = if context.options.plain { Vec::new() } else { symmetry::of_puzzle(puzzle) };
    let mut undecided = puzzle.board.cells().collect_vec();
    let (mut latest, mut budget) = (first.clone(), Some(PATIENCE));
    loop {
        let images = group.iter().map(|symmetry| symmetry.image(&puzzle.board, &latest));
        for solution in images.chain([latest.clone()]) {
            context.control.check()?;
            undecided.retain(|&pos| solution.at(pos) == first.at(pos));
        }
        oracle.require_change(&first, undecided.iter().copied())?;
        match oracle.ask([], budget)? {
            Answer::Found(other) => latest = other.into_placement(),
            Answer::Impossible => break,
            Answer::Unknown => {
                settle_easy_cells(&mut oracle, &undecided, Some(&first), found)?;
                budget = None;
            }
        }
    }
    found.forced = undecided.into_iter().map(|pos| (pos, first.at(pos))).collect();
    Ok(())
}

/// What is hard for SAT may be easy for another engine.
fn first_solution(oracle: &mut Oracle, found: &mut Deduction, context: &Context) -> Run<Option<Placement>> {
    let solution = match oracle.ask([], Some(PATIENCE))? {
        Answer::Found(solution) => Some(solution),
        Answer::Impossible => None,
        Answer::Unknown => {
            settle_easy_cells(oracle, &oracle.puzzle.board.cells().collect_vec(), None, found)?;
            let searched = search(&oracle.puzzle, context.options, context.control)?;
            searched.stop.map_or(Ok(searched.best), |stop| Err(Halt::Stopped(stop)))?
        }
    };
    Ok(solution.map(|solution| solution.into_placement()))
}

/// The oracle may have been told to avoid `known`, so it is not asked about what that has.
fn settle_easy_cells(oracle: &mut Oracle, cells: &[Pos], known: Option<&Placement>, found: &mut Deduction) -> Run<()> {
    let contents: Vec<Option<KindId>> = (0..oracle.puzzle.kinds.len()).map(Some).chain([None]).collect();
    for &pos in cells {
        let mut possible = Vec::new();
        for &content in &contents {
            let is_known = known.is_some_and(|known| known.at(pos) == content);
            if is_known || !matches!(oracle.ask(oracle.holding(pos, content), Some(GLANCE))?, Answer::Impossible) {
                possible.push(content);
            }
        }
        if let [only] = possible[..] {
            found.forced.insert(pos, only);
        }
    }
    Ok(())
}
