//! The linked-cluster expansion of the independence polynomial I(x), whose coefficient of x^k counts k pieces.
//!
//! The series x I'(x) / I(x) adds up over the components of a graph. So by Möbius inversion it is a sum of weights
//! of the connected sets of cells, and the weight of a set of s cells begins at x^s. On an open, uniform board, each
//! set is visited in one position only, so the time does not depend on the board's size.

use itertools::Itertools;
use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::{
    MOST_PIECES,
    connected::{Grower, Shape},
    graph::{ConflictGraph, open_cells},
};
use crate::{
    analysis::{Facts, OneKind},
    engine::OneUnit,
    error::{Run, decline},
    puzzle::{Board, Pos, Rectangle},
    run::{Control, Pace},
    special::by_pieces::ByPieces,
    tally::Tally,
};

/// With more neighbours, even the clusters that a forecast samples are too many.
const MOST_NEIGHBOURS: u64 = 48;
const MOST_POSITIONS: u64 = 1 << 20;
/// A forecast counts the clusters up to this size from so many roots. Larger ones grow faster, by about this much.
const SAMPLED_SIZE: usize = 4;
const SAMPLED_ROOTS: usize = 5;
const LATER_GROWTH: f64 = 1.15;
/// Seconds to visit a cluster, and for each subset of a shape.
const CLUSTER_SECONDS: f64 = 3e-8;
const SUBSET_SECONDS: f64 = 3e-8;
/// The shapes are about this power of the clusters from one root.
const SHAPES_EXPONENT: f64 = 0.7;

/// Coefficients from that of x^0. Those of a shape stay below 2^11 times 11^11.
type Series = [i64; MOST_PIECES + 1];

pub struct Expansion {
    graph: ConflictGraph,
    /// The cells from which clusters grow.
    roots: Vec<u32>,
    /// The board, if it is uniform. The graph is then a window around the one root.
    uniform: Option<Rectangle>,
    pieces: ByPieces,
    seconds: f64,
}

impl Expansion {
    pub fn new(facts: &Facts, rules: &OneKind, control: &Control) -> Run<Self> {
        let (board, steps, pace) = (rules.board, rules.conflicts.steps(), Pace::new(control));
        if steps.iter().map(|&step| u64::from(step.range.min(board.longest_ray(step)))).sum::<u64>() > MOST_NEIGHBOURS {
            return decline("the pieces attack too many cells");
        }
        let uniform = board.rectangle().filter(|rectangle| rectangle.is_plain() && rules.is_uniform());
        let (frame, root) = if uniform.is_some() { window(rules) } else { (board.clone(), Pos::new(0, 0)) };
        if frame.area() > MOST_POSITIONS {
            return decline("the board is too large for it");
        }
        let (cells, pieces) = match uniform {
            Some(_) => {
                let most = board.area().min(MOST_PIECES as u64) as usize;
                (frame.positions().filter(|&pos| pos >= root).collect(), ByPieces::new(facts, rules, most))
            }
            None => open_cells(facts, rules),
        };
        let roots = (0..if uniform.is_some() { 1 } else { cells.len() as u32 }).collect();
        let graph = ConflictGraph::new(&frame, &rules.conflicts, cells, &pace)?;
        let mut expansion = Self { graph, roots, uniform, pieces, seconds: 0.0 };
        expansion.seconds = expansion.forecast(&pace)?;
        Ok(expansion)
    }

    fn largest(&self) -> usize {
        *self.pieces.added.end()
    }

    fn forecast(&self, pace: &Pace) -> Run<f64> {
        let (mut sizes, sampled) = ([0.0_f64; SAMPLED_SIZE + 1], self.largest().min(SAMPLED_SIZE));
        let mut grower = Grower::new(&self.graph, sampled, pace);
        for &root in self.roots.iter().step_by(self.roots.len() / SAMPLED_ROOTS + 1) {
            grower.visit(root, &mut |_, shape| sizes[shape.size] += 1.0)?;
        }
        let growth = LATER_GROWTH * sizes[SAMPLED_SIZE] / sizes[SAMPLED_SIZE - 1].max(1.0);
        let from_a_root = sizes[sampled] / sizes[1].max(1.0) * growth.powi((self.largest() - sampled) as i32);
        let subsets = from_a_root.powf(SHAPES_EXPONENT) * f64::from(1 << self.largest());
        Ok(from_a_root * self.roots.len() as f64 * CLUSTER_SECONDS + subsets * SUBSET_SECONDS)
    }

