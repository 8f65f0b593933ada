//! Forecasts a count's time from random paths down its tree (Knuth, "Estimating the efficiency of
//! backtrack programs", 1975).
//!
//! The walker rules out the siblings that it has tried, which makes their subtrees very uneven. A path
//! here rules out nothing, and divides by the number of orders in which it could have taken its items.

use fastrand::Rng;

use super::{
    alike::Alike,
    items::Items,
    walker::{Children, NodeState, Walker},
};
use crate::{
    bits::Bits,
    error::Run,
    run::{Control, Pace},
};

/// The time to spend on sampling, as the costs below reckon it.
const BUDGET: f64 = 4e-4;
const FEWEST_PATHS: u32 = 16;
const MOST_PATHS: u32 = 256;
/// Seconds past which precision is of no use.
const HOPELESS: f64 = 1e15;

/// Seconds for a node, for each word that it reads, for each sum that an item changes, and for each lane.
const NODE: f64 = 20e-9;
const WORD: f64 = 0.4e-9;
const SHARE: f64 = 3e-9;
const LANE: f64 = 0.15e-9;
/// The fixed cost of a node in the two faster loops, in lanes and in words.
const OVERHEAD_LANES: usize = 16;
const OVERHEAD_WORDS: usize = 4;
/// What a step of the [`Pace`] stands for here.
const NANOSECOND: f64 = 1e-9;
/// A path goes through so many of its sets in the time of a node.
const SETS_PER_NODE: f64 = 4.0;

pub struct Estimate {
    /// On one core, with no use of symmetry.
    pub seconds: f64,
    /// The best score that a path met, or `i64::MIN`.
    pub score: i64,
}

/// `lanes` is the width of the line counter, if that does the counting.
pub fn forecast<const W: usize>(
    problem: &Items<W>,
    alike: &Alike<W>,
    lanes: Option<usize>,
    control: &Control,
) -> Run<Estimate> {
    let sets: usize =
        problem.demands.iter().map(|&sum| 1 + problem.sums[sum].covers.iter().map(Vec::len).sum::<usize>()).sum();
    let shares = problem.shares.iter().map(Vec::len).sum::<usize>() / problem.items.len().max(1);
    let walking = NODE + WORD * (sets * W) as f64 + SHARE * shares as f64;
    let mut sampler = Sampler {
        problem,
        alike,
        walker: Walker::new(problem),
        rng: Rng::with_seed(1),
        walking,
        in_lanes: lanes.map(|lanes| LANE * (lanes + OVERHEAD_LANES) as f64),
        score: i64::MIN,
        spent: 0.0,
    };
    if problem.facts.score.is_some() {
        // The count prunes by the best score, so find a good one first.
        sampler.mean(control)?;
    }
    Ok(Estimate { seconds: sampler.mean(control)?, score: sampler.score })
}

struct Sampler<'a, const W: usize> {
    problem: &'a Items<'a, W>,
    alike: &'a Alike<W>,
    walker: Walker<'a, W>,
    rng: Rng,
    /// Seconds for a node of the walker, and of the line counter.
    walking: f64,
    in_lanes: Option<f64>,
    score: i64,
    spent: f64,
}

impl<const W: usize> Sampler<'_, W> {
    fn mean(&mut self, control: &Control) -> Run<f64> {
        let (mut paths, mut total, pace) = (0, 0.0, Pace::new(control));
        self.spent = 0.0;
        while paths < MOST_PATHS && total < HOPELESS && (paths < FEWEST_PATHS || self.spent < BUDGET.min(total)) {
            total += self.path(&pace)?;
            paths += 1;
        }
        Ok(total / f64::from(paths))
    }

    /// The seconds that the whole tree takes, if it is everywhere as along one random path.
    fn path(&mut self, pace: &Pace) -> Run<f64> {
        let mut free = self.problem.free;
        self.walker.start(&[], free);
        // Each set branched on, and how many of its items were taken since.
        let mut sets: Vec<(Bits<W>, f64)> = Vec::new();
        let (mut nodes, mut seconds, mut node_cost) = (1.0, 0.0, self.in_lanes.unwrap_or(self.walking));
        while seconds < HOPELESS {
            pace.tick((self.walking / NANOSECOND) as usize + sets.len())?;
            self.spent += self.walking + NODE * sets.len() as f64 / SETS_PER_NODE;
            seconds += nodes * node_cost;
            let Some(mut branch) = self.branch(free) else { break };
            if let Some(tail) = self.alike.tail(self.problem, &self.walker, &free) {
                if *tail.sizes.end() <= 1 {
                    break;
                }
                (branch, node_cost) = (Children::one_of(free), node_cost.min(WORD * (W + OVERHEAD_WORDS) as f64));
            }
            if branch.optional {
                nodes *= 2.0;
                if self.rng.bool() {
                    free -= branch.items;
                    continue;
                }
            }
            let Some(item) = branch.items.random(&mut self.rng) else { break };
            nodes *= branch.items.len() as f64;
            for (_, taken) in sets.iter_mut().filter(|(set, _)| set.contains(item)) {
                nodes *= *taken / (*taken + 1.0);
                *taken += 1.0;
            }
            sets.push((branch.items, 1.0));
            self.walker.take(item, &mut free);
        }
        Ok(seconds)
    }

    fn branch(&mut self, free: Bits<W>) -> Option<Children<W>> {
        match self.walker.examine(&free) {
            NodeState::Dead => None,
            NodeState::Open(branch) => Some(branch),
            NodeState::Solved => {
                self.score = self.walker.score();
                self.walker.demand_score(self.score);
                Some(Children::one_of(free))
            }
        }
    }
}
