//! The diagram of the paths that several diagrams all allow: a sweep through them that records its arcs.

use std::mem::swap;

use super::{Construction, DEAD, Diagram, Draft, StateSet, Timetable};
use crate::{error::Run, run::Pace};

/// A layer may be this many times as wide as the mean that is allowed. Most products that fail do so at once.
const PEAK_WIDTH: usize = 3;

/// Costs on the arcs of each diagram. A path may be left out if its costs add up to more than `most`.
pub struct ArcCosts<'a> {
    pub tables: Vec<&'a [[u64; 2]]>,
    pub most: u64,
}

/// It is too large if its layers have more than `mean_width` states on average.
pub fn product(diagrams: &[&Diagram], limit: &ArcCosts, mean_width: usize, pace: &Pace) -> Run<Construction<Diagram>> {
    let timetable = Timetable::new(diagrams);
    let steps: Vec<u32> = timetable.steps().map(|moves| moves[0].step).collect();
    let (mut states, mut children, mut draft) = (StateSet::default(), StateSet::default(), Draft::default());
    let (mut costs, mut child_costs, mut child) = (vec![0_u64], Vec::new(), vec![0; timetable.words]);
    let mut layers = Vec::new();
    states.reset(1);
    states.insert(&child);
    for moves in timetable.steps() {
        if states.len() > PEAK_WIDTH * mean_width || draft.size() > mean_width * steps.len() {
            return Ok(Construction::TooLarge);
        }
        pace.tick(states.len() * (moves.len() + timetable.words + 8))?;
        layers.clear();
        layers.extend(moves.iter().map(|next| {
            let graph = &diagrams[next.diagram].graph;
            let costs = &limit.tables[next.diagram][graph.nodes(next.layer)];
            (next.field, graph.arcs(next.layer), costs)
        }));
        children.reset(2 * states.len());
        child_costs.clear();
        for (state, &cost) in states.words().chunks_exact(timetable.words).zip(&costs) {
            let mut arcs = [DEAD; 2];
            for value in 0..2 {
                let (mut cost, mut is_alive) = (cost, true);
                child.iter_mut().zip(state).for_each(|(to, from)| *to = *from);
                for &(field, arcs, costs) in &layers {
                    let node = field.get(state);
                    field.change(&mut child, node, arcs[node as usize][value]);
                    is_alive &= arcs[node as usize][value] != DEAD;
                    cost = cost.saturating_add(costs[node as usize][value]);
                }
                if is_alive && cost <= limit.most {
                    let number =
                        if let [word] = child[..] { children.insert(&[word]) } else { children.insert(&child) };
                    match child_costs.get_mut(number) {
                        Some(least) => *least = cost.min(*least),
                        None => child_costs.push(cost),
                    }
                    arcs[value] = number as u32;
                }
            }
            draft.push(arcs);
        }
        draft.end_layer();
        swap(&mut states, &mut children);
        swap(&mut costs, &mut child_costs);
    }
    Ok(draft.reduce(|_| None, pace)?.map(|graph| Diagram { steps, graph }))
}
