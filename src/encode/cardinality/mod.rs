//! Counts true literals in unary. Only the outputs that are asked for are built, so every encoding
//! is cut at the bound.

mod diagram;
mod modulo;
mod network;
mod sequential;
mod totalizer;

use super::{CardinalityEncoding, Encoder, Meaning, Polarity, Sink};
use crate::{
    error::Run,
    model::{Lit, Term},
};

/// `Auto` merges two counts directly while that takes at most this many clauses for each output or input.
const AUTO_DIRECT: usize = 64;

/// The numbers from `low` to `high`, with which a count is to be compared.
#[derive(Clone, Copy)]
pub struct Window {
    pub low: usize,
    pub high: usize,
}

impl Window {
    /// What is needed of one part of a count whose other part has `others` inputs.
    fn for_part(self, others: usize) -> Self {
        Self { low: self.low.saturating_sub(others).max(1), ..self }
    }

    pub fn widened(self) -> Self {
        Self { low: 1, ..self }
    }
}

/// A number from 0 to `most`, as literals for "at least `low`", "at least `low` + 1" and so on.
pub struct Unary {
    most: usize,
    low: usize,
    lits: Vec<Lit>,
}

impl Unary {
    /// The count of no literal, or of one.
    pub fn of(lits: &[Lit]) -> Self {
        Self { most: lits.len(), low: 1, lits: lits.to_vec() }
    }

    pub fn is_zero(&self) -> bool {
        self.most == 0
    }

    pub fn at_least(&self, count: usize) -> Lit {
        self.lits[count - self.low]
    }

    /// Half of a number whose outputs start at 1, rounded down.
    pub fn halved(&self) -> Self {
        Self { most: self.most / 2, low: 1, lits: self.lits.iter().copied().skip(1).step_by(2).collect() }
    }
}

impl<S: Sink> Encoder<'_, S> {
    pub(super) fn count(&mut self, lits: &[Lit], window: Window, polarity: Polarity) -> Run<Unary> {
        if lits.len() <= 1 {
            return Ok(Unary::of(lits));
        }
        let outputs = match self.encodings.cardinality {
            CardinalityEncoding::Sequential => return self.count_sequentially(lits, window, polarity),
            CardinalityEncoding::ModuloTotalizer => self.count_modulo(lits, window, polarity)?,
            CardinalityEncoding::Bdd => {
                let terms: Vec<Term> = lits.iter().copied().map(Term::unit).collect();
                self.diagram(&terms, window.low as i64..=window.high.min(lits.len()) as i64, polarity)?
            }
            _ => return self.count_by_halves(lits, window, polarity),
        };
        Ok(Unary { most: lits.len(), low: window.low, lits: outputs })
    }

    fn count_by_halves(&mut self, lits: &[Lit], window: Window, polarity: Polarity) -> Run<Unary> {
        let (left, right) = lits.split_at(lits.len() / 2);
        let needed = if self.adds_directly(left.len(), right.len(), window) { window } else { window.widened() };
        let left_count = self.count(left, needed.for_part(right.len()), polarity)?;
        let right_count = self.count(right, needed.for_part(left.len()), polarity)?;
        let count = self.add(left_count, right_count, window, polarity)?;
        self.define_count(&count, lits);
        Ok(count)
    }

    fn define_count(&mut self, count: &Unary, of: &[Lit]) {
        for (least, output) in (count.low..).zip(&count.lits).filter(|_| of.len() > 1) {
            self.sink.define(output.var(), Meaning::AtLeast(least, of));
        }
    }

    pub(super) fn add(&mut self, left: Unary, right: Unary, window: Window, polarity: Polarity) -> Run<Unary> {
        if left.is_zero() || right.is_zero() {
            return Ok(if left.is_zero() { right } else { left });
        }
        if self.adds_directly(left.most, right.most, window) {
            return self.add_directly(&left, &right, window, polarity);
        }
        let lits = self.merge(&left.lits, &right.lits, window.high, polarity)?;
        Ok(Unary { most: left.most + right.most, low: 1, lits })
    }

    fn adds_directly(&self, left: usize, right: usize, window: Window) -> bool {
        match self.encodings.cardinality {
            CardinalityEncoding::Auto => left.min(right).min(window.high - window.low + 1) <= AUTO_DIRECT,
            CardinalityEncoding::SortingNetwork => false,
            _ => true,
        }
    }
}

impl CardinalityEncoding {
    /// A low estimate of the literals in the clauses that compare a count of `inputs` with `bound`.
    pub(super) fn forecast(self, inputs: usize, bound: usize) -> u64 {
        let (inputs, cut) = (inputs as u64, bound.min(inputs.saturating_sub(bound)) as u64);
        match self {
            Self::Sequential | Self::Totalizer | Self::Bdd => 3 * cut * (inputs - cut),
            Self::ModuloTotalizer => inputs * cut.isqrt(),
            Self::Auto | Self::SortingNetwork => inputs * u64::from(cut.max(1).ilog2().pow(2)),
        }
    }
}
