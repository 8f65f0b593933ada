//! The product encoding (Chen, 2010): the literals fill a grid, a true one marks its row and its
//! column, and at most one row and one column are marked.

use crate::{
    encode::{Encoder, Meaning, Sink},
    error::Run,
    model::Lit,
};

impl<S: Sink> Encoder<'_, S> {
    pub(super) fn amo_product(&mut self, lits: &[Lit]) -> Run<()> {
        let width = lits.len().isqrt();
        let rows: Vec<Lit> = lits.chunks(width).map(|row| self.fresh(Meaning::AtLeast(1, row))).collect();
        let column = |first: usize| lits[first..].iter().copied().step_by(width).collect::<Vec<_>>();
        let columns: Vec<Lit> = (0..width).map(|first| self.fresh(Meaning::AtLeast(1, &column(first)))).collect();
        for (index, &lit) in lits.iter().enumerate() {
            self.clause(&[!lit, rows[index / width]])?;
            self.clause(&[!lit, columns[index % width]])?;
        }
        self.at_most_one(&rows)?;
        self.at_most_one(&columns)
    }
}
