//! Counts a few pieces that must keep apart on a large board, from the small clusters of cells in conflict.
//!
//! The solutions are the independent sets of a `graph`. For leapers, `expansion` gets their number from the connected
//! clusters alone. Riders have too many clusters, so `triples` places all but three and counts those by a formula.
//! Where each piece attacks one other, it is `couples` that keep apart.

mod connected;
mod couples;
mod expansion;
mod graph;
#[cfg(test)]
mod tests;
mod triples;

use self::{couples::Couples, expansion::Expansion, triples::Triples};
use crate::{
    analysis::{Facts, OneKind},
    engine::{Counter, Description, Engine, Job, Method},
    error::{Halt, Run, decline},
    puzzle::Placement,
    run::Control,
};

/// The conflicts among so many cells fit in a word, a bit for each pair. More pieces take too long in any case.
const MOST_PIECES: usize = 11;

/// Weighing the other way would take longer than a count this short.
const SHORT_SECONDS: f64 = 0.005;

const UNKNOWN_RULE: &str = "it knows only pieces that keep apart, alone or in couples";

pub struct Clusters;

impl Engine<Facts, Placement> for Clusters {
    fn describe(&self) -> Description {
        Description { name: "clusters", method: Method::Backtracking, jobs: &[Job::Count], is_parallel: true }
    }

    fn counter<'a>(&self, facts: &'a Facts, control: &Control) -> Run<Box<dyn Counter + 'a>> {
        let rules = OneKind::of(facts)?;
        if !rules.others.is_empty() {
            return Ok(Box::new(Couples::new(facts, &rules, control)?));
        }
        if rules.pieces.end().saturating_sub(rules.given.len() as i64) > MOST_PIECES as i64 {
            return decline(format!("the rules must allow at most {MOST_PIECES} pieces"));
        }
        let expansion = match Expansion::new(facts, &rules, control) {
            Ok(expansion) if expansion.cost() < SHORT_SECONDS => return Ok(Box::new(expansion)),
            expansion => expansion,
        };
        match (expansion, Triples::new(facts, &rules, control)) {
            (Ok(expansion), Ok(triples)) if expansion.cost() < triples.cost() => Ok(Box::new(expansion)),
            (Ok(expansion), Err(Halt::Declined(_))) => Ok(Box::new(expansion)),
            (Ok(_) | Err(Halt::Declined(_)), triples) => Ok(Box::new(triples?)),
            (Err(halt), _) => Err(halt),
        }
    }
}
