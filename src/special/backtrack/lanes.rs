//! Counts puzzles in which every line takes exactly one item, such as n riders on n rows and n columns.
//!
//! Each line is one lane of a vector, with a bit for each of its free items. Taking an item is one AND,
//! and the most constrained line is a minimum over the lanes, which the compiler turns into vector
//! code. Nodes go through in batches with no branch that depends on them, so that the processor works on
//! several at once.

use std::{array, ops::BitOr};

use itertools::Itertools;
use num_traits::{AsPrimitive, PrimInt, WrappingSub};

use super::items::{Items, KEY};
use crate::{bits::Bits, cpu::Cpu, error::Run, run::Control};

/// The nodes that are expanded together, so that no branch depends on a single one.
const BATCH: usize = 32;
const BATCHES_BETWEEN_CHECKS: u32 = 1 << 10;
/// A lane's rank has its index in this many low bits, and its size above.
const INDEX_BITS: usize = 7;

pub trait LineCounter: Sync {
    fn lanes(&self) -> usize;

    /// The number of solutions below a node.
    fn count(&self, taken: &[usize], is_free: &dyn Fn(usize) -> bool, control: &Control) -> Run<u128>;
}

/// `None` unless the problem is nothing but such lines, and they fit.
pub fn line_counter<const W: usize>(problem: &Items<W>) -> Option<Box<dyn LineCounter>> {
    let (tracked, quotas) = problem.sums.split_at(KEY + 1);
    let in_a_line_alone = |item: usize| problem.shares[item].first().is_some_and(|&(sum, _)| sum >= tracked.len());
    if !quotas.iter().all(|sum| (sum.least, sum.most) == (1, 1)) || !problem.free.iter().all(in_a_line_alone) {
        return None;
    }
    let lines = problem.demands.iter().filter(|&&sum| sum >= tracked.len());
    let lines = lines.map(|&sum| (problem.sums[sum].raising & problem.free).iter().collect_vec()).collect_vec();
    let conflicts = |item: usize| {
        let on_its_lines = problem.shares[item].iter().map(|&(sum, _)| problem.sums[sum].raising);
        on_its_lines.fold(problem.conflicts[item], Bits::bitor).iter().collect()
    };
    narrowest_table(&LineItems { lines, items: problem.items.len(), conflicts: &conflicts, cpu: problem.cpu })
}

struct LineItems<'a> {
    lines: Vec<Vec<usize>>,
    items: usize,
    conflicts: &'a dyn Fn(usize) -> Vec<usize>,
    cpu: Cpu,
}

fn narrowest_table(lines: &LineItems) -> Option<Box<dyn LineCounter>> {
    Some(match (lines.lines.iter().map(Vec::len).max()?, lines.lines.len()) {
        (..=16, ..=32) => Box::new(LaneTable::<u16, 32>::new(lines)),
        (..=32, ..=16) => Box::new(LaneTable::<u32, 16>::new(lines)),
        (..=32, ..=48) => Box::new(LaneTable::<u32, 48>::new(lines)),
        (..=32, ..=96) => Box::new(LaneTable::<u32, 96>::new(lines)),
        (..=64, ..=32) => Box::new(LaneTable::<u64, 32>::new(lines)),
        _ => return None,
    })
}

trait LaneWord: PrimInt + WrappingSub + AsPrimitive<usize> + Sync {
    const BITS: usize = 8 * size_of::<Self>();

    fn of(small: usize) -> Self;
}

