//! FlatZinc, with only the constraints that every solver has: clauses, and linear ones over 0/1 integers.
//!
//! Every helper is tied to its gate both ways, so a solver that lists solutions gives each placement once.

use itertools::Itertools;

use super::{Export, Output, program::ExportedRows};
use crate::{
    encode::{self, Inequality, Relation, Size},
    error::Run,
    run::Control,
};

impl Export<'_> {
    pub(super) fn fzn(&self, out: &mut Output, control: &Control) -> Run<Size> {
        let helpers = encode::every_helper(self.model);
        let program = ExportedRows::new(self, self.minimises).raising(&helpers);
        program.header(out)?;
        let mut is_summed = vec![false; program.variables];
        program.objective.iter().for_each(|&(var, _)| is_summed[var] = true);
        program.rows(control, &mut |_, row| {
            if !is_clause(&row) {
                row.coefficients.iter().for_each(|&(var, _)| is_summed[var] = true);
            }
            Ok(())
        })?;
        let summed = || is_summed.iter().positions(|&is_summed| is_summed);

        for var in 0..program.variables {
            let role = if var < self.model.primaries { "" } else { " :: var_is_introduced" };
            writeln!(out, "var bool: {}{role};", program.name(var))?;
        }
        summed().try_for_each(|var| writeln!(out, "var 0..1: n{} :: var_is_introduced;", var + 1))?;
        if let Some(score) = &self.model.score {
            let (low, high) = if self.minimises { (-score.max(), -score.min()) } else { (score.min(), score.max()) };
            writeln!(out, "var {low}..{high}: objective :: output_var;")?;
        }
        let (primaries, names) = (self.model.primaries, (0..self.model.primaries).map(|var| program.name(var)));
        write!(out, "array [1..{primaries}] of var bool: placement :: output_array([1..{primaries}])")?;
        writeln!(out, " = [{}];", names.format(","))?;

        summed().try_for_each(|var| writeln!(out, "constraint bool2int({}, n{});", program.name(var), var + 1))?;
        let size = program.write(out, control, &mut |out, _, row| constraint(out, &program, row))?;
        if self.model.score.is_none() {
            return writeln!(out, "solve satisfy;").map(|()| size);
        }
        let weights = program.objective.iter().map(|(_, weight)| format!("{weight},")).format("");
        let terms = program.objective.iter().map(|(var, _)| format!("n{},", var + 1)).format("");
        writeln!(out, "constraint int_lin_eq([{weights}-1], [{terms}objective], 0);")?;
        writeln!(out, "solve {} objective;", if self.minimises { "minimize" } else { "maximize" }).map(|()| size)
    }
}

fn is_clause(row: &Inequality) -> bool {
    let negated = row.coefficients.iter().filter(|(_, coefficient)| *coefficient < 0).count();
    let has_no_weights = row.coefficients.iter().all(|(_, coefficient)| coefficient.abs() == 1);
    row.relation == Relation::AtLeast && has_no_weights && row.bound == 1 - negated as i128
}

fn constraint(out: &mut Output, program: &ExportedRows, row: &Inequality) -> Run<()> {
    if is_clause(row) {
        let with = |sign| row.coefficients.iter().filter(move |term| term.1 == sign).map(|term| program.name(term.0));
        return writeln!(out, "constraint bool_clause([{}], [{}]);", with(1).format(","), with(-1).format(","));
    }
    let sign = if row.relation == Relation::AtLeast { -1 } else { 1 };
    let relation = if row.relation == Relation::Equal { "eq" } else { "le" };
    let weights = row.coefficients.iter().map(|&(_, coefficient)| sign * i128::from(coefficient)).format(",");
    let terms = row.coefficients.iter().format_with(",", |(var, _), f| f(&format_args!("n{}", var + 1)));
    writeln!(out, "constraint int_lin_{relation}([{weights}], [{terms}], {});", sign * row.bound)
}
