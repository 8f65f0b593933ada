//! A depth-first search that can pause. Threads take open nodes from a queue, and hand back what they leave.

use super::{
    node::Node,
    pseudocosts::Pseudocosts,
    subproblem::{Challenge, Expansion, Subproblem},
};
use crate::{
    backend::local::{Meter, Solution},
    error::Run,
    model::program::Domain,
    run::queue::share,
};

/// Past this many bytes of open nodes, or the memory limit over this, the oldest give up their relaxations.
const MOST_BYTES: u64 = 256 << 20;
const MEMORY_SHARE: u64 = 4;
/// With too few open nodes to go round, the threads meet this many times sooner to share the new ones.
const HASTE: u64 = 8;

pub struct Tree {
    root: Node,
    /// The deepest comes last.
    open: Vec<Open>,
}

enum Open {
    Ready(Box<Subproblem>),
    Shelved(Domain),
}

impl Tree {
    pub fn new(root: Node, symmetries: usize) -> Self {
        Self { open: vec![Open::Ready(Subproblem::new(root.clone(), symmetries))], root }
    }

    /// Whether no solution that reaches the last target is left.
    pub fn is_exhausted(&self) -> bool {
        self.open.is_empty()
    }

    /// Searches on a thread for each of `pseudocosts`, until each has done `work` or found a solution.
    /// The target may only rise from one call to the next. After an error the tree is spoilt.
    pub fn advance(
        &mut self,
        challenge: Challenge,
        pseudocosts: &mut [Pseudocosts],
        work: u64,
        meter: &mut Meter,
    ) -> Run<Option<Solution>> {
        let root = &self.root;
        let work = if self.open.len() < pseudocosts.len() { work / HASTE } else { work };
        let workers = pseudocosts.iter_mut().take(self.open.len());
        let ends = share(std::iter::from_fn(|| self.open.pop()), workers, |pseudocosts, mut queue| {
            let (mut meter, mut stack, mut found) = (meter.fork(), Vec::new(), None);
            while found.is_none()
                && meter.work() <= work
                && let Some(open) = stack.pop().or_else(|| queue.next())
            {
                meter.control.effort.nodes.add(1);
                match open.wake(root, &mut meter)?.explore(challenge, pseudocosts, &mut meter)? {
                    Expansion::Closed => {}
                    Expansion::Branched(sides) => stack.extend(sides.into_iter().flatten().map(Open::Ready)),
                    Expansion::Found(solution, rest) => {
                        stack.push(Open::Ready(rest));
                        found = Some(solution);
                    }
                }
            }
            Ok((stack, found, meter.work()))
        })?;
        let mut solutions = Vec::new();
        for (stack, found, work) in ends {
            self.open.extend(stack);
            solutions.extend(found);
            meter.absorb(work);
        }
        self.shelve(MOST_BYTES.min(meter.control.memory_limit() / MEMORY_SHARE) as usize);
        Ok(solutions.into_iter().max_by_key(|solution| solution.value))
    }

    fn shelve(&mut self, most_bytes: usize) {
        let mut bytes = 0;
        for open in self.open.iter_mut().rev() {
            let Open::Ready(subproblem) = open else { continue };
            if bytes > most_bytes {
                *open = Open::Shelved(subproblem.node.domain.clone());
            } else {
                bytes += subproblem.node.relaxation.bytes();
            }
        }
    }
}

impl Open {
    fn wake(self, root: &Node, meter: &mut Meter) -> Run<Box<Subproblem>> {
        match self {
            Self::Ready(subproblem) => Ok(subproblem),
            Self::Shelved(domain) => {
                let mut relaxation = root.relaxation.clone();
                relaxation.restrict(&domain, meter)?;
                Ok(Subproblem::new(Node { domain, relaxation }, 0))
            }
        }
    }
}
