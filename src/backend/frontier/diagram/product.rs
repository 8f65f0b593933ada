//! The diagram of the paths that several diagrams all allow: a sweep through them that records its arcs.

use std::mem::swap;

use super::{Construction, DEAD, Diagram, Draft, Layer, StateSet, Timetable};
use crate::{error::Run, run::Pace};

/// A layer may be this many times as wide as the mean that is allowed. Most products that fail do so at once.
const PEAK_WIDTH: usize = 3;

/// Costs on the arcs of each diagram. A path may be left out if its costs add up to more than `most`.
pub struct ArcCosts<'a> {
    pub tables: Vec<&'a [[u64; 2]]>,
    /// Less than [`ENDLESS`](super::ENDLESS), which is what a dead arc costs.
    pub most: u64,
}

/// The states between two steps, each with the least cost of reaching it.
#[derive(Default)]
struct Reached {
    states: StateSet,
    costs: Vec<u64>,
}

/// It is too large if its layers have more than `mean_width` states on average.
pub fn product(diagrams: &[&Diagram], costs: &ArcCosts, mean_width: usize, pace: &Pace) -> Run<Construction<Diagram>> {
    let timetable = Timetable::new(diagrams);
    let steps: Vec<u32> = timetable.steps().map(|moves| moves[0].step).collect();
    let (mut here, mut below, mut draft) = (Reached::default(), Reached::default(), Draft::default());
    let (mut layers, mut low, mut high) = (Vec::new(), vec![0; timetable.words], vec![0; timetable.words]);
    here.reset(1);
    here.add(&low, 0);
    for moves in timetable.steps() {
        if here.costs.len() > PEAK_WIDTH * mean_width || draft.size() > mean_width * steps.len() {
            return Ok(Construction::TooLarge);
        }
        layers.clear();
        layers.extend(moves.iter().map(|next| next.through(diagrams[next.diagram], costs.tables[next.diagram])));
        below.reset(2 * here.costs.len());
        for (state, &cost) in here.states.words().chunks_exact(timetable.words).zip(&here.costs) {
            pace.tick(layers.len() + state.len() + 12)?;
            draft.push(match state {
                // States of one word get code of their own, which keeps them in registers.
                &[word] => below.add_children(&[word], cost, &layers, [&mut [0], &mut [0]], costs.most),
                _ => below.add_children(state, cost, &layers, [&mut low, &mut high], costs.most),
            });
        }
        draft.end_layer();
        swap(&mut here, &mut below);
    }
    Ok(draft.reduce(|_| None, pace)?.map(|graph| Diagram { steps, graph }))
}

impl Reached {
    fn reset(&mut self, most: usize) {
        self.states.reset(most);
        self.costs.clear();
    }

    #[inline(always)]
    fn add(&mut self, state: &[u64], cost: u64) -> u32 {
        let number = self.states.insert(state);
        match self.costs.get_mut(number) {
            Some(least) => *least = cost.min(*least),
            None => self.costs.push(cost),
        }
        number as u32
    }

    #[inline(always)]
    fn add_children(
        &mut self,
        state: &[u64],
        cost: u64,
        layers: &[Layer],
        room: [&mut [u64]; 2],
        most: u64,
    ) -> [u32; 2] {
        let [low, high] = room;
        let costs = Layer::branch(layers, state, cost, [low, high]);
        let low = if costs[0] <= most { self.add(low, costs[0]) } else { DEAD };
        let high = if costs[1] <= most { self.add(high, costs[1]) } else { DEAD };
        [low, high]
    }
}
