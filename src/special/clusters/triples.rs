//! Places all pieces but three, and counts the last three by inclusion and exclusion.
//!
//! Among n cells with e conflicts, p paths of two conflicts and t triangles, C(n, 3) - e (n - 2) + p - t triples are
//! at peace. That takes a step for each conflict, where a search takes one for each pair of cells.
//!
//! A unit is the placements with one first cell. The cells are in the order of their orbits under the puzzle's
//! symmetries. Of the placements with a single piece in their first orbit, those on its first cell stand for all.

use std::ops::Range;

use itertools::Itertools;
use num_bigint::BigUint;

use super::{
    MOST_PIECES,
    graph::{ConflictGraph, members, open_cells},
};
use crate::{
    analysis::{Facts, OneKind},
    cpu::Cpu,
    engine::{Counter, Worker},
    error::{Run, decline},
    puzzle::{Pos, Vector},
    run::{Control, Pace},
    special::by_pieces::ByPieces,
    symmetry,
    tally::Tally,
};

/// The matrix of conflicts then takes 32 MB.
const MOST_POSITIONS: u64 = 1 << 14;
/// Seconds for each cell or conflict that the formula looks at, and for each word that it reads there.
const STEP_SECONDS: f64 = 2e-9;
const WORD_SECONDS: f64 = 0.5e-9;

/// By the number of pieces. A unit that could overflow these would never end.
type Counts = [u128; MOST_PIECES + 1];

pub struct Triples {
    cells: Vec<Pos>,
    /// For each cell, the places of its orbit.
    orbits: Vec<Range<usize>>,
    /// For each cell, `words` words with a bit for each cell in conflict with it.
    conflicts: Vec<u64>,
    words: usize,
    pieces: ByPieces,
    seconds: f64,
}

impl Triples {
    pub fn new(facts: &Facts, rules: &OneKind, control: &Control) -> Run<Self> {
        let board = rules.board;
        if board.area() > MOST_POSITIONS {
            return decline("the board is too large for it");
        }
        let (open, pieces) = open_cells(facts, rules);
        // Shifts would make one orbit of the whole board, and only small orbits save time.
        let mut group = symmetry::of_wording(&facts.puzzle);
        group.retain(|symmetry| symmetry.shift == Vector::ZERO);
        let leader = |pos: Pos| group.iter().map(|symmetry| symmetry.pos(board, pos)).min();
        let cells = open.into_iter().sorted_by_cached_key(|&pos| leader(pos)).collect_vec();
        let mut orbits = Vec::new();
        for orbit in cells.chunk_by(|&one, &other| leader(one) == leader(other)) {
            orbits.extend(vec![orbits.len()..orbits.len() + orbit.len(); orbit.len()]);
        }
        let graph = ConflictGraph::new(board, &rules.conflicts, cells, &Pace::new(control))?;
        let words = graph.cells.len().div_ceil(64);
        let mut conflicts = vec![0; words * graph.cells.len()];
        for (cell, neighbours) in graph.neighbours.iter().enumerate() {
            neighbours.iter().for_each(|&other| conflicts[cell * words + other as usize / 64] |= 1 << (other % 64));
        }
        let seconds = forecast(&graph, *pieces.added.end(), group.len());
        Ok(Self { cells: graph.cells, orbits, conflicts, words, pieces, seconds })
    }

    #[inline(always)]
    fn conflicts_of(&self, cell: usize) -> &[u64] {
        &self.conflicts[cell * self.words..][..self.words]
    }

    /// Those of `open` that come after `last` and are at peace with `cell`.
    fn left_by(&self, open: &[u64], cell: usize, last: usize) -> Vec<u64> {
        let mut left = open.iter().zip(self.conflicts_of(cell)).map(|(open, attacked)| open & !attacked).collect_vec();
        left[..last / 64].fill(0);
        left[last / 64] &= !1 << (last % 64);
        left
    }

    fn count_unit(&self, first: usize, cpu: Cpu, control: &Control) -> Run<Tally> {
        let (pace, mut counts) = (Pace::new(control), Counts::default());
        if first < self.cells.len() && *self.pieces.added.end() > 0 {
            let (orbit, mut all) = (self.orbits[first].clone(), vec![0; self.words]);
            (0..self.cells.len()).for_each(|cell| all[cell / 64] |= 1 << (cell % 64));
            if first == orbit.start {
                self.extend(&self.left_by(&all, first, orbit.end - 1), 1, &mut counts, cpu, &pace)?;
                counts = counts.map(|count| count * orbit.len() as u128);
            }
            let open = self.left_by(&all, first, first);
            for second in members(&open).take_while(|&cell| cell < orbit.end && *self.pieces.added.end() > 1) {
                self.extend(&self.left_by(&open, second, second), 2, &mut counts, cpu, &pace)?;
            }
        }
        counts[0] = (first == 0).into();
        Ok(self.pieces.tally(counts.map(BigUint::from)))
    }

