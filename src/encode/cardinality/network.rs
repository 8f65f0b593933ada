//! Batcher's odd-even merge, cut to its first outputs as in the cardinality networks of Asín,
//! Nieuwenhuis, Oliveras and Rodríguez-Carbonell (2011). True literals sort first.

use itertools::{EitherOrBoth, Itertools};

use crate::{
    encode::{Encoder, Meaning, Polarity, Sink},
    error::Run,
    model::Lit,
};

impl<S: Sink> Encoder<'_, S> {
    /// The first `cut` literals of two sorted lists, merged.
    pub(super) fn merge(&mut self, a: &[Lit], b: &[Lit], cut: usize, polarity: Polarity) -> Run<Vec<Lit>> {
        let (a, b) = (&a[..cut.min(a.len())], &b[..cut.min(b.len())]);
        let mut merged = Vec::new();
        match (a, b) {
            ([], only) | (only, []) => merged.extend(only),
            (&[a], &[b]) => self.compare([a, b], &mut merged, cut, polarity)?,
            _ => {
                let alternate = |lits: &[Lit], from: usize| lits[from..].iter().copied().step_by(2).collect_vec();
                let odd = self.merge(&alternate(a, 0), &alternate(b, 0), cut / 2 + 1, polarity)?;
                let even = self.merge(&alternate(a, 1), &alternate(b, 1), cut / 2, polarity)?;
                merged.push(odd[0]);
                for pair in odd[1..].iter().zip_longest(&even) {
                    match pair {
                        EitherOrBoth::Both(&a, &b) => self.compare([a, b], &mut merged, cut, polarity)?,
                        EitherOrBoth::Left(&last) | EitherOrBoth::Right(&last) => merged.push(last),
                    }
                }
            }
        }
        Ok(merged)
    }

    /// Appends the greater of the pair, and then the lesser if there is room.
    fn compare(&mut self, pair: [Lit; 2], sorted: &mut Vec<Lit>, cut: usize, polarity: Polarity) -> Run<()> {
        let either = self.fresh(Meaning::AtLeast(1, &pair));
        self.and(!either, &pair.map(|lit| !lit), !polarity)?;
        sorted.push(either);
        if sorted.len() < cut {
            let both = self.fresh(Meaning::AtLeast(2, &pair));
            self.and(both, &pair, polarity)?;
            sorted.push(both);
        }
        Ok(())
    }
}
