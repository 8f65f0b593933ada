//! A set of small numbers in `W` machine words.
//!
//! Everything is inlined, so that it takes on the instructions that [`Cpu::run`](crate::cpu::Cpu::run) allows.

use std::{
    array,
    ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign},
};

/// Evaluates `$body` with the constant `$W` as the first of the listed numbers of words that holds `$members` bits.
macro_rules! with_width {
    ($members:expr, $W:ident in [$($words:literal),+] => $body:expr) => {
        match usize::div_ceil($members, 64) {
            $(words if words <= $words => {
                const $W: usize = $words;
                $body
            })+
            _ => unreachable!("the caller declines what the widest set cannot hold"),
        }
    };
}
pub(crate) use with_width;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bits<const W: usize>([u64; W]);

impl<const W: usize> Bits<W> {
    pub const CAPACITY: usize = 64 * W;
    pub const EMPTY: Self = Self([0; W]);

    #[inline(always)]
    pub fn only(member: usize) -> Self {
        Self(array::from_fn(|index| u64::from(index == member / 64) << (member % 64)))
    }

    #[inline(always)]
    pub fn contains(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, member: usize) {
        self.0[member / 64] &= !(1 << (member % 64));
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn includes(&self, other: &Self) -> bool {
        (*other - *self).is_empty()
    }

    #[inline(always)]
    pub fn meets(&self, other: Self) -> bool {
        !(*self & other).is_empty()
    }

    /// The set of the lowest member alone, or the empty set. It takes no branch.
    #[inline(always)]
    pub fn lowest(self) -> Self {
        let mut is_first = true;
        Self(self.0.map(|word| {
            let lowest = word & word.wrapping_neg() & u64::from(is_first).wrapping_neg();
            is_first &= word == 0;
            lowest
        }))
    }

    #[inline(always)]
    pub fn first(&self) -> Option<usize> {
        let index = self.0.iter().position(|&word| word != 0)?;
        Some(64 * index + self.0[index].trailing_zeros() as usize)
    }

    #[inline(always)]
    pub fn last(&self) -> Option<usize> {
        let index = self.0.iter().rposition(|&word| word != 0)?;
        Some(64 * index + self.0[index].ilog2() as usize)
    }

    /// The members from `first` on as the bits of one word, as far as they fit.
    #[inline(always)]
    pub fn word_from(&self, first: usize) -> u64 {
        let next = self.0.get(first / 64 + 1).copied().unwrap_or(0);
        ((u128::from(next) << 64 | u128::from(self.0[first / 64])) >> (first % 64)) as u64
    }

    /// Takes no branch on the test, whose outcome the processor cannot predict.
    #[inline(always)]
    pub fn filter(mut self, mut test: impl FnMut(usize) -> bool) -> Self {
        for (index, word) in self.0.iter_mut().enumerate() {
            for bit in Bits([*word]).iter() {
                *word ^= u64::from(!test(64 * index + bit)) << bit;
            }
        }
        self
    }

    pub fn random(&self, rng: &mut fastrand::Rng) -> Option<usize> {
        // A `usize` would draw differently on a 32-bit processor.
        self.iter().nth(rng.u32(..self.len().max(1) as u32) as usize)
    }

    /// In increasing order.
    #[inline(always)]
    pub fn iter(self) -> Members<W> {
        Members { words: self.0, index: 0, word: self.0[0] }
    }
}

pub struct Members<const W: usize> {
    words: [u64; W],
    index: usize,
    /// What is left of the word at `index`.
    word: u64,
}

impl<const W: usize> Iterator for Members<W> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.word == 0 {
            self.index += 1;
            self.word = *self.words.get(self.index)?;
        }
        let bit = self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(64 * self.index + bit)
    }
}

impl<const W: usize> FromIterator<usize> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

macro_rules! word_by_word {
    ($operator:ident::$method:ident, $assigning:ident::$assign:ident, |$left:ident, $right:ident| $word:expr) => {
        impl<const W: usize> $operator for Bits<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(array::from_fn(|index| {
                    let ($left, $right) = (self.0[index], other.0[index]);
                    $word
                }))
            }
        }

        impl<const W: usize> $assigning for Bits<W> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

word_by_word!(BitAnd::bitand, BitAndAssign::bitand_assign, |left, right| left & right);
word_by_word!(BitOr::bitor, BitOrAssign::bitor_assign, |left, right| left | right);
word_by_word!(BitXor::bitxor, BitXorAssign::bitxor_assign, |left, right| left ^ right);
word_by_word!(Sub::sub, SubAssign::sub_assign, |left, right| left & !right);
