//! A node of the totalizer (Bailleux and Boufkhad, 2003): a clause for each way to make up each sum.

use super::{Unary, Window};
use crate::{
    encode::{Encoder, Meaning, Polarity, Sink},
    error::Run,
    model::Lit,
};

impl<S: Sink> Encoder<'_, S> {
    pub(super) fn add_directly(&mut self, a: &Unary, b: &Unary, window: Window, polarity: Polarity) -> Run<Unary> {
        let most = a.most + b.most;
        let splits = |sum: usize| (sum.saturating_sub(b.most)..=sum.min(a.most)).map(move |i| (i, sum - i));
        let below = |part: &Unary, count: usize| (count > 0).then(|| !part.at_least(count));
        let above = |part: &Unary, count: usize| (count < part.most).then(|| part.at_least(count + 1));
        let mut lits = Vec::new();
        for sum in window.low..=window.high.min(most) {
            let output = self.fresh(Meaning::Words("a count for one binary digit of a weighted sum, with its carry"));
            if polarity.negative {
                splits(sum).try_for_each(|(i, j)| self.short_clause(output, below(a, i), below(b, j)))?;
            }
            if polarity.positive {
                splits(sum - 1).try_for_each(|(i, j)| self.short_clause(!output, above(a, i), above(b, j)))?;
            }
            lits.push(output);
        }
        Ok(Unary { most, low: window.low, lits })
    }

    pub(super) fn short_clause(&mut self, first: Lit, second: Option<Lit>, third: Option<Lit>) -> Run<()> {
        match (second, third) {
            (Some(second), Some(third)) => self.clause(&[first, second, third]),
            (Some(other), None) | (None, Some(other)) => self.clause(&[first, other]),
            (None, None) => self.clause(&[first]),
        }
    }
}
