//! Lowers the ceiling by moving shares until the diagrams agree on the odds of each variable.
//!
//! This is min-marginal averaging (Lange and Swoboda, "Efficient message passing for 0-1 ILPs with binary decision
//! diagrams", 2021). At temperature zero it stalls, so it starts warm and is cooled in stages.

use itertools::Itertools;

use super::{
    super::diagram::{Timetable, Transition},
    messages::Messages,
    relaxation::Relaxation,
    totals::Multiplier,
};
use crate::{
    error::Run,
    run::{Control, Pace},
};

/// Each stage goes down the steps and up again this often.
const TRIPS: usize = 3;
/// Moving each share past the point of agreement, as in successive over-relaxation, needs fewer trips.
const OVERSHOOT: f64 = 1.5;
/// Odds beyond this count as certain, which keeps one move from being huge.
const SUREST_LOG_ODDS: f64 = 30.0;

pub struct Pricer {
    timetable: Timetable,
    messages: Vec<Messages>,
    multipliers: Vec<Multiplier>,
    /// For each step, what the totals' prices have added to its weight since its last visit, over the temperature.
    pending: Vec<f64>,
    /// What the multipliers go by. Empty if there are none.
    chances: Vec<[f64; 2]>,
    odds: Vec<f64>,
}

impl Pricer {
    pub fn new(relaxation: &Relaxation, control: &Control) -> Run<Self> {
        control.reserve_if_large(Messages::bytes(relaxation.nodes(), relaxation.layers()))?;
        let steps = relaxation.weights.len();
        Ok(Self {
            timetable: Timetable::new(&relaxation.bare_diagrams()),
            messages: relaxation.diagrams.iter().map(|_| Messages::default()).collect(),
            multipliers: relaxation.totals.iter().map(Multiplier::new).collect(),
            pending: vec![0.0; steps],
            chances: vec![[0.0; 2]; if relaxation.totals.is_empty() { 0 } else { steps }],
            odds: Vec::new(),
        })
    }

    /// One stage.
    pub fn settle(&mut self, relaxation: &mut Relaxation, temperature: f64, pace: &Pace) -> Run<()> {
        for (messages, priced) in self.messages.iter_mut().zip(&relaxation.diagrams) {
            messages.reset(priced, temperature, pace)?;
        }
        let timetable = std::mem::take(&mut self.timetable);
        for _ in 0..TRIPS {
            timetable.steps().try_for_each(|moves| self.visit(relaxation, moves, true, pace))?;
            self.adjust_prices(relaxation, temperature);
            timetable.steps().rev().try_for_each(|moves| self.visit(relaxation, moves, false, pace))?;
        }
        self.timetable = timetable;
        self.adopt(relaxation, temperature, pace)
    }

    /// Lets the diagrams that hold one step agree on it, and passes their messages through it.
    fn visit(&mut self, relaxation: &Relaxation, moves: &[Transition], is_down: bool, pace: &Pace) -> Run<()> {
        let graph = |next: &Transition| &*relaxation.diagrams[next.diagram].diagram.graph;
        let (step, holders) = (moves[0].step as usize, moves.len() as f64);
        if moves.len() > 1 || !self.chances.is_empty() {
            let log_odds = |next: &Transition| self.messages[next.diagram].log_odds(graph(next), next.layer);
            self.odds.clear();
            self.odds.extend(moves.iter().map(|next| log_odds(next).clamp(-SUREST_LOG_ODDS, SUREST_LOG_ODDS)));
            let (mean, extra) =
                (self.odds.iter().sum::<f64>() / holders, std::mem::take(&mut self.pending[step]) / holders);
            for (next, own) in moves.iter().zip(&self.odds) {
                self.messages[next.diagram].shift(next.layer, OVERSHOOT * (mean - own) + extra);
            }
            if let Some(entry) = self.chances.get_mut(step) {
                let chance = 1.0 / (1.0 + (-mean - extra).exp());
                *entry = [chance, chance * (1.0 - chance) / holders];
            }
        }
        for next in moves {
            let pass = if is_down { Messages::go_down } else { Messages::go_up };
            pass(&mut self.messages[next.diagram], graph(next), next.layer);
            pace.tick(graph(next).nodes(next.layer).len() + 16)?;
        }
        Ok(())
    }

    fn adjust_prices(&mut self, relaxation: &Relaxation, temperature: f64) {
        for (multiplier, priced) in self.multipliers.iter_mut().zip(&relaxation.totals) {
            let change = multiplier.adjust(&priced.total, &self.chances, temperature) / temperature;
            priced.total.terms.iter().for_each(|&(step, weight)| self.pending[step as usize] -= change * weight as f64);
        }
    }

    /// Rounds the prices and shares so that each step's add up to its weight exactly, unless they could overflow.
    fn adopt(&self, relaxation: &mut Relaxation, temperature: f64, pace: &Pace) -> Run<()> {
        let Relaxation { diagrams, totals, weights, .. } = relaxation;
        let shares = diagrams.iter().zip(&self.messages).map(|(priced, messages)| {
            priced
                .shares
                .iter()
                .zip(&messages.shifts)
                .map(|(&share, shift)| share as f64 + shift * temperature)
                .collect_vec()
        });
        let shares = shares.collect_vec();
        let of_totals = totals.iter().zip(&self.multipliers).flat_map(|(priced, multiplier)| {
            priced.total.terms.iter().map(|&(_, weight)| multiplier.price * weight as f64)
        });
        let all = shares.iter().flatten().copied().chain(of_totals).chain(weights.iter().map(|&weight| weight as f64));
        let magnitude: f64 = all.map(f64::abs).sum();
        if magnitude.is_nan() || magnitude > (i64::MAX / 4) as f64 {
            return Ok(());
        }
        let mut left = weights.clone();
        for (priced, multiplier) in totals.iter_mut().zip(&self.multipliers) {
            priced.price = multiplier.price as i64;
            priced.total.terms.iter().for_each(|&(step, weight)| left[step as usize] -= priced.price * weight);
        }
        for moves in self.timetable.steps() {
            let left = &mut left[moves[0].step as usize];
            for (index, next) in moves.iter().enumerate().rev() {
                let share = if index == 0 { *left } else { shares[next.diagram][next.layer] as i64 };
                diagrams[next.diagram].shares[next.layer] = share;
                *left -= share;
            }
        }
        diagrams.iter_mut().try_for_each(|priced| priced.find_losses(pace))
    }
}
