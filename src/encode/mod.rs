//! Turns a [`Model`] into clauses, or into linear rows.
//!
//! A model's variables keep their numbers, and an encoding's own variables follow them. The clauses
//! have the model's solutions when projected on the primary variables; helpers need not be unique.

mod amo;
mod cardinality;
mod constraints;
mod options;
mod rows;
mod sink;
#[cfg(test)]
mod tests;
mod watchdog;

pub use options::{AmoEncoding, CardinalityEncoding, Encodings};
pub use rows::{Affine, Inequality, rows};
pub use sink::{Meaning, Part, Sink};
pub use watchdog::Threshold;

pub use crate::model::Relation;
use crate::{
    error::Run,
    limits,
    model::{Lit, Model, Polarity, Sum, Term},
    run::Control,
};

/// The size of a CNF.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub variables: u64,
    pub clauses: u64,
}

/// The size of what [`Encoder::new`] writes for the same arguments.
pub fn size(model: &Model, raised: &[&Sum], encodings: Encodings, control: &Control) -> Run<Size> {
    Ok(Encoder::new(model, raised, encodings, |_: &[Lit]| Ok(()), control)?.size)
}

/// Sums that, when raised, tie every helper to its gate both ways. A solution then extends in only one way.
pub fn every_helper(model: &Model) -> [Sum; 2] {
    let helpers = |value| (model.primaries..model.variables()).map(move |var| Term::unit(Lit::new(var, value)));
    [true, false].map(|value| Sum { offset: 0, terms: helpers(value).collect() })
}

/// Writes clauses into a sink, within the limits of a run.
pub struct Encoder<'a, S> {
    pub sink: S,
    encodings: Encodings,
    control: &'a Control,
    size: Size,
    literals: u64,
}

/// About a tenth of a millisecond of work.
const CLAUSES_BETWEEN_CHECKS: u64 = 1024;

impl<'a, S: Sink> Encoder<'a, S> {
    /// Encodes the constraints of `model`, and the gates that they need. Each sum in `raised` gets
    /// its gates too, so that a lower bound on it can be demanded later.
    pub fn new(model: &Model, raised: &[&Sum], encodings: Encodings, sink: S, control: &'a Control) -> Run<Self> {
        let model = &model.lowered(control)?;
        let size = Size { variables: model.variables() as u64, clauses: 0 };
        let mut encoder = Self { sink, encodings, control, size, literals: 0 };
        encoder.model(model, raised)?;
        Ok(encoder)
    }

    pub fn clause(&mut self, clause: &[Lit]) -> Run<()> {
        self.size.clauses += 1;
        self.literals += clause.len() as u64;
        if self.size.clauses.is_multiple_of(CLAUSES_BETWEEN_CHECKS) {
            self.control.check()?;
            self.expect(0)?;
        }
        self.sink.add_clause(clause)
    }

    fn fresh(&mut self, meaning: Meaning) -> Lit {
        self.sink.define(self.size.variables as usize, meaning);
        self.size.variables += 1;
        Lit::positive(self.size.variables as usize - 1)
    }

    /// Fails if this many more literals would pass the limit.
    fn expect(&self, literals: u64) -> Run<()> {
        let checked = limits::CNF_SIZE.check(literals.saturating_add(self.size.variables + self.literals));
        if self.encodings == Encodings::default() {
            return Ok(checked?);
        }
        Ok(checked.map_err(|error| error.help("the `auto` encodings may be smaller"))?)
    }
}
