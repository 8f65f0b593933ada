//! Turns a model's constraints into diagrams.
//!
//! The gates under a constraint are folded into its diagram, which then ranges over primary variables alone. Where that
//! would be too large, the helpers under it are *kept*: each takes a step of its own, and a diagram ties it to its gate.
//! A sum that is too large even so stays a [`Total`].

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    Construction, Diagram, Graph, StepOrder, Total,
    cone::{Cone, Origin, Test, Wire},
    islands,
    root::Root,
};
use crate::{
    error::{Run, decline},
    model::{Model, Term},
    run::Pace,
};

/// Enough for the eight lines of sight of a cell on a board that can be swept.
const MOST_FOLDED_GATES: usize = 96;
/// For each term, the words of a few states: enough for a clause, a parity or any gate but a wide sum.
const NARROW_WORDS: usize = 16;
/// More nodes than this take seconds to price even once.
const MOST_NODES: usize = 1 << 24;

/// The words that the states of one rule may take while it unfolds.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub folded_words: usize,
    /// With no gates, a state is two words. Every rule that is not a wide sum fits in any case.
    pub plain_words: usize,
}

impl Limits {
    /// Each is about a millisecond of work.
    pub const USUAL: Self = Self { folded_words: 1 << 17, plain_words: 1 << 16 };
}

#[derive(Default)]
pub struct Rules {
    pub diagrams: Vec<Diagram>,
    /// Each of their steps is in a diagram too.
    pub totals: Vec<Total>,
}

impl Rules {
    /// `None` if some constraint cannot hold. The helpers among `wanted` are kept.
    pub fn of(model: &Model, wanted: &[Term], order: &StepOrder, limits: Limits, pace: &Pace) -> Run<Option<Self>> {
        let is_kept = (0..model.variables()).map(|var| var < model.primaries).collect();
        let mut builder =
            Builder { model, order, limits, pace, is_kept, undefined: Vec::new(), graphs: FxHashMap::default() };
        wanted.iter().for_each(|term| builder.keep(term.lit.var()));
        let (mut rules, mut nodes) = (Self::default(), 0);
        for demand in model.islands() {
            demand.lits().for_each(|lit| builder.keep(lit.var()));
            match islands::diagram(demand, order, MOST_NODES.saturating_sub(nodes), pace)? {
                Construction::Done(diagram) => {
                    nodes += diagram.graph.size();
                    rules.diagrams.push(diagram);
                }
                Construction::Empty => return Ok(None),
                Construction::TooLarge => return decline("the islands can be joined in too many ways"),
            }
        }
        let mut constraints = model.constraints.iter().filter_map(Root::of_constraint);
        while let Some(root) = constraints.next().or_else(|| builder.next_definition()) {
            match builder.diagram(&root)? {
                Construction::Done(diagram) if diagram.steps.is_empty() => {}
                Construction::Done(diagram) => {
                    nodes += diagram.graph.size();
                    rules.diagrams.push(diagram);
                }
                Construction::Empty => return Ok(None),
                Construction::TooLarge => rules.totals.extend(root.totals(order)?),
            }
            if nodes > MOST_NODES {
                return decline("the rules' diagrams are too large");
            }
        }
        rules.hold_steps_of_totals(model.variables());
        Ok(Some(rules))
    }

    fn hold_steps_of_totals(&mut self, steps: usize) {
        let (mut is_held, free) = (vec![false; steps], Arc::new(Graph::free()));
        self.diagrams.iter().flat_map(|diagram| &diagram.steps).for_each(|&step| is_held[step as usize] = true);
        for &(step, _) in self.totals.iter().flat_map(|total| &total.terms) {
            if !std::mem::replace(&mut is_held[step as usize], true) {
                self.diagrams.push(Diagram { steps: vec![step], graph: Arc::clone(&free) });
            }
        }
    }
}

