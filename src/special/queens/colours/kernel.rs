//! The inner loops, which pair one placement with whole layers of placements of the other quarter.
//!
//! The AND of the planes of its queens' cells has a bit for each pair that shares no diagonal. These
//! loads are what limits the speed.

use super::{
    cells::{PASS, RowPlanes},
    quarter::SIDE,
    vectors::{BYTES, Sets, Vectors},
    weights::{Counts, Digits},
};

/// A placement of the lead: its path, above the place of its X in 16 bits.
#[derive(Clone, Copy)]
pub struct LeadRecord(u64);

impl LeadRecord {
    /// The most to weigh at once. Each adds at most 16 × 8 × 255 to a partial sum, far from 32 bits in all.
    pub const MOST: usize = 1 << 12;

    pub fn new(path: u64, place: u16) -> Self {
        Self(path << u16::BITS | u64::from(place))
    }

    pub fn place(self) -> usize {
        usize::from(self.0 as u16)
    }

    fn path(self) -> u64 {
        self.0 >> u16::BITS
    }
}

/// The planes for each queen of a path, from the one placed last.
pub type PlanesByRow<'a> = [&'a RowPlanes];

/// Runs `$body` as a function of its own for each common number of layers and of queens. With these as
/// constants, its inner loops unroll and all its addresses fit in registers.
macro_rules! unrolled {
    ($vectors:ident, $layers:ident, $queens:ident, $body:expr) => {
        match $layers {
            1 => unrolled!($vectors, $layers = 1, $queens in [3, 4, 5, 6], $body),
            2 => unrolled!($vectors, $layers = 2, $queens in [3, 4, 5, 6], $body),
            3 => unrolled!($vectors, $layers = 3, $queens in [3, 4, 5, 6], $body),
            _ => unrolled!($vectors, $layers = PASS, $queens in [3, 4, 5, 6], $body),
        }
    };
    ($vectors:ident, $layers:ident = $constant:expr, $queens:ident in [$($common:literal),*], $body:expr) => {
        match $queens {
            $($common => $vectors.run(#[inline(always)] || { let ($layers, $queens) = ($constant, $common); $body }),)*
            _ => $vectors.run(#[inline(always)] || { let $layers = $constant; $body }),
        }
    };
}

/// Adds to `counts[i]`, lane by lane, the pairs of a path in `groups[i]` and a placement in the first
/// `layers`. A count that does not fit becomes `u16::MAX`.
pub fn count_pairs<V: Vectors>(
    vectors: V,
    rows: &PlanesByRow,
    layers: usize,
    groups: &[&[u32]],
    counts: &mut [Counts],
) {
    let queens = rows.len();
    unrolled!(vectors, layers, queens, count_pass(vectors, &rows[..queens], layers, groups, counts));
}

/// The sum of the digits for X and Y over the pairs of a record and a placement. `sets` is by layer.
pub fn weigh_pairs<V: Vectors>(
    vectors: V,
    rows: &PlanesByRow,
    sets: &[Sets],
    records: &[LeadRecord],
    digits: &[Digits],
) -> u64 {
    debug_assert!(records.len() <= LeadRecord::MOST);
    let (layers, queens) = (sets.len(), rows.len());
    unrolled!(vectors, layers, queens, weigh_pass(vectors, &rows[..queens], &sets[..layers], records, digits))
}

#[inline(always)]
fn count_pass<V: Vectors>(vectors: V, rows: &PlanesByRow, layers: usize, groups: &[&[u32]], counts: &mut [Counts]) {
    let rows = &local_copy::<_, SIDE>(rows)[..rows.len()];
    for (&paths, Counts([even, odd])) in groups.iter().zip(counts) {
        let mut sums = [vectors.load(even), vectors.load(odd)];
        for &path in paths {
            let mut ones = vectors.load(&[0; BYTES]);
            for layer in 0..layers {
                ones = vectors.add_ones_of_bytes(ones, pairs(vectors, rows, layer, path.into()));
            }
            sums = vectors.add_bytes_to_words(sums, ones);
        }
        (*even, *odd) = (vectors.store(sums[0]), vectors.store(sums[1]));
    }
}

#[inline(always)]
fn weigh_pass<V: Vectors>(
    vectors: V,
    rows: &PlanesByRow,
    sets: &[Sets],
    records: &[LeadRecord],
    digits: &[Digits],
) -> u64 {
    let rows = &local_copy::<_, SIDE>(rows)[..rows.len()];
    let sets = &local_copy::<_, PASS>(sets)[..sets.len()];
    // One sum for each layer, so that no addition waits for the one before.
    let mut sums = [vectors.no_sum(); PASS];
    for record in records {
        let digits = &digits[record.place()];
        for (layer, (sum, sets)) in sums.iter_mut().zip(sets).enumerate() {
            *sum = vectors.add_weights(*sum, pairs(vectors, rows, layer, record.path()), sets, &digits.0);
        }
    }
    let mut total = 0;
    for &sum in &sums[..sets.len()] {
        total += vectors.total(sum);
    }
    total
}

/// The placements of a layer that share no diagonal with the last queens of `path`.
#[inline(always)]
fn pairs<V: Vectors>(vectors: V, rows: &PlanesByRow, layer: usize, path: u64) -> V::Vector {
    let mut pairs = vectors.load(&[u8::MAX; BYTES]);
    for (back, row) in rows.iter().enumerate() {
        pairs = vectors.and(pairs, vectors.load(&row.0[(path >> (4 * back)) as usize % SIDE][layer]));
    }
    pairs
}

/// `items`, padded with the last. The compiler keeps a local array in registers, but not a slice.
#[inline(always)]
fn local_copy<T: Copy, const LENGTH: usize>(items: &[T]) -> [T; LENGTH] {
    let mut copy = [items[items.len() - 1]; LENGTH];
    for (copy, &item) in copy.iter_mut().zip(items) {
        *copy = item;
    }
    copy
}
