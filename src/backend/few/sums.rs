//! One number for each bit of a set, stored by binary digit, so that a set is added to all at once.

use crate::bits::Bits;

#[derive(Default)]
pub struct SlicedSums<const W: usize> {
    /// For each digit, the lowest first, the members whose number has it.
    digits: Vec<Bits<W>>,
}

impl<const W: usize> SlicedSums<W> {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.digits.clear();
    }

    /// Adds `weight`, which is not negative, to the number of each member of `set`.
    #[inline(always)]
    pub fn add(&mut self, set: Bits<W>, mut weight: i64) {
        while weight != 0 {
            let (mut digit, mut carry) = (weight.trailing_zeros() as usize, set);
            while !carry.is_empty() {
                if digit >= self.digits.len() {
                    self.digits.resize(digit + 1, Bits::EMPTY);
                }
                let before = self.digits[digit];
                (self.digits[digit], carry) = (before ^ carry, before & carry);
                digit += 1;
            }
            weight &= weight - 1;
        }
    }

    #[inline(always)]
    pub fn get(&self, member: usize) -> i64 {
        self.digits.iter().rev().fold(0, |number, digit| 2 * number + i64::from(digit.contains(member)))
    }

    /// Those of `among` whose number is `least` or more.
    #[inline(always)]
    pub fn at_least(&self, least: i64, among: Bits<W>) -> Bits<W> {
        if least <= 0 {
            return among;
        }
        if least >> self.digits.len() != 0 {
            return Bits::EMPTY;
        }
        // After each digit, these are the members that are large enough in the digits so far.
        let mut enough = among;
        for (place, &digit) in self.digits.iter().enumerate() {
            enough = if least >> place & 1 == 1 { enough & digit } else { enough | digit };
        }
        enough & among
    }
}
