//! A sweep that keeps the arcs of all its layers. Its paths are the best solutions, so it can list them, find the one of
//! any rank, and count those in which a variable is true.

use std::mem::swap;

use itertools::Itertools;
use num_bigint::BigUint;

use super::{
    super::diagram::{Arcs, DEAD, StateSet},
    plan::Plan,
    problem::Problem,
    programme::Programme,
    step::{State, with_words},
    values::{Goal, Link, Transfer, Values, add_product, number},
};
use crate::{
    error::{Run, decline},
    model::Model,
    passes::Replacement,
    run::{Control, Pace},
};

/// Some seconds of work, and some gigabytes.
const MOST_STATES: usize = 1 << 27;
const TOO_MANY: &str = "a sweep would have too many states to keep";
/// What a state takes for each of its words while its layer is built.
const BYTES_TO_BUILD: usize = 96;

pub struct Trellis {
    problem: Problem,
    /// The variable of each layer.
    vars: Vec<usize>,
    /// Each leads to the nodes of the next, and the last to one terminal. Only arcs of best paths from a node are left.
    layers: Vec<Vec<Arcs>>,
    best: Option<i64>,
    /// The paths from each node to the terminal, whose layer is the last.
    paths: Vec<Values>,
}

impl Trellis {
    /// Ignores the key. Declines if the states are too many to keep.
    pub fn new(model: &Model, control: &Control) -> Run<Self> {
        Self::within(model, usize::MAX, control)
    }

    /// Like [`new`](Self::new), with a lower limit on the states of all layers together.
    pub fn within(model: &Model, most_states: usize, control: &Control) -> Run<Self> {
        let problem = Problem::new(&Model { key: None, ..model.clone() }, control)?;
        let Plan { programme, forecast, .. } = Plan::quick(&problem, control)?;
        let most_states = most_states.min(MOST_STATES);
        if forecast.states > most_states as f64 {
            return decline(TOO_MANY);
        }
        let mut layers = with_words!(programme.words, unroll(&programme, most_states, &Pace::new(control)))?;
        let gains = keep_best_arcs(&mut layers, &programme, control)?;
        let best = gains.map(|gains| problem.model().score.as_ref().map_or(0, |score| score.offset) + gains as i64);
        let mut paths = vec![Values::start(Goal::Count)];
        for layer in layers.iter().rev() {
            let links = arcs_of(layer).map(|[from, to]| Link { from: to, to: from, path: 0 });
            let above = carried(paths.last_mut().expect("the terminal has its paths"), links, layer.len(), control)?;
            paths.push(above);
        }
        paths.reverse();
        Ok(Self { problem, vars: programme.vars.clone(), layers, best, paths })
    }

    /// The score of the solutions, unless there is none.
    pub fn best(&self) -> Option<i64> {
        self.best
    }

    pub fn count(&self) -> BigUint {
        self.paths_from(0, 0)
    }

    /// For each primary variable, the solutions in which it is true.
    pub fn marginals(&self, control: &Control) -> Run<Vec<BigUint>> {
        if self.best.is_none() {
            return Ok(vec![BigUint::ZERO; self.problem.primaries]);
        }
        let mut ways = Values::start(Goal::Count);
        let mut marginals = vec![BigUint::ZERO; self.problem.model().variables()];
        for ((layer, &var), below) in self.layers.iter().zip(&self.vars).zip(&self.paths[1..]) {
            let mut sum = vec![0; ways.stride + below.stride + 1];
            for (node, &[_, child]) in layer.iter().enumerate().filter(|(_, arcs)| arcs[1] != DEAD) {
                add_product(&mut sum, ways.record(node), below.record(child as usize));
            }
            marginals[var] = number(&sum);
            let links = arcs_of(layer).map(|[from, to]| Link { from, to, path: 0 });
            ways = carried(&mut ways, links, below.words.len() / below.stride, control)?;
        }
        let count = self.count();
        let restored = |replacement: &Replacement| match *replacement {
            Replacement::Fixed(value) => &count * u8::from(value),
            Replacement::Same(lit) if lit.is_positive() => marginals[lit.var()].clone(),
            Replacement::Same(lit) => &count - &marginals[lit.var()],
        };
        Ok(self.problem.reduced.replacements.iter().map(restored).collect())
    }

