//! Numbers in a solver's output: a count of models, and the effort of its search.

use itertools::Itertools;
use num_bigint::BigUint;

use super::flatzinc::{END_OF_SEARCH, END_OF_SOLUTION, UNSATISFIABLE};

/// What a model counter says.
#[derive(Debug, PartialEq, Eq)]
pub enum ModelCount {
    Exact(BigUint),
    Estimate(BigUint),
}

impl ModelCount {
    /// Reads the line of the model counting competition, the older ones of Ganak, D4 and sharpSAT, or a number
    /// alone. `None` if there is no count.
    pub fn read(text: &str) -> Option<Self> {
        let lines = || text.lines().map(|line| line.split_whitespace().collect_vec()).filter(|words| !words.is_empty());
        let competition = |words: Vec<&str>| match words[..] {
            ["c", "s", "exact", _, "int", count] => count.parse().ok().map(Self::Exact),
            ["c", "s", "approx", _, "int", count] => count.parse().ok().map(Self::Estimate),
            _ => None,
        };
        let is_estimate = lines().any(|words| words.starts_with(&["c", "[appmc]"]));
        let older = |words: Vec<&str>| match words[..] {
            ["s", "mc" | "pmc", count] | ["s", count] => count.parse().ok(),
            _ => None,
        };
        let under_heading = || lines().skip_while(|words| words[..] != ["#", "solutions"]).nth(1);
        let alone = || lines().filter(|words| words[0] != "c").exactly_one().ok();
        let bare = || under_heading().or_else(alone)?.join(" ").parse().ok();
        let untyped = || lines().find_map(older).or_else(bare);
        lines().find_map(competition).or_else(|| untyped().map(if is_estimate { Self::Estimate } else { Self::Exact }))
    }

    /// The solutions that a FlatZinc solver has listed, if those are all.
    pub fn of_listing(text: &str) -> Option<Self> {
        let lines = || text.lines().map(str::trim);
        let is_complete = lines().any(|line| line == END_OF_SEARCH || line == UNSATISFIABLE);
        is_complete.then(|| Self::Exact(lines().filter(|&line| line == END_OF_SOLUTION).count().into()))
    }
}

/// The conflicts of a search, from statistics such as `c conflicts: 12`.
pub fn conflicts(log: &str) -> Option<u64> {
    statistic(log, &["conflicts"])
}

/// The nodes of a search, from statistics such as `%%%mzn-stat: nodes=12`.
pub fn nodes(log: &str) -> Option<u64> {
    statistic(log, &["nodes", "enumerated nodes", "solving nodes"])
}

/// The last number that follows one of `names` at the start of a line or of a comment.
fn statistic(log: &str, names: &[&str]) -> Option<u64> {
    log.lines().rev().find_map(|line| {
        let line = ["c ", "%%%mzn-stat:", "%%"].iter().find_map(|mark| line.strip_prefix(mark)).unwrap_or(line);
        let (name, rest) = line.split_at(line.find(|c: char| c.is_ascii_digit())?);
        let name = name.trim_matches([' ', '\t', ':', '=']);
        names.iter().find(|known| known.eq_ignore_ascii_case(name))?;
        rest.split_whitespace().next()?.parse().ok()
    })
}
