//! The solution files of cbc, glpsol, HiGHS, SCIP and Gurobi.

use itertools::Itertools;

use super::{Answer, Claim, Cost, truncated, unexpected, variable};
use crate::{error::Error, model::Lit};

/// How far from 0 or 1 a value may be.
const TOLERANCE: f64 = 1e-4;
/// The default of HiGHS's option `mip_rel_gap`.
const HIGHS_GAP: f64 = 1e-4;
/// The default of GLPK's parameter `tol_obj`.
const GLPK_GAP: f64 = 1e-7;
/// What stands before the cost in the `.sol` files of SCIP, Gurobi and MIPLIB.
const SOL_HEADERS: [&[&str]; 3] = [&["objective", "value:"], &["#", "Objective", "value", "="], &["=obj="]];

/// A line that is not blank: its index and its words.
type LineOfWords<'a> = (usize, Vec<&'a str>);

/// `None` if the text is not from one of these solvers.
pub fn read(text: &str) -> Option<Result<Answer, Error>> {
    let first = text.lines().find(|line| !line.trim().is_empty())?.trim();
    let reader = match first {
        "Model status" => highs,
        "Columns" => highs_table,
        _ if first.starts_with("Problem:") => glpsol_report,
        _ if first.starts_with("c Problem:") || first.starts_with("s mip ") => glpsol_plain,
        _ if first.contains(" - objective value") => cbc,
        _ if text.lines().any(is_sol_header) => sol,
        _ => return None,
    };
    let lines = text.lines().map(|line| line.split_whitespace().collect_vec()).enumerate();
    Some(reader(&lines.filter(|(_, words)| !words.is_empty()).collect_vec()))
}

/// `cbc FILE solve solution OUT`: a status, then `INDEX NAME VALUE COST` for the values that are not 0.
fn cbc(lines: &[LineOfWords]) -> Result<Answer, Error> {
    let status = lines[0].1.join(" ").to_lowercase();
    let claim = match status {
        _ if status.starts_with("optimal (within") => Claim::Feasible,
        _ if status.starts_with("optimal") => Claim::Optimal,
        _ if status.contains("infeasible") => return Ok(Answer::without_solution(Claim::Infeasible)),
        _ if status.starts_with("stopped") && !status.contains("no integer solution") => Claim::Feasible,
        _ => return Ok(Answer::without_solution(Claim::Unknown)),
    };
    let mut lits = Vec::new();
    for (index, words) in &lines[1..] {
        match words.strip_prefix(&["**"]).unwrap_or(words) {
            [_, row, _, _] if row.starts_with('c') => {}
            [_, name, value, _] => lits.push(literal(name, value, *index)?),
            _ => return Err(truncated(&format!("line {} is incomplete", index + 1))),
        }
    }
    Ok(Answer { claim, lits, sparse: true, cost: printed(lines[0].1.last()), gap: 0.0 })
}

/// `glpsol -o OUT`: a table of `NUMBER NAME * VALUE LOWER UPPER`.
fn glpsol_report(lines: &[LineOfWords]) -> Result<Answer, Error> {
    after(lines, &["End", "of", "output"]).ok_or_else(|| truncated("`End of output` is missing"))?;
    let claim = match after(lines, &["Status:"]).unwrap_or_default() {
        ["INTEGER", "OPTIMAL"] => Claim::Optimal,
        ["INTEGER", "NON-OPTIMAL"] => Claim::Feasible,
        ["INTEGER", "EMPTY"] => return Ok(Answer::without_solution(Claim::Infeasible)),
        _ => return Ok(Answer::without_solution(Claim::Unknown)),
    };
    // After a long name, the rest is on the next line.
    let lits = lines.iter().tuple_windows().filter_map(|((index, words), (_, next))| match (&words[..], &next[..]) {
        ([_, name, "*", value, ..], _) | ([_, name], ["*", value, ..]) => Some(literal(name, value, *index)),
        _ => None,
    });
    let cost = printed(after(lines, &["Objective:", "obj", "="]).and_then(<[_]>::first));
    Ok(Answer { claim, lits: lits.try_collect()?, sparse: false, cost, gap: GLPK_GAP })
}

/// `glpsol -w OUT`: `s mip ROWS COLUMNS STATUS COST`, then `j COLUMN VALUE`.
fn glpsol_plain(lines: &[LineOfWords]) -> Result<Answer, Error> {
    after(lines, &["e", "o", "f"]).ok_or_else(|| truncated("`e o f` is missing"))?;
    let (claim, cost) = match after(lines, &["s", "mip"]).unwrap_or_default() {
        [_, _, "o", cost] => (Claim::Optimal, cost),
        [_, _, "f", cost] => (Claim::Feasible, cost),
        [_, _, "n", _] => return Ok(Answer::without_solution(Claim::Infeasible)),
        _ => return Ok(Answer::without_solution(Claim::Unknown)),
    };
    let lits = lines.iter().filter_map(|(index, words)| match words[..] {
        ["j", number, value] => Some(literal(&format!("x{number}"), value, *index)),
        _ => None,
    });
    Ok(Answer { claim, lits: lits.try_collect()?, sparse: false, cost: printed(Some(cost)), gap: GLPK_GAP })
}

