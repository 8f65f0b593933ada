//! A plane in two AVX2 registers.
//!
//! The intrinsics need only the processor features of [`Level::Avx2`], and an `Avx2` is made only from a
//! [`Cpu`] of that level.
#![allow(unsafe_code)]

use std::{arch::x86_64::*, mem::transmute};

use super::{BYTES, BySet, Plane, Sets, Vectors, sum_of_u32s, window};
use crate::cpu::{Cpu, Level};

#[derive(Clone, Copy)]
pub struct Avx2(Cpu);

impl Avx2 {
    pub fn of(cpu: Cpu) -> Option<Self> {
        (cpu.level() == Level::Avx2).then_some(Self(cpu))
    }

    /// Looks both halves of each byte up in a table of 16 (Muła).
    #[inline(always)]
    fn ones_of_bytes(self, bits: __m256i) -> __m256i {
        // SAFETY: `self` proves the features.
        unsafe {
            let ones = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let low_half = _mm256_set1_epi8(0xf);
            let low = _mm256_shuffle_epi8(ones, _mm256_and_si256(bits, low_half));
            let high = _mm256_shuffle_epi8(ones, _mm256_and_si256(_mm256_srli_epi16::<4>(bits), low_half));
            _mm256_add_epi8(low, high)
        }
    }
}

/// An array of `$value` for both registers.
macro_rules! both {
    (|$half:ident| $value:expr) => {
        [
            {
                let $half = 0;
                $value
            },
            {
                let $half = 1;
                $value
            },
        ]
    };
}

impl Vectors for Avx2 {
    type Vector = [__m256i; 2];
    type Sum = __m256i;
    const WINDOW: usize = 16;
    const PASS: usize = 2;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        self.0.run(work)
    }

    #[inline(always)]
    fn extract_bits(self, word: u64, mask: u64) -> u64 {
        // SAFETY: `self` proves the features.
        unsafe { _pext_u64(word, mask) }
    }

    #[inline(always)]
    fn load(self, plane: &Plane) -> Self::Vector {
        // SAFETY: both types are any 64 bytes.
        unsafe { transmute(*plane) }
    }

    #[inline(always)]
    fn store(self, vector: Self::Vector) -> Plane {
        // SAFETY: both types are any 64 bytes.
        unsafe { transmute(vector) }
    }

    #[inline(always)]
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves the features.
        unsafe { both!(|half| _mm256_and_si256(a[half], b[half])) }
    }

    #[inline(always)]
    fn add_ones_of_bytes(self, counts: Self::Vector, bits: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves the features.
        unsafe { both!(|half| _mm256_add_epi8(counts[half], self.ones_of_bytes(bits[half]))) }
    }

    #[inline(always)]
    fn add_bytes_to_words(self, [even, odd]: [Self::Vector; 2], bytes: Self::Vector) -> [Self::Vector; 2] {
        // SAFETY: `self` proves the features.
        unsafe {
            let even =
                both!(|half| _mm256_adds_epu16(even[half], _mm256_and_si256(bytes[half], _mm256_set1_epi16(0xff))));
            [even, both!(|half| _mm256_adds_epu16(odd[half], _mm256_srli_epi16::<8>(bytes[half])))]
        }
    }

    #[inline(always)]
    fn no_sum(self) -> __m256i {
        self.load(&[0; BYTES])[0]
    }

    #[inline(always)]
    fn add_weights(self, sum: __m256i, bits: Self::Vector, sets: &Sets, weights: &BySet) -> __m256i {
        let offsets = self.load(&sets.offsets);
        // SAFETY: `self` proves the features, and each window is the 16 bytes that are read from it.
        unsafe {
            let windows = both!(|half| {
                let [low, high] = both!(|index| window::<{ Self::WINDOW }>(weights, sets.starts[2 * half + index]));
                _mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast())
            });
            let weights = both!(|half| _mm256_shuffle_epi8(windows[half], offsets[half]));
            let [first, second] = both!(|half| _mm256_maddubs_epi16(weights[half], self.ones_of_bytes(bits[half])));
            _mm256_add_epi32(sum, _mm256_madd_epi16(_mm256_add_epi16(first, second), _mm256_set1_epi16(1)))
        }
    }

    #[inline(always)]
    fn total(self, sum: __m256i) -> u64 {
        sum_of_u32s(&self.store([sum, self.no_sum()]))
    }
}