impl<L: PrimInt + WrappingSub + AsPrimitive<usize> + Sync> LaneWord for L
where
    usize: AsPrimitive<L>,
{
    #[inline(always)]
    fn of(small: usize) -> Self {
        small.as_()
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes<L, const N: usize>([L; N]);

impl<L: LaneWord, const N: usize> Lanes<L, N> {
    /// How many lanes have a free item, and which of them has the fewest.
    #[inline(always)]
    fn survey(&self) -> (usize, usize) {
        let (mut live, mut least) = (L::zero(), L::max_value());
        for (index, &lane) in self.0.iter().enumerate() {
            live = live + L::of(usize::from(lane != L::zero()));
            // An empty lane wraps round to the greatest rank.
            let size = L::of(lane.count_ones() as usize).wrapping_sub(&L::one());
            least = least.min(size << INDEX_BITS | L::of(index));
        }
        (live.as_(), least.as_() % (1 << INDEX_BITS))
    }
}

/// What is left to do at a node.
#[derive(Clone, Copy, Default)]
struct Pending {
    /// The items of `lane` that are still to be tried.
    untried: u64,
    lane: usize,
    /// How many lines have no item yet.
    open: usize,
}

/// Nodes of one depth.
struct LaneBatch<L, const N: usize> {
    lanes: [Lanes<L, N>; BATCH],
    tasks: [Pending; BATCH],
    len: usize,
}

impl<L: LaneWord, const N: usize> LaneBatch<L, N> {
    fn empty() -> Self {
        Self { lanes: [Lanes([L::zero(); N]); BATCH], tasks: [Pending::default(); BATCH], len: 0 }
    }
}

struct LaneTable<L, const N: usize> {
    cpu: Cpu,
    lines: Vec<Vec<usize>>,
    /// The item at each bit of each lane.
    item_at: Vec<u16>,
    /// For each item, the bits that stay free, and how many lines it fills.
    compatible: Vec<Lanes<L, N>>,
    spans: Vec<usize>,
    /// With this many lines open, any free item fills them all.
    least_span: usize,
}

impl<L: LaneWord, const N: usize> LaneTable<L, N> {
    fn new(LineItems { lines, items, conflicts, cpu }: &LineItems) -> Self {
        let mut item_at = vec![0; N * L::BITS];
        let mut places = vec![Vec::new(); *items];
        for (lane, line) in lines.iter().enumerate() {
            for (bit, &item) in line.iter().enumerate() {
                item_at[lane * L::BITS + bit] = item as u16;
                places[item].push((lane, bit));
            }
        }
        let compatible = (0..*items).map(|item| {
            let mut lanes = [L::max_value(); N];
            for &(lane, bit) in conflicts(item).into_iter().flat_map(|other| &places[other]) {
                lanes[lane] = lanes[lane] & !(L::one() << bit);
            }
            Lanes(lanes)
        });
        let spans = places.iter().map(Vec::len).collect_vec();
        let least_span = spans.iter().copied().filter(|&span| span > 0).min().unwrap_or(0);
        Self { cpu: *cpu, lines: lines.clone(), item_at, compatible: compatible.collect(), spans, least_span }
    }

    /// Adds a node to `batch` at `len` unless it is dead or as good as solved. Returns its solutions in that case.
    #[inline(always)]
    fn admit(&self, lanes: Lanes<L, N>, open: usize, batch: &mut LaneBatch<L, N>, len: &mut usize) -> u64 {
        let (live, lane) = lanes.survey();
        batch.lanes[*len] = lanes;
        let untried = batch.lanes[*len].0[lane].to_u64().unwrap_or(0);
        batch.tasks[*len] = Pending { untried, lane, open };
        let (alive, last) = (live == open, open <= self.least_span);
        *len += usize::from(alive & !last);
        u64::from(alive & last) * u64::from(untried.count_ones().max(1))
    }

    /// Makes children until their batch is full or the parents are used up. Returns the solutions met.
    #[inline(always)]
    fn expand(&self, parents: &mut LaneBatch<L, N>, children: &mut LaneBatch<L, N>) -> u64 {
        let (mut waiting, mut made, mut solutions) = (parents.len, 0, 0);
        while waiting > 0 && made < BATCH {
            let (lanes, task) = (&parents.lanes[waiting - 1], &mut parents.tasks[waiting - 1]);
            let item = usize::from(self.item_at[task.lane * L::BITS + task.untried.trailing_zeros() as usize]);
            task.untried &= task.untried - 1;
            waiting -= usize::from(task.untried == 0);
            let compatible = &self.compatible[item];
            let child = Lanes(array::from_fn(|lane| lanes.0[lane] & compatible.0[lane]));
            solutions += self.admit(child, task.open - self.spans[item], children, &mut made);
        }
        (parents.len, children.len) = (waiting, made);
        solutions
    }

    #[inline(always)]
    fn count_below(&self, root: Lanes<L, N>, open: usize, control: &Control) -> Run<u128> {
        let mut batches = vec![LaneBatch::empty()];
        let mut len = 0;
        let mut solutions = u128::from(self.admit(root, open, &mut batches[0], &mut len));
        batches[0].len = len;
        let mut depth = 0;
        loop {
            for _ in 0..BATCHES_BETWEEN_CHECKS {
                if batches.len() == depth + 1 {
                    batches.push(LaneBatch::empty());
                }
                let (above, below) = batches.split_at_mut(depth + 1);
                solutions += u128::from(self.expand(&mut above[depth], &mut below[0]));
                match (below[0].len, depth) {
                    (0, 0) => return Ok(solutions),
                    (0, _) => depth -= 1,
                    _ => depth += 1,
                }
            }
            control.check()?;
        }
    }
}

impl<L: LaneWord, const N: usize> LineCounter for LaneTable<L, N> {
    fn lanes(&self) -> usize {
        N
    }

    fn count(&self, taken: &[usize], is_free: &dyn Fn(usize) -> bool, control: &Control) -> Run<u128> {
        let mut root = Lanes([L::zero(); N]);
        for (lane, line) in root.0.iter_mut().zip(&self.lines) {
            *lane = line.iter().rfold(L::zero(), |bits, &item| bits << 1 | L::of(is_free(item).into()));
        }
        let open = self.lines.len() - taken.iter().map(|&item| self.spans[item]).sum::<usize>();
        self.cpu.run(
            #[inline(always)]
            || self.count_below(root, open, control),
        )
    }
}
