//! What OPB, LP, MPS and FlatZinc share: a model as rows and an objective, in a shape that every reader takes.

use std::fmt::{self, Display};

use super::{Export, Output, Shuffle, legend::suffix};
use crate::{
    encode::{self, Affine, Inequality, Part, Relation, Size},
    error::{Error, ErrorKind, Run},
    model::{Lit, Sum},
    run::Control,
};

/// Readers of LP and MPS hold numbers as doubles.
const LARGEST_EXACT_DOUBLE: u128 = 1 << 53;

/// Takes a row, with the part of the model that it states, if any.
type Visit<'a> = &'a mut dyn FnMut(Option<Part>, Inequality) -> Run<()>;
/// Writes a row, given its name.
type WriteRow<'a> = &'a mut dyn FnMut(&mut Output, &dyn Display, &Inequality) -> Run<()>;

/// Its variables are the file's.
pub struct ExportedRows<'a> {
    export: &'a Export<'a>,
    raised: Vec<&'a Sum>,
    shuffle: Shuffle,
    /// With a legend: what follows the number in the name of each primary variable.
    suffixes: Vec<String>,
    /// Not every reader takes a constant here, so it is the weight of one more variable, fixed at 1.
    pub objective: Vec<(usize, i128)>,
    pub variables: usize,
}

impl<'a> ExportedRows<'a> {
    /// The objective is the score, or its negative.
    pub fn new(export: &'a Export, negated: bool) -> Self {
        let model = export.model;
        let shuffle = Shuffle::new(export.seed, model.primaries, model.variables());
        let score = model.score.as_ref().map(Affine::of).unwrap_or_default();
        let Affine { constant, coefficients } = if negated { score.negated() } else { score };
        let mut objective: Vec<_> =
            coefficients.iter().map(|&(var, weight)| (shuffle.var(var), weight.into())).collect();
        objective.extend((constant != 0).then_some((model.variables(), constant)));
        objective.sort_unstable();
        let (names, inverse) = (export.legend.map_or(&[][..], |legend| &legend.primaries), shuffle.inverse());
        let suffixes = (0..names.len()).map(|var| suffix(&names[inverse.var(var)])).collect();
        let variables = model.variables() + usize::from(constant != 0);
        Self { export, raised: model.score.iter().collect(), shuffle, suffixes, objective, variables }
    }

    /// Gives rows to the gates of these sums too.
    pub fn raising(mut self, sums: &'a [Sum]) -> Self {
        self.raised.extend(sums);
        self
    }

    /// `x12`, or with a legend, `x12_queen_on_d7`. An answer is read by the number alone.
    pub fn name(&self, var: usize) -> impl Display {
        let suffix = self.suffixes.get(var).map_or("", String::as_str);
        fmt::from_fn(move |f| write!(f, "x{}{suffix}", var + 1))
    }

    /// The comments of the header. With a legend, they say what each variable stands for.
    pub fn header(&self, out: &mut Output) -> Run<()> {
        out.comments(self.export.comments)?;
        let Some(describer) = self.export.describer(&self.shuffle) else { return Ok(()) };
        let inverse = self.shuffle.inverse();
        let meanings = (0..self.export.model.variables()).map(|var| describer.variable(inverse.var(var)));
        let meanings = meanings.chain(["always 1, for the constant in the objective".into()]);
        let mut lines = (1..=self.variables).zip(meanings).map(|(number, meaning)| format!("x{number}: {meaning}"));
        lines.try_for_each(|line| out.comments(&[line]))
    }

    /// Has each row written, after the comments that a legend gives it.
    pub fn write(&self, out: &mut Output, control: &Control, write: WriteRow) -> Run<Size> {
        let (describer, mut previous, mut number) = (self.export.describer(&self.shuffle), None, 0);
        self.rows(control, &mut |part, row| {
            let mut label = String::new();
            if let Some((describer, part)) = describer.zip(part) {
                out.comments(&describer.headings(previous.replace(part), part))?;
                label = suffix(&describer.legend.sections[describer.legend.section_of(part)].label);
            }
            number += 1;
            write(out, &format_args!("c{number}{label}"), &row)
        })?;
        Ok(Size { variables: self.variables as u64, clauses: number })
    }

    /// The objective's coefficient for every variable, in order.
    pub fn dense_objective(&self) -> impl Iterator<Item = (usize, i128)> {
        let mut weighted = self.objective.iter().copied().peekable();
        (0..self.variables).map(move |var| weighted.next_if(|&(next, _)| next == var).unwrap_or((var, 0)))
    }

    /// Visits at least one row, and no empty one. Only shuffled rows are held in memory.
    pub fn rows(&self, control: &Control, visit: Visit) -> Run<()> {
        if !self.shuffle.is_on() {
            return self.rows_of_model(control, visit);
        }
        let mut rows = Vec::new();
        self.rows_of_model(control, &mut |part, mut row| {
            row.coefficients.iter_mut().for_each(|(var, _)| *var = self.shuffle.var(*var));
            row.coefficients.sort_unstable();
            rows.push((part, row));
            Ok(())
        })?;
        self.shuffle.reorder(&mut rows);
        rows.into_iter().try_for_each(|(part, row)| control.check().and_then(|()| visit(part, row)))
    }

    fn rows_of_model(&self, control: &Control, visit: Visit) -> Run<()> {
        let on_first_variable = |bound| Inequality { coefficients: vec![(0, 1)], relation: Relation::AtLeast, bound };
        let (model, mut any) = (self.export.model, false);
        encode::rows(model, &self.raised, control, &mut |part, mut row| {
            any = true;
            if row.coefficients.is_empty() {
                let holds = row.relation == Relation::AtMost || row.bound == 0;
                row = on_first_variable(if holds { 0 } else { 2 });
            }
            visit(Some(part), row)
        })?;
        if self.variables > model.variables() {
            return visit(None, Inequality::clause([Lit::positive(model.variables())]));
        }
        if any { Ok(()) } else { visit(None, on_first_variable(0)) }
    }
}

/// `number`, if a reader that uses doubles will get it right.
pub fn exact(number: impl Into<i128>) -> Result<i64, Error> {
    let number = number.into();
    if number.unsigned_abs() > LARGEST_EXACT_DOUBLE {
        let message = format!("the number {number} is past 2^53, so a reader of LP or MPS would round it");
        return Err(Error::new(ErrorKind::Limit, message).help("OPB and WCNF hold any weight"));
    }
    Ok(number as i64)
}
