//! The commander encoding (Klieber and Kwon, 2007): each small group has at most one true literal,
//! which sets the group's commander, and at most one commander is set.

use crate::{
    encode::{Encoder, Meaning, Sink},
    error::Run,
    model::Lit,
};

const GROUP: usize = 3;

impl<S: Sink> Encoder<'_, S> {
    pub(super) fn amo_commander(&mut self, lits: &[Lit]) -> Run<()> {
        let commanders = lits.chunks(GROUP).map(|group| self.commander_of(group)).collect::<Run<Vec<_>>>()?;
        self.at_most_one(&commanders)
    }

    fn commander_of(&mut self, group: &[Lit]) -> Run<Lit> {
        if let &[only] = group {
            return Ok(only);
        }
        let commander = self.fresh(Meaning::AtLeast(1, group));
        self.amo_pairwise(group)?;
        group.iter().try_for_each(|&lit| self.clause(&[!lit, commander]))?;
        Ok(commander)
    }
}
