//! The output of FlatZinc solvers: each solution ends with a rule of `-`, and a complete search with one of `=`.

use itertools::Itertools;

use super::{Answer, Claim, Cost, truncated, unexpected};
use crate::{error::Error, model::Lit};

pub const END_OF_SOLUTION: &str = "----------";
pub const END_OF_SEARCH: &str = "==========";
pub const UNSATISFIABLE: &str = "=====UNSATISFIABLE=====";

/// `None` if the text is not from such a solver.
pub fn read(text: &str) -> Option<Result<Answer, Error>> {
    let has_line = |line: &str| text.lines().any(|other| other.trim() == line);
    if text.lines().any(|line| value_of("placement", line).is_some()) {
        let claim = if has_line(END_OF_SEARCH) { Claim::Optimal } else { Claim::Feasible };
        Some(last_solution(text, claim))
    } else if has_line(UNSATISFIABLE) || has_line("=====UNSATorUNBOUNDED=====") {
        Some(Ok(Answer::without_solution(Claim::Infeasible)))
    } else if has_line("=====ERROR=====") {
        Some(Err(Error::input("the solver reports an error, and no answer")))
    } else {
        has_line("=====UNKNOWN=====").then(|| Ok(Answer::without_solution(Claim::Unknown)))
    }
}

/// A solver that was stopped may have begun to print one more.
fn last_solution(text: &str, claim: Claim) -> Result<Answer, Error> {
    let (mut placement, mut objective, mut last) = (None, None, None);
    for (index, line) in text.lines().enumerate() {
        placement = value_of("placement", line).map(|list| (index, list)).or(placement);
        objective = value_of("objective", line).or(objective);
        if line.trim() == END_OF_SOLUTION {
            last = placement.take().map(|placement| (placement, objective.take())).or(last);
        }
    }
    let ((index, list), objective) = last.ok_or_else(|| truncated("no line of dashes ends its solution"))?;
    let values = list.rsplit_once('[').and_then(|(_, rest)| rest.split_once(']'));
    let values = values.ok_or_else(|| unexpected(list, index, "a list"))?.0;
    let lit = |(var, value): (usize, &str)| match value.trim() {
        "true" | "1" => Ok(Lit::new(var, true)),
        "false" | "0" => Ok(Lit::new(var, false)),
        other => Err(unexpected(other, index, "`true` or `false`")),
    };
    let cost = objective.and_then(|value| value.trim_end_matches(';').parse().ok()).map(Cost::Printed);
    Ok(Answer { claim, lits: values.split(',').enumerate().map(lit).try_collect()?, sparse: false, cost, gap: 0.0 })
}

/// What follows `name =` on the line.
fn value_of<'a>(name: &str, line: &'a str) -> Option<&'a str> {
    Some(line.trim().strip_prefix(name)?.trim_start().strip_prefix('=')?.trim())
}
