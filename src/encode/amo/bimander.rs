//! The bimander encoding (Hölldobler and Nguyen, 2013): each small group has at most one true literal,
//! which writes the group's number in binary.

use crate::{
    encode::{Encoder, Meaning, Sink},
    error::Run,
    model::Lit,
};

const GROUP: usize = 2;

impl<S: Sink> Encoder<'_, S> {
    pub(super) fn amo_bimander(&mut self, lits: &[Lit]) -> Run<()> {
        let width = lits.len().div_ceil(GROUP).next_power_of_two().ilog2();
        let meaning = Meaning::Words("a binary digit of the number of the pair that has the true literal");
        let digits: Vec<Lit> = (0..width).map(|_| self.fresh(meaning)).collect();
        for (number, group) in lits.chunks(GROUP).enumerate() {
            self.amo_pairwise(group)?;
            for (place, digit) in digits.iter().enumerate() {
                let digit = digit.negated_if(number >> place & 1 == 0);
                group.iter().try_for_each(|&lit| self.clause(&[!lit, digit]))?;
            }
        }
        Ok(())
    }
}
