//! A bound on the objective, from an expression that may use the optimum.

use super::{Attachment, Puzzle, Status, Text, report::value_of};
use crate::{
    error::{Error, ErrorKind},
    puzzle::Focus,
    solve::Options,
    verbs::export::least_score,
};

const OPTIMUM: &str = "optimum";
/// Stands for the optimum while an expression is tried, so that a slip shows before the search.
const ANY_OPTIMUM: i64 = 1009;

pub(super) struct Bounds {
    pub values: Vec<i64>,
    /// If one of them needed it.
    pub optimum: Option<i64>,
}

impl Puzzle {
    /// The value of a constant expression, for [`ExportOptions::bound`](crate::ExportOptions::bound). It may use the
    /// parameters, and the word `optimum`, for which the puzzle is solved.
    ///
    /// ```
    /// let knights = peaceable::BuiltIn::named("knights")?.builder().build()?;
    /// assert_eq!(knights.bound("optimum + rows", &peaceable::Options::new())?, 40);
    /// # Ok::<(), peaceable::Error>(())
    /// ```
    pub fn bound(&self, expression: &str, options: &Options) -> Result<i64, Error> {
        Ok(self.bounds(&[expression.into()], options)?.values[0])
    }

    pub(super) fn bounds(&self, expressions: &[String], options: &Options) -> Result<Bounds, Error> {
        least_score(&self.0.inner, expressions.first().map(|_| 0))?;
        let values = |optimum| expressions.iter().map(|text| self.constant(text, optimum)).collect::<Result<_, _>>();
        let mut words = expressions.iter().flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'));
        let mut optimum = None;
        if words.any(|word| word.eq_ignore_ascii_case(OPTIMUM)) && value_of(self.params(), OPTIMUM).is_none() {
            values(Some(ANY_OPTIMUM))?;
            let no_optimum =
                || Error::input(format!("there is no `{OPTIMUM}`, since {} has no solution", self.called()));
            optimum = Some(self.optimum(options)?.ok_or_else(no_optimum)?);
        }
        Ok(Bounds { values: values(optimum)?, optimum })
    }

    /// `None` if there is no solution. Whatever a formula is to be, its optimum is found with all help.
    pub(super) fn optimum(&self, options: &Options) -> Result<Option<i64>, Error> {
        let options = options.clone().plain(false);
        let report = self.solve_by_formula(&options)?.map_or_else(|| self.solve(&options), Ok)?;
        if matches!(report.status, Status::Optimal | Status::Infeasible) {
            return Ok(report.objective);
        }
        let (puzzle, reason) = (self.called(), report.reason.unwrap_or_default());
        Err(Error::new(ErrorKind::Stopped, format!("the optimum of {puzzle} is not proved: {reason}")))
    }

    fn called(&self) -> String {
        let params = self.params().iter().map(|(name, value)| format!(" {name}={value}"));
        format!("the puzzle{}", params.collect::<String>())
    }

    fn constant(&self, expression: &str, optimum: Option<i64>) -> Result<i64, Error> {
        if let Ok(number) = expression.trim().parse() {
            return Ok(number);
        }
        let mut builder = self.to_builder().attach(Attachment::Key, Text::new("--bound", expression));
        if let Some(optimum) = optimum {
            builder = builder.with(&format!("param {OPTIMUM} = 0")).param(OPTIMUM, optimum);
        }
        let inner = &builder.build()?.0.inner;
        match &inner.key {
            Some((expr, span)) if expr.is_constant() => {
                expr.constant(&inner.board, Focus::Board).map_err(|error| error.at(span))
            }
            _ => Err(Error::input(format!("the bound `{expression}` is not a constant"))
                .help("it may use numbers, parameters and `optimum`")),
        }
    }
}
