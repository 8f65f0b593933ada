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
        let mut out = Output::new(target);
        match format {
            ExportFormat::Cnf => self.cnf(&mut out, control),
            ExportFormat::Wcnf => self.wcnf(&mut out, control),
            ExportFormat::WcnfOld => self.old_wcnf(&mut out, control),
            ExportFormat::Opb => self.opb(&mut out, control),
            ExportFormat::Lp => self.lp(&mut out, control),
            ExportFormat::Mps => self.mps(&mut out, control),
        }?;
        out.finish()
    }
}
