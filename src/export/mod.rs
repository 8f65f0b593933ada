//! Writes a [`Model`] for other solvers, and reads their answers.
//!
//! Variable `v` of the model is number `v + 1` in every format, unless the file is shuffled. The bytes
//! depend on nothing but the arguments, and are streamed.

mod answer;
mod clauses;
mod dimacs;
mod format;
mod fzn;
mod legend;
mod lp;
mod mps;
mod opb;
mod output;
mod program;
mod shuffle;
#[cfg(test)]
mod tests;

use std::io::Write;

pub use answer::{Answer, Claim, Cost, figures};
pub use dimacs::Projection;
pub use format::ExportFormat;
pub use legend::{Describer, Legend, Section};
use output::Output;
pub use output::write_dimacs_line;
pub use shuffle::Shuffle;

use crate::{
    encode::{Encodings, Size},
    error::Run,
    model::Model,
    run::Control,
};

/// A model, and what a file says beside it.
pub struct Export<'a> {
    /// It has been lowered.
    pub model: &'a Model,
    /// Whether the user's objective is the negative of the score.
    pub minimises: bool,
    pub encodings: Encodings,
    /// For CNF.
    pub projection: Projection,
    /// Any text, for the header.
    pub comments: &'a [String],
    /// With one, comments and names explain the file.
    pub legend: Option<&'a Legend>,
    /// With one, the file is shuffled.
    pub seed: Option<u64>,
    /// For CNF: whether each helper of the model is tied to its gate both ways, needed or not.
    pub defines_helpers: bool,
}

/// What a file holds.
pub struct Contents {
    /// The clauses are its rows, if it has those.
    pub size: Size,
    /// A hash of all but the comments.
    pub fingerprint: u64,
}

impl<'a> Export<'a> {
    /// With no comment, and in the model's order.
    pub fn of(model: &'a Model) -> Self {
        Self {
            model,
            minimises: false,
            encodings: Encodings::default(),
            projection: Projection::None,
            comments: &[],
            legend: None,
            seed: None,
            defines_helpers: false,
        }
    }

    /// CNF leaves the score out.
    pub fn write(&self, format: ExportFormat, target: &mut dyn Write, control: &Control) -> Run<Contents> {
        let mut out = Output::new(format, target);
        let size = match format {
            ExportFormat::Cnf => self.cnf(&mut out, control),
            ExportFormat::Wcnf | ExportFormat::WcnfOld => self.wcnf(format, &mut out, control),
            ExportFormat::Opb => self.opb(&mut out, control),
            ExportFormat::Lp => self.lp(&mut out, control),
            ExportFormat::Mps => self.mps(&mut out, control),
            ExportFormat::Fzn => self.fzn(&mut out, control),
        }?;
        Ok(Contents { size, fingerprint: out.finish()? })
    }

    fn describer(&self, shuffle: &'a Shuffle) -> Option<Describer<'a>> {
        self.legend.map(|legend| Describer { model: self.model, legend, shuffle })
    }
}
