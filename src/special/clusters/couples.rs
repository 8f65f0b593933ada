//! Counts pieces that each attack one other, or at most one. They stand in couples that keep apart from each other.
//!
//! Blocking plays no part, since a piece between two others would attack both. Under a symmetry, a couple is placed
//! together with its images. A unit is the placements with one first party, a *party* being what is placed at once.

use std::ops::RangeInclusive;

use itertools::Itertools;
use num_bigint::BigUint;

use super::graph::{ConflictGraph, members};
use crate::{
    analysis::{Fact, Facts, OneKind},
    engine::{Counter, Worker},
    error::{Run, decline},
    puzzle::Symmetry,
    run::{Control, Pace},
    special::by_pieces::ByPieces,
    tally::Tally,
};

/// A larger board has too many couples for a search.
const MOST_POSITIONS: u64 = 256;
/// Seconds for a node, and for each word that it reads.
const NODE_SECONDS: f64 = 1e-8;
const WORD_SECONDS: f64 = 0.7e-9;
/// It has no bounds, so past this a SAT solver's listing is the better bet.
const LONGEST_SECONDS: f64 = 1e5;

pub struct Couples {
    /// The cells of each party, by their places in the graph.
    parties: Vec<Vec<u32>>,
    /// For each party, `words` words with a bit for each later one that keeps apart from it.
    apart: Vec<u64>,
    words: usize,
    pieces: ByPieces,
}

impl Couples {
    pub fn new(facts: &Facts, rules: &OneKind, control: &Control) -> Run<Self> {
        let (board, pace) = (rules.board, Pace::new(control));
        let (partners, symmetries) = read(rules)?;
        if board.area() > MOST_POSITIONS {
            return decline("the board is too large for it");
        }
        let graph = ConflictGraph::new(board, rules.moves, board.cells().collect(), &pace)?;
        let parties = parties(rules, &graph, partners, &symmetries);
        let words = parties.len().div_ceil(64);
        let mut apart = vec![0; words * parties.len()];
        for (index, party) in parties.iter().enumerate() {
            pace.tick(parties.len())?;
            let mut is_near = vec![false; graph.cells.len()];
            let near = party.iter().flat_map(|&cell| &graph.neighbours[cell as usize]).chain(party);
            near.for_each(|&cell| is_near[cell as usize] = true);
            for (later, other) in parties.iter().enumerate().skip(index + 1) {
                let is_apart = !other.iter().any(|&cell| is_near[cell as usize]);
                apart[index * words + later / 64] |= u64::from(is_apart) << (later % 64);
            }
        }
        let couples = Self { parties, apart, words, pieces: ByPieces::new(facts, rules, graph.cells.len()) };
        if couples.cost() > LONGEST_SECONDS {
            decline("there are too many ways to pair the pieces")
        } else {
            Ok(couples)
        }
    }

    fn apart_from(&self, party: usize) -> &[u64] {
        &self.apart[party * self.words..][..self.words]
    }

    /// Counts the placement of `placed` pieces, and those that add parties of `open`. Deeper nodes use `scratch`.
    fn extend(&self, open: &[u64], placed: usize, scratch: &mut [u64], counts: &mut [u64], pace: &Pace) -> Run<()> {
        pace.tick(self.words / 4 + 1)?;
        let Some(count) = counts.get_mut(placed) else { return Ok(()) };
        *count += 1;
        if placed + 1 == counts.len() {
            return Ok(());
        }
        let (left, scratch) = scratch.split_at_mut(self.words);
        for party in members(open) {
            left.iter_mut()
                .zip(open)
                .zip(self.apart_from(party))
                .for_each(|((left, open), apart)| *left = open & apart);
            self.extend(left, placed + self.parties[party].len(), scratch, counts, pace)?;
        }
        Ok(())
    }

    fn count_unit(&self, first: usize, control: &Control) -> Run<Tally> {
        let mut counts = vec![0; self.pieces.added.end() + 1];
        if let Some(party) = self.parties.get(first) {
            let mut scratch = vec![0; counts.len() * self.words];
            self.extend(self.apart_from(first), party.len(), &mut scratch, &mut counts, &Pace::new(control))?;
        }
        counts[0] = (first == 0).into();
        Ok(self.pieces.tally(counts.into_iter().map(BigUint::from)))
    }
}

