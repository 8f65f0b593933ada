//! Counts one subtree of each class under the board's rotations and reflections, and weighs it by its class.

use fastrand::Rng;
use num_bigint::BigUint;

use super::{
    bounds::Bounds,
    split::{self, Purpose},
    tables::Tables,
    walker::{Ending, Sizes, Subtree, Walker},
};
use crate::{
    bits::Bits,
    engine::{Counter, Worker},
    error::Run,
    puzzle::Vector,
    run::Control,
    symmetry,
};

/// At least so many, where the tree is large enough.
const UNITS: usize = 256;
/// The random paths of a forecast.
const PATHS: usize = 512;
/// Seconds for a node, and for each word of its sets.
const NODE: f64 = 15e-9;
const WORD: f64 = 25e-9;

pub struct SubtreeCounter<'a, const W: usize> {
    tables: Tables<'a, W>,
    bounds: Bounds<W>,
    subtrees: Vec<Subtree<W>>,
}

impl<'a, const W: usize> SubtreeCounter<'a, W> {
    pub fn new(tables: Tables<'a, W>, control: &Control) -> Run<Self> {
        let mut symmetries = symmetry::of_wording(&tables.rules.facts.written);
        symmetries.retain(|symmetry| symmetry.shift == Vector::ZERO);
        let (group, bounds) = (split::permutations(&tables, &symmetries), Bounds::quick(&tables, control)?);
        let walker = &mut Walker::new(&tables, &bounds);
        let classes = split::by_symmetry(&tables.root, &group, Purpose::Count, walker, tables.sizes());
        let subtrees = split::finer(classes, UNITS, walker, tables.sizes());
        Ok(Self { tables, bounds, subtrees })
    }

    /// A guess at a subtree's nodes, from one random path down it (Knuth, 1975). Where any free cell may come next, the
    /// path rules out no siblings, which would make it very uneven, but divides by the orders that its cells could have.
    fn guess_nodes(&self, subtree: &Subtree<W>, walker: &mut Walker<W>, rng: &mut Rng) -> f64 {
        let (sizes, mut nodes, mut alike, mut unordered) = (self.tables.sizes(), 1.0, 1.0, 0.0);
        let Some(mut node) = walker.enter(subtree) else { return nodes };
        while walker.path.len() + 1 < sizes.most && self.bounds.may_grow(&node, walker.path.len(), sizes) {
            let options = walker.options(&node, sizes);
            let Some(cell) = options.random(rng) else { break };
            alike *= options.len() as f64;
            if node.lacks_nothing() {
                unordered += 1.0;
                alike /= unordered;
            } else {
                node.free -= options.iter().take_while(|&earlier| earlier < cell).collect::<Bits<W>>();
            }
            nodes += alike;
            node = walker.place(&node, cell);
        }
        nodes
    }
}

impl<const W: usize> Counter for SubtreeCounter<'_, W> {
    fn units(&self) -> u64 {
        self.subtrees.len().max(1) as u64
    }

    fn split_version(&self) -> u32 {
        1
    }

    fn signature(&self) -> Vec<u64> {
        let cells = |subtree: &Subtree<W>| {
            subtree.cells.iter().copied().chain([self.tables.cells]).chain(subtree.free.iter()).collect::<Vec<_>>()
        };
        self.subtrees.iter().flat_map(cells).map(|cell| cell as u64).collect()
    }

    fn cost(&self) -> f64 {
        let (mut walker, mut rng) = (Walker::new(&self.tables, &self.bounds), Rng::with_seed(1));
        let sampled = self.subtrees.iter().step_by(self.subtrees.len().div_ceil(PATHS).max(1));
        let share = sampled.len().max(1) as f64 / self.units() as f64;
        let nodes: f64 = sampled.map(|subtree| self.guess_nodes(subtree, &mut walker, &mut rng)).sum();
        nodes / share * (NODE + WORD * W as f64)
    }

    fn worker(&self) -> Worker<'_> {
        let (tables, mut walker) = (&self.tables, Walker::new(&self.tables, &self.bounds));
        let (given, weight) = (tables.root.cells.len(), tables.rules.one_kind.weight());
        Box::new(move |unit, control| {
            let (subtree, mut counts) = (self.subtrees.get(unit as usize), vec![0u64; tables.cells + 1]);
            let mut count = |cells: &[usize], ending: Ending<W>, sizes: &mut Sizes| {
                let (size, solutions) = match ending {
                    Ending::Here => (cells.len(), 1),
                    Ending::WithOneOf(last) => (cells.len() + 1, last.len() as u64),
                };
                counts[size - given] += solutions;
                // Only the best solutions count.
                match weight {
                    1.. => sizes.least = size,
                    ..0 => sizes.most = size,
                    0 => {}
                }
                Ok(())
            };
            subtree.map_or(Ok(()), |subtree| walker.walk(subtree, tables.sizes(), &mut count, control))?;
            let class = subtree.map_or(0, |subtree| subtree.weight);
            Ok(tables.rules.pieces.tally(counts.into_iter().map(|count| BigUint::from(count) * class)))
        })
    }
}
