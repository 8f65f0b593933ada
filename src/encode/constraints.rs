//! Sends each gate and constraint of a model to the simplest encoding that fits it.

use std::{collections::hash_map::Entry, iter};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{CardinalityEncoding, Encoder, Part, Sink};
use crate::{
    error::Run,
    model::{Constraint, Gate, Lit, Model, Polarity, Sum, Term},
};

impl<S: Sink> Encoder<'_, S> {
    pub(super) fn model(&mut self, model: &Model, raised: &[&Sum]) -> Run<()> {
        self.expect(model.constraints.iter().map(|constraint| self.forecast(constraint)).sum())?;
        self.gates(&model.used_gates(raised), model.primaries)?;
        model.constraints.iter().enumerate().try_for_each(|(index, constraint)| {
            self.sink.begin(Part::Constraint(index));
            self.constraint(constraint)
        })
    }

    fn constraint(&mut self, constraint: &Constraint) -> Run<()> {
        match constraint {
            Constraint::Clause(lits) => self.clause(lits),
            Constraint::AtMostOne(lits) => self.at_most_one(lits),
            Constraint::Linear { terms, min, max } => self.between(terms, *min, *max),
            Constraint::Parity(_) | Constraint::Islands(_) => unreachable!("the model is lowered first"),
        }
    }

    /// A low estimate of the literals that a constraint takes, so that a hopeless job is never begun.
    fn forecast(&self, constraint: &Constraint) -> u64 {
        match constraint {
            Constraint::AtMostOne(lits) => self.encodings.amo.forecast(lits.len()),
            Constraint::Linear { terms, min, max } if is_count(terms) => {
                let at_most = |most: usize| match most {
                    1 => self.encodings.amo.forecast(terms.len()),
                    _ => self.encodings.cardinality.forecast(terms.len(), most),
                };
                at_most(*max as usize).max(at_most(terms.len() - *min as usize))
            }
            Constraint::Clause(_) | Constraint::Linear { .. } | Constraint::Parity(_) | Constraint::Islands(_) => 0,
        }
    }

    /// Gates that compare one count with several numbers share a counter.
    fn gates(&mut self, gates: &[(Lit, &Gate, Polarity)], primaries: usize) -> Run<()> {
        let mut demands = FxHashMap::<&[Term], (i64, i64, Polarity)>::default();
        for &(_, gate, polarity) in gates {
            if let Gate::AtLeast(terms, least) = gate {
                let (low, high, shared) = demands.entry(terms).or_insert((*least, *least, polarity));
                (*low, *high) = (*least.min(low), *least.max(high));
                *shared |= polarity;
            }
        }
        let mut counters = FxHashMap::default();
        for &(output, gate, polarity) in gates {
            self.sink.begin(Part::Gate(output.var() - primaries));
            match gate {
                Gate::And(inputs) => self.and(output, inputs, polarity)?,
                Gate::AtLeast(terms, least) if is_count(terms) => {
                    let (low, high, shared) = demands[terms.as_slice()];
                    let counter = match counters.entry(terms) {
                        Entry::Occupied(entry) => entry.into_mut(),
                        Entry::Vacant(entry) => entry.insert(self.threshold(terms, low..=high, shared)?),
                    };
                    self.and(output, &[counter.output(*least)], polarity)?;
                }
                Gate::AtLeast(terms, least) => {
                    let reached = self.reaches(terms, *least, polarity)?;
                    self.and(output, &[reached], polarity)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn and(&mut self, output: Lit, inputs: &[Lit], polarity: Polarity) -> Run<()> {
        if polarity.positive {
            inputs.iter().try_for_each(|&input| self.clause(&[!output, input]))?;
        }
        if polarity.negative {
            self.clause(&iter::once(output).chain(inputs.iter().map(|&input| !input)).collect_vec())?;
        }
        Ok(())
    }

    fn between(&mut self, terms: &[Term], min: i64, max: i64) -> Run<()> {
        let total = Term::total(terms);
        let both_need_counters = min >= 2 && total - max >= 2;
        // A counter is cut at the nearer end, so bounds that are far apart are cheaper one by one.
        if is_count(terms) && both_need_counters && max - min <= min.min(total - max) {
            let counter = self.threshold(terms, min..=max + 1, Polarity::BOTH)?;
            self.clause(&[counter.output(min)])?;
            return self.clause(&[!counter.output(max + 1)]);
        }
        self.at_least(terms, min)?;
        self.at_least(&Term::negated(terms), total - max)
    }

    fn at_least(&mut self, terms: &[Term], least: i64) -> Run<()> {
        let weights = terms.iter().map(|term| term.weight).minmax().into_option();
        let Some((lightest, heaviest)) = weights.filter(|_| least > 0) else { return Ok(()) };
        let slack = Term::total(terms) - least;
        if slack < lightest {
            terms.iter().try_for_each(|term| self.clause(&[term.lit]))
        } else if least <= lightest {
            self.clause(&terms.iter().map(|term| term.lit).collect_vec())
        } else if heaviest <= slack && slack / 2 < lightest {
            self.at_most_one(&terms.iter().map(|term| !term.lit).collect_vec())
        } else {
            let reached = self.reaches(terms, least, Polarity::POSITIVE)?;
            self.clause(&[reached])
        }
    }

    /// A literal for "the terms add up to `least` or more".
    fn reaches(&mut self, terms: &[Term], least: i64, polarity: Polarity) -> Run<Lit> {
        if self.encodings.cardinality == CardinalityEncoding::Bdd && !is_count(terms) {
            return Ok(self.diagram(terms, iter::once(least), polarity)?[0]);
        }
        let threshold = self.threshold(terms, least..=least, polarity)?;
        threshold.tare(least).try_for_each(|bit| self.clause(&[bit]))?;
        Ok(threshold.output(least))
    }
}

fn is_count(terms: &[Term]) -> bool {
    terms.iter().all(|term| term.weight == 1)
}
