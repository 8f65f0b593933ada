//! The order of the steps, along one of the model's hints.
//!
//! Parts that only a global sum connects are taken one after another. No state then spans two parts, and the sum
//! carries over.

use itertools::Itertools;

use super::Lease;
use crate::{
    error::Run,
    model::{self, DisjointSets, Gate, Islands, Lists, Lit, Model},
    run::Pace,
};

/// The count of variables in play is a rough guide, so a later hint has to beat an earlier one by this factor.
const CLEAR_GAIN: f64 = 0.8;
/// On a model with more literals, trying every hint would hold up the first bound.
const MOST_LITERALS_TO_COMPARE: usize = 1 << 17;

/// When the output of an `And` gate is decided. Any other helper follows its last input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    AfterInputs,
    /// After its primary inputs, and checked later. A chain of gates that runs against the sweep, such as a blocked
    /// ray, then needs one guess in place of all its cells.
    Guessed,
}

pub struct StepOrder {
    pub name: &'static str,
    /// The step of each variable.
    steps: Vec<u32>,
    /// The variable of each step.
    pub vars: Vec<usize>,
    /// For each step, its part and its *lane*: a line along the direction of the sweep, such as a column.
    pub lanes: Vec<[usize; 2]>,
}

impl StepOrder {
    /// Along the hint that keeps the fewest variables in play at once.
    pub fn of(model: &Model, pace: &Pace) -> Run<Self> {
        let links = Links::of(model, pace)?;
        let as_numbered = model::Order::new("in the model's order", |var| [var, 0]);
        let mut best = links.along(model.orders.first().unwrap_or(&as_numbered), Timing::AfterInputs, pace)?;
        if model.size() <= MOST_LITERALS_TO_COMPARE {
            let mut least = links.most_in_play(&best, pace)?;
            for hint in model.orders.iter().skip(1) {
                let order = links.along(hint, Timing::AfterInputs, pace)?;
                let in_play = links.most_in_play(&order, pace)?;
                if (in_play as f64) < CLEAR_GAIN * least as f64 {
                    (best, least) = (order, in_play);
                }
            }
        }
        Ok(best)
    }

    pub fn step(&self, var: usize) -> u32 {
        self.steps[var]
    }
}

/// The sets of nearby variables that constraints and gates tie together.
pub struct Links<'a> {
    pub(super) model: &'a Model,
    links: Lists<usize>,
    count: usize,
    /// For each variable, the first of its part.
    parts: Vec<usize>,
}

impl<'a> Links<'a> {
    pub fn of(model: &'a Model, pace: &Pace) -> Run<Self> {
        let (mut links, mut parts) = (Lists::default(), DisjointSets::new(model.variables()));
        let (mut count, mut vars) = (0, Vec::new());
        let mut link = |lits: &mut dyn Iterator<Item = Lit>| {
            vars.clear();
            vars.extend(lits.map(Lit::var));
            if vars.len() <= model.local_size {
                parts.join(vars.iter().copied());
                links.push(vars.iter().copied());
                count += 1;
            }
            pace.tick(vars.len())
        };
        model.constraints.iter().try_for_each(|constraint| link(&mut constraint.lits()))?;
        model.islands().flat_map(Islands::linked_lits).try_for_each(|pair| link(&mut pair.into_iter()))?;
        model.definitions().try_for_each(|(output, gate)| link(&mut gate.inputs().chain([output])))?;
        Ok(Self { model, links, count, parts: numbered(&parts.roots()) })
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[usize]> {
        (0..self.count).map(|link| &self.links[link])
    }

    pub fn along(&self, hint: &model::Order, timing: Timing, pace: &Pace) -> Run<StepOrder> {
        let (primaries, parts) = (self.model.primaries, &self.parts);
        let mut starts = vec![[usize::MAX; 2]; primaries];
        let places = (0..primaries).map(|var| hint.place(var)).collect_vec();
        places.iter().zip(parts).for_each(|(&place, &part)| starts[part] = starts[part].min(place));
        let mut places = (0..primaries).map(|var| (starts[parts[var]], parts[var], places[var], var)).collect_vec();
        for (output, gate) in self.model.definitions() {
            let is_guessed = timing == Timing::Guessed && matches!(gate, Gate::And(_));
            let inputs = gate.inputs().map(|input| (is_guessed && input.var() < primaries, places[input.var()]));
            let (_, (start, part, place, _)) = inputs.max().unwrap_or_default();
            places.push((start, part, place, output.var()));
        }
        pace.tick(8 * places.len())?;
        places.sort_unstable();
        let (vars, lanes): (Vec<_>, _) = places.iter().map(|&(_, part, [_, lane], var)| (var, [part, lane])).unzip();
        let mut steps = vec![0; vars.len()];
        (0..).zip(&vars).for_each(|(step, &var)| steps[var] = step);
        Ok(StepOrder { name: hint.name, steps, vars, lanes })
    }

    /// The most variables at any step that are decided, and linked to one that is not.
    fn most_in_play(&self, order: &StepOrder, pace: &Pace) -> Run<usize> {
        let mut last_use = order.steps.clone();
        for link in self.iter() {
            pace.tick(link.len())?;
            let end = link.iter().map(|&var| order.steps[var]).max().unwrap_or(0);
            link.iter().for_each(|&var| last_use[var] = last_use[var].max(end));
        }
        let leases = order.steps.iter().zip(last_use).map(|(&first, last)| Lease::new(first, last, 1));
        Ok(Lease::widths(leases, order.steps.len()).into_iter().max().unwrap_or(0) as usize)
    }
}

/// Renames each set by its first member.
fn numbered(roots: &[usize]) -> Vec<usize> {
    let mut firsts = vec![None; roots.len()];
    roots.iter().enumerate().map(|(member, &root)| *firsts[root].get_or_insert(member)).collect()
}
