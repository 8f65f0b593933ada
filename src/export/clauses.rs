//! What the DIMACS formats share: a model's clauses, in the file's order and with their comments.
//!
//! The clauses are made twice: to count them, and to write them. Only shuffled ones are held in memory.

use itertools::Itertools;

use super::{Describer, Export, Output, Shuffle};
use crate::{
    encode::{self, Encoder, Meaning, Part, Sink, Size},
    error::Run,
    model::{Lit, Lits, Sum},
    run::Control,
};

pub struct ExportedClauses<'a> {
    export: &'a Export<'a>,
    raised: &'a [&'a Sum],
    control: &'a Control,
    pub size: Size,
    shuffle: Shuffle,
}

impl<'a> ExportedClauses<'a> {
    pub fn new(export: &'a Export, raised: &'a [&'a Sum], control: &'a Control) -> Run<Self> {
        let size = encode::size(export.model, raised, export.encodings, control)?;
        if export.seed.is_some() {
            control.reserve_if_large(size.clauses * size_of::<(Part, Lits)>() as u64)?;
        }
        let shuffle = Shuffle::new(export.seed, export.model.primaries, size.variables as usize);
        Ok(Self { export, raised, control, size, shuffle })
    }

    pub fn lit(&self, lit: Lit) -> Lit {
        Lit::new(self.shuffle.var(lit.var()), lit.is_positive())
    }

    /// The comments of the header. With a legend, they say what each variable stands for.
    pub fn header(&self, out: &mut Output) -> Run<()> {
        out.comments(self.export.comments)?;
        let Some(describer) = self.export.describer(&self.shuffle) else { return Ok(()) };
        let of_model = |var| self.control.check().map(|()| describer.variable(var));
        let mut meanings: Vec<String> = (0..self.export.model.variables()).map(of_model).try_collect()?;
        meanings.resize(self.size.variables as usize, String::new());
        let meanings = self.encode(Glossary { describer, meanings })?.meanings;
        let inverse = self.shuffle.inverse();
        (0..meanings.len()).try_for_each(|var| out.comments(&[format!("x{}: {}", var + 1, meanings[inverse.var(var)])]))
    }

    /// Each line starts with `prefix`.
    pub fn write(&self, out: &mut Output, prefix: &str) -> Run<()> {
        let (describer, mut previous) = (self.export.describer(&self.shuffle), None);
        let mut write = |part, clause: &[Lit]| {
            if let Some(describer) = describer {
                out.comments(&describer.headings(previous.replace(part), part))?;
            }
            out.clause(prefix, clause)
        };
        if !self.shuffle.is_on() {
            return self.visit(write);
        }
        let mut clauses = Vec::<(Part, Lits)>::with_capacity(self.size.clauses as usize);
        self.visit(|part, clause| {
            clauses.push((part, clause.iter().map(|&lit| self.lit(lit)).sorted().collect()));
            Ok(())
        })?;
        self.shuffle.reorder(&mut clauses);
        clauses.iter().try_for_each(|(part, clause)| self.control.check().and_then(|()| write(*part, clause)))
    }

    fn visit(&self, visit: impl FnMut(Part, &[Lit]) -> Run<()>) -> Run<()> {
        self.encode(ByPart { part: Part::Constraint(0), visit }).map(drop)
    }

    fn encode<S: Sink>(&self, sink: S) -> Run<S> {
        Ok(Encoder::new(self.export.model, self.raised, self.export.encodings, sink, self.control)?.sink)
    }
}

/// Visits each clause with the part that it states.
struct ByPart<F> {
    part: Part,
    visit: F,
}

impl<F: FnMut(Part, &[Lit]) -> Run<()>> Sink for ByPart<F> {
    fn add_clause(&mut self, clause: &[Lit]) -> Run<()> {
        (self.visit)(self.part, clause)
    }

    fn begin(&mut self, part: Part) {
        self.part = part;
    }
}

/// Collects what the encodings say of their own variables.
struct Glossary<'a> {
    describer: Describer<'a>,
    meanings: Vec<String>,
}

impl Sink for Glossary<'_> {
    fn add_clause(&mut self, _: &[Lit]) -> Run<()> {
        Ok(())
    }

    fn define(&mut self, var: usize, meaning: Meaning) {
        self.meanings[var] = self.describer.meaning(meaning);
    }
}
