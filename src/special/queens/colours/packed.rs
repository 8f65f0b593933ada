//! The partners that some pivots leave, in the order of their sets Y, each padded only to a whole byte.

use super::{
    cells::{RowPlanes, passes},
    chunks::PlacementChunk,
    planes::Planes,
    quarter::Quarter,
    vectors::{BYTES, SLAB, Sets, Vectors},
};

#[derive(Clone, Default)]
pub struct Packed {
    /// For each layer, the sets of its bytes.
    sets: Vec<Sets>,
    /// By pass, and by row of the lead. It never shrinks, so it may go on past the last pass.
    cells: Vec<RowPlanes>,
    height: usize,
}

impl Packed {
    /// Replaces the contents by the placements that take none of `diagonals`. `planes` is scratch space.
    pub fn fill<V: Vectors>(
        &mut self,
        vectors: V,
        lead: &Quarter,
        chunks: &[PlacementChunk],
        diagonals: u64,
        planes: &mut Planes,
    ) {
        vectors.run(
            #[inline(always)]
            || {
                let spots = self.allot::<V>(chunks, diagonals);
                planes.reset(lead.diagonal_count(), self.sets.len());
                for (chunk, survivors, byte) in spots {
                    // The zeros past the survivors are overwritten by the chunks that follow.
                    for (row, &free) in planes.rows_mut().zip(&chunk.free) {
                        row[byte..byte + 8].copy_from_slice(&vectors.extract_bits(free, survivors).to_le_bytes());
                    }
                }
            },
        );
        self.height = lead.height() as usize;
        let needed = self.sets.len().div_ceil(V::PASS) * self.height;
        self.cells.resize(needed.max(self.cells.len()), RowPlanes::ZERO);
        for (layers, cells) in passes(0..self.sets.len(), V::PASS).zip(self.cells.chunks_mut(self.height)) {
            for (row, cells) in (0..).zip(cells) {
                cells.fill(vectors, lead, row, planes, layers.clone());
            }
        }
    }

    /// Notes the set of each byte. Returns the chunks that have survivors, with these and their first byte.
    #[inline(always)]
    fn allot<'a, V: Vectors>(
        &mut self,
        chunks: &'a [PlacementChunk],
        diagonals: u64,
    ) -> Vec<(&'a PlacementChunk, u64, usize)> {
        self.sets.clear();
        let mut spots = Vec::with_capacity(chunks.len());
        let (mut byte, mut window_start) = (0_usize, 0);
        for chunk in chunks {
            let (survivors, set) = (chunk.avoiding(diagonals), (chunk.set % SLAB) as u8);
            if survivors == 0 {
                continue;
            }
            if usize::from(set - window_start) >= V::WINDOW {
                byte = byte.next_multiple_of(V::WINDOW);
            }
            spots.push((chunk, survivors, byte));
            for _ in 0..survivors.count_ones().div_ceil(8) {
                if byte.is_multiple_of(BYTES) {
                    self.sets.push(Sets::ZERO);
                }
                let sets = &mut self.sets[byte / BYTES];
                if byte.is_multiple_of(V::WINDOW) {
                    window_start = set;
                    sets.starts[byte % BYTES / V::WINDOW] = set;
                }
                sets.offsets[byte % BYTES] = set - window_start;
                byte += 1;
            }
        }
        spots
    }

    /// The passes that hold any of the slab's first `sets` sets: their cells by row, and their sets by layer.
    pub fn passes<V: Vectors>(&self, sets: usize) -> impl Iterator<Item = (&[RowPlanes], &[Sets])> {
        let layers = self.sets.partition_point(|layer| usize::from(layer.starts[0]) < sets);
        let needed = passes(0..self.sets.len(), V::PASS).take_while(move |pass| pass.start < layers);
        self.cells.chunks(self.height).zip(needed.map(move |pass| &self.sets[pass.start..pass.end.min(layers)]))
    }
}
