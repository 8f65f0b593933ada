//! One rule with its gates, apart from the names of its variables, and how it unfolds into a graph.

use std::{mem::swap, sync::Arc};

use super::{Construction, DEAD, Draft, Graph, StateSet};
use crate::{error::Run, run::Pace};

/// What a gate asks of the total weight of its true inputs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Test {
    Between(u64, u64),
    Odd,
}

/// The variables in the order of their steps, then the gates in their own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Origin {
    Layer(u32),
    Gate(u32),
}

/// Adds `weight` to the total of `gate` if the origin has `value`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wire {
    pub origin: Origin,
    pub gate: u32,
    pub value: bool,
    pub weight: u64,
}

/// A gate comes after those that feed it, and the last one has to be true. The wires are sorted.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Cone {
    pub tests: Vec<Test>,
    pub wires: Vec<Wire>,
}

/// A gate's total so far, and the weight of its inputs that are still unknown.
type Partial = [u64; 2];

/// The gate's output has been passed on, or no longer matters.
const SPENT: Partial = [u64::MAX, 0];

impl Cone {
    /// Evaluates the gates as far as each choice of the first variables allows, and joins the choices that leave them
    /// alike. It is too large if the states, all told, take more than `most_words`.
    pub fn unfold(&self, most_words: usize, pace: &Pace) -> Run<Construction<Arc<Graph>>> {
        let mut child = vec![[0, 0]; self.tests.len()];
        self.wires.iter().for_each(|wire| child[wire.gate as usize][1] += wire.weight);
        let (inputs, inner) = self.wires.split_at(self.wires.partition_point(|wire| wire.origin < Origin::Gate(0)));
        if inputs.is_empty() && !self.evaluate(&mut child, &[]) {
            return Ok(Construction::Empty);
        }
        let outputs: Vec<&[Wire]> = inner.chunk_by(|a, b| a.origin == b.origin).collect();
        let (mut states, mut children, mut draft) = (StateSet::default(), StateSet::default(), Draft::default());
        states.reset(1);
        states.insert(child.as_flattened());
        for wires in inputs.chunk_by(|a, b| a.origin == b.origin) {
            if (draft.size() + states.len()) * 2 * child.len() > most_words {
                return Ok(Construction::TooLarge);
            }
            children.reset(2 * states.len());
            for state in states.words().chunks_exact(2 * child.len()) {
                pace.tick(8 * state.len())?;
                draft.push([false, true].map(|value| {
                    child.as_flattened_mut().copy_from_slice(state);
                    feed(&mut child, wires, value);
                    if self.evaluate(&mut child, &outputs) {
                        children.insert(child.as_flattened()) as u32
                    } else {
                        DEAD
                    }
                }));
            }
            draft.end_layer();
            swap(&mut states, &mut children);
        }
        draft.reduce(|_| None, pace)
    }

    /// Passes on every output that is certain, and says whether the rule can still hold. `outputs` has the wires from
    /// each gate but the last.
    fn evaluate(&self, gates: &mut [Partial], outputs: &[&[Wire]]) -> bool {
        for (gate, test) in self.tests.iter().enumerate() {
            if gates[gate] != SPENT
                && let Some(value) = test.outcome(&mut gates[gate])
            {
                gates[gate] = SPENT;
                match outputs.get(gate) {
                    Some(wires) => feed(gates, wires, value),
                    None if value => {}
                    None => return false,
                }
            }
        }
        for (gate, wires) in outputs.iter().enumerate().rev() {
            if wires.iter().all(|wire| gates[wire.gate as usize] == SPENT) {
                gates[gate] = SPENT;
            }
        }
        true
    }
}

fn feed(gates: &mut [Partial], wires: &[Wire], value: bool) {
    for wire in wires {
        let progress = &mut gates[wire.gate as usize];
        if *progress != SPENT {
            *progress = [progress[0] + u64::from(value == wire.value) * wire.weight, progress[1] - wire.weight];
        }
    }
}

impl Test {
    /// The output, if it is certain. A parity forgets all but the last bit of its total.
    fn outcome(self, [total, unknown]: &mut Partial) -> Option<bool> {
        match self {
            Self::Between(min, max) if *total > max || *total + *unknown < min => Some(false),
            Self::Between(min, max) => (*total >= min && *total + *unknown <= max).then_some(true),
            Self::Odd => {
                *total %= 2;
                (*unknown == 0).then_some(*total == 1)
            }
        }
    }
}
