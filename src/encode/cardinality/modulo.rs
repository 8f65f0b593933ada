//! The modulo totalizer (Ogawa, Liu, Hasegawa, Koshimura and Fujita, 2013): each count in the tree is a
//! quotient and a remainder, both in unary.
//!
//! Its clauses only push a count up. So that a count is high enough is shown on the negated literals.

use itertools::{Itertools, iproduct};

use super::Window;
use crate::{
    encode::{Encoder, Meaning, Polarity, Sink},
    error::Run,
    model::{Lit, Lits},
};

/// Entry `i` of each list says that the digit is more than `i`.
struct Digits {
    quotient: Vec<Lit>,
    remainder: Vec<Lit>,
}

/// Each value of a digit, with the literal that is false if the digit has it. 0 needs none.
fn values(digit: &[Lit]) -> impl Iterator<Item = (usize, Option<Lit>)> + Clone {
    [None].into_iter().chain(digit.iter().map(|&lit| Some(!lit))).enumerate()
}

impl<S: Sink> Encoder<'_, S> {
    pub(super) fn count_modulo(&mut self, lits: &[Lit], window: Window, polarity: Polarity) -> Run<Vec<Lit>> {
        let counts = window.low..=window.high.min(lits.len());
        let outputs = counts.map(|count| (count, self.fresh(Meaning::AtLeast(count, lits)))).collect_vec();
        if polarity.negative {
            self.imply_at_counts(lits, &outputs)?;
        }
        if polarity.positive {
            let missed = outputs.iter().map(|&(count, output)| (lits.len() - count + 1, !output));
            self.imply_at_counts(&lits.iter().map(|&lit| !lit).collect_vec(), &missed.collect_vec())?;
        }
        Ok(outputs.into_iter().map(|(_, output)| output).collect())
    }

    /// Each output is true once its count is reached.
    fn imply_at_counts(&mut self, lits: &[Lit], outputs: &[(usize, Lit)]) -> Run<()> {
        let highest = outputs.iter().map(|&(count, _)| count).max().unwrap_or(0);
        let modulus = highest.isqrt().max(2);
        let Digits { quotient, remainder } = self.digits(lits, modulus, highest / modulus + 1)?;
        for &(count, output) in outputs {
            let mut quotients = values(&quotient).skip(count / modulus).map(|(_, below)| below);
            let level = quotients.next().expect("no count exceeds the inputs");
            quotients.try_for_each(|below| self.short_clause(output, below, None))?;
            let mut remainders = values(&remainder).skip(count % modulus);
            remainders.try_for_each(|(_, below)| self.short_clause(output, level, below))?;
        }
        Ok(())
    }

    /// Quotients past `cut` are taken as `cut`.
    fn digits(&mut self, lits: &[Lit], modulus: usize, cut: usize) -> Run<Digits> {
        if lits.len() == 1 {
            return Ok(Digits { quotient: Vec::new(), remainder: lits.to_vec() });
        }
        let (left, right) = lits.split_at(lits.len() / 2);
        let (a, b) = (self.digits(left, modulus, cut)?, self.digits(right, modulus, cut)?);
        let mut digit = |length: usize, name| {
            (1..=length).map(|least| self.fresh(Meaning::Digit { name, modulus, least, of: lits })).collect_vec()
        };
        let remainder = digit(lits.len().min(modulus - 1), "remainder");
        let quotient = digit((lits.len() / modulus).min(cut), "quotient");
        let may_carry = a.remainder.len() + b.remainder.len() >= modulus;
        let carry = may_carry.then(|| self.fresh(Meaning::Words("the carry of two remainders")));

        let mut clause = |lits: [Option<Lit>; 4]| self.clause(&lits.into_iter().flatten().collect::<Lits>());
        for ((i, a), (j, b)) in iproduct!(values(&a.remainder), values(&b.remainder)).skip(1) {
            let left_over = ((i + j) % modulus).checked_sub(1).map(|index| remainder[index]);
            if i + j < modulus {
                clause([a, b, left_over, carry])?;
            } else {
                clause([a, b, carry, None])?;
                left_over.iter().try_for_each(|_| clause([a, b, left_over, None]))?;
            }
        }
        let carries = values(carry.as_slice());
        for ((i, a), (j, b), (k, carry)) in iproduct!(values(&a.quotient), values(&b.quotient), carries).skip(1) {
            // A quotient that the inputs cannot reach has no literal, and is ruled out.
            clause([a, b, carry, quotient.get((i + j + k).min(cut) - 1).copied()])?;
        }
        Ok(Digits { quotient, remainder })
    }
}
