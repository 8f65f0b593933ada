//! Bit-slices a quarter's placements: a word for each diagonal, with a bit for each placement.

use super::{places::Places, quarter::Quarter, vectors::Vectors};
use crate::{error::Run, run::Control, special::queens::grid::bits};

const BITS: usize = u64::BITS as usize;

/// Up to 64 placements on the same set of columns.
#[derive(Clone)]
pub struct PlacementChunk {
    /// The place of that set.
    pub set: usize,
    /// The low bits, one for each placement.
    pub present: u64,
    /// For each diagonal, the placements that leave it free.
    pub free: [u64; BITS],
}

impl PlacementChunk {
    pub fn len(&self) -> usize {
        self.present.count_ones() as usize
    }

    /// The placements that take none of `diagonals`.
    #[inline(always)]
    pub fn avoiding(&self, diagonals: u64) -> u64 {
        bits(diagonals).fold(self.present, |kept, diagonal| kept & self.free[diagonal as usize])
    }
}

/// The placements on `rows` and one of the first `sets` of `places`, in the order of the sets.
pub fn chunks<V: Vectors>(
    vectors: V,
    quarter: &Quarter,
    rows: &[u32],
    (places, sets): (&Places, usize),
    control: &Control,
) -> Run<Vec<PlacementChunk>> {
    // Until it is transposed, a chunk has a word for each placement.
    let mut newest = vec![None; sets];
    let mut chunks: Vec<PlacementChunk> = Vec::with_capacity(sets);
    quarter.each_placement(rows, control, |queens| {
        for set in places.of(queens.cols).take_while(|&set| set < sets) {
            let index = *newest[set].get_or_insert_with(|| {
                chunks.push(PlacementChunk { set, present: 0, free: [0; _] });
                chunks.len() - 1
            });
            let chunk = &mut chunks[index];
            chunk.free[chunk.present.trailing_ones() as usize] = !queens.diagonals;
            chunk.present = chunk.present << 1 | 1;
            if chunk.present == u64::MAX {
                newest[set] = None;
            }
        }
    })?;
    chunks.sort_by_cached_key(|chunk| chunk.set);
    vectors.run(
        #[inline(always)]
        || {
            for chunk in &mut chunks {
                transpose(&mut chunk.free);
            }
        },
    );
    Ok(chunks)
}

/// The placements that take none of `diagonals`.
pub fn avoiding<V: Vectors>(
    vectors: V,
    quarter: &Quarter,
    chunks: &[PlacementChunk],
    diagonals: u64,
) -> Vec<PlacementChunk> {
    let mut kept: Vec<PlacementChunk> = Vec::with_capacity(chunks.len());
    vectors.run(
        #[inline(always)]
        || {
            for chunk in chunks {
                let survivors = chunk.avoiding(diagonals);
                let count = survivors.count_ones() as usize;
                if count == 0 {
                    continue;
                }
                let target = match kept.last_mut() {
                    Some(last) if last.set == chunk.set && last.len() + count <= BITS => last,
                    _ => kept.push_mut(PlacementChunk { set: chunk.set, present: 0, free: [0; _] }),
                };
                let filled = target.len();
                target.present |= vectors.extract_bits(survivors, survivors) << filled;
                for (target, &free) in target.free.iter_mut().zip(&chunk.free[..quarter.diagonal_count()]) {
                    *target |= vectors.extract_bits(free, survivors) << filled;
                }
            }
        },
    );
    kept
}

/// Moves bit `i` of word `j` to bit `j` of word `i`.
#[inline(always)]
fn transpose(words: &mut [u64; BITS]) {
    exchange_corners::<32>(words);
    exchange_corners::<16>(words);
    exchange_corners::<8>(words);
    exchange_corners::<4>(words);
    exchange_corners::<2>(words);
    exchange_corners::<1>(words);
}

/// In each square of side `2 * HALF` bits, exchanges the two quarters that are off its diagonal.
#[inline(always)]
fn exchange_corners<const HALF: usize>(words: &mut [u64; BITS]) {
    // `HALF` ones and `HALF` zeros in turn.
    let low_halves = u64::MAX / ((1 << HALF) + 1);
    for square in words.chunks_exact_mut(2 * HALF) {
        let (upper, lower) = square.split_at_mut(HALF);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let difference = (*upper >> HALF ^ *lower) & low_halves;
            *upper ^= difference << HALF;
            *lower ^= difference;
        }
    }
}