/// How many others each piece may attack, and the symmetries that a placement must have.
fn read<'a>(rules: &OneKind<'a>) -> Run<(RangeInclusive<usize>, Vec<&'a Symmetry>)> {
    let (mut fewest, mut symmetries) = (None, Vec::new());
    for fact in &rules.others {
        match fact {
            &Fact::OnePartner { is_optional } => fewest = fewest.max(Some(usize::from(!is_optional))),
            Fact::Symmetric(symmetry) => symmetries.push(symmetry),
            _ => return decline(super::UNKNOWN_RULE),
        }
    }
    let keeps_moves = |symmetry: &&Symmetry| symmetry.transform.apply_to_move(rules.moves) == *rules.moves;
    let keeps_terrain = |symmetry: &&Symmetry| {
        rules.board.blocked().all(|(pos, terrain)| rules.board.terrain(symmetry.pos(rules.board, pos)) == terrain)
    };
    let is_regular = symmetries.iter().all(keeps_moves) && symmetries.iter().all(keeps_terrain);
    match fewest {
        Some(fewest) if is_regular && rules.given.is_empty() && rules.conflicts.steps().is_empty() => {
            Ok((fewest..=1, symmetries))
        }
        _ => decline(super::UNKNOWN_RULE),
    }
}

/// Each couple, and perhaps each single piece, with its images, if together they keep the rules.
fn parties(
    rules: &OneKind,
    graph: &ConflictGraph,
    partners: RangeInclusive<usize>,
    symmetries: &[&Symmetry],
) -> Vec<Vec<u32>> {
    let ConflictGraph { cells, neighbours } = graph;
    let with_images = |mut party: Vec<u32>| {
        let mut next = 0;
        while let Some(&cell) = party.get(next) {
            for symmetry in symmetries {
                let image = symmetry.pos(rules.board, cells[cell as usize]);
                let image = cells.binary_search(&image).expect("the symmetry keeps the cells") as u32;
                party.extend((!party.contains(&image)).then_some(image));
            }
            next += 1;
        }
        party.into_iter().sorted().collect_vec()
    };
    let keeps_rules = |party: &Vec<u32>| {
        party.iter().all(|&cell| {
            let attacked = neighbours[cell as usize].iter().filter(|other| party.contains(other)).count();
            rules.allows(cells[cell as usize]) && partners.contains(&attacked)
        })
    };
    let couples = (0..).zip(neighbours).flat_map(|(cell, others)| others.iter().map(move |&other| vec![cell, other]));
    let singles = (0..cells.len() as u32).map(|cell| vec![cell]);
    singles.chain(couples).map(with_images).sorted().dedup().filter(keeps_rules).collect()
}

impl Counter for Couples {
    fn units(&self) -> u64 {
        self.parties.len().max(1) as u64
    }

    fn split_version(&self) -> u32 {
        1
    }

    fn signature(&self) -> Vec<u64> {
        self.parties.iter().flat_map(|party| party.iter().chain([&u32::MAX])).map(|&cell| cell.into()).collect()
    }

    /// It takes the conflicts between parties to be independent of each other.
    fn cost(&self) -> f64 {
        let parties = self.parties.len() as f64;
        let apart = self.apart.iter().map(|word| f64::from(word.count_ones())).sum::<f64>()
            / (parties * parties / 2.0).max(1.0);
        let size = self.parties.iter().map(Vec::len).sum::<usize>() as f64 / parties.max(1.0);
        let deepest = (*self.pieces.added.end() as f64 / size.max(1.0)).ceil() as i32;
        let (mut level, mut nodes) = (1.0, 1.0);
        for depth in 0..deepest {
            level *= (parties - f64::from(depth)).max(0.0) * apart.powi(depth) / f64::from(depth + 1);
            nodes += level;
        }
        nodes * (NODE_SECONDS + WORD_SECONDS * self.words as f64)
    }

    fn worker(&self) -> Worker<'_> {
        Box::new(|unit, control| self.count_unit(unit as usize, control))
    }
}
