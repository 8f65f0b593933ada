//! The relaxation of a program that is too large for the simplex, by a first-order method. Nothing here is trusted.
//!
//! It is the proximal point method (Rockafellar). Each variable is drawn towards a centre, which makes the dual
//! smooth. A pass takes one step on each row's price, and then moves the centres to the levels reached.

use std::ops::Range;

use super::proof::Proof;
use crate::{
    backend::local::{Bounds, Meter, greedy},
    error::Run,
    model::{
        Term,
        program::{Domain, Program},
    },
};

/// The work of a pass, for each term.
const TERM_WORK: usize = 6;
/// In typical gains. With less the prices settle slowly, and with more they swing.
const STIFFNESS: f64 = 0.5;
/// The passes before the first proof. Each later stretch is as long as this share of all passes so far.
const FIRST_STRETCH: u32 = 12;
const STRETCH_SHARE: f32 = 0.5;
/// It ends once a stretch has moved the bound by less than this share of the gap, or this share of itself.
const LEAST_SHARE_OF_GAP: f64 = 0.003;
const LEAST_SHARE_OF_BOUND: f64 = 2e-4;
/// Neighbouring rows share variables. Taking them this far apart lets the processor overlap their steps.
const ROW_STRIDE: usize = 5;
const ROWS_PER_BLOCK: usize = 1000;
/// Nothing guarantees that single passes converge.
const MOST_PASSES: u32 = 1000;

pub struct Proximal {
    /// Each variable's centre plus its reduced gain, in units of `stiffness`. Its level is this, kept within 0 and 1.
    drives: Vec<f32>,
    centres: Vec<f32>,
    /// For each row's unit of weight, in units of `stiffness`.
    prices: Vec<f32>,
    /// Their sums over this stretch of passes. Prices circle the optimum, so their mean is better than the last.
    price_sums: Vec<f32>,
    /// The reduced gain that takes a variable across its range in one pass.
    stiffness: f64,
    passes: u32,
    stretch: Range<u32>,
    last_bound: f64,
    pub is_finished: bool,
}

impl Proximal {
    pub fn new(program: &Program) -> Self {
        let stiffness = STIFFNESS * typical_gain(program);
        Self {
            drives: program.gains.iter().map(|&gain| (gain as f64 / stiffness) as f32).collect(),
            centres: vec![0.0; program.variables()],
            prices: vec![0.0; program.rows.len()],
            price_sums: vec![0.0; program.rows.len()],
            stiffness,
            passes: 0,
            stretch: 0..FIRST_STRETCH,
            last_bound: f64::INFINITY,
            is_finished: false,
        }
    }

    /// Does about `work`, or less if that ends a stretch.
    pub fn advance(
        &mut self,
        program: &Program,
        domain: &Domain,
        bounds: &mut Bounds,
        work: u64,
        meter: &mut Meter,
    ) -> Run<()> {
        let end = meter.work() + work;
        while self.passes < self.stretch.end {
            if meter.work() > end {
                return Ok(());
            }
            self.pass(program, meter)?;
        }
        let scale = self.stiffness / self.stretch.len() as f64;
        let mean = |(index, sum): (usize, &mut f32)| {
            (index, f64::from(std::mem::take(sum)) * scale * program.rows.get(index).heaviest as f64)
        };
        let prices: Vec<(usize, f64)> = self.price_sums.iter_mut().enumerate().map(mean).collect();
        let proof = Proof::new(program, domain, &prices, meter)?;
        bounds.prove(proof.bound());
        let levels: Vec<f64> = self.centres.iter().map(|&level| level.into()).collect();
        bounds.offer(greedy::by_level(program, domain, &levels, meter)?);
        let (progress, gap) = ((self.last_bound - proof.level()).abs(), proof.level() - bounds.floor as f64);
        self.is_finished = progress <= (LEAST_SHARE_OF_GAP * gap).max(LEAST_SHARE_OF_BOUND * proof.level().abs())
            || self.passes >= MOST_PASSES;
        self.last_bound = proof.level();
        self.stretch = self.passes..self.passes + FIRST_STRETCH.max((STRETCH_SHARE * self.passes as f32) as u32);
        Ok(())
    }

    fn pass(&mut self, program: &Program, meter: &mut Meter) -> Run<()> {
        for start in (0..program.rows.len()).step_by(ROWS_PER_BLOCK) {
            let (end, mut terms) = (program.rows.len().min(start + ROWS_PER_BLOCK), 0);
            for offset in 0..ROW_STRIDE {
                (start + offset..end).step_by(ROW_STRIDE).for_each(|index| terms += self.step(program, index));
            }
            meter.add(TERM_WORK * terms)?;
        }
        for (drive, centre) in self.drives.iter_mut().zip(&mut self.centres) {
            let level = drive.clamp(0.0, 1.0);
            *drive += level - *centre;
            *centre = level;
        }
        self.passes += 1;
        Ok(())
    }

    /// Moves a row's price as far as would just end its overload, were no level at a bound. Returns its length.
    #[inline]
    fn step(&mut self, program: &Program, index: usize) -> usize {
        let row = program.rows.get(index);
        let signed = |term: &Term| (if term.lit.is_positive() { term.weight } else { -term.weight }) as f32;
        let (mut overload, mut curvature) = (-row.capacity as f32, 0.0);
        for term in row.terms {
            let (level, weight) = (self.drives[term.lit.var()].clamp(0.0, 1.0), signed(term));
            overload += weight * (level - f32::from(!term.lit.is_positive()));
            curvature += weight * weight;
        }
        let rise = (overload / curvature).max(-self.prices[index]);
        self.prices[index] += rise;
        self.price_sums[index] += self.prices[index];
        row.terms.iter().for_each(|term| self.drives[term.lit.var()] -= rise * signed(term));
        row.terms.len()
    }
}

/// The mean size of the gains that are not zero.
pub fn typical_gain(program: &Program) -> f64 {
    let (least, most) = program.value_range();
    (most - least).max(1) as f64 / program.gains.iter().filter(|&&gain| gain != 0).count().max(1) as f64
}
