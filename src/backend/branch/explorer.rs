//! One thread's work on one subproblem: bound it, and split it if that is not enough.
//!
//! The variable is chosen by reliability branching (Achterberg, Koch and Martin). Where symmetries
//! are left, one side takes a literal and the other refuses its whole orbit (Ostrowski, Linderoth,
//! Rossi and Smriglio).

use itertools::Itertools;

use super::{
    history::History,
    node::{Bounder, Node},
};
use crate::{
    backend::local::Solution,
    error::Run,
    model::{Lit, program::Program},
    run::Control,
};

/// The image of each variable.
pub type Symmetry = Vec<usize>;

const INTEGRALITY: f64 = 1e-6;
/// A variable is probed until both its literals have been tried this often.
const RELIABLE: u64 = 4;
/// The choice is made after this many candidates that are no better.
const LOOKAHEAD: u32 = 3;
/// So that a side on which nothing falls does not hide the other.
const LEAST_FALL: f64 = 0.01;

/// What all explorers of one tree are after.
#[derive(Clone, Copy)]
pub struct Quest<'a> {
    pub program: &'a Program,
    pub symmetries: &'a [Symmetry],
    /// The least value that is of interest.
    pub target: i64,
    pub control: &'a Control,
}

impl Quest<'_> {
    /// Where a refuted side is taken to have landed, for the pseudo-costs.
    fn floor(self) -> f64 {
        self.target as f64 - 0.1
    }
}

#[derive(Clone)]
pub struct Task {
    pub node: Node,
    /// The numbers of the symmetries that keep all decisions so far.
    symmetries: Vec<usize>,
    /// The last decision, with its level and the relaxation's value before it.
    origin: Option<(Lit, f64, f64)>,
}

pub enum Outcome {
    Closed,
    /// The task may still hold better ones.
    Found(Solution, Box<Task>),
    /// The side to search first comes last.
    Split([Option<Box<Task>>; 2]),
}

enum Choice {
    /// The literal, whose side is the harder to meet, and its level.
    Split(Lit, f64),
    Refuted(Lit),
}

pub struct Explorer {
    pub bounder: Bounder,
    pub history: History,
}

impl Task {
    pub fn root(node: Node, symmetries: usize) -> Box<Self> {
        Box::new(Self { node, symmetries: (0..symmetries).collect(), origin: None })
    }

    fn orbit(&self, quest: Quest, lit: Lit) -> Vec<Lit> {
        let images = self.symmetries.iter().map(|&index| lit.renamed(&quest.symmetries[index]));
        images.chain([lit]).sorted_unstable().dedup().collect()
    }

    fn decide(mut self: Box<Self>, quest: Quest, lits: Vec<Lit>, origin: (Lit, f64, f64)) -> Option<Box<Self>> {
        let keeps = |names: &Symmetry| lits.iter().all(|&lit| lits.contains(&lit.renamed(names)));
        self.symmetries.retain(|&index| keeps(&quest.symmetries[index]));
        self.origin = Some(origin);
        self.node.fix(quest.program, lits).then_some(self)
    }
}

impl Explorer {
    pub fn new(history: History) -> Self {
        Self { bounder: Bounder::default(), history }
    }

    pub fn explore(&mut self, quest: Quest, mut task: Box<Task>) -> Run<Outcome> {
        loop {
            let alive = self.bounder.tighten(quest.program, &mut task.node, quest.target, quest.control)?;
            let value = task.node.tableau.value();
            if let Some((lit, level, before)) = task.origin.take() {
                self.history.record(lit, level, before - value.max(quest.floor()));
            }
            if !alive {
                return Ok(Outcome::Closed);
            }
            let (lit, level) = match self.choose(quest, &task)? {
                Some(Choice::Split(lit, level)) => (lit, level),
                Some(Choice::Refuted(lit)) => {
                    if task.node.fix(quest.program, task.orbit(quest, !lit)) {
                        continue;
                    }
                    return Ok(Outcome::Closed);
                }
                None => {
                    if let Some(solution) = rounded(quest, &task.node) {
                        return Ok(Outcome::Found(solution, task));
                    }
                    // The relaxation is too coarse to tell, so any split will have to do.
                    let free = quest.program.literals().find(|&lit| task.node.domain.is_free(lit));
                    let Some(lit) = free else { return Ok(Outcome::Closed) };
                    (lit, 0.5)
                }
            };
            let orbit = task.orbit(quest, !lit);
            let taken = task.clone().decide(quest, vec![lit], (lit, level, value));
            let refused = task.decide(quest, orbit, (!lit, 1.0 - level, value));
            return Ok(Outcome::Split([refused, taken]));
        }
    }

    /// `None` if no variable is fractional.
    fn choose(&mut self, quest: Quest, task: &Task) -> Run<Option<Choice>> {
        let node = &task.node;
        let fractional = (node.tableau.basic_literals())
            .filter(|&(lit, level)| level.min(1.0 - level) > INTEGRALITY && node.domain.is_free(lit));
        let expected = |(lit, level): (Lit, f64)| {
            (lit, level, [self.history.expected_fall(lit, level), self.history.expected_fall(!lit, 1.0 - level)])
        };
        let mut candidates = fractional.map(expected).collect_vec();
        candidates.sort_unstable_by(|a, b| merit(b.2).total_cmp(&merit(a.2)));
        let value = node.tableau.value();
        let (mut best, mut most, mut since_best) = (None, -1.0, 0);
        for (lit, level, mut falls) in candidates {
            if self.history.samples(lit) < RELIABLE {
                for (fall, (lit, level)) in falls.iter_mut().zip([(lit, level), (!lit, 1.0 - level)]) {
                    let after = self.bounder.probe(quest.program, node, lit, quest.target, quest.control)?;
                    *fall = value - after.unwrap_or(f64::MIN).max(quest.floor());
                    self.history.record(lit, level, *fall);
                    if after.is_none() {
                        return Ok(Some(Choice::Refuted(lit)));
                    }
                }
            }
            since_best += 1;
            if merit(falls) > most {
                let choice =
                    if falls[0] >= falls[1] { Choice::Split(lit, level) } else { Choice::Split(!lit, 1.0 - level) };
                (best, most, since_best) = (Some(choice), merit(falls), 0);
            }
            if since_best >= LOOKAHEAD {
                break;
            }
        }
        Ok(best)
    }
}

fn merit(falls: [f64; 2]) -> f64 {
    (falls[0] + LEAST_FALL) * (falls[1] + LEAST_FALL)
}

fn rounded(quest: Quest, node: &Node) -> Option<Solution> {
    let values = node.tableau.rounded(&node.domain);
    let value = quest.program.value(&values);
    (value >= quest.target && quest.program.allows(&values)).then_some(Solution { value, values })
}
