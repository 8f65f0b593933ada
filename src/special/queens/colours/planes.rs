//! Lays bit-sliced placements out for the kernel, so that one AND tests 512 of them.
//!
//! A *layer* is 64 bytes of 8 placements each, as one *plane* for each diagonal. The placements of a
//! byte always have the same set of columns, Y. There are two ways to say which:
//! - the light colour is counted for each Y apart, so [`FixedLanes`] gives each Y a fixed byte;
//! - the heavy colour is only summed, so `packed` leaves no gaps, and notes the Y of each byte.

use std::{iter::from_fn, ops::Range};

use super::{
    chunks::PlacementChunk,
    vectors::{BYTES, Plane},
};

/// For each diagonal, a row of planes with a bit set for each placement that leaves it free.
#[derive(Clone, Default)]
pub struct Planes {
    bytes: Vec<u8>,
    /// The bytes of the rows, which start on a cache line.
    rows: Range<usize>,
    row_length: usize,
}

impl Planes {
    /// Empties them, for so many diagonals.
    pub fn reset(&mut self, diagonals: usize, layers: usize) {
        // A spare plane for stores that overrun. An odd number spreads the rows evenly over the cache.
        self.row_length = ((layers + 1) | 1) * BYTES;
        let length = diagonals * self.row_length;
        self.bytes.clear();
        self.bytes.resize(length + BYTES, 0);
        let start = self.bytes.as_ptr().addr().wrapping_neg() % BYTES;
        self.rows = start..start + length;
    }

    /// The row of each diagonal, as bytes.
    #[inline(always)]
    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [u8]> {
        let (mut rest, row_length) = (&mut self.bytes[self.rows.clone()], self.row_length);
        from_fn(move || rest.split_off_mut(..row_length))
    }

    /// The rows of this diagonal and of those after it, each by layer.
    #[inline(always)]
    pub fn rows_from(&self, diagonal: u32) -> impl Iterator<Item = &[Plane]> {
        let mut rest = &self.bytes[self.rows.start + diagonal as usize * self.row_length..self.rows.end];
        from_fn(move || Some(rest.split_off(..self.row_length)?.as_chunks().0))
    }
}

/// Placements in *blocks* of 64 sets, where byte `i` of every layer belongs to the block's set `i`.
pub struct FixedLanes {
    pub planes: Planes,
    /// The layers of each block.
    pub blocks: Vec<Range<usize>>,
}

impl FixedLanes {
    pub fn new(diagonals: usize, chunks: &[PlacementChunk], sets: usize) -> Self {
        let by_set = || chunks.chunk_by(|a, b| a.set == b.set);
        let mut depths = vec![0; sets.div_ceil(BYTES)];
        for chunks in by_set() {
            let depth = &mut depths[chunks[0].set / BYTES];
            *depth = chunks.iter().map(|chunk| chunk.len().div_ceil(8)).sum::<usize>().max(*depth);
        }
        let ends = depths.iter().scan(0, |end, depth| Some(std::mem::replace(end, *end + depth)..*end));
        let mut lanes = Self { planes: Planes::default(), blocks: ends.collect() };
        lanes.planes.reset(diagonals, depths.iter().sum());
        by_set().for_each(|chunks| lanes.fill_lane(chunks));
        lanes
    }

    fn fill_lane(&mut self, chunks: &[PlacementChunk]) {
        let set = chunks[0].set;
        let octets = chunks.iter().flat_map(|chunk| (0..chunk.len()).step_by(8).map(move |first| (chunk, first)));
        for (layer, (chunk, first)) in self.blocks[set / BYTES].clone().zip(octets) {
            for (row, free) in self.planes.rows_mut().zip(&chunk.free) {
                row[layer * BYTES + set % BYTES] = (free >> first) as u8;
            }
        }
    }
}
