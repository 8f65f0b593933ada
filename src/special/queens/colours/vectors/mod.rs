//! The few operations on 512 bits that the kernel needs, in plain Rust, for two x86 extensions and for WebAssembly.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;

#[cfg(test)]
pub use self::portable::Portable;
// The best that every processor of the build's target has.
#[cfg(not(target_feature = "simd128"))]
pub use self::portable::Portable as Baseline;
#[cfg(target_feature = "simd128")]
pub use self::simd128::Simd128 as Baseline;
#[cfg(target_arch = "x86_64")]
pub use self::{avx2::Avx2, avx512::Avx512};

pub const BYTES: usize = 64;

/// 512 bits in memory. Words in it are little-endian.
pub type Plane = [u8; BYTES];

/// The sets Y are handled a *slab* of so many at a time, within which a byte can number them.
pub const SLAB: usize = 1 << u8::BITS;

/// A byte for each set of a slab, and spare ones for a window that starts at the last.
pub type BySet = [u8; SLAB + BYTES];

/// A set Y for each byte of a plane: the start of the byte's window, plus the byte's offset.
///
/// A window is [`Vectors::WINDOW`] bytes, and its offsets are less than that, so that one shuffle can
/// look them up.
#[derive(Clone, Copy)]
pub struct Sets {
    pub starts: [u8; 4],
    pub offsets: Plane,
}

impl Sets {
    pub const ZERO: Self = Self { starts: [0; _], offsets: [0; _] };
}

/// An instruction set. A value of the type is proof that this processor has it.
pub trait Vectors: Copy + 'static {
    /// 512 bits in registers.
    type Vector: Copy;

    /// A number, spread over partial sums of 32 bits or more.
    type Sum: Copy;

    /// The bytes that one shuffle reaches.
    const WINDOW: usize;

    /// The layers whose sums and sets fit in registers: at most 4.
    const PASS: usize;

    /// Calls `work`. Whatever is inlined into it is compiled for this instruction set.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// The bits of `word` that `mask` selects, moved to the low end.
    fn extract_bits(self, word: u64, mask: u64) -> u64;

    fn load(self, plane: &Plane) -> Self::Vector;

    fn store(self, vector: Self::Vector) -> Plane;

    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Adds to each byte of `counts` the number of ones in that byte of `bits`. No byte may overflow.
    fn add_ones_of_bytes(self, counts: Self::Vector, bits: Self::Vector) -> Self::Vector;

    /// Adds the even bytes to the first 16-bit words and the odd bytes to the second, up to `u16::MAX`.
    fn add_bytes_to_words(self, words: [Self::Vector; 2], bytes: Self::Vector) -> [Self::Vector; 2];

    fn no_sum(self) -> Self::Sum;

    /// Adds, for each one in `bits`, the weight of its byte's set. A partial sum takes at most 16 bytes.
    fn add_weights(self, sum: Self::Sum, bits: Self::Vector, sets: &Sets, weights: &BySet) -> Self::Sum;

    fn total(self, sum: Self::Sum) -> u64;
}

#[inline(always)]
fn window<const LENGTH: usize>(weights: &BySet, start: u8) -> &[u8; LENGTH] {
    weights[start.into()..].first_chunk().expect("a row of weights ends in spare bytes")
}

#[cfg(any(target_arch = "x86_64", target_feature = "simd128"))]
#[inline(always)]
fn sum_of_u32s(plane: &Plane) -> u64 {
    plane.as_chunks().0.iter().map(|&part| u64::from(u32::from_le_bytes(part))).sum()
}
