//! At most one of some literals is true.

mod bimander;
mod commander;
mod pairwise;
mod product;
mod sequential;

use super::{AmoEncoding, Encoder, Sink};
use crate::{error::Run, model::Lit};

/// Up to this length no encoding has fewer clauses than the pairwise one, so the recursive ones end here.
const SHORT: usize = 4;
/// `Auto` is pairwise up to this length.
const AUTO_PAIRWISE: usize = 16;

impl<S: Sink> Encoder<'_, S> {
    pub(super) fn at_most_one(&mut self, lits: &[Lit]) -> Run<()> {
        match self.encodings.amo {
            _ if lits.len() <= SHORT => self.amo_pairwise(lits),
            AmoEncoding::Auto if lits.len() <= AUTO_PAIRWISE => self.amo_pairwise(lits),
            AmoEncoding::Pairwise => self.amo_pairwise(lits),
            AmoEncoding::Sequential => self.amo_sequential(lits),
            AmoEncoding::Commander => self.amo_commander(lits),
            AmoEncoding::Bimander => self.amo_bimander(lits),
            AmoEncoding::Product | AmoEncoding::Auto => self.amo_product(lits),
        }
    }
}

impl AmoEncoding {
    /// A low estimate of the literals in the clauses for this many inputs.
    pub(super) fn forecast(self, inputs: usize) -> u64 {
        let inputs = inputs as u64;
        if self == Self::Pairwise { inputs * inputs.saturating_sub(1) } else { inputs }
    }
}
