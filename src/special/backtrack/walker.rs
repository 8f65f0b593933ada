//! The depth-first walk, one node at a time.
//!
//! A node is the items taken and those still free. Its children each take one item of a set and rule
//! out the set's items that were tried before, so no placement is reached twice. The set is the
//! smallest that a sum cannot do without, as in Knuth's Algorithm X.

use fastrand::Rng;

use super::items::{Items, KEY, SCORE};
use crate::{analysis::Weights, bits::Bits, error::Run, puzzle::Placement, run::Control};

const NODES_BETWEEN_CHECKS: u64 = 128;
/// A part's rank has its index in this many low bits and its size above, so one minimum finds both.
const INDEX_BITS: usize = 16;

/// The children of a node: one for each of `items`, and if `optional` one with none of them.
#[derive(Clone, Copy)]
pub struct Children<const W: usize> {
    pub items: Bits<W>,
    pub optional: bool,
}

impl<const W: usize> Children<W> {
    pub fn one_of(items: Bits<W>) -> Self {
        Self { items, optional: false }
    }
}

pub enum NodeState<const W: usize> {
    /// No solution lies at or below the node.
    Dead,
    /// The items taken are a solution, and more may lie below.
    Solved,
    /// Every solution lies below this branch.
    Open(Children<W>),
}

struct Frame<const W: usize> {
    /// How many items were taken.
    depth: usize,
    free: Bits<W>,
    untried: Children<W>,
}

pub struct Walker<'a, const W: usize> {
    problem: &'a Items<'a, W>,
    pub taken: Vec<usize>,
    /// Children come in a random order if this is set.
    pub rng: Option<Rng>,
    values: Vec<i64>,
    /// Each sum's lower bound. The score's rises as solutions are found.
    least: Vec<i64>,
    stack: Vec<Frame<W>>,
    nodes: u64,
}

impl<'a, const W: usize> Walker<'a, W> {
    pub fn new(problem: &'a Items<'a, W>) -> Self {
        let (values, least) = problem.sums.iter().map(|sum| (0, sum.least)).unzip();
        Self { problem, taken: Vec::new(), rng: None, values, least, stack: Vec::new(), nodes: 0 }
    }

    /// Makes this node the next, and the root of the walk.
    pub fn start(&mut self, taken: &[usize], mut free: Bits<W>) {
        self.put_back_to(0);
        taken.iter().for_each(|&item| self.take(item, &mut free));
        self.stack.clear();
        self.descend(free, Children { items: Bits::EMPTY, optional: true });
    }

    /// Gives the current node children, which come next.
    #[inline]
    pub fn descend(&mut self, free: Bits<W>, branch: Children<W>) {
        self.stack.push(Frame { depth: self.taken.len(), free, untried: branch });
    }