struct Builder<'a> {
    model: &'a Model,
    order: &'a StepOrder,
    limits: Limits,
    pace: &'a Pace<'a>,
    /// Whether a variable takes a step. The primary ones all do.
    is_kept: Vec<bool>,
    /// Kept helpers that have no diagram yet.
    undefined: Vec<usize>,
    /// A board has few shapes of rule, however large it is.
    graphs: FxHashMap<Cone, Construction<Arc<Graph>>>,
}

impl Builder<'_> {
    fn keep(&mut self, var: usize) {
        if !std::mem::replace(&mut self.is_kept[var], true) {
            self.undefined.push(var);
        }
    }

    fn next_definition(&mut self) -> Option<Root> {
        self.undefined.pop().map(|helper| Root::of_gate(self.model, helper))
    }

    fn diagram(&mut self, root: &Root) -> Run<Construction<Diagram>> {
        if let Some(gates) = self.gates_under(root).filter(|gates| !gates.is_empty()) {
            match self.unfold(root, &gates, self.limits.folded_words)? {
                Construction::TooLarge => {}
                built => return Ok(built),
            }
        }
        root.terms.iter().for_each(|term| self.keep(term.lit.var()));
        self.unfold(root, &[], self.limits.plain_words.max(NARROW_WORDS * (root.terms.len() + 1)))
    }

    /// The gates between the root and the kept variables, in order, unless they are too many.
    fn gates_under(&self, root: &Root) -> Option<Vec<Root>> {
        let mut gates: Vec<Root> = Vec::new();
        let mut inputs: Vec<usize> = root.terms.iter().map(|term| term.lit.var()).collect();
        while let Some(var) = inputs.pop() {
            if self.is_kept[var] || gates.iter().any(|gate| gate.output == Some(var)) {
                continue;
            }
            if gates.len() == MOST_FOLDED_GATES {
                return None;
            }
            let gate = Root::of_gate(self.model, var);
            inputs.extend(gate.terms.iter().map(|term| term.lit.var()));
            gates.push(gate);
        }
        gates.sort_unstable_by_key(|gate| gate.output);
        Some(gates)
    }

    fn unfold(&mut self, root: &Root, gates: &[Root], most_words: usize) -> Run<Construction<Diagram>> {
        let all = || gates.iter().chain([root]);
        let vars = all().flat_map(|gate| &gate.terms).map(|term| term.lit.var()).chain(root.output);
        let mut steps: Vec<u32> = vars.filter(|&var| self.is_kept[var]).map(|var| self.order.step(var)).collect();
        steps.sort_unstable();
        steps.dedup();
        let origin = |var: usize| match gates.binary_search_by_key(&Some(var), |gate| gate.output) {
            Ok(gate) => Origin::Gate(gate as u32),
            Err(_) => Origin::Layer(steps.partition_point(|&step| step < self.order.step(var)) as u32),
        };
        let mut cone = Cone::default();
        for (gate, Root { terms, test, .. }) in (0..).zip(all()) {
            cone.tests.push(*test);
            cone.wires.extend(terms.iter().map(|&Term { lit, weight }| Wire {
                origin: origin(lit.var()),
                gate,
                value: lit.is_positive(),
                weight: weight as u64,
            }));
        }
        if let Some(output) = root.output {
            let gate = cone.tests.len() as u32;
            cone.tests.push(Test::Odd);
            cone.wires.push(Wire { origin: Origin::Gate(gate - 1), gate, value: true, weight: 1 });
            cone.wires.push(Wire { origin: origin(output), gate, value: false, weight: 1 });
        }
        cone.wires.sort_unstable();
        self.pace.tick(16 * cone.wires.len())?;
        let graph = match self.graphs.get(&cone) {
            Some(graph) => graph.clone(),
            None => {
                let graph = cone.unfold(most_words, self.pace)?;
                self.graphs.insert(cone, graph.clone());
                graph
            }
        };
        Ok(graph.map(|graph| Diagram { steps, graph }))
    }
}