    /// The primary variables of a solution. `rank` is below the count.
    pub fn solution(&self, mut rank: BigUint) -> Vec<bool> {
        let (mut values, mut node) = (vec![false; self.problem.model().variables()], 0);
        for (time, (layer, &var)) in self.layers.iter().zip(&self.vars).enumerate() {
            let lower = self.paths_from(time + 1, layer[node][0]);
            values[var] = rank >= lower;
            if values[var] {
                rank -= lower;
            }
            node = layer[node][usize::from(values[var])] as usize;
        }
        self.problem.reduced.restore(&values)
    }

    /// Visits the primary variables of every solution, in the order of their ranks.
    pub fn each_solution(&self, visit: &mut dyn FnMut(&[bool]) -> Run<()>, control: &Control) -> Run<()> {
        let (mut values, pace) = (vec![false; self.problem.model().variables()], Pace::new(control));
        // Nodes still to go down from, each with its time and the value that leads to it.
        let mut open = Vec::from_iter(self.best.map(|_| (0, 0, false)));
        while let Some((time, node, value)) = open.pop() {
            if let Some(earlier) = usize::checked_sub(time, 1) {
                values[self.vars[earlier]] = value;
            }
            if let Some(layer) = self.layers.get(time) {
                let [low, high] = layer[node as usize];
                open.extend([(time + 1, high, true), (time + 1, low, false)].into_iter().filter(|arc| arc.1 != DEAD));
            } else {
                pace.tick(16 * values.len())?;
                visit(&self.problem.reduced.restore(&values))?;
            }
        }
        Ok(())
    }

    fn paths_from(&self, time: usize, node: u32) -> BigUint {
        if node == DEAD { BigUint::ZERO } else { number(self.paths[time].record(node as usize)) }
    }
}

fn unroll<const W: usize>(programme: &Programme, most_states: usize, pace: &Pace) -> Run<Vec<Vec<Arcs>>> {
    let (mut here, mut below, mut layers, mut states) = (StateSet::default(), StateSet::default(), Vec::new(), 0);
    here.reset(1);
    here.insert(&[0; W]);
    for step in &programme.steps {
        states += here.len();
        if states > most_states {
            return decline(TOO_MANY);
        }
        pace.control.reserve_if_large((BYTES_TO_BUILD * W * here.len()) as u64)?;
        below.reset(2 * here.len());
        let mut arcs = Vec::with_capacity(here.len());
        for some in here.words().as_chunks::<W>().0.chunks(1 << 10) {
            pace.tick(8 * some.len())?;
            let mut follow = |child: &State<W>, is_alive| if is_alive { below.insert(child) as u32 } else { DEAD };
            step.apply(
                some,
                |state| *state,
                |_, [low, high], alive| arcs.push([follow(&low, alive[0]), follow(&high, alive[1])]),
            );
        }
        layers.push(arcs);
        swap(&mut here, &mut below);
    }
    Ok(layers)
}

/// Kills each arc that is on no best path from its node to the terminal. Gives the gains of those from the root.
fn keep_best_arcs(layers: &mut [Vec<Arcs>], programme: &Programme, control: &Control) -> Run<Option<u64>> {
    let (mut below, pace) = (vec![Some(0)], Pace::new(control));
    for (layer, step) in layers.iter_mut().zip(&programme.steps).rev() {
        pace.tick(layer.len())?;
        let prune = |arcs: &mut Arcs| {
            let gains = [0, 1].map(|value| Some((*below.get(arcs[value] as usize)?)? + step.branches[value].gain));
            let best = gains[0].max(gains[1]);
            *arcs = [0, 1].map(|value| if best.is_some() && gains[value] == best { arcs[value] } else { DEAD });
            best
        };
        below = layer.iter_mut().map(prune).collect();
    }
    Ok(below[0])
}

/// The ends of the live arcs.
fn arcs_of(layer: &[Arcs]) -> impl Iterator<Item = [u32; 2]> {
    (0..).zip(layer).flat_map(|(node, arcs)| arcs.map(|child| [node, child])).filter(|&[_, child]| child != DEAD)
}

fn carried(old: &mut Values, links: impl Iterator<Item = Link>, new_states: usize, control: &Control) -> Run<Values> {
    control.check()?;
    control.reserve_if_large(8 * (new_states * (old.stride + 4)) as u64)?;
    let mut new = Values::default();
    Transfer { links: &links.collect_vec(), gains: &[], new_states }.carry(Goal::Count, old, &mut new);
    Ok(new)
}