    /// Counts the ways to add pieces on `open` to so many that are `placed`.
    fn extend(&self, open: &[u64], placed: usize, counts: &mut Counts, cpu: Cpu, pace: &Pace) -> Run<()> {
        counts[placed] += 1;
        let left = self.pieces.added.end() - placed;
        if left > 3 {
            return members(open)
                .try_for_each(|cell| self.extend(&self.left_by(open, cell, cell), placed + 1, counts, cpu, pace));
        }
        let last = cpu.run(
            #[inline(always)]
            || self.small_sets(open, left, pace),
        )?;
        counts[placed + 1..].iter_mut().zip(last).take(left).for_each(|(count, more)| *count += u128::from(more));
        Ok(())
    }

    /// The cells, pairs and triples at peace within `open`. Only the first `wanted` of these are right.
    #[inline(always)]
    fn small_sets(&self, open: &[u64], wanted: usize, pace: &Pace) -> Run<[u64; 3]> {
        let cells: u64 = open.iter().map(|word| u64::from(word.count_ones())).sum();
        if wanted < 2 || cells < 2 {
            return Ok([cells, 0, 0]);
        }
        let start = open.iter().position(|&word| word != 0).unwrap_or(0);
        let (mut ends, mut paths, mut triangles, mut near) = (0, 0, 0, vec![0; self.words]);
        for cell in members(open) {
            let mut degree = 0;
            for ((near, open), attacked) in
                near[start..].iter_mut().zip(&open[start..]).zip(&self.conflicts_of(cell)[start..])
            {
                *near = open & attacked;
                degree += u64::from(near.count_ones());
            }
            pace.tick(self.words + degree as usize)?;
            ends += degree;
            paths += degree * degree.saturating_sub(1) / 2;
            if wanted == 3 {
                near[cell / 64] &= !0 << (cell % 64);
                triangles += self.conflicts_within(&near, cell / 64);
            }
        }
        let (pairs, conflicts) = (cells * (cells - 1) / 2, ends / 2);
        Ok([cells, pairs - conflicts, pairs * (cells - 2) / 3 + paths - conflicts * (cells - 2) - triangles])
    }

    /// Among the cells of `set` from the word `start` on.
    #[inline(always)]
    fn conflicts_within(&self, set: &[u64], start: usize) -> u64 {
        let mut conflicts = 0;
        for index in start..set.len() {
            let (mut word, later) = (set[index], &set[index + 1..]);
            while word != 0 {
                let attacked = &self.conflicts_of(64 * index + word.trailing_zeros() as usize)[index..];
                word &= word - 1;
                conflicts += u64::from((word & attacked[0]).count_ones());
                for (cells, attacked) in later.iter().zip(&attacked[1..]) {
                    conflicts += u64::from((cells & attacked).count_ones());
                }
            }
        }
        conflicts
    }
}

/// It takes the conflicts to be independent of each other.
fn forecast(graph: &ConflictGraph, pieces: usize, symmetries: usize) -> f64 {
    let cells = graph.cells.len().max(1) as f64;
    let density = graph.mean_degree() / cells;
    let at_peace = |size: usize| -> f64 {
        let next =
            |placed: i32| (cells - f64::from(placed)).max(0.0) * (1.0 - density).powi(placed) / f64::from(placed + 1);
        (0..size as i32).map(next).product()
    };
    // The formula looks at each cell that could be the last piece but two, and at its conflicts with later ones.
    let steps = |size: usize| at_peace(size) + at_peace(size + 1) * density / (1.0 - density);
    let saved = 1.0 / symmetries as f64 + (symmetries * pieces) as f64 / 2.0 / cells;
    let words = cells / 64.0 / pieces.max(1) as f64 + 1.0;
    let most_steps = (0..=pieces.saturating_sub(2)).map(steps).fold(cells, f64::max);
    most_steps * saved.min(1.0) * (STEP_SECONDS + words * WORD_SECONDS)
}

impl Counter for Triples {
    fn units(&self) -> u64 {
        self.cells.len().max(1) as u64
    }

    fn split_version(&self) -> u32 {
        1
    }

    fn signature(&self) -> Vec<u64> {
        let numbers = |(pos, orbit): (&Pos, &Range<usize>)| [pos.row.into(), pos.col.into(), orbit.end as u64];
        self.cells.iter().zip(&self.orbits).flat_map(numbers).collect()
    }

    fn cost(&self) -> f64 {
        self.seconds
    }

    fn worker(&self) -> Worker<'_> {
        let cpu = Cpu::best();
        Box::new(move |unit, control| self.count_unit(unit as usize, cpu, control))
    }
}
