//! Numbers that may or may not be known yet.

use std::ops::RangeInclusive;

use itertools::Itertools;

pub use crate::model::Bit;
use crate::{
    error::Error,
    model::{Lit, Sum, Term},
    puzzle::overflow,
};

/// Stands for "no bound" in a range of values.
pub const HUGE: i128 = 1 << 100;

/// A constant plus weighted literals, in any order and with any signs. It is wider than the
/// language's integers, so that an overflow is seen and not suffered.
#[derive(Clone, Debug, Default)]
pub struct Linear {
    pub offset: i128,
    pub terms: Vec<(Lit, i128)>,
}

impl Linear {
    pub fn constant(value: i64) -> Self {
        Self { offset: value.into(), terms: Vec::new() }
    }

    pub fn of(bit: Bit) -> Self {
        Self::count([bit])
    }

    pub fn count(bits: impl IntoIterator<Item = Bit>) -> Self {
        let mut count = Self::default();
        bits.into_iter().for_each(|bit| count.add(bit, 1));
        count
    }

    pub fn add(&mut self, bit: Bit, weight: i128) {
        match bit {
            Bit::Known(value) => self.offset += weight * i128::from(value),
            Bit::Lit(lit) => self.terms.push((lit, weight)),
        }
    }

    pub fn extend(&mut self, other: Self) {
        self.offset += other.offset;
        self.terms.extend(other.terms);
    }

    pub fn minus(mut self, other: Self) -> Self {
        self.offset -= other.offset;
        self.terms.extend(other.terms.into_iter().map(|(lit, weight)| (lit, -weight)));
        self
    }

    pub fn times(self, factor: i64) -> Result<Self, Error> {
        let Self { offset, terms } = self.checked()?;
        let scaled =
            |value: i128| value.checked_mul(factor.into()).filter(|value| value.abs() < 1 << 65).ok_or_else(overflow);
        let terms = terms.into_iter().map(|(lit, weight)| Ok((lit, scaled(weight)?))).collect::<Result<_, Error>>()?;
        Self { offset: scaled(offset)?, terms }.checked()
    }

    /// The same number with each variable once, in order, and every weight positive.
    pub fn normalised(mut self) -> Self {
        for (lit, weight) in self.terms.iter_mut().filter(|(lit, _)| !lit.is_positive()) {
            self.offset += *weight;
            (*lit, *weight) = (!*lit, -*weight);
        }
        self.terms.sort_unstable_by_key(|term| term.0);
        let merged =
            self.terms.into_iter().coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) });
        let mut terms: Vec<(Lit, i128)> = merged.filter(|term| term.1 != 0).collect();
        for (lit, weight) in terms.iter_mut().filter(|(_, weight)| *weight < 0) {
            self.offset += *weight;
            (*lit, *weight) = (!*lit, -*weight);
        }
        Self { offset: self.offset, terms }
    }

    /// The least and greatest value, once it is normalised.
    pub fn span(&self) -> RangeInclusive<i128> {
        self.offset..=self.offset + self.terms.iter().map(|term| term.1).sum::<i128>()
    }

    /// Normalises, and fails if any value would not be a 64-bit integer.
    pub fn checked(self) -> Result<Self, Error> {
        let normal = self.normalised();
        let span = normal.span();
        i64::try_from(*span.start()).and(i64::try_from(*span.end())).map(|_| normal).map_err(|_| overflow())
    }

    /// The offset and the terms in a model's form.
    pub fn into_terms(self) -> Result<(i128, Vec<Term>), Error> {
        let normal = self.normalised();
        i64::try_from(normal.span().end() - normal.offset).map_err(|_| overflow())?;
        Ok((normal.offset, normal.terms.into_iter().map(|(lit, weight)| Term { lit, weight: weight as i64 }).collect()))
    }

    pub fn into_sum(self) -> Result<Sum, Error> {
        let (offset, terms) = self.checked()?.into_terms()?;
        if offset == i64::MIN.into() { Err(overflow()) } else { Ok(Sum { offset: offset as i64, terms }) }
    }
}