/// HiGHS's usual style: `# Columns N`, then `NAME VALUE`. A negative N counts the values that are not 0.
fn highs(lines: &[LineOfWords]) -> Result<Answer, Error> {
    let (status, solution) = match lines {
        [_, (_, status), _, (_, solution), ..] => (status, solution),
        _ => return Err(truncated("it ends before the solution")),
    };
    let claim = highs_claim(status);
    if claim == Claim::Infeasible || solution[..] == ["None"] || solution[..] == ["Infeasible"] {
        return Ok(Answer::without_solution(if claim == Claim::Infeasible { claim } else { Claim::Unknown }));
    }
    let mut rest = lines.iter().skip_while(|(_, words)| !words.starts_with(&["#", "Columns"]));
    let count = rest.next().and_then(|(_, words)| words.get(2)?.parse::<isize>().ok());
    let count = count.ok_or_else(|| truncated("it ends before the values"))?;
    let lits =
        rest.take(count.unsigned_abs()).filter_map(|(index, words)| Some(literal(words[0], words.get(1)?, *index)));
    let lits: Vec<Lit> = lits.try_collect()?;
    if lits.len() < count.unsigned_abs() {
        return Err(truncated(&format!("it has {} of {} values", lits.len(), count.unsigned_abs())));
    }
    let cost = printed(after(lines, &["Objective"]).and_then(<[_]>::first));
    Ok(Answer { claim, lits, sparse: count <= 0, cost, gap: HIGHS_GAP })
}

/// HiGHS's pretty style: a table whose lines end with `VALUE Integer NAME`, then the status.
fn highs_table(lines: &[LineOfWords]) -> Result<Answer, Error> {
    let claim = highs_claim(after(lines, &["Model", "status:"]).ok_or_else(|| truncated("it has no status"))?);
    let lits = lines.iter().filter_map(|(index, words)| match words[..] {
        [_, _, _, .., value, "Integer", name] => Some(literal(name, value, *index)),
        _ => None,
    });
    let lits: Vec<Lit> = if claim == Claim::Infeasible { Vec::new() } else { lits.try_collect()? };
    if lits.is_empty() {
        return Ok(Answer::without_solution(if claim == Claim::Infeasible { claim } else { Claim::Unknown }));
    }
    let cost = printed(after(lines, &["Objective", "value:"]).and_then(<[_]>::first));
    Ok(Answer { claim, lits, sparse: false, cost, gap: HIGHS_GAP })
}

fn is_sol_header(line: &str) -> bool {
    let starts_with = |header: &[&str]| line.split_whitespace().take(header.len()).eq(header.iter().copied());
    SOL_HEADERS.into_iter().any(starts_with)
        || starts_with(&["solution", "status:"])
        || starts_with(&["SCIP", "Status"])
}

/// A `.sol` file, or SCIP's log: perhaps a status, the cost, then `NAME VALUE` for the values that are not 0.
fn sol(lines: &[LineOfWords]) -> Result<Answer, Error> {
    let status = after(lines, &["solution", "status:"]).or_else(|| after(lines, &["SCIP", "Status"]));
    let status = status.unwrap_or_default().join(" ");
    if status.contains("infeasible") {
        return Ok(Answer::without_solution(Claim::Infeasible));
    }
    let claim = if status.contains("optimal solution found") { Claim::Optimal } else { Claim::Feasible };
    let header = lines.iter().enumerate().find_map(|(at, (_, words))| {
        Some((at, SOL_HEADERS.iter().find_map(|header| words.strip_prefix(*header))?.first()?))
    });
    let Some((at, cost)) = header else {
        let has_none = after(lines, &["no", "solution", "available"]).is_some();
        return if has_none {
            Ok(Answer::without_solution(Claim::Unknown))
        } else {
            Err(truncated("it has no values"))
        };
    };
    // In a log, other output follows the values after a blank line.
    let values = (lines[at].0 + 1..)
        .zip(&lines[at + 1..])
        .filter(|(next, (index, words))| index == next || words[0].starts_with('x'));
    let lits = values.map(|(_, (index, words))| match words[..] {
        [name, value, ..] => literal(name, value, *index),
        _ => Err(truncated(&format!("line {} is incomplete", index + 1))),
    });
    Ok(Answer { claim, lits: lits.try_collect()?, sparse: true, cost: printed(Some(cost)), gap: 0.0 })
}

fn highs_claim(status: &[&str]) -> Claim {
    match status {
        ["Optimal"] => Claim::Optimal,
        ["Infeasible"] | ["Primal", "infeasible", "or", "unbounded"] => Claim::Infeasible,
        _ => Claim::Feasible,
    }
}

/// The rest of the first line that starts with these words.
fn after<'a>(lines: &'a [LineOfWords], start: &[&'a str]) -> Option<&'a [&'a str]> {
    lines.iter().find_map(|(_, words)| words.strip_prefix(start))
}

fn printed(cost: Option<&&str>) -> Option<Cost> {
    cost?.parse().ok().map(Cost::Printed)
}

fn literal(name: &str, value: &str, index: usize) -> Result<Lit, Error> {
    let number = name.split('_').next().and_then(|name| name.strip_prefix('x'));
    let var = number.and_then(variable).ok_or_else(|| unexpected(name, index, "a name like `x1`"))?;
    match value.parse::<f64>() {
        Ok(number) if number.abs() <= TOLERANCE => Ok(Lit::new(var, false)),
        Ok(number) if (number - 1.0).abs() <= TOLERANCE => Ok(Lit::new(var, true)),
        _ => Err(unexpected(value, index, "0 or 1")),
    }
}
