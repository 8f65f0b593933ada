//! A node as a vector: a lane for each line, with a bit for each of the line's free items.
//!
//! The intrinsics need only the processor features of [`Level::Avx2`], which every later level has too.
#![allow(unsafe_code)]

use crate::cpu::{Cpu, Level};

/// `N` lanes of `B` bytes, where 32 divides `N`. Vectors count the bits of bytes fastest, so each byte of the lanes has a
/// row of its own.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Lanes<const B: usize, const N: usize>([[u8; N]; B]);

pub struct Survey {
    pub empty_lanes: u8,
    /// The first of the other lanes that has the fewest bits, if there is one.
    pub tightest: u8,
}

impl<const B: usize, const N: usize> Lanes<B, N> {
    pub const EMPTY: Self = Self([[0; N]; B]);

    #[inline(always)]
    pub fn insert(&mut self, lane: usize, bit: usize) {
        self.0[bit / 8][lane] |= 1 << (bit % 8);
    }

    #[inline(always)]
    pub fn without(mut self, other: &Self) -> Self {
        for (byte, other) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *byte &= !other;
        }
        self
    }

    #[inline(always)]
    pub fn byte(&self, lane: usize, row: usize) -> u8 {
        self.0[row][lane]
    }

    /// How many bits [`without`](Self::without) would leave.
    #[inline(always)]
    pub fn ones_without(&self, other: &Self) -> u32 {
        let [own, others] = [self, other].map(|lanes| lanes.0.as_flattened().as_chunks().0);
        let left = |(&own, &other)| u64::from_le_bytes(own) & !u64::from_le_bytes(other);
        own.iter().zip(others).map(left).map(u64::count_ones).sum()
    }

    #[inline(always)]
    pub fn survey(&self, cpu: Cpu) -> Survey {
        match cpu.level() {
            Level::Portable => self.survey_portably(),
            // SAFETY: `cpu` proves the features.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 | Level::Avx512 => unsafe { self.survey_with_avx2() },
        }
    }

    /// A lane's rank is its size less one, above its index. So an empty lane wraps round to the greatest.
    #[inline(always)]
    fn survey_portably(&self) -> Survey {
        let mut sizes = [u8::MAX; N];
        for row in &self.0 {
            for (size, byte) in sizes.iter_mut().zip(row) {
                *size = size.wrapping_add(byte.count_ones() as u8);
            }
        }
        let (mut empty_lanes, mut least) = (0, u16::MAX);
        for (lane, &size) in sizes.iter().enumerate() {
            empty_lanes += size >> 7;
            least = least.min(u16::from_le_bytes([lane as u8, size]));
        }
        Survey { empty_lanes, tightest: least as u8 }
    }

    /// # Safety
    ///
    /// The processor must have AVX2.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    unsafe fn survey_with_avx2(&self) -> Survey {
        use std::{arch::x86_64::*, array, mem::transmute};
        let load = |bytes: [u8; 32]| {
            // SAFETY: both types are any 32 bytes.
            unsafe { transmute::<[u8; 32], __m256i>(bytes) }
        };
        // SAFETY: the caller proves the features.
        unsafe {
            let ones = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let low_half = _mm256_set1_epi8(0xf);
            let (mut empty_lanes, mut least) = (0, _mm256_set1_epi8(-1));
            for group in 0..N / 32 {
                let mut sizes = _mm256_set1_epi8(-1);
                for row in &self.0 {
                    let bits = load(row.as_chunks().0[group]);
                    let low = _mm256_shuffle_epi8(ones, _mm256_and_si256(bits, low_half));
                    let high = _mm256_shuffle_epi8(ones, _mm256_and_si256(_mm256_srli_epi16::<4>(bits), low_half));
                    sizes = _mm256_add_epi8(sizes, _mm256_add_epi8(low, high));
                }
                empty_lanes += _mm256_movemask_epi8(sizes).count_ones();
                let lanes = load(array::from_fn(|lane| (32 * group + lane) as u8));
                let ranks = _mm256_min_epu16(_mm256_unpacklo_epi8(lanes, sizes), _mm256_unpackhi_epi8(lanes, sizes));
                least = _mm256_min_epu16(least, ranks);
            }
            let least = _mm_min_epu16(_mm256_castsi256_si128(least), _mm256_extracti128_si256::<1>(least));
            Survey { empty_lanes: empty_lanes as u8, tightest: _mm_cvtsi128_si32(_mm_minpos_epu16(least)) as u8 }
        }
    }
}
