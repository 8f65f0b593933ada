//! A plane in one AVX-512 register.
//!
//! The intrinsics need only the processor features of [`Level::Avx512`], and an `Avx512` is made only from a
//! [`Cpu`] of that level.
#![allow(unsafe_code)]

use std::{arch::x86_64::*, mem::transmute};

use super::{BYTES, BySet, Plane, Sets, Vectors, sum_of_u32s, window};
use crate::cpu::{Cpu, Level};

#[derive(Clone, Copy)]
pub struct Avx512(Cpu);

impl Avx512 {
    pub fn of(cpu: Cpu) -> Option<Self> {
        (cpu.level() == Level::Avx512).then_some(Self(cpu))
    }
}

impl Vectors for Avx512 {
    type Vector = __m512i;
    type Sum = __m512i;
    const WINDOW: usize = BYTES;
    const PASS: usize = 4;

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
    fn load(self, plane: &Plane) -> __m512i {
        // SAFETY: both types are any 64 bytes.
        unsafe { transmute(*plane) }
    }

    #[inline(always)]
    fn store(self, vector: __m512i) -> Plane {
        // SAFETY: both types are any 64 bytes.
        unsafe { transmute(vector) }
    }

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves the features.
        unsafe { _mm512_and_si512(a, b) }
    }

    #[inline(always)]
    fn add_ones_of_bytes(self, counts: __m512i, bits: __m512i) -> __m512i {
        // SAFETY: `self` proves the features.
        unsafe { _mm512_add_epi8(counts, _mm512_popcnt_epi8(bits)) }
    }

    #[inline(always)]
    fn add_bytes_to_words(self, [even, odd]: [__m512i; 2], bytes: __m512i) -> [__m512i; 2] {
        // SAFETY: `self` proves the features.
        unsafe {
            let even = _mm512_adds_epu16(even, _mm512_and_si512(bytes, _mm512_set1_epi16(0xff)));
            [even, _mm512_adds_epu16(odd, _mm512_srli_epi16::<8>(bytes))]
        }
    }

    #[inline(always)]
    fn no_sum(self) -> __m512i {
        self.load(&[0; BYTES])
    }

    #[inline(always)]
    fn add_weights(self, sum: __m512i, bits: __m512i, sets: &Sets, weights: &BySet) -> __m512i {
        let (window, offsets) = (self.load(window(weights, sets.starts[0])), self.load(&sets.offsets));
        // SAFETY: `self` proves the features.
        unsafe { _mm512_dpbusd_epi32(sum, _mm512_permutexvar_epi8(offsets, window), _mm512_popcnt_epi8(bits)) }
    }

    #[inline(always)]
    fn total(self, sum: __m512i) -> u64 {
        sum_of_u32s(&self.store(sum))
    }
}
