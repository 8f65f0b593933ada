//! A reduced decision diagram of a weighted sum (Abío, Nieuwenhuis, Oliveras, Rodríguez-Carbonell and
//! Mayer-Eichberger, 2012). A node says "the terms from here on reach this much", and serves the whole
//! interval of amounts that ask the same of them.

use std::{cmp::Reverse, collections::BTreeMap};

use itertools::Itertools;

use crate::{
    encode::{Encoder, Meaning, Polarity, Sink},
    error::Run,
    model::{Lit, Term},
};

#[derive(Clone, Copy)]
struct Node {
    /// The least and the greatest amount that it serves.
    low: i64,
    high: i64,
    /// `None` for a leaf: an amount that is always reached, or never.
    lit: Option<Lit>,
}

/// The nodes for the terms from one of them on.
struct Level {
    total: i64,
    by_low: BTreeMap<i64, Node>,
}

impl Level {
    fn node(&self, amount: i64) -> Option<Node> {
        if amount <= 0 {
            Some(Node { low: i64::MIN, high: 0, lit: None })
        } else if amount > self.total {
            Some(Node { low: self.total + 1, high: i64::MAX, lit: None })
        } else {
            self.by_low.range(..=amount).next_back().map(|(_, node)| *node).filter(|node| amount <= node.high)
        }
    }
}

impl<S: Sink> Encoder<'_, S> {
    /// For each amount from 1 to the total weight, the literal for "the terms reach it".
    pub(in crate::encode) fn diagram(
        &mut self,
        terms: &[Term],
        amounts: impl Iterator<Item = i64>,
        polarity: Polarity,
    ) -> Run<Vec<Lit>> {
        // Heavy terms decide most, so the diagram is smaller with them on top.
        let terms = terms.iter().copied().sorted_by_key(|term| Reverse(term.weight)).collect_vec();
        let mut levels = vec![Level { total: Term::total(&terms), by_low: BTreeMap::new() }];
        for (depth, term) in terms.iter().enumerate() {
            levels.push(Level { total: levels[depth].total - term.weight, by_low: BTreeMap::new() });
        }
        let root = |amount| {
            let mut wanted = vec![(0, amount)];
            while let Some(&(depth, amount)) = wanted.last() {
                if levels[depth].node(amount).is_some() {
                    wanted.pop();
                    continue;
                }
                let (below, rest) = (&levels[depth + 1], amount - terms[depth].weight);
                match (below.node(amount), below.node(rest)) {
                    (None, _) => wanted.push((depth + 1, amount)),
                    (_, None) => wanted.push((depth + 1, rest)),
                    (Some(without), Some(with)) => {
                        let node = self.node(&terms[depth..], without, with, polarity)?;
                        levels[depth].by_low.insert(node.low, node);
                    }
                }
            }
            Ok(levels[0].node(amount).and_then(|node| node.lit).expect("the amount is reached only sometimes"))
        };
        amounts.map(root).collect()
    }

    /// Decides the first term. As a leaf, `without` it the amount is never reached, and `with` it always.
    fn node(&mut self, terms: &[Term], without: Node, with: Node, polarity: Polarity) -> Run<Node> {
        let Term { lit: decided, weight } = terms[0];
        let low = without.low.max(with.low.saturating_add(weight));
        let high = without.high.min(with.high.saturating_add(weight));
        if without.lit == with.lit {
            return Ok(Node { low, high, lit: without.lit.or(Some(decided)) });
        }
        let node = self.fresh(Meaning::Reaches(low, terms));
        if polarity.positive {
            with.lit.iter().try_for_each(|&with| self.clause(&[!node, with]))?;
            self.short_clause(!node, Some(decided), without.lit)?;
        }
        if polarity.negative {
            without.lit.iter().try_for_each(|&without| self.clause(&[node, !without]))?;
            self.short_clause(node, Some(!decided), with.lit.map(|with| !with))?;
        }
        Ok(Node { low, high, lit: Some(node) })
    }
}
