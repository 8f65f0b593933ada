//! Reads what another solver says about an export. The format is told from the text.

mod competition;
pub mod figures;
mod flatzinc;
mod mip;
#[cfg(test)]
mod tests;

use crate::{error::Error, limits, model::Lit, source::Source};

/// What a solver says, which is not yet believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Feasible,
    Optimal,
    Infeasible,
    /// It stopped with no solution.
    Unknown,
}

/// The value that a solver gives for its solution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cost {
    /// From MaxSAT: the weight of the soft clauses that are false.
    Lost(i128),
    /// From OPB: the negative of the score.
    Minimised(i128),
    /// From LP, MPS or FlatZinc: the score or its negative, rounded for printing.
    Printed(f64),
}

#[derive(Clone, Debug)]
pub struct Answer {
    pub claim: Claim,
    /// Empty unless a solution is claimed.
    pub lits: Vec<Lit>,
    /// Whether the solver leaves out variables that are false.
    pub sparse: bool,
    pub cost: Option<Cost>,
    /// The relative gap within which this solver says "optimal", unless it is told otherwise.
    pub gap: f64,
}

impl Answer {
    /// Fails on a text that is no answer, or only the start of one.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        let source = Source::decode("the answer", bytes)?;
        let text = source.text();
        let answer = flatzinc::read(text).or_else(|| mip::read(text)).unwrap_or_else(|| competition::read(text))?;
        let mut lits = answer.lits.clone();
        lits.sort_unstable();
        match lits.windows(2).find(|pair| pair[0] == !pair[1]) {
            Some(pair) => Err(Error::input(format!("the answer gives variable {} both values", pair[0].dimacs()))),
            None => Ok(answer),
        }
    }

    /// The values of the first variables. One that is not listed is false.
    pub fn values(&self, variables: usize) -> Vec<bool> {
        let mut values = vec![false; variables];
        self.lits.iter().filter(|lit| lit.var() < variables).for_each(|lit| values[lit.var()] = lit.is_positive());
        values
    }

    fn without_solution(claim: Claim) -> Self {
        Self { claim, lits: Vec::new(), sparse: false, cost: None, gap: 0.0 }
    }
}

/// The variable with this number from 1, if an export can have it.
fn variable(number: &str) -> Option<usize> {
    let number: u64 = number.parse().ok()?;
    (1..=limits::CNF_SIZE.most).contains(&number).then(|| number as usize - 1)
}

fn truncated(symptom: &str) -> Error {
    Error::input(format!("the answer is truncated: {symptom}"))
}

/// `index` counts lines from 0.
fn unexpected(word: &str, index: usize, expected: &str) -> Error {
    let word: String = word.chars().take(40).flat_map(char::escape_debug).collect();
    Error::input(format!("line {} of the answer has `{word}` where {expected} should be", index + 1))
}
