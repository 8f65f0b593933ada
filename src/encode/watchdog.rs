//! Weighted sums, by the dynamic polynomial watchdog (Paxian, Reimer and Becker, 2018).
//!
//! Each binary digit of the weights has a unary counter, and half of each count is carried to the
//! next. The last counter thus holds the sum in units of the top digit. A *tare* of one free bit for
//! each lower digit is added in, and rounds any bound up to a whole number of units. The size grows
//! with the number of digits, not with the weights. With equal weights this is a plain counter.

use std::ops::RangeInclusive;

use itertools::Itertools;
use num_integer::Integer;

use super::{
    Encoder, Meaning, Polarity, Sink,
    cardinality::{Unary, Window},
};
use crate::{
    error::Run,
    model::{Lit, Term},
};

/// A sum that can be compared with any number in the range that it was built for.
pub struct Threshold {
    /// The total weight, if it is the false terms that are added up.
    complement_of: Option<i64>,
    divisor: u64,
    tare: Vec<Lit>,
    units: Unary,
}

impl Threshold {
    /// The literal for "the sum is `least` or more", provided that [`tare`](Self::tare) holds. Under
    /// the tare of a greater bound, it follows from that bound's output.
    pub fn output(&self, least: i64) -> Lit {
        let output = self.units.at_least(self.whole_units(least));
        if self.complement_of.is_some() { !output } else { output }
    }

    pub fn tare(&self, least: i64) -> impl Iterator<Item = Lit> {
        let shortfall = self.scaled(least).wrapping_neg();
        self.tare.iter().enumerate().map(move |(digit, &bit)| if shortfall >> digit & 1 == 1 { bit } else { !bit })
    }

    fn scaled(&self, least: i64) -> u64 {
        (self.complement_of.map_or(least, |total| total - least + 1) as u64).div_ceil(self.divisor)
    }

    fn whole_units(&self, least: i64) -> usize {
        self.scaled(least).div_ceil(1 << self.tare.len()) as usize
    }
}

impl<S: Sink> Encoder<'_, S> {
    /// `bounds` is not empty, and lies between 1 and the total weight.
    pub fn threshold(&mut self, terms: &[Term], bounds: RangeInclusive<i64>, polarity: Polarity) -> Run<Threshold> {
        let (total, (low, high)) = (Term::total(terms), bounds.into_inner());
        let complement_of = (total - low + 1 < high).then_some(total);
        let (terms, cut, polarity) = match complement_of {
            Some(total) => (Term::negated(terms), total - low + 1, !polarity),
            None => (terms.to_vec(), high, polarity),
        };
        // Weight beyond the greatest bound changes no comparison.
        let weights = || terms.iter().map(|term| term.weight.min(cut) as u64);
        let divisor = weights().fold(0, |divisor, weight| weight.gcd(&divisor));
        let weights = weights().map(|weight| weight / divisor).collect_vec();
        let top_digit = weights.iter().max().map_or(0, |heaviest| heaviest.ilog2() as usize);

        let tare = (0..top_digit)
            .map(|_| self.fresh(Meaning::Words("a bit that rounds the bound of a weighted sum")))
            .collect();
        let mut threshold = Threshold { complement_of, divisor, tare, units: Unary::of(&[]) };
        let ends = [low, high].map(|least| threshold.whole_units(least));
        let window = Window { low: ends[0].min(ends[1]), high: ends[0].max(ends[1]) };
        for digit in 0..=top_digit {
            let with_digit = terms.iter().zip(&weights).filter(|&(_, weight)| weight >> digit & 1 == 1);
            let lits = with_digit.map(|(term, _)| term.lit).chain(threshold.tare.get(digit).copied()).collect_vec();
            let needed = match top_digit - digit {
                0 => window,
                higher_digits => Window { low: 1, high: window.high.saturating_mul(1 << higher_digits.min(31)) },
            };
            threshold.units = self.add_digit(&lits, threshold.units.halved(), needed, polarity)?;
        }
        Ok(threshold)
    }

    fn add_digit(&mut self, lits: &[Lit], carry: Unary, window: Window, polarity: Polarity) -> Run<Unary> {
        self.expect(self.encodings.cardinality.forecast(lits.len(), window.high.min(lits.len() / 2)))?;
        let count = self.count(lits, if carry.is_zero() { window } else { window.widened() }, polarity)?;
        self.add(count, carry, window, polarity)
    }
}