    /// In how many positions on the board a cluster occurs.
    fn copies(&self, members: &[u32]) -> u64 {
        let Some(Rectangle { rows, cols, .. }) = self.uniform else { return 1 };
        let cells = members.iter().map(|&member| self.graph.cells[member as usize]);
        let height = cells.clone().map(|pos| pos.row).max().unwrap_or(0);
        let (left, right) = cells.map(|pos| pos.col).minmax().into_option().unwrap_or_default();
        u64::from(rows.saturating_sub(height)) * u64::from(cols.saturating_sub(right - left))
    }

    fn count(&self, control: &Control) -> Run<Tally> {
        let (pace, largest) = (Pace::new(control), self.largest());
        let (mut grower, mut shapes) = (Grower::new(&self.graph, largest, &pace), FxHashMap::<Shape, u128>::default());
        for &root in &self.roots {
            grower.visit(root, &mut |members, shape| {
                *shapes.entry(shape).or_default() += u128::from(self.copies(members))
            })?;
        }
        let mut series = vec![BigInt::ZERO; largest + 1];
        for (shape, copies) in shapes {
            pace.tick(largest << shape.size)?;
            let weight = weight(shape, largest);
            (shape.size..=largest).for_each(|power| series[power] += BigInt::from(copies) * weight[power]);
        }
        // Newton's identities lead from the series back to the polynomial.
        let mut counts = vec![BigInt::from(1)];
        for size in 1..=largest {
            counts.push((1..=size).map(|power| &series[power] * &counts[size - power]).sum::<BigInt>() / size);
        }
        Ok(self.pieces.tally(counts.iter().map(|count| count.to_biguint().expect("it is a number of placements"))))
    }
}

/// A board that holds every cluster that fits on the puzzle's, with its first cell on the position given.
fn window(rules: &OneKind) -> (Board, Pos) {
    let moves = (*rules.pieces.end()).clamp(1, MOST_PIECES as i64) as u64 - 1;
    let extent = |side: u32, of_step: fn(i64, i64) -> i64| {
        let steps = rules.conflicts.steps().iter();
        let reach = steps.map(|step| of_step(step.by.down, step.by.right).unsigned_abs() * u64::from(step.range));
        reach.max().unwrap_or(0).saturating_mul(moves).min(u64::from(side - 1).min(MOST_POSITIONS)) as u32
    };
    let (down, sideways) = (extent(rules.board.rows, |down, _| down), extent(rules.board.cols, |_, right| right));
    (Board::new(down + 1, 2 * sideways + 1), Pos::new(0, sideways))
}

/// The alternating sum of x I'(x) / I(x) over the subsets of a shape, up to x^`order`.
fn weight(shape: Shape, order: usize) -> Series {
    let mut polynomials = vec![Series::default(); 1 << shape.size];
    polynomials[0][0] = 1;
    let mut weight = Series::default();
    for subset in 1..polynomials.len() {
        let last = subset.ilog2() as usize;
        let without = subset - (1 << last);
        let (mut polynomial, with) = (polynomials[without], polynomials[without & !shape.earlier_neighbours(last)]);
        (1..=order).for_each(|power| polynomial[power] += with[power - 1]);
        polynomials[subset] = polynomial;

        let sign = if (shape.size - subset.count_ones() as usize).is_multiple_of(2) { 1 } else { -1 };
        let mut series = Series::default();
        for power in 1..=order {
            let known: i64 = (1..power).map(|lower| series[lower] * polynomial[power - lower]).sum();
            series[power] = power as i64 * polynomial[power] - known;
            weight[power] += sign * series[power];
        }
    }
    weight
}

impl OneUnit for Expansion {
    fn forecast(&self) -> f64 {
        self.seconds
    }

    fn tally(&self, control: &Control) -> Run<Tally> {
        self.count(control)
    }
}
