//! Takes out the arcs that no better solution uses, and the variables that are left with one value.

use super::{
    super::diagram::{Construction, DEAD, Diagram, Draft, ENDLESS},
    relaxation::{Priced, Relaxation},
};
use crate::{error::Run, run::Pace};

impl Relaxation {
    /// Drops every arc whose best path cannot score more than `best`. Returns whether any solution may be left.
    pub fn filter(&mut self, best: Option<i64>, pace: &Pace) -> Run<bool> {
        let Some(slack) = self.slack(best) else { return Ok(false) };
        let mut is_first_pass = true;
        loop {
            let mut has_changed = false;
            for priced in &mut self.diagrams {
                pace.tick(priced.shares.len())?;
                let has_fixed_step = priced.diagram.steps.iter().any(|&step| self.fixed[step as usize].is_some());
                if is_first_pass || has_fixed_step {
                    // Once a diagram has changed, its losses count from a lower best path, so the slack is still safe.
                    match filtered(priced, slack, &mut self.fixed, pace)? {
                        Some(Construction::Done(smaller)) => *priced = smaller,
                        Some(_) => return Ok(false),
                        None => continue,
                    }
                    has_changed = true;
                }
            }
            if !has_changed {
                self.diagrams.retain(|priced| !priced.shares.is_empty());
                let is_open = self.totals.iter_mut().all(|priced| priced.total.substitute(&self.fixed));
                self.totals.retain(|priced| !priced.total.terms.is_empty());
                return Ok(is_open);
            }
            // Going to and fro carries deductions quickly both ways.
            self.diagrams.reverse();
            is_first_pass = false;
        }
    }
}

/// Fixes the steps that the diagram forces, and gives it without them and its useless arcs. `None` if it has neither.
fn filtered(priced: &Priced, slack: u64, fixed: &mut [Option<bool>], pace: &Pace) -> Run<Option<Construction<Priced>>> {
    let Diagram { steps, graph } = &priced.diagram;
    let (mut draft, mut has_changed) = (Draft::default(), false);
    let (mut losses_to, mut losses_below) = (vec![0_u64], Vec::new());
    for (layer, &step) in steps.iter().enumerate() {
        pace.tick(2 * losses_to.len())?;
        losses_below.clear();
        losses_below.resize(graph.nodes(layer + 1).len(), ENDLESS);
        let (fixed, mut is_used) = (&mut fixed[step as usize], [false; 2]);
        for ((arcs, losses), so_far) in graph.arcs(layer).iter().zip(&priced.losses[graph.nodes(layer)]).zip(&losses_to)
        {
            let kept = [0, 1].map(|value| {
                let loss = so_far.saturating_add(losses[value]);
                if loss > slack || *fixed == Some(value == 0) {
                    return DEAD;
                }
                is_used[value] = true;
                losses_below[arcs[value] as usize] = losses_below[arcs[value] as usize].min(loss);
                arcs[value]
            });
            has_changed |= kept != *arcs;
            draft.push(kept);
        }
        draft.end_layer();
        if is_used != [true; 2] {
            (*fixed, has_changed) = (fixed.or(Some(is_used[1])), true);
        }
        std::mem::swap(&mut losses_to, &mut losses_below);
    }
    if !has_changed {
        return Ok(None);
    }
    let Construction::Done(graph) = draft.reduce(|layer| fixed[steps[layer] as usize], pace)? else {
        return Ok(Some(Construction::Empty));
    };
    let layers = steps.iter().copied().zip(priced.shares.iter().copied());
    let (steps, shares) = layers.filter(|&(step, _)| fixed[step as usize].is_none()).unzip();
    Ok(Some(Construction::Done(Priced::new(Diagram { steps, graph }, shares, pace)?)))
}
