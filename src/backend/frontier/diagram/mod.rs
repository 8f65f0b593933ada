//! Rules as reduced decision diagrams, and the states of a sweep through them.
//!
//! The variables are decided in a fixed order, one at each *step*. A diagram has a layer of nodes for each step that it
//! depends on. Two nodes of a layer never allow the same futures, so a state, which is one node of each open diagram,
//! forgets whatever no longer matters. Arcs may be given costs, but nothing here knows of an objective.

mod cone;
mod fields;
mod greedy;
mod islands;
mod order;
mod product;
mod root;
mod rules;
mod set;
mod states;
mod total;

use std::{ops::Range, sync::Arc};

pub use self::{
    fields::{Field, Lease, Packing},
    order::{Links, StepOrder, Timing},
    product::{ArcCosts, product},
    rules::{Limits, Rules},
    set::{StateSet, hash},
    states::{Layer, Timetable, Transition},
    total::{Reach, Total},
};
use crate::{error::Run, run::Pace};

/// Where an arc leads that no solution takes.
pub const DEAD: u32 = u32::MAX;
/// The cost of such an arc. No sum of true costs reaches it.
pub const ENDLESS: u64 = u64::MAX;

/// A node's children for false and for true, numbered within the next layer.
pub type Arcs = [u32; 2];

/// Layers of nodes from one root to one terminal, which is a last layer of its own and has no arcs.
pub struct Graph {
    starts: Vec<usize>,
    arcs: Vec<Arcs>,
}

/// What came of building a graph or a diagram.
#[derive(Clone)]
pub enum Construction<T> {
    Done(T),
    /// No path reaches the terminal.
    Empty,
    TooLarge,
}

impl<T> Construction<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Construction<U> {
        match self {
            Self::Done(built) => Construction::Done(change(built)),
            Self::Empty => Construction::Empty,
            Self::TooLarge => Construction::TooLarge,
        }
    }
}

/// Every node is on a path from the root to the terminal. Rules of one shape share a graph.
#[derive(Clone)]
pub struct Diagram {
    /// The step of each layer, ascending.
    pub steps: Vec<u32>,
    pub graph: Arc<Graph>,
}

impl Graph {
    /// One layer that allows both values.
    fn free() -> Self {
        Self { starts: vec![0, 1, 2], arcs: vec![[0, 0]] }
    }

    /// Not counting the terminal's.
    pub fn layers(&self) -> usize {
        self.starts.len() - 2
    }

    /// Not counting the terminal, whose number this is.
    pub fn size(&self) -> usize {
        self.arcs.len()
    }

    /// The numbers of a layer's nodes within the whole graph.
    pub fn nodes(&self, layer: usize) -> Range<usize> {
        self.starts[layer]..self.starts[layer + 1]
    }

    pub fn arcs(&self, layer: usize) -> &[Arcs] {
        &self.arcs[self.nodes(layer)]
    }

    pub fn width(&self) -> usize {
        (0..=self.layers()).map(|layer| self.nodes(layer).len()).max().unwrap_or(1)
    }
}

/// A graph that is being written from the root down. It may have dead ends, and nodes that are alike.
#[derive(Default)]
pub struct Draft {
    ends: Vec<usize>,
    arcs: Vec<Arcs>,
}

impl Draft {
    pub fn push(&mut self, arcs: Arcs) {
        self.arcs.push(arcs);
    }

    pub fn end_layer(&mut self) {
        self.ends.push(self.arcs.len());
    }

    pub fn size(&self) -> usize {
        self.arcs.len()
    }

    /// Drops dead ends and joins nodes with the same children, from the terminal up (Bryant, 1986). A layer for which
    /// `fixed` gives a value is left out.
    pub fn reduce(self, fixed: impl Fn(usize) -> Option<bool>, pace: &Pace) -> Run<Construction<Arc<Graph>>> {
        let (mut upwards, mut widths) = (Vec::with_capacity(self.arcs.len()), vec![1]);
        let (mut names, mut names_below, mut distinct) = (Vec::new(), vec![0], StateSet::default());
        for (layer, &end) in self.ends.iter().enumerate().rev() {
            let nodes = &self.arcs[layer.checked_sub(1).map_or(0, |above| self.ends[above])..end];
            pace.tick(4 * nodes.len())?;
            let renamed =
                nodes.iter().map(|arcs| arcs.map(|child| names_below.get(child as usize).copied().unwrap_or(DEAD)));
            names.clear();
            if let Some(value) = fixed(layer) {
                names.extend(renamed.map(|arcs| arcs[usize::from(value)]));
            } else {
                distinct.reset(nodes.len());
                names.extend(renamed.map(|arcs| match arcs {
                    [DEAD, DEAD] => DEAD,
                    [low, high] => distinct.insert(&[u64::from(low) << 32 | u64::from(high)]) as u32,
                }));
                upwards.extend(distinct.words().iter().rev().map(|&pair| [(pair >> 32) as u32, pair as u32]));
                widths.push(distinct.len());
            }
            std::mem::swap(&mut names, &mut names_below);
        }
        if names_below.first().is_none_or(|&root| root == DEAD) {
            return Ok(Construction::Empty);
        }
        upwards.reverse();
        let mut starts = vec![0];
        widths.iter().rev().for_each(|width| starts.push(starts[starts.len() - 1] + width));
        Ok(Construction::Done(Arc::new(Graph { starts, arcs: upwards })))
    }
}
