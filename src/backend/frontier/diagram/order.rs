//! The order of the steps: the model's hint that keeps the fewest variables in play at once.
//!
//! Parts that only a global sum connects are taken one after another, and a helper follows its last input.

use itertools::Itertools;

use crate::{
    error::Run,
    model::{self, DisjointSets, Islands, Lists, Lit, Model},
    run::Pace,
};

/// The count of variables in play is a rough guide, so a later hint has to beat an earlier one by this factor.
const CLEAR_GAIN: f64 = 0.8;
/// On a model with more literals, trying every hint would hold up the first bound.
const MOST_LITERALS_TO_COMPARE: usize = 1 << 17;

pub struct StepOrder {
    pub name: &'static str,
    /// The step of each variable.
    steps: Vec<u32>,
    /// For each step, its part and its *lane*: a line along the direction of the sweep, such as a column.
    pub lanes: Vec<[usize; 2]>,
}

impl StepOrder {
    pub fn of(model: &Model, pace: &Pace) -> Run<Self> {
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
        let (parts, links) = (numbered(&parts.roots()), (0..count).map(|link| &links[link]).collect_vec());

        let as_numbered = model::Order::new("in the model's order", |var| [var, 0]);
        let mut best = Self::along(model.orders.first().unwrap_or(&as_numbered), model, &parts, pace)?;
        if model.size() <= MOST_LITERALS_TO_COMPARE {
            let mut least = best.most_in_play(&links, pace)?;
            for hint in model.orders.iter().skip(1) {
                let order = Self::along(hint, model, &parts, pace)?;
                let in_play = order.most_in_play(&links, pace)?;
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

    fn along(hint: &model::Order, model: &Model, parts: &[usize], pace: &Pace) -> Run<Self> {
        let mut places = (0..model.primaries).map(|var| (parts[var], hint.place(var), var)).collect_vec();
        for (output, gate) in model.definitions() {
            let (part, place, _) = gate.inputs().map(|input| places[input.var()]).max().unwrap_or_default();
            places.push((part, place, output.var()));
        }
        pace.tick(8 * places.len())?;
        places.sort_unstable();
        let mut steps = vec![0; places.len()];
        (0..).zip(&places).for_each(|(step, &(.., var))| steps[var] = step);
        Ok(Self { name: hint.name, steps, lanes: places.iter().map(|&(part, [_, lane], _)| [part, lane]).collect() })
    }

    /// The most variables at any step that are decided, and linked to one that is not.
    fn most_in_play(&self, links: &[&[usize]], pace: &Pace) -> Run<usize> {
        let mut last_use = self.steps.clone();
        for link in links {
            pace.tick(link.len())?;
            let end = link.iter().map(|&var| self.steps[var]).max().unwrap_or(0);
            link.iter().for_each(|&var| last_use[var] = last_use[var].max(end));
        }
        let mut leaving = vec![0; last_use.len()];
        last_use.iter().for_each(|&step| leaving[step as usize] += 1);
        let in_play = leaving.iter().scan(0, |in_play, leaving| {
            *in_play = *in_play + 1 - leaving;
            Some(*in_play)
        });
        Ok(in_play.max().unwrap_or(0))
    }
}

/// Renames each set by its first member.
fn numbered(roots: &[usize]) -> Vec<usize> {
    let mut firsts = vec![None; roots.len()];
    roots.iter().enumerate().map(|(member, &root)| *firsts[root].get_or_insert(member)).collect()
}
