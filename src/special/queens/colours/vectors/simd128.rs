//! A plane in four of WebAssembly's vectors.
//!
//! A module that has these instructions loads only where they run, so the build chooses them, and nothing is detected.

use std::arch::wasm32::*;

use super::{BYTES, BySet, Plane, Sets, Vectors, portable::Portable, sum_of_u32s, window};

const WIDTH: usize = size_of::<v128>();

#[derive(Clone, Copy)]
pub struct Simd128;

#[inline(always)]
#[expect(unsafe_code)]
fn vector(bytes: &[u8; WIDTH]) -> v128 {
    // SAFETY: it reads these 16 bytes, and needs no alignment.
    unsafe { v128_load(bytes.as_ptr().cast()) }
}

/// An array of `$value` for each vector of a plane. A build for size would not unroll a loop.
macro_rules! each {
    (|$part:ident| $value:expr) => {
        each!(|$part| $value; 0, 1, 2, 3)
    };
    (|$part:ident| $value:expr; $($index:literal),*) => {
        [$({ let $part = $index; $value }),*]
    };
}

impl Vectors for Simd128 {
    type Vector = [v128; BYTES / WIDTH];
    type Sum = v128;
    const WINDOW: usize = WIDTH;
    const PASS: usize = 2;

    /// Each loop stays a function of its own, since a browser optimises a function only for its next call.
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn extract_bits(self, word: u64, mask: u64) -> u64 {
        Portable.extract_bits(word, mask)
    }

    #[inline(always)]
    fn load(self, plane: &Plane) -> Self::Vector {
        each!(|part| vector(&plane.as_chunks().0[part]))
    }

    #[inline(always)]
    #[expect(unsafe_code)]
    fn store(self, vector: Self::Vector) -> Plane {
        // SAFETY: both types are any 64 bytes.
        unsafe { std::mem::transmute(vector) }
    }

    #[inline(always)]
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        each!(|part| v128_and(a[part], b[part]))
    }

    #[inline(always)]
    fn add_ones_of_bytes(self, counts: Self::Vector, bits: Self::Vector) -> Self::Vector {
        each!(|part| u8x16_add(counts[part], u8x16_popcnt(bits[part])))
    }

    #[inline(always)]
    fn add_bytes_to_words(self, [even, odd]: [Self::Vector; 2], bytes: Self::Vector) -> [Self::Vector; 2] {
        [
            each!(|part| u16x8_add_sat(even[part], v128_and(bytes[part], u16x8_splat(0xff)))),
            each!(|part| u16x8_add_sat(odd[part], u16x8_shr(bytes[part], 8))),
        ]
    }

    #[inline(always)]
    fn no_sum(self) -> v128 {
        u32x4_splat(0)
    }

    #[inline(always)]
    fn add_weights(self, sum: v128, bits: Self::Vector, sets: &Sets, weights: &BySet) -> v128 {
        let (offsets, low_byte) = (self.load(&sets.offsets), u16x8_splat(0xff));
        let [a, b, c, d] = each!(|part| {
            let weights = u8x16_swizzle(vector(window(weights, sets.starts[part])), offsets[part]);
            let ones = u8x16_popcnt(bits[part]);
            let even = u16x8_mul(v128_and(weights, low_byte), v128_and(ones, low_byte));
            u16x8_add(even, u16x8_mul(u16x8_shr(weights, 8), u16x8_shr(ones, 8)))
        });
        // Eight products of at most 8 × 255 fit in 16 bits.
        let products = u16x8_add(u16x8_add(a, b), u16x8_add(c, d));
        u32x4_add(sum, i32x4_extadd_pairwise_i16x8(products))
    }

    #[inline(always)]
    fn total(self, sum: v128) -> u64 {
        sum_of_u32s(&self.store([sum, self.no_sum(), self.no_sum(), self.no_sum()]))
    }
}
