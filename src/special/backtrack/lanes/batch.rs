//! Nodes of one depth, which go through together.
//!
//! No branch and no address of a store depends on what becomes of one node, so the processor works on several at once.

use super::vector::Lanes;
use crate::cpu::Cpu;

/// A bit for each fits a word.
const NODES: usize = u64::BITS as usize;

/// For each byte, the numbers of its bits, each as the slot of a [`Step`].
static BITS_OF_BYTES: [[u32; 8]; 256] = {
    let (mut table, mut entry) = ([[0; 8]; 256], 0);
    while entry < 256 * 8 {
        let (byte, bit): (usize, u32) = (entry / 8, entry as u32 % 8);
        if byte >> bit & 1 == 1 {
            table[byte][(byte % (1 << bit)).count_ones() as usize] = bit << u8::BITS;
        }
        entry += 1;
    }
    table
};

/// A child that is still to be made: its parent in the low byte, and above that the slot of the item to take.
type Step = u32;

/// What taking an item does, for each *slot*: a bit of a lane, numbered lane by lane.
#[derive(Clone, Copy)]
pub struct Effects<'a, const B: usize, const N: usize> {
    pub ruled_out: &'a [Lanes<B, N>],
    /// How many lines it fills.
    pub spans: &'a [u8],
}

pub struct Batch<const B: usize, const N: usize> {
    nodes: [Lanes<B, N>; NODES],
    /// The lanes whose line is filled, or that have none. A node is dead if more than these are empty.
    closed_lanes: [u8; NODES],
    empty_lanes: [u8; NODES],
    tightest: [u8; NODES],
    len: usize,
    /// The first `waiting` are still to do.
    steps: Vec<Step>,
    waiting: usize,
}

impl<const B: usize, const N: usize> Batch<B, N> {
    pub fn new() -> Self {
        let (nodes, zeros, steps) = ([Lanes::EMPTY; NODES], [0; NODES], vec![0; NODES * 8 * B]);
        Self { nodes, closed_lanes: zeros, empty_lanes: zeros, tightest: zeros, len: 0, steps, waiting: 0 }
    }

    pub fn clear(&mut self) {
        (self.len, self.waiting) = (0, 0);
    }

    pub fn is_full(&self) -> bool {
        self.len == NODES
    }

    #[inline(always)]
    pub fn start(&mut self, root: Lanes<B, N>, open_lines: usize, cpu: Cpu) {
        self.put(0, root, (N - open_lines) as u8, cpu);
        self.len = 1;
    }

    #[inline(always)]
    fn put(&mut self, index: usize, node: Lanes<B, N>, closed_lanes: u8, cpu: Cpu) {
        let survey = node.survey(cpu);
        self.nodes[index] = node;
        self.closed_lanes[index] = closed_lanes;
        self.empty_lanes[index] = survey.empty_lanes;
        self.tightest[index] = survey.tightest;
    }

    /// Turns the living nodes into steps, and returns how many are solutions. No node may be added until the steps are done.
    #[inline(always)]
    pub fn branch(&mut self) -> u32 {
        let mut living = self.nodes_where(|index| self.closed_lanes[index] == self.empty_lanes[index]);
        let solved = self.nodes_where(|index| self.closed_lanes[index] == N as u8);
        let (steps, mut waiting) = (&mut self.steps[..NODES * 8 * B], 0);
        living &= !solved;
        while living != 0 {
            let parent = living.trailing_zeros() as usize;
            living &= living - 1;
            let lane = usize::from(self.tightest[parent]);
            for row in 0..B {
                let (byte, first) = (self.nodes[parent].byte(lane, row), parent | (8 * (B * lane + row)) << u8::BITS);
                // All eight are written, and those past the byte's bits are overwritten later.
                let of_byte = BITS_OF_BYTES[usize::from(byte)].map(|bit| first as Step + bit);
                steps[waiting..waiting + 8].copy_from_slice(&of_byte);
                waiting += byte.count_ones() as usize;
            }
        }
        (self.len, self.waiting) = (0, waiting);
        solved.count_ones()
    }

    /// A bit for each node that passes the test.
    #[inline(always)]
    fn nodes_where(&self, test: impl Fn(usize) -> bool) -> u64 {
        /// A product with this has the lowest bits of eight bytes in its top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let mut passes = [0; NODES];
        for (index, passes) in passes.iter_mut().enumerate() {
            *passes = u8::from(test(index));
        }
        let eights = passes.as_chunks().0.iter().map(|&eight| u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56);
        eights.rfold(0, |bits, eight| bits << 8 | eight) & !u64::MAX.unbounded_shl(self.len as u32)
    }

    /// Does steps until there are none, or `children` is full. Returns how many.
    #[inline(always)]
    pub fn expand(&mut self, children: &mut Self, effects: Effects<B, N>, cpu: Cpu) -> usize {
        let count = self.waiting.min(NODES - children.len);
        self.waiting -= count;
        for (child, &step) in (children.len..NODES).zip(&self.steps[self.waiting..][..count]) {
            let (parent, slot) = (step as usize % NODES, (step >> u8::BITS) as usize);
            let node = self.nodes[parent].without(&effects.ruled_out[slot]);
            children.put(child, node, self.closed_lanes[parent] + effects.spans[slot], cpu);
        }
        children.len += count;
        count
    }

    /// Does all steps, but keeps no child. Returns how many they are, and how many bits they have in all.
    #[inline(always)]
    pub fn expand_to_bits(&mut self, effects: Effects<B, N>) -> (usize, u32) {
        let (count, mut bits) = (std::mem::take(&mut self.waiting), 0);
        for &step in &self.steps[..count] {
            bits += self.nodes[step as usize % NODES].ones_without(&effects.ruled_out[(step >> u8::BITS) as usize]);
        }
        (count, bits)
    }
}
