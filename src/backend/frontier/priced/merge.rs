//! Joins diagrams into strips that run along the sweep.
//!
//! A strip's best path obeys all of its rules at once, so the ceiling falls, and a state has fewer nodes to move. Its
//! size grows with its breadth alone. This is the mini-bucket bound of Dechter and Rish, with prices between the buckets.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{
    super::diagram::{ArcCosts, Construction, Diagram, Timetable, product},
    relaxation::{Priced, Relaxation},
};
use crate::{
    error::Run,
    run::{Control, Pace, queue::share},
};

/// Joining fewer nodes than this is not worth a thread.
const PARALLEL_NODES: usize = 1 << 14;
/// A diagram waits for its best partner rather than take one with less than this share of the overlap.
const NEARLY_BEST: f64 = 0.9;
/// A diagram with less than this share of another's steps is on a smaller scale, as a strip is beside a global sum.
const SAME_SCALE: f64 = 0.25;
/// A pass halves the number of diagrams, unless one long diagram is taking in many short ones, one at a time.
const MOST_PASSES: usize = 24;
/// What a node takes at most, with its draft, losses and messages.
const NODE_BYTES: u64 = 64;

impl Relaxation {
    /// Joins pairs with much overlap for as long as the products stay within `mean_width`, and leaves out paths that
    /// cannot score more than `best`. Returns whether any solution may be left.
    pub fn merge(&mut self, best: Option<i64>, mean_width: usize, control: &Control) -> Run<bool> {
        let mut is_full = vec![false; self.diagrams.len()];
        for _ in 0..MOST_PASSES {
            let Some(slack) = self.slack(best) else { return Ok(false) };
            let pairs = self.pairs(&is_full, mean_width, &Pace::new(control))?;
            if pairs.is_empty() {
                return Ok(true);
            }
            let members = || pairs.iter().flatten().map(|&member| &self.diagrams[member]);
            let layers: usize = members().map(|priced| priced.shares.len()).sum();
            if control.reserve_if_large(layers as u64 * mean_width as u64 * NODE_BYTES).is_err() {
                // The strips stay as they are, and the sweep gets what memory is left.
                return Ok(true);
            }
            let nodes: usize = members().map(|priced| priced.diagram.graph.size()).sum();
            let threads = if nodes < PARALLEL_NODES { 1 } else { control.threads.min(pairs.len()) };
            let products = share(&pairs, 0..threads, |_, queue| {
                let pace = Pace::new(control);
                let join =
                    |pair: [usize; 2]| joined(&pair.map(|member| &self.diagrams[member]), slack, mean_width, &pace);
                queue.map(|&pair| Ok((pair, join(pair)?))).collect::<Run<Vec<_>>>()
            })?;
            let mut is_gone = vec![false; is_full.len()];
            for ([first, second], built) in products.into_iter().flatten() {
                match built {
                    Construction::Done(priced) => (self.diagrams[first], is_gone[second]) = (priced, true),
                    Construction::Empty => return Ok(false),
                    Construction::TooLarge => (is_full[first], is_full[second]) = (true, true),
                }
            }
            let left = self.diagrams.drain(..).zip(is_full).zip(is_gone).filter(|(_, is_gone)| !is_gone);
            (self.diagrams, is_full) = left.map(|(left, _)| left).unzip();
        }
        Ok(true)
    }

    /// A matching of diagrams, greedy by the share of their steps that they have in common.
    fn pairs(&self, is_full: &[bool], mean_width: usize, pace: &Pace) -> Run<Vec<[usize; 2]>> {
        let is_open = |index: usize| {
            let Diagram { steps, graph } = &self.diagrams[index].diagram;
            !is_full[index] && graph.size() <= mean_width * steps.len()
        };
        let open = (0..is_full.len()).filter(|&index| is_open(index)).collect_vec();
        let diagrams = open.iter().map(|&index| &self.diagrams[index].diagram).collect_vec();
        let timetable = Timetable::new(&diagrams);
        let mut holders = vec![&[][..]; self.weights.len()];
        timetable.steps().for_each(|moves| holders[moves[0].step as usize] = moves);
        let (mut common, mut neighbours, mut candidates) = (vec![0; open.len()], Vec::new(), Vec::new());
        let mut best_overlap = vec![0.0; open.len()];
        for (first, Diagram { steps, .. }) in diagrams.iter().enumerate() {
            for &step in steps {
                pace.tick(holders[step as usize].len())?;
                for other in holders[step as usize].iter().filter(|other| other.diagram != first) {
                    neighbours.extend((common[other.diagram] == 0).then_some(other.diagram));
                    common[other.diagram] += 1;
                }
            }
            let overlaps = neighbours.drain(..).map(|second| {
                let common = std::mem::take(&mut common[second]);
                (overlap(common, [steps.len(), diagrams[second].steps.len()]), second)
            });
            let overlaps = overlaps.collect_vec();
            best_overlap[first] = overlaps.iter().fold(0.0, |best, &(overlap, _)| overlap.max(best));
            let earlier = overlaps.into_iter().filter(|&(_, second)| second < first);
            let good = earlier
                .filter(|&(overlap, second)| overlap >= NEARLY_BEST * best_overlap[first].max(best_overlap[second]));
            candidates.extend(good.map(|(overlap, second)| (Reverse(overlap.to_bits()), second, first)));
        }
        candidates.sort_unstable();
        let (mut is_taken, mut pairs) = (vec![false; open.len()], Vec::new());
        for (_, first, second) in candidates {
            if !is_taken[first] && !is_taken[second] {
                (is_taken[first], is_taken[second]) = (true, true);
                pairs.push([open[first], open[second]]);
            }
        }
        Ok(pairs)
    }
}

/// The product of the diagrams, with their shares added up, and without the paths that lose more than `slack`.
pub fn joined(group: &[&Priced], slack: u64, mean_width: usize, pace: &Pace) -> Run<Construction<Priced>> {
    let limit = ArcCosts { tables: group.iter().map(|priced| &priced.losses[..]).collect(), most: slack };
    let diagrams = group.iter().map(|priced| &priced.diagram).collect_vec();
    let diagram = match product(&diagrams, &limit, mean_width, pace)? {
        Construction::Done(diagram) => diagram,
        Construction::Empty => return Ok(Construction::Empty),
        Construction::TooLarge => return Ok(Construction::TooLarge),
    };
    let mut shares = vec![0; diagram.steps.len()];
    for (step, share) in group.iter().flat_map(|priced| priced.diagram.steps.iter().zip(&priced.shares)) {
        shares[diagram.steps.partition_point(|earlier| earlier < step)] += share;
    }
    Priced::new(diagram, shares, pace).map(Construction::Done)
}

/// The share of their steps that two diagrams have in common. One that lies within the other is cheap to take in, and
/// comes first if they are on the same scale.
fn overlap(common: usize, lengths: [usize; 2]) -> f64 {
    let share = common as f64 / (lengths[0] + lengths[1] - common) as f64;
    if lengths.contains(&common) && share >= SAME_SCALE { 1.0 + share } else { share }
}
