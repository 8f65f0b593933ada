//! A Lagrangian decomposition, in integers.
//!
//! Each variable's weight is split into *shares* among the diagrams that hold it. Whatever the split, no solution gains
//! more than the diagrams' best paths together: the *ceiling*. An arc's *loss* is what taking it gives up of the best
//! path from its node, so a solution gains exactly the ceiling less the losses on its arcs.

use super::{
    super::diagram::{DEAD, Diagram, ENDLESS, Rules, StepOrder},
    gains::Gains,
    totals::PricedTotal,
};
use crate::{error::Run, model::Sum, run::Pace};

/// A diagram with a share for each layer, which the arcs for true gain.
#[derive(Clone)]
pub struct Priced {
    pub diagram: Diagram,
    pub shares: Vec<i64>,
    /// The gain of the best path.
    pub best: i64,
    pub losses: Vec<[u64; 2]>,
}

impl Priced {
    pub fn new(diagram: Diagram, shares: Vec<i64>, pace: &Pace) -> Run<Self> {
        let mut priced = Self { losses: vec![[0; 2]; diagram.graph.size()], diagram, shares, best: 0 };
        priced.find_losses(pace)?;
        Ok(priced)
    }

    /// Brings the best path and the losses up to date with the shares.
    pub fn find_losses(&mut self, pace: &Pace) -> Run<()> {
        let graph = &self.diagram.graph;
        let (mut best_from, mut best_below) = (Vec::new(), vec![0_i64]);
        for (layer, &share) in self.shares.iter().enumerate().rev() {
            pace.tick(graph.nodes(layer).len())?;
            best_from.clear();
            best_from.extend(graph.arcs(layer).iter().zip(&mut self.losses[graph.nodes(layer)]).map(
                |(arcs, losses)| {
                    let gain = |child: u32, share: i64| {
                        let below = best_below[(child as usize).min(best_below.len() - 1)];
                        if child == DEAD { i64::MIN } else { below + share }
                    };
                    let gains = [gain(arcs[0], 0), gain(arcs[1], share)];
                    let best = gains[0].max(gains[1]);
                    *losses = gains.map(|gain| if gain == i64::MIN { ENDLESS } else { best.abs_diff(gain) });
                    best
                },
            ));
            std::mem::swap(&mut best_from, &mut best_below);
        }
        self.best = best_below[0];
        Ok(())
    }
}

/// Holds every solution that beats the incumbent, but maybe no other. The magnitudes of all shares add up to an `i64`.
pub struct Relaxation {
    pub diagrams: Vec<Priced>,
    /// Each of their steps is in a diagram too.
    pub totals: Vec<PricedTotal>,
    /// For each step, what true gains.
    pub weights: Vec<i64>,
    /// The value of each step that is in no diagram.
    pub fixed: Vec<Option<bool>>,
    pub gains: Gains,
}

impl Relaxation {
    /// Splits each weight evenly among the diagrams.
    pub fn new(Rules { diagrams, totals }: Rules, score: &Sum, order: &StepOrder, pace: &Pace) -> Run<Self> {
        let (gains, mut weights, mut holders) =
            (Gains::of(score), vec![0; order.lanes.len()], vec![0; order.lanes.len()]);
        score.terms.iter().for_each(|&term| weights[order.step(term.lit.var()) as usize] = gains.gain_of(term));
        diagrams.iter().flat_map(|diagram| &diagram.steps).for_each(|&step| holders[step as usize] += 1);
        let fixed =
            weights.iter().zip(&holders).map(|(&weight, &holders)| (holders == 0).then_some(weight > 0)).collect();
        let mut left = weights.clone();
        let mut take_share = |step: usize| {
            let share = left[step] / holders[step];
            (left[step], holders[step]) = (left[step] - share, holders[step] - 1);
            share
        };
        let priced = diagrams.into_iter().map(|diagram| {
            let shares = diagram.steps.iter().map(|&step| take_share(step as usize)).collect();
            Priced::new(diagram, shares, pace)
        });
        let totals = totals.into_iter().map(|total| PricedTotal { total, price: 0 }).collect();
        Ok(Self { diagrams: priced.collect::<Run<_>>()?, totals, weights, fixed, gains })
    }

    pub fn ceiling(&self) -> i128 {
        let taken = self.weights.iter().zip(&self.fixed).filter(|(_, value)| **value == Some(true));
        let gains = taken.map(|(&weight, _)| weight).chain(self.diagrams.iter().map(|priced| priced.best));
        gains.map(i128::from).chain(self.totals.iter().map(PricedTotal::best)).sum()
    }

    /// The most that a solution may lose and still score more than `best`. `None` if there is no such solution.
    pub fn slack(&self, best: Option<i64>) -> Option<u64> {
        self.gains.slack(self.ceiling(), best)
    }

    pub fn nodes(&self) -> usize {
        self.diagrams.iter().map(|priced| priced.diagram.graph.size()).sum()
    }

    pub fn layers(&self) -> usize {
        self.diagrams.iter().map(|priced| priced.shares.len()).sum()
    }

    pub fn bare_diagrams(&self) -> Vec<&Diagram> {
        self.diagrams.iter().map(|priced| &priced.diagram).collect()
    }
}