    /// Moves to the next node and returns its free items.
    #[inline]
    pub fn advance(&mut self, control: &Control) -> Run<Option<Bits<W>>> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) {
            control.check()?;
        }
        Ok(self.next_node())
    }

    /// [`advance`](Self::advance) for walks so short that they need not be stopped.
    #[inline]
    pub fn next_node(&mut self) -> Option<Bits<W>> {
        loop {
            let frame = self.stack.last_mut()?;
            let Children { items, optional } = &mut frame.untried;
            let next = self.rng.as_mut().map_or_else(|| items.first(), |rng| items.random(rng));
            let (depth, optional, mut free) = (frame.depth, *optional, frame.free);
            if let Some(item) = next {
                items.remove(item);
                frame.free.remove(item);
                self.put_back_to(depth);
                self.take(item, &mut free);
                return Some(free);
            }
            self.stack.pop();
            if optional {
                self.put_back_to(depth);
                return Some(free);
            }
        }
    }

    /// Leaves in `free` only what can still be taken without passing an upper bound.
    #[inline]
    pub fn take(&mut self, item: usize, free: &mut Bits<W>) {
        self.taken.push(item);
        *free -= self.problem.conflicts[item];
        for &(index, weight) in &self.problem.shares[item] {
            self.values[index] += weight;
            let sum = &self.problem.sums[index];
            let room = sum.most - self.values[index];
            if room == 0 {
                *free -= sum.raising;
            } else if room < sum.heaviest {
                sum.keep_within(room, free);
            }
        }
    }

    #[inline]
    fn put_back_to(&mut self, depth: usize) {
        for item in self.taken.drain(depth..) {
            self.problem.shares[item].iter().for_each(|&(sum, weight)| self.values[sum] -= weight);
        }
    }

    pub fn examine(&self, free: &Bits<W>) -> NodeState<W> {
        self.problem.cpu.run(
            #[inline(always)]
            || self.narrowest_branch(*free).unwrap_or(NodeState::Dead),
        )
    }

    /// `None` if a sum is out of reach.
    #[inline(always)]
    fn narrowest_branch(&self, free: Bits<W>) -> Option<NodeState<W>> {
        let mut narrowest = BranchSet { width: usize::MAX, items: &free, spare: 0, optional: false };
        for &index in &self.problem.demands {
            let (sum, need) = (&self.problem.sums[index], self.need(index));
            if need <= 0 {
                continue;
            }
            // With k items needed, the first of them is not among the last k - 1.
            let spare = if sum.heaviest == 1 { need - 1 } else { (need - 1) / sum.heaviest };
            let width = usize::try_from((free & sum.raising).len() as i64 - spare).ok().filter(|&width| width > 0)?;
            narrowest.keep_narrower(BranchSet { width, items: &sum.raising, spare, optional: false });
            for cover in &sum.covers {
                narrowest.keep_narrower(BranchSet::from_cover(cover, free, need)?);
            }
        }
        Some(if narrowest.width == usize::MAX { NodeState::Solved } else { NodeState::Open(narrowest.branch(free)) })
    }

    /// How much a sum must still grow.
    #[inline(always)]
    pub fn need(&self, sum: usize) -> i64 {
        self.least[sum] - self.values[sum]
    }

    /// How much a sum may still grow.
    pub fn room(&self, sum: usize) -> i64 {
        self.problem.sums[sum].most - self.values[sum]
    }

    /// From here on, a placement that scores less is no solution.
    pub fn demand_score(&mut self, score: i64) {
        let least = score.saturating_sub(offset(&self.problem.facts.score));
        self.least[SCORE] = self.least[SCORE].max(least);
    }

    pub fn score(&self) -> i64 {
        self.values[SCORE] + offset(&self.problem.facts.score)
    }

    pub fn key(&self) -> i64 {
        self.values[KEY] + offset(&self.problem.facts.key)
    }

    pub fn placement(&self) -> Placement {
        Placement::new(self.taken.iter().flat_map(|&item| &self.problem.items[item]).copied().collect())
    }
}

fn offset(weights: &Option<Weights>) -> i64 {
    weights.as_ref().map_or(0, |weights| weights.offset)
}

/// A set to branch on: the free ones of `items`, less the last `spare`.
struct BranchSet<'a, const W: usize> {
    /// About how many children it makes.
    width: usize,
    items: &'a Bits<W>,
    spare: i64,
    optional: bool,
}

impl<'a, const W: usize> BranchSet<'a, W> {
    /// The part with the fewest free items; `None` if the parts that have any cannot supply `need`.
    #[inline(always)]
    fn from_cover(cover: &'a [(Bits<W>, i64)], free: Bits<W>, need: i64) -> Option<Self> {
        let (mut slack, mut smallest) = (-need, usize::MAX);
        for (index, &(items, worth)) in cover.iter().enumerate() {
            let size = (free & items).len();
            slack += if size > 0 { worth } else { 0 };
            // An empty part wraps round to the greatest rank.
            smallest = smallest.min(size.wrapping_sub(1) << INDEX_BITS | index);
        }
        if slack < 0 {
            return None;
        }
        let (size, (items, worth)) = ((smallest >> INDEX_BITS) + 1, &cover[smallest % (1 << INDEX_BITS)]);
        let optional = slack >= *worth;
        // Where most parts stay empty, filling them one by one proves nothing sooner.
        let width = if slack > 2 * need { usize::MAX } else { size + 2 * usize::from(optional) };
        Some(Self { width, items, spare: 0, optional })
    }

    #[inline(always)]
    fn keep_narrower(&mut self, other: Self) {
        if other.width < self.width {
            *self = other;
        }
    }

    #[inline(always)]
    fn branch(&self, free: Bits<W>) -> Children<W> {
        let mut items = free & *self.items;
        for _ in 0..self.spare {
            items.last().into_iter().for_each(|last| items.remove(last));
        }
        Children { items, optional: self.optional }
    }
}
