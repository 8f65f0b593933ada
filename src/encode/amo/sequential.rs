//! The sequential encoding (Sinz, 2005): a chain of variables says "one of the literals so far is true".

use crate::{
    encode::{Encoder, Meaning, Sink},
    error::Run,
    model::Lit,
};

impl<S: Sink> Encoder<'_, S> {
    pub(super) fn amo_sequential(&mut self, lits: &[Lit]) -> Run<()> {
        let &[mut seen, ref middle @ .., last] = lits else { return Ok(()) };
        for (so_far, &lit) in (2..).zip(middle) {
            let next = self.fresh(Meaning::AtLeast(1, &lits[..so_far]));
            self.clause(&[!seen, !lit])?;
            self.clause(&[!seen, next])?;
            self.clause(&[!lit, next])?;
            seen = next;
        }
        self.clause(&[!seen, !last])
    }
}
