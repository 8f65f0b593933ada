//! Forecasts the time of a sweep from a sample of its states.
//!
//! The width alone says little: of the 2^31 patterns of attacked cells ahead of knights on 15
//! columns, fewer than one in a thousand occur. The constants are fitted to timings of kings,
//! knights, rooks and queens, attacking nothing or covering the board.

use itertools::{Itertools, izip};

use super::{
    problem::Problem,
    programme::Programme,
    sample::{Census, STRATA, Sample},
    step::{Step, with_words},
};
use crate::{
    error::Run,
    model::{Constraint, Gate},
    run::Control,
};

/// Fewer matches than this are pooled with those of later censuses.
const ENOUGH_MATCHES: f64 = 6.0;
/// After this many censuses with too few matches, the sample is too small.
const PATIENCE: u32 = 48;

#[derive(Clone, Copy)]
pub struct Forecast {
    /// On one core. Infinite if the samples are too small to tell.
    pub seconds: f64,
    /// In all layers together.
    pub states: f64,
    /// About how long the forecast itself took.
    pub effort: f64,
}

impl Forecast {
    pub const ENDLESS: Self = Self { seconds: f64::INFINITY, states: f64::INFINITY, effort: 0.0 };
}

pub struct Forecaster<'a> {
    /// A sample favours the states that many ways lead to, so its halves meet too often. The states
    /// outnumber it by about the apparent factor to this power.
    skew: f64,
    control: &'a Control,
}

impl<'a> Forecaster<'a> {
    /// Lines that must hold exactly one make all states about equally likely. Other clauses do the
    /// opposite: most ways satisfy them at once, and most states come from the few that do not. So
    /// does a small number of pieces, most of which most ways have left far behind.
    pub fn new(problem: &Problem, control: &'a Control) -> Self {
        let (model, mut lines, mut covers) = (problem.model(), 0, 0);
        for constraint in &model.constraints {
            match constraint {
                Constraint::Clause(lits) if lits.len() <= 2 => {}
                Constraint::Clause(lits) if problem.cliques.binary_search(lits).is_ok() => lines += 1,
                Constraint::Clause(lits) if lits.iter().all(|lit| lit.var() < model.primaries) => covers += 1,
                _ => {}
            }
        }
        let has_conflicts = !problem.cliques.is_empty() || model.gates.iter().any(|gate| matches!(gate, Gate::And(_)));
        let covered_share = (f64::from(covers) / problem.primaries.max(1) as f64).min(1.0);
        let for_covers = covered_share * if has_conflicts { 0.3 } else { 1.1 };

        let caps = model.constraints.iter().filter_map(|constraint| match constraint {
            Constraint::Linear { max, .. } if problem.is_global(constraint) => Some(*max as f64),
            _ => None,
        });
        let for_few_pieces = caps.sum1().map_or(0.0, |pieces: f64| (15.0 / (pieces * pieces)).min(0.6));
        Self { skew: if lines > 0 { 1.1 } else { 1.48 + for_few_pieces } + for_covers, control }
    }

    /// From samples of about `size` states.
    pub fn forecast(&self, programme: &Programme, size: usize) -> Run<Forecast> {
        with_words!(programme.words, sample_sweep(self, programme, size))
    }
}

fn sample_sweep<const W: usize>(forecaster: &Forecaster, programme: &Programme, size: usize) -> Run<Forecast> {
    let mut sample = Sample::<W>::new(size, [vec![[0; W]], vec![[0; W]]]);
    let mut population = Population { states: 1.0, ..Population::default() };
    let (mut nanoseconds, mut all_states, mut effort) = (0.0, 0.0, 0.0);
    for (time, (step, &bits)) in programme.steps.iter().zip(&programme.widths).enumerate() {
        if time % 16 == 0 {
            forecaster.control.check()?;
        }
        let running = programme.global_totals.iter().filter(|(_, steps)| steps.contains(&time));
        if let Some(census) = sample.advance(step, &running.map(|&(field, _)| field).collect_vec()) {
            population.revise(&census, forecaster.skew);
            if population.strata.iter().any(|pool| pool.censuses > PATIENCE) {
                return Ok(Forecast { effort, ..Forecast::ENDLESS });
            }
        }
        effort += sample.len() as f64 * 15e-9;
        let states = (population.states * sample.growth().min(1.0)).min(f64::from(bits).exp2());
        nanoseconds += 100.0 + states * nanoseconds_a_state(step, time, W);
        all_states += states;
    }
    Ok(Forecast { seconds: nanoseconds * 1e-9, states: all_states, effort })
}

fn nanoseconds_a_state(step: &Step, time: usize, words: usize) -> f64 {
    let operations = step.updates.len() as f64 * 2.0 + step.lookups.len() as f64 / 2.0;
    // A count gains a word in about a hundred steps.
    2.0 + words as f64 * (6.0 + operations / 2.0) + operations + time as f64 / 200.0
}

#[derive(Default)]
struct Population {
    states: f64,
    strata: [Pool; STRATA],
}

/// The censuses of a stratum since it last had enough matches.
#[derive(Default)]
struct Pool {
    censuses: u32,
    pairs: f64,
    matches: f64,
}

impl Population {
    fn revise(&mut self, census: &Census, skew: f64) {
        let strata = izip!(&mut self.strata, census.pairs, census.matches).filter(|&(_, pairs, _)| pairs > 0.0);
        let estimates = strata.map(|(pool, pairs, matches)| pool.estimate(pairs, matches, skew)).collect_vec();
        // Growth overstates, since a sample misses most merges, unless it is held back by strata.
        let growth = if estimates.len() > 1 { 2.0 * census.growth } else { census.growth };
        let sampled: f64 = census.pairs.iter().map(|pairs| pairs.sqrt()).sum();
        self.states = estimates.iter().sum::<f64>().min(self.states * growth).max(sampled).max(1.0);
    }
}

impl Pool {
    fn estimate(&mut self, pairs: f64, matches: f64, skew: f64) -> f64 {
        *self = Self { censuses: self.censuses + 1, pairs: self.pairs + pairs, matches: self.matches + matches };
        let (sampled, apparent) = (pairs.sqrt(), self.pairs / (self.matches + 0.5));
        if self.matches >= ENOUGH_MATCHES.min(sampled / 2.0) {
            *self = Self::default();
        }
        sampled * (apparent / sampled).powf(skew)
    }
}
