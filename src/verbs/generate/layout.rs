//! Random walls and regions, and a board cleared of what is varied.

use std::{iter, sync::Arc};

use fastrand::Rng;
use itertools::Itertools;

use super::{GenerateOptions, Vary};
use crate::{
    error::Error,
    puzzle::{Board, Pos, Puzzle, Regions, Terrain},
    verbs::deduce::clues,
};

/// In percent. Published Akari have about this many walls.
const USUAL_DENSITY: u64 = 20;

/// Takes off what is varied. If regions are, it gets some that stand in for them.
pub fn cleared(grids: &Puzzle, wanted: &GenerateOptions) -> Result<Puzzle, Error> {
    wanted.check()?;
    grids.board.check_walkable()?;
    let sorts = clues::by_sort(grids).into_iter().zip([Vary::Numbers, Vary::Holes, Vary::Pieces]);
    let mut puzzle =
        clues::without(grids, &sorts.filter(|sort| wanted.varies(sort.1)).flat_map(|sort| sort.0).collect_vec());
    for (pos, _) in grids.board.blocked().filter(|&(_, terrain)| terrain == Terrain::Wall && wanted.varies(Vary::Walls))
    {
        puzzle.board.unblock(pos);
        puzzle.board.clear_number(pos);
    }
    if wanted.varies(Vary::Regions) {
        let (count, positions) =
            (wanted.region_count.unwrap_or(grids.board.rows as usize), grids.board.own_positions().count());
        if !(1..=positions).contains(&count) {
            return Err(Error::input(format!("this board has room for 1 to {positions} regions, not {count}")));
        }
        let mut labels = (0..count as u32).cycle();
        let of = grids.board.positions().map(|pos| grids.board.has(pos).then(|| labels.next()).flatten()).collect();
        puzzle.board.regions = Some(Arc::new(Regions::new(&grids.board, Regions::labels(count), of)));
    }
    Ok(puzzle)
}

/// The cells that may become walls.
pub fn bare_cells(puzzle: &Puzzle) -> Vec<Pos> {
    let given: Vec<Pos> = puzzle.givens().map(|(pos, _)| pos).sorted().collect();
    let is_bare = |pos: &Pos| puzzle.board.number(*pos).is_none() && given.binary_search(pos).is_err();
    puzzle.board.cells().filter(is_bare).collect()
}

/// They come in pairs that a half turn exchanges, as setters like them, where the board allows.
pub fn draw_walls(puzzle: &mut Puzzle, density: Option<u32>, random: &mut Rng) {
    let (bare, positions) = (bare_cells(puzzle), puzzle.board.own_positions().collect_vec());
    let share = |percent: u64| (positions.len() as u64 * percent / 100) as usize;
    let count = density.map_or(share(USUAL_DENSITY) / 2 * 2, |percent| share(percent.into()));
    let mut pairs = positions.iter().zip(positions.iter().rev()).filter(|(one, other)| one <= other).collect_vec();
    random.shuffle(&mut pairs);
    // The middle is its own partner, so it comes first in an odd number of walls, and otherwise last.
    pairs.sort_by_key(|(one, other)| (one == other) == count.is_multiple_of(2));
    let walls = pairs.into_iter().flat_map(|(one, other)| [one, other]).dedup();
    for &pos in walls.filter(|pos| bare.binary_search(pos).is_ok()).take(count) {
        puzzle.board.block(pos, Terrain::Wall);
    }
}

pub fn neighbours(board: &Board, pos: Pos) -> Vec<Pos> {
    board.lattice().wazir().reach(board, pos)
}

/// Regions grow from random seeds, each by one position in its turn. They keep the labels that the board has.
pub fn draw_regions(board: &mut Board, random: &mut Rng) {
    let labels = board.regions.as_ref().map(|regions| regions.labels.clone()).unwrap_or_default();
    let seeds = random.choose_multiple(board.own_positions(), labels.len()).into_iter().sorted();
    let (mut of, mut fronts) = (vec![None; board.area() as usize], seeds.map(|seed| vec![seed]).collect_vec());
    while fronts.iter().any(|front| !front.is_empty()) {
        for (region, front) in (0..).zip(&mut fronts) {
            let mut drawn =
                iter::from_fn(|| (!front.is_empty()).then(|| front.swap_remove(random.usize(..front.len()))));
            if let Some(pos) = drawn.find(|&pos| of[board.index(pos)].is_none()) {
                of[board.index(pos)] = Some(region);
                front.extend(neighbours(board, pos));
            }
        }
    }
    board.regions = Some(Arc::new(Regions::new(board, labels, of)));
}
