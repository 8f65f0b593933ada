//! A demand on islands as a diagram: the frontier-based search of Kawahara, Inoue, Iwashita and Minato.
//!
//! A state knows each unfinished island only by its *shore*, which is its undecided neighbours, and by its weight.

use std::mem::swap;

use itertools::Itertools;

use super::{Construction, DEAD, Diagram, Draft, StateSet, StepOrder};
use crate::{
    error::Run,
    model::{Bit, Islands, Measure},
    run::Pace,
};

/// An island is one word: a bit for each vertex of its shore, and above those its weight.
const SHORE_BITS: u32 = 52;
const SHORE: u64 = (1 << SHORE_BITS) - 1;
const HEAVIEST: i64 = (1 << (u64::BITS - SHORE_BITS)) - 1;
/// No layer may have more than this many times its share of the nodes that are allowed.
const PEAK_SHARE: usize = 4;

/// The decision of one vertex.
struct Visit {
    step: u32,
    member: Bit,
    /// Its bit in the shores, or none if it comes before all its neighbours.
    own: u64,
    /// The bits of the neighbours that come later.
    shore: u64,
    weight: i64,
}

/// It is too large with more than `most_nodes` before it is reduced.
pub fn diagram(islands: &Islands, order: &StepOrder, most_nodes: usize, pace: &Pace) -> Run<Construction<Diagram>> {
    let is_weighed = islands.measure == Measure::Weight;
    let is_light = !is_weighed || islands.min <= HEAVIEST && (islands.max <= HEAVIEST || islands.max == i64::MAX);
    pace.tick(islands.graph.size())?;
    let Some(visits) = visits(islands, order).filter(|_| is_light) else { return Ok(Construction::TooLarge) };
    let layers = visits.chunk_by(|a, b| a.step == b.step).collect_vec();
    let (mut states, mut children, mut draft) = (StateSet::default(), StateSet::default(), Draft::default());
    // A state is the number of finished islands, the unfinished ones in order, and zeros.
    let (mut length, mut longest, mut child) = (1, 1, Vec::new());
    states.reset(1);
    states.insert(&[0]);
    for (place, layer) in layers.iter().enumerate() {
        if draft.size() + states.len() > most_nodes || states.len() * layers.len() > PEAK_SHARE * most_nodes {
            return Ok(Construction::TooLarge);
        }
        let (child_length, is_last) = (longest + layer.len(), place + 1 == layers.len());
        pace.control.reserve_if_large((2 * states.len() * child_length * size_of::<u64>()) as u64)?;
        children.reset(2 * states.len());
        longest = 1;
        for state in states.words().chunks_exact(length) {
            pace.tick(8 * child_length * layer.len())?;
            draft.push([false, true].map(|value| {
                child.clear();
                child.push(state[0]);
                child.extend(state[1..].iter().take_while(|&&island| island != 0));
                if !layer.iter().all(|visit| visit.apply(islands, value, &mut child)) || !settle(islands, &mut child) {
                    return DEAD;
                }
                if is_last {
                    return if is_weighed || child[0] as i64 >= islands.min { 0 } else { DEAD };
                }
                longest = longest.max(child.len());
                child.resize(child_length, 0);
                children.insert(&child) as u32
            }));
        }
        draft.end_layer();
        swap(&mut states, &mut children);
        length = child_length;
    }
    let steps = layers.iter().map(|layer| layer[0].step).collect();
    Ok(draft.reduce(|_| None, pace)?.map(|graph| Diagram { steps, graph }))
}

/// The vertices in the order of their steps. `None` if the shores need too many bits.
fn visits(islands: &Islands, order: &StepOrder) -> Option<Vec<Visit>> {
    let graph = &islands.graph;
    let own_step = |vertex: usize| graph.members[vertex].lit().map(|lit| order.step(lit.var()));
    let last_step = graph.vertices().filter_map(own_step).max()?;
    // A known member comes just after its first neighbour.
    let time = |vertex: usize| match own_step(vertex) {
        Some(step) => (step, false),
        None => (graph.neighbours(vertex).filter_map(own_step).min().unwrap_or(last_step), true),
    };
    let (mut bits, mut is_decided, mut taken) = (vec![0; graph.members.len()], vec![false; graph.members.len()], 0_u64);
    let visit = |vertex: usize| {
        is_decided[vertex] = true;
        taken &= !bits[vertex];
        let mut shore = 0;
        for other in graph.neighbours(vertex).filter(|&other| !is_decided[other]) {
            if bits[other] == 0 {
                bits[other] = Some(1 << taken.trailing_ones()).filter(|&bit| bit <= SHORE)?;
                taken |= bits[other];
            }
            shore |= bits[other];
        }
        let weight = if islands.measure == Measure::Weight { islands.weights[vertex].min(HEAVIEST + 1) } else { 0 };
        Some(Visit { step: time(vertex).0, member: graph.members[vertex], own: bits[vertex], shore, weight })
    };
    graph.vertices().sorted_by_cached_key(|&vertex| time(vertex)).map(visit).collect()
}

impl Visit {
    /// Returns whether the demand can still be met.
    #[inline(always)]
    fn apply(&self, islands: &Islands, value: bool, state: &mut Vec<u64>) -> bool {
        let is_member = self.member.lit().is_none_or(|lit| lit.is_positive() == value);
        let (mut shore, mut weight, mut place) = (self.shore, self.weight, 1);
        while let Some(&island) = state.get(place) {
            if island & self.own == 0 {
                place += 1;
            } else if is_member {
                state.swap_remove(place);
                (shore, weight) = (shore | island & SHORE & !self.own, weight + (island >> SHORE_BITS) as i64);
            } else if island & SHORE == self.own {
                state.swap_remove(place);
                if !finish(islands, (island >> SHORE_BITS) as i64, state) {
                    return false;
                }
            } else {
                state[place] &= !self.own;
                place += 1;
            }
        }
        if !is_member {
            return true;
        }
        if shore == 0 || weight > islands.max {
            return finish(islands, weight, state);
        }
        // With no upper bound, all weights that are enough are alike.
        let weight = if islands.max == i64::MAX { weight.min(islands.min) } else { weight };
        state.push(shore | (weight as u64) << SHORE_BITS);
        true
    }
}

/// Accounts for an island that can grow no more, and says whether it is allowed.
fn finish(islands: &Islands, weight: i64, state: &mut [u64]) -> bool {
    state[0] += u64::from(islands.measure == Measure::Number);
    islands.measure == Measure::Number || (islands.min..=islands.max).contains(&weight)
}

/// Gives the state its one form, and says whether the demand can still be met.
#[inline(always)]
fn settle(islands: &Islands, state: &mut Vec<u64>) -> bool {
    state[1..].sort_unstable();
    let at_least = state[0] as i64 + i64::from(state.len() > 1);
    match (islands.measure, islands.max) {
        (Measure::Number, i64::MAX) if at_least >= islands.min => {
            state.clear();
            state.push(islands.min as u64);
        }
        (Measure::Number, max) => return at_least <= max,
        (Measure::Weight, i64::MAX) => {
            // The islands that are heavy enough come last, and may as well be one.
            while let [_, .., earlier, last] = &mut state[..]
                && (*earlier >> SHORE_BITS) as i64 == islands.min
            {
                *earlier |= *last;
                state.pop();
            }
        }
        (Measure::Weight, _) => {}
    }
    true
}
