//! The numbers, holes and given pieces of a puzzle: taking them off and putting them back.

use itertools::Itertools;

use super::reading::{self, Feature};
use crate::puzzle::{Comparison, Cond, Demand, Domain, KindId, KindSet, Pos, Puzzle, Rule, Selector, Set, Terrain};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clue {
    pub pos: Pos,
    pub says: Says,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Says {
    Number(i64),
    Hole,
    Piece(KindId),
}

/// The puzzle's numbers, its holes and its given pieces, each in order.
pub fn by_sort(puzzle: &Puzzle) -> [Vec<Clue>; 3] {
    let numbers = puzzle.board.numbers().map(|(pos, number)| Clue { pos, says: Says::Number(number) });
    let holes = puzzle.board.obstacles().filter(|blocked| blocked.1 == Terrain::Hole);
    let holes = holes.map(|(pos, _)| Clue { pos, says: Says::Hole });
    let pieces = puzzle.givens().map(|(pos, kind)| Clue { pos, says: Says::Piece(kind) });
    [numbers.sorted().collect(), holes.sorted().collect(), pieces.sorted().dedup().collect()]
}

pub fn with(puzzle: &Puzzle, clues: &[Clue]) -> Puzzle {
    let mut puzzle = puzzle.clone();
    let mut given = vec![Vec::new(); puzzle.kinds.len()];
    for &Clue { pos, says } in clues {
        match says {
            Says::Number(number) => puzzle.board.set_number(pos, number),
            Says::Hole => puzzle.board.block(pos, Terrain::Hole),
            Says::Piece(kind) => given[kind].push(pos),
        }
    }
    for (kind, mut cells) in given.into_iter().enumerate().filter(|(_, cells)| !cells.is_empty()) {
        cells.sort_unstable();
        puzzle.rules.push(Rule::derived(Demand::Place { kind, cells }));
    }
    puzzle
}

pub fn without(puzzle: &Puzzle, clues: &[Clue]) -> Puzzle {
    let mut puzzle = puzzle.clone();
    for &Clue { pos, says } in clues {
        match says {
            Says::Number(_) => puzzle.board.clear_number(pos),
            Says::Hole => puzzle.board.unblock(pos),
            Says::Piece(given) => {
                for rule in &mut puzzle.rules {
                    match &mut rule.demand {
                        Demand::Place { kind, cells } if *kind == given => cells.retain(|&cell| cell != pos),
                        _ => {}
                    }
                }
            }
        }
    }
    puzzle.rules.retain(|rule| !matches!(&rule.demand, Demand::Place { cells, .. } if cells.is_empty()));
    puzzle
}

/// The condition of a rule `each clue: CONDITION`.
pub fn on_each_clue(rule: &Rule) -> Option<&Cond> {
    match &rule.demand {
        Demand::Each(Domain::Set(set), cond) if set.bare() == Some(Selector::Clues) => Some(cond),
        _ => None,
    }
}

/// Splits a puzzle with no objective into a looser one, and a condition for each clue. `None` unless the clues do
/// nothing more than add those conditions. They are all the puzzle's clues of one sort.
pub fn as_conditions(puzzle: &Puzzle, clues: &[Clue]) -> Option<(Puzzle, Vec<(Pos, Cond)>)> {
    let pieces = |kinds, comparison, number| Cond::size(Set::of(Selector::Pieces(kinds)), comparison, number);
    let on_clues = puzzle.rules.iter().filter_map(on_each_clue);
    let condition = |clue: &Clue| match clue.says {
        Says::Number(_) => Cond::And(on_clues.clone().cloned().collect()),
        Says::Hole => pieces(puzzle.all_kinds(), Comparison::AtMost, 0),
        Says::Piece(kind) => pieces(KindSet::only(kind), Comparison::AtLeast, 1),
    };
    let is_read = |feature, puzzle: &Puzzle| puzzle.rules.iter().any(|rule| reading::depends_on(&rule.demand, feature));
    let looser = match clues.first()?.says {
        Says::Number(_) => {
            let mut looser = puzzle.clone();
            looser.rules.retain(|rule| on_each_clue(rule).is_none());
            let reads_others = on_clues.clone().any(reading::depends_on_other_numbers);
            (!reads_others && !is_read(Feature::Numbers, &looser)).then_some(looser)?
        }
        Says::Hole => (!is_read(Feature::Holes, puzzle)).then(|| without(puzzle, clues))?,
        Says::Piece(_) => without(puzzle, clues),
    };
    Some((looser, clues.iter().map(|clue| (clue.pos, condition(clue))).collect()))
}
