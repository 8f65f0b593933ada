//! The sequential counter (Sinz, 2005): the literals are added to a running count one by one.

use super::{Unary, Window};
use crate::{
    encode::{Encoder, Polarity, Sink},
    error::Run,
    model::Lit,
};

impl<S: Sink> Encoder<'_, S> {
    pub(super) fn count_sequentially(&mut self, lits: &[Lit], window: Window, polarity: Polarity) -> Run<Unary> {
        let mut count = Unary::of(&[]);
        for (so_far, &lit) in (1..).zip(lits) {
            count = self.add(count, Unary::of(&[lit]), window.for_part(lits.len() - so_far), polarity)?;
            self.define_count(&count, &lits[..so_far]);
        }
        Ok(count)
    }
}
