//! Sum-product messages in one diagram, where a path weighs exp(gain / temperature).
//!
//! Arcs are weighed by their losses and not their gains, so that the numbers stay in range at any temperature. Floats
//! only steer the choice of shares: no bound rests on them.

use super::{
    super::diagram::{ENDLESS, Graph},
    relaxation::Priced,
};
use crate::{error::Run, run::Pace};

/// Floors that keep every product clear of subnormal numbers, which are slow.
const LEAST_EXPONENT: f32 = -80.0;
const LEAST_MESSAGE: f64 = 1e-100;

#[derive(Default)]
pub struct Messages {
    weights: Vec<[f32; 2]>,
    /// Down to the current layer, the weight of the paths from the root to each node. Below it, that of the paths on to
    /// the terminal. Each layer has a scale of its own.
    sums: Vec<f64>,
    /// What scales the latest layer to a total of about 1.
    norm: f64,
    /// For each layer, the change of its share in gains of the temperature, and the exponential of that.
    pub shifts: Vec<f64>,
    factors: Vec<f64>,
}

impl Messages {
    pub fn bytes(nodes: usize, layers: usize) -> u64 {
        ((2 * nodes + 2 * layers) * size_of::<f64>()) as u64
    }

    /// Starts afresh from the present shares, at the root.
    pub fn reset(&mut self, priced: &Priced, temperature: f64, pace: &Pace) -> Run<()> {
        let (graph, coldness) = (&priced.diagram.graph, -1.0 / temperature as f32);
        let weight = |loss: u64| match loss {
            0 => 1.0,
            ENDLESS => 0.0,
            _ => (loss as i64 as f32 * coldness).max(LEAST_EXPONENT).exp(),
        };
        self.weights.resize(graph.size(), [0.0; 2]);
        self.sums.resize(graph.size() + 1, 1.0);
        (self.shifts, self.factors) = (vec![0.0; graph.layers()], vec![1.0; graph.layers()]);
        for layer in (0..graph.layers()).rev() {
            pace.tick(4 * graph.nodes(layer).len())?;
            graph.nodes(layer).for_each(|node| self.weights[node] = priced.losses[node].map(weight));
            self.go_up(graph, layer);
        }
        Ok(())
    }

    /// The logarithm of the odds that the layer's variable is true.
    pub fn log_odds(&self, graph: &Graph, layer: usize) -> f64 {
        let (nodes, below) = (graph.nodes(layer), &self.sums[graph.nodes(layer + 1)]);
        let (mut totals, last) = ([f64::MIN_POSITIVE; 2], below.len().checked_sub(1).expect("a layer has a node"));
        for ((arcs, weights), sum) in graph.arcs(layer).iter().zip(&self.weights[nodes.clone()]).zip(&self.sums[nodes])
        {
            for value in 0..2 {
                // A dead arc weighs nothing, so any node will do for it.
                totals[value] +=
                    (sum + LEAST_MESSAGE) * f64::from(weights[value]) * below[last.min(arcs[value] as usize)];
            }
        }
        (totals[1] / totals[0]).ln() + self.shifts[layer]
    }

    pub fn shift(&mut self, layer: usize, change: f64) {
        self.shifts[layer] += change;
        self.factors[layer] = self.shifts[layer].clamp(LEAST_EXPONENT.into(), (-LEAST_EXPONENT).into()).exp();
    }

    /// Passes the sums from the root through `layer`.
    pub fn go_down(&mut self, graph: &Graph, layer: usize) {
        if layer == 0 {
            (self.sums[0], self.norm) = (1.0, 1.0);
        }
        let nodes = graph.nodes(layer);
        let (here, below) = self.sums[nodes.start..graph.nodes(layer + 1).end].split_at_mut(nodes.len());
        let (scales, last) =
            ([self.norm, self.norm * self.factors[layer]], below.len().checked_sub(1).expect("a layer has a node"));
        let mut total = LEAST_MESSAGE;
        below.fill(0.0);
        for ((arcs, weights), sum) in graph.arcs(layer).iter().zip(&self.weights[nodes]).zip(here) {
            let flows = [0, 1].map(|value| (*sum + LEAST_MESSAGE) * f64::from(weights[value]) * scales[value]);
            below[last.min(arcs[0] as usize)] += flows[0];
            below[last.min(arcs[1] as usize)] += flows[1];
            total += flows[0] + flows[1];
        }
        self.norm = total.recip();
    }

    /// Passes the sums from the terminal through `layer`.
    pub fn go_up(&mut self, graph: &Graph, layer: usize) {
        if layer + 1 == graph.layers() {
            (self.sums[graph.size()], self.norm) = (1.0, 1.0);
        }
        let nodes = graph.nodes(layer);
        let (here, below) = self.sums[nodes.start..graph.nodes(layer + 1).end].split_at_mut(nodes.len());
        let (scales, last) =
            ([self.norm, self.norm * self.factors[layer]], below.len().checked_sub(1).expect("a layer has a node"));
        let mut total = 0.0;
        for ((arcs, weights), sum) in graph.arcs(layer).iter().zip(&self.weights[nodes]).zip(here) {
            let flows =
                [0, 1].map(|value| below[last.min(arcs[value] as usize)] * f64::from(weights[value]) * scales[value]);
            *sum = flows[0] + flows[1] + LEAST_MESSAGE;
            total += *sum;
        }
        self.norm = total.recip();
    }
}
