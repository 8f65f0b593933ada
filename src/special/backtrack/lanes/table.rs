//! Packs what is left of a problem into lanes of one shape, and counts its solutions there.

use std::ops::AddAssign;

use super::{
    ExactCover, Remainder,
    batch::{Batch, Effects},
    vector::Lanes,
};
use crate::{cpu::Cpu, error::Run, run::Pace};

#[derive(Clone, Copy, Default)]
pub struct Outcome {
    pub solutions: u128,
    pub nodes: u64,
}

impl AddAssign for Outcome {
    fn add_assign(&mut self, other: Self) {
        self.solutions += other.solutions;
        self.nodes += other.nodes;
    }
}

/// A [`LaneTable`] of any shape.
pub trait Table<const W: usize> {
    /// Whether it has room for so many lines, of up to so many items.
    fn holds(&self, lines: usize, longest: usize) -> bool;

    fn count(&mut self, cover: &ExactCover<W>, rest: Remainder<W>, pace: &Pace) -> Run<Outcome>;
}

/// It keeps its memory from one count to the next.
#[derive(Default)]
pub struct LaneTable<const B: usize, const N: usize> {
    /// By item, its bits.
    bits: Vec<Lanes<B, N>>,
    /// By slot, as in [`Effects`].
    ruled_out: Vec<Lanes<B, N>>,
    spans: Vec<u8>,
    /// If all items fill equally many lines.
    common_span: Option<usize>,
    /// By depth.
    batches: Vec<Batch<B, N>>,
}

impl<const B: usize, const N: usize, const W: usize> Table<W> for LaneTable<B, N> {
    fn holds(&self, lines: usize, longest: usize) -> bool {
        lines <= N && longest <= 8 * B
    }

    fn count(&mut self, cover: &ExactCover<W>, rest: Remainder<W>, pace: &Pace) -> Run<Outcome> {
        let root = self.pack(cover, rest);
        pace.tick(rest.free.len().pow(2))?;
        self.count_below(root, rest.open.len(), cover.cpu, pace)
    }
}

impl<const B: usize, const N: usize> LaneTable<B, N> {
    const SLOTS: usize = 8 * B * N;

    /// Gives each open line a lane, and returns the root.
    fn pack<const W: usize>(&mut self, cover: &ExactCover<W>, Remainder { free, open }: Remainder<W>) -> Lanes<B, N> {
        self.bits.resize(cover.conflicts.len(), Lanes::EMPTY);
        free.iter().for_each(|item| self.bits[item] = Lanes::EMPTY);
        let (mut root, mut slots) = (Lanes::EMPTY, Vec::with_capacity(Self::SLOTS));
        for (lane, line) in open.iter().enumerate() {
            for (bit, item) in (cover.lines[line] & free).iter().enumerate() {
                root.insert(lane, bit);
                self.bits[item].insert(lane, bit);
                slots.push((item, 8 * B * lane + bit));
            }
        }
        slots.sort_unstable_by_key(|&(item, _)| item);
        self.ruled_out.resize(Self::SLOTS, Lanes::EMPTY);
        self.spans.resize(Self::SLOTS, 0);
        let mut longest_span = 0;
        for of_item in slots.chunk_by(|one, other| one.0 == other.0) {
            let conflicts = cover.conflicts[of_item[0].0] & free;
            let left = conflicts.iter().fold(root, |left, other| left.without(&self.bits[other]));
            for &(_, slot) in of_item {
                (self.ruled_out[slot], self.spans[slot]) = (root.without(&left), of_item.len() as u8);
            }
            longest_span = longest_span.max(of_item.len());
        }
        self.common_span = (slots.len() == longest_span * free.len()).then_some(longest_span);
        root
    }

    /// A batch waits until it is full, or until all above it are done.
    fn count_below(&mut self, root: Lanes<B, N>, lines: usize, cpu: Cpu, pace: &Pace) -> Run<Outcome> {
        self.batches.resize_with(self.batches.len().max(lines + 2), Batch::new);
        self.batches.iter_mut().for_each(Batch::clear);
        cpu.run(
            #[inline(always)]
            || {
                let mut outcome = Outcome::default();
                self.batches[0].start(root, lines, cpu);
                for top in 0..=lines / self.common_span.unwrap_or(1) {
                    let (mut depth, mut is_ready) = (top, true);
                    loop {
                        if is_ready {
                            outcome.solutions += u128::from(self.batches[depth].branch());
                        }
                        let found = self.expand(depth, lines, cpu);
                        outcome += found;
                        pace.tick(found.nodes as usize)?;
                        is_ready = self.batches[depth + 1].is_full();
                        match is_ready {
                            true => depth += 1,
                            false if depth > top => depth -= 1,
                            false => break,
                        }
                    }
                }
                Ok(outcome)
            },
        )
    }

    #[inline(always)]
    fn expand(&mut self, depth: usize, lines: usize, cpu: Cpu) -> Outcome {
        let effects = Effects { ruled_out: &self.ruled_out[..Self::SLOTS], spans: &self.spans[..Self::SLOTS] };
        let (above, below) = self.batches.split_at_mut(depth + 1);
        let (nodes, solutions) = match self.common_span {
            // Each free item of a child completes it, and has a bit in each of its lines.
            Some(span) if (depth + 2) * span == lines => {
                let (nodes, bits) = above[depth].expand_to_bits(effects);
                (nodes, bits / span as u32)
            }
            _ => (above[depth].expand(&mut below[0], effects, cpu), 0),
        };
        Outcome { solutions: solutions.into(), nodes: nodes as u64 }
    }
}
