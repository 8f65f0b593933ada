//! Writes a [`Model`] for other solvers, and reads their answers.
//!
//! Variable `v` of the model is number `v + 1` in every format. The bytes depend on nothing but the
//! arguments, and are streamed.

mod answer;
mod dimacs;
mod format;
mod lp;
mod mps;
mod opb;
mod output;
mod program;
#[cfg(test)]
mod tests;

use std::io::Write;

pub use answer::{Answer, Claim, Cost};
pub use dimacs::Projection;
pub use format::ExportFormat;
use output::Output;
pub use output::write_dimacs_line;

use crate::{encode::Encodings, error::Run, model::Model, run::Control};

/// A model, and what a file says beside it.
pub struct Export<'a> {
    pub model: &'a Model,
    /// Whether the user's objective is the negative of the score.
    pub minimises: bool,
    pub encodings: Encodings,
    /// For CNF.
    pub projection: Projection,
    /// Any text, for the header.
    pub comments: &'a [String],
}

impl Export<'_> {
    /// CNF leaves the score out.
    pub fn write(&self, format: ExportFormat, target: &mut dyn Write, control: &Control) -> Run<()> {
        let model = self.model.lowered(control)?;
        let (export, mut out) = (Export { model: &model, ..*self }, Output::new(target));
        match format {
            ExportFormat::Cnf => export.cnf(&mut out, control),
            ExportFormat::Wcnf => export.wcnf(&mut out, control),
            ExportFormat::WcnfOld => export.old_wcnf(&mut out, control),
            ExportFormat::Opb => export.opb(&mut out, control),
            ExportFormat::Lp => export.lp(&mut out, control),
            ExportFormat::Mps => export.mps(&mut out, control),
        }?;
        out.finish()
    }
}
