//! The `s`, `v` and `o` lines of SAT, MaxSAT and pseudo-Boolean solvers, and result files that have no such tags.

use itertools::Itertools;

use super::{Answer, Claim, Cost, truncated, unexpected, variable};
use crate::{error::Error, model::Lit};

pub fn read(text: &str) -> Result<Answer, Error> {
    let mut log = Log::default();
    // Glucose's result file is one list of literals, with no status.
    let is_one_list = text.lines().all(is_integers) && text.split_whitespace().filter(|&word| word == "0").count() < 2;
    for (index, line) in text.lines().map(str::trim).enumerate() {
        let (tag, rest) = line.split_once([' ', '\t']).map_or((line, ""), |(tag, rest)| (tag, rest.trim()));
        match tag {
            "" => {}
            "s" if rest.starts_with("SOLUTIONS") => {}
            "s" => log.add_claim(claim(rest).ok_or_else(|| unexpected(rest, index, "a status"))?)?,
            "v" => log.add_values(rest, index),
            "o" => log.add_cost(rest.parse().map_err(|_| unexpected(rest, index, "a cost"))?),
            "c" => log.gave_up |= rest.ends_with("UNKNOWN"),
            _ if (is_one_list || log.has_untagged_status) && is_integers(tag) => log.add_values(line, index),
            _ => {
                if let Some(claim) = claim(line) {
                    log.add_claim(claim)?;
                    log.has_untagged_status = line.eq_ignore_ascii_case("SAT");
                }
            }
        }
    }
    log.answer(text.ends_with('\n'))
}

#[derive(Default)]
struct Log<'a> {
    claim: Option<Claim>,
    cost: Option<i128>,
    /// The last run of lines with values, each with its index.
    values: Vec<(usize, &'a str)>,
    /// Whether a status or a cost has ended that run.
    values_are_over: bool,
    /// After `SAT` alone on a line, as in minisat's file, values have no `v`.
    has_untagged_status: bool,
    /// At its own limit, CaDiCaL says `UNKNOWN` only in a comment.
    gave_up: bool,
}

/// The last solution in a run of values.
#[derive(Default)]
struct Assignment {
    lits: Vec<Lit>,
    /// Whether a final 0 ends it, or it is bits, which need none.
    is_closed: bool,
    /// Whether variables are written `x1`, as for OPB.
    has_names: bool,
}

impl<'a> Log<'a> {
    fn add_claim(&mut self, claim: Claim) -> Result<(), Error> {
        self.values_are_over = true;
        let earlier = self.claim.replace(claim);
        if earlier.is_some_and(|earlier| (earlier == Claim::Infeasible) != (claim == Claim::Infeasible)) {
            return Err(Error::input("the answer has two statuses that contradict each other"));
        }
        Ok(())
    }

    fn add_cost(&mut self, cost: i128) {
        (self.cost, self.values_are_over) = (Some(cost), true);
    }

    fn add_values(&mut self, text: &'a str, index: usize) {
        if std::mem::take(&mut self.values_are_over) {
            self.values.clear();
        }
        self.values.push((index, text));
    }

    fn words(&self) -> impl DoubleEndedIterator<Item = &'a str> {
        self.values.iter().flat_map(|(_, line)| line.split_whitespace())
    }

    /// MaxSAT solvers print a bit for each variable, in any number of words and lines.
    fn bits(&self) -> Option<Assignment> {
        let digits = || self.words().flat_map(str::bytes);
        if digits().next().is_none() || !digits().all(|digit| matches!(digit, b'0' | b'1')) {
            return None;
        }
        // `1 10 0` could be either, and only a solver that states a cost prints bits.
        let mut backwards = self.words().rev();
        let may_be_literals = backwards.next() == Some("0") && backwards.all(|word| word.starts_with('1'));
        if may_be_literals && self.cost.is_none() && self.words().all_unique() {
            return None;
        }
        let lits = digits().enumerate().map(|(var, digit)| Lit::new(var, digit == b'1')).collect();
        Some(Assignment { lits, is_closed: true, has_names: false })
    }

    fn literals(&self) -> Result<Assignment, Error> {
        let mut last = Assignment::default();
        for &(index, line) in &self.values {
            for (position, word) in line.split_whitespace().enumerate() {
                if word == "0" {
                    last.is_closed = true;
                    continue;
                }
                let name = word.strip_prefix(['-', '~']).unwrap_or(word);
                let number = name.strip_prefix('x').unwrap_or(name);
                let var = variable(number).ok_or_else(|| match number {
                    "" => truncated("it ends inside a literal"),
                    _ => unexpected(word, index, "a literal"),
                })?;
                // An optimiser prints each better solution from the start.
                if last.is_closed || position == 0 && last.lits.first().is_some_and(|first| first.var() == var) {
                    last = Assignment::default();
                }
                last.has_names = number != name;
                last.lits.push(Lit::new(var, name == word));
            }
        }
        Ok(last)
    }

    fn answer(self, ends_with_whole_line: bool) -> Result<Answer, Error> {
        let Assignment { lits, is_closed, has_names } = self.bits().map_or_else(|| self.literals(), Ok)?;
        let has_values = is_closed || !lits.is_empty();
        let claim = match (self.claim, has_values) {
            (None, false) if self.gave_up => return Ok(Answer::without_solution(Claim::Unknown)),
            (None, false) if self.cost.is_none() => return Err(not_an_answer()),
            (None, _) if !is_closed || self.cost.is_some() => return Err(truncated("it has no `s` line")),
            (Some(Claim::Infeasible), true) => {
                return Err(Error::input("the answer says `unsatisfiable`, yet has values"));
            }
            (Some(claim @ (Claim::Infeasible | Claim::Unknown)), false) => return Ok(Answer::without_solution(claim)),
            (_, false) => return Err(no_values()),
            (Some(Claim::Optimal), true) => Claim::Optimal,
            (_, true) => Claim::Feasible,
        };
        // Optimisers and pseudo-Boolean solvers leave the final 0 out. So does z3, but it ends its line.
        if !(is_closed || has_names || self.cost.is_some() || claim == Claim::Optimal || ends_with_whole_line) {
            return Err(truncated("its literals do not end with 0"));
        }
        let cost = self.cost.map(if has_names { Cost::Minimised } else { Cost::Lost });
        let sparse = is_closed && lits.iter().all(|lit| lit.is_positive());
        Ok(Answer { claim, lits, sparse, cost, gap: 0.0 })
    }
}

fn is_integers(line: &str) -> bool {
    line.split_whitespace().all(|word| word.parse::<i64>().is_ok())
}

fn claim(status: &str) -> Option<Claim> {
    match &status.to_ascii_uppercase()[..] {
        "SATISFIABLE" | "SAT" => Some(Claim::Feasible),
        "OPTIMUM FOUND" | "OPTIMUM" | "OPTIMAL" => Some(Claim::Optimal),
        "UNSATISFIABLE" | "UNSAT" => Some(Claim::Infeasible),
        "UNKNOWN" | "INDETERMINATE" | "INDET" | "UNSUPPORTED" | "TIMEOUT" => Some(Claim::Unknown),
        _ => None,
    }
}

fn no_values() -> Error {
    Error::input("the answer claims a solution but has no values: it is truncated, or the solver did not print them")
}

fn not_an_answer() -> Error {
    Error::input("the text has no solver's status in it")
        .help("give the output or the result file of a SAT, MaxSAT or PB solver, or of cbc, glpsol, HiGHS or SCIP")
}
