//! A vector that knows where it may be non-zero, and triangular solves that visit only those places.
//!
//! The places are bits, so they come out in order with no search or sort, at 64 to a step.

use crate::model::Lists;

/// Smaller numbers are rounding errors, and dropping them keeps the vectors sparse.
pub const NOISE: f64 = 1e-12;
/// What it costs to visit a place, in entries.
pub const PLACE_WORK: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct Nonzero {
    pub index: usize,
    pub value: f64,
}

#[derive(Clone)]
pub struct Vector {
    values: Vec<f64>,
    pattern: Vec<u64>,
}

impl Vector {
    pub fn zero(len: usize) -> Self {
        Self { values: vec![0.0; len], pattern: vec![0; len.div_ceil(64)] }
    }

    #[inline]
    pub fn get(&self, index: usize) -> f64 {
        self.values[index]
    }

    #[inline]
    pub fn add(&mut self, index: usize, value: f64) {
        self.values[index] += value;
        self.pattern[index / 64] |= 1 << (index % 64);
    }

    /// Returns the number at `index`, and leaves zero there.
    #[inline]
    pub fn take(&mut self, index: usize) -> f64 {
        self.pattern[index / 64] &= !(1 << (index % 64));
        std::mem::take(&mut self.values[index])
    }

    #[inline]
    pub fn add_multiple(&mut self, factor: f64, entries: &[Nonzero]) {
        entries.iter().for_each(|entry| self.add(entry.index, factor * entry.value));
    }

    #[inline]
    pub fn dot(&self, entries: &[Nonzero]) -> f64 {
        entries.iter().map(|entry| entry.value * self.values[entry.index]).sum()
    }

    #[inline]
    pub fn entries(&self) -> impl Iterator<Item = Nonzero> {
        members(&self.pattern).map(|index| Nonzero { index, value: self.values[index] })
    }

    pub fn clear(&mut self) {
        members(&self.pattern).for_each(|index| self.values[index] = 0.0);
        self.pattern.fill(0);
    }

    /// Solves a triangular system whose lists, one for each of the first `len` places, point to later places.
    /// Returns the number of entries read.
    #[inline]
    pub fn solve_forward(&mut self, len: usize, lists: &Lists<Nonzero>, scale: impl Fn(usize, f64) -> f64) -> usize {
        let mut work = 0;
        for word in 0..len.div_ceil(64) {
            let mut ahead = mask_below(len, word);
            while self.pattern[word] & ahead != 0 {
                let bit = (self.pattern[word] & ahead).trailing_zeros();
                ahead &= !1 << bit;
                work += self.substitute(64 * word + bit as usize, lists, &scale);
            }
        }
        work
    }

    /// The same with lists that point to earlier places.
    #[inline]
    pub fn solve_backward(&mut self, len: usize, lists: &Lists<Nonzero>, scale: impl Fn(usize, f64) -> f64) -> usize {
        let mut work = 0;
        for word in (0..len.div_ceil(64)).rev() {
            let mut ahead = mask_below(len, word);
            while self.pattern[word] & ahead != 0 {
                let bit = (self.pattern[word] & ahead).ilog2();
                ahead &= (1 << bit) - 1;
                work += self.substitute(64 * word + bit as usize, lists, &scale);
            }
        }
        work
    }

    /// Settles one unknown, and takes it out of the equations that are left.
    #[inline(always)]
    fn substitute(&mut self, index: usize, lists: &Lists<Nonzero>, scale: impl Fn(usize, f64) -> f64) -> usize {
        let value = scale(index, self.values[index]);
        if value.abs() <= NOISE {
            self.take(index);
            return 1;
        }
        self.values[index] = value;
        self.add_multiple(-value, &lists[index]);
        PLACE_WORK + lists[index].len()
    }
}

/// The bits of `word` that stand for places below `len`.
fn mask_below(len: usize, word: usize) -> u64 {
    if len >= 64 * (word + 1) { u64::MAX } else { (1 << (len % 64)) - 1 }
}

/// The places of the set bits, in order.
#[inline]
pub fn members(words: &[u64]) -> impl Iterator<Item = usize> {
    let (mut word, mut bits) = (0, words.first().copied().unwrap_or(0));
    std::iter::from_fn(move || {
        while bits == 0 {
            word += 1;
            bits = *words.get(word)?;
        }
        let bit = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(64 * word + bit)
    })
}
