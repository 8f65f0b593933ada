//! Counts the solutions by their key, with one unit for each orbit of the variables under the model's symmetries.
//!
//! A unit has the solutions that meet its orbit and no earlier one. It visits only those that hold the orbit's first
//! member. If they hold j of its m members, each stands for m / j solutions.

use std::borrow::Cow;

use fastrand::Rng;
use itertools::Itertools;
use num_bigint::BigUint;

use super::{
    cardinalities::Cardinalities,
    goal::{Census, Goal},
    node::PartialChoice,
    search::DepthFirst,
    targets::Targets,
};
use crate::{
    bits::Bits,
    engine::{Counter, Worker},
    error::Run,
    model::{DisjointSets, Model},
    run::{Control, Pace},
    tally::Tally,
};

/// The random paths of a forecast.
const PATHS: usize = 24;
/// Seconds for a node, and for each word of each gate that it reads.
const NODE: f64 = 300e-9;
const GATE_WORD: f64 = 4e-9;

pub struct OrbitCounter<'a, const W: usize> {
    model: Cow<'a, Model>,
    cardinalities: Cardinalities<W>,
    orbits: Vec<Bits<W>>,
    seconds: f64,
}

impl<'a, const W: usize> OrbitCounter<'a, W> {
    /// The model has no score, parity or islands.
    pub fn new(model: Cow<'a, Model>, cardinalities: Cardinalities<W>, control: &Control) -> Run<Self> {
        let mut sets = DisjointSets::new(model.primaries);
        for images in &model.symmetries {
            images.iter().enumerate().for_each(|(var, &image)| sets.join([var, image as usize]));
        }
        let roots = sets.roots();
        let orbit = |&root: &usize| roots.iter().positions(|&other| other == root).collect::<Bits<W>>();
        // The orbit of a banned variable is in no solution.
        let orbits = roots.iter().unique().map(orbit).filter(|orbit| cardinalities.free.includes(orbit)).collect();
        let mut counter = Self { model, cardinalities, orbits, seconds: 0.0 };
        counter.seconds = counter.forecast(control)?;
        Ok(counter)
    }

    fn targets(&self) -> Run<Targets<'_, W>> {
        Targets::of(&self.model, self.model.key.as_ref(), &self.cardinalities)
    }

    fn root(&self, unit: usize, targets: &Targets<W>) -> PartialChoice<'static, W> {
        let first = self.orbits[unit].first().expect("no orbit is empty");
        let free = self.orbits[unit..].iter().fold(Bits::EMPTY, |free, &orbit| free | orbit);
        PartialChoice { chosen: Bits::only(first), free: free - targets.conflicts[first], symmetries: Vec::new() }
    }

    fn walk<'t>(&self, orbit: Bits<W>, targets: &'t Targets<W>) -> DepthFirst<'t, W> {
        DepthFirst::new(targets, self.cardinalities.capacity(), Goal::All(Census::new(orbit)))
    }

    fn forecast(&self, control: &Control) -> Run<f64> {
        let (targets, pace, mut rng) = (self.targets()?, Pace::new(control), Rng::with_seed(1));
        let (units, mut seconds) = (self.orbits.len(), 0.0);
        let node_seconds = |gates: usize| NODE + GATE_WORD * (gates * W) as f64;
        for unit in (0..PATHS).map(|path| path * units / PATHS).filter(|&unit| unit < units) {
            let mut walk = self.walk(self.orbits[unit], &targets);
            seconds += walk.guess_cost(self.root(unit, &targets), node_seconds, &mut rng, &pace)?;
        }
        Ok(seconds * units as f64 / PATHS as f64)
    }

    fn count(&self, unit: usize, control: &Control) -> Run<Tally> {
        let (model, mut tally) = (&*self.model, Tally::default());
        let Some(&orbit) = self.orbits.get(unit) else {
            let empty = vec![false; model.primaries];
            let key = model.key.as_ref().map_or(0, |key| key.value(&model.extend(&empty)));
            tally.add(0, key, u8::from(model.score_if_solution(&empty).is_some()).into());
            return Ok(tally);
        };
        let targets = self.targets()?;
        let mut walk = self.walk(orbit, &targets);
        walk.start(self.root(unit, &targets))?;
        walk.next_at(usize::MAX, &Pace::new(control))?;
        let Goal::All(census) = walk.judge.goal else { unreachable!("the walk was made to count") };
        for ((key, in_orbit), solutions) in census.counts {
            tally.add(0, key, BigUint::from(solutions) * orbit.len() / in_orbit);
        }
        Ok(tally)
    }
}

impl<const W: usize> Counter for OrbitCounter<'_, W> {
    /// The last one is the solution with no true variable.
    fn units(&self) -> u64 {
        self.orbits.len() as u64 + 1
    }

    fn split_version(&self) -> u32 {
        1
    }

    fn signature(&self) -> Vec<u64> {
        let members = |orbit: &Bits<W>| orbit.iter().chain([self.model.primaries]);
        self.orbits.iter().flat_map(members).map(|var| var as u64).collect()
    }

    fn cost(&self) -> f64 {
        self.seconds
    }

    fn is_of_later_release(&self) -> bool {
        true
    }

    fn worker(&self) -> Worker<'_> {
        Box::new(|unit, control| self.count(unit as usize, control))
    }
}
