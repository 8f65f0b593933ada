//! A walk among assignments that would beat the best solution, if only they broke no row.
//!
//! Each step raises the value to the target by the least harmful flips, mends one broken row, and
//! makes the rows that stay broken dearer. This is the scheme of NuMVC (Cai, Su, Luo and Sattar)
//! and of row weighting for set cover (Gao, Yao, Weise and Li), for any linear rows.

use fastrand::Rng;

use super::{Bounds, Meter, Solution, graft::graft, islands::IslandPenalty, penalty::Penalty, subset::Subset};
use crate::{
    error::Run,
    model::{Lit, program::Program},
};

/// With more gainful flips than this, a step looks at a sample and at those near the last flip.
const MOST_SCANNED: usize = 128;
const SAMPLE: usize = 32;
/// With more broken rows than this, only the one that is mended gets dearer.
const MOST_REPRICED: usize = 32;
/// A mend does not undo any of the last few flips; how many is drawn anew each time.
const LONGEST_TENURE: u64 = 2;
/// The work between two grafts, for each term.
const GRAFT_PERIOD: u64 = 16;
/// The meter's units for each term that is read.
const TERM_WORK: usize = 3;
/// The work of a flip apart from its rows.
const FLIP_WORK: u64 = 20;
/// The work of finding cuts for islands, for each vertex and edge.
const CUT_WORK: u64 = 10;

pub struct Walk {
    penalty: Penalty,
    islands: IslandPenalty,
    value: i64,
    /// The variables whose flip raises the value.
    gainful: Subset,
    /// One over the size of each variable's gain, so that flips compare by benefit per unit of value.
    rates: Vec<f64>,
    flipped_at: Vec<u64>,
    flips: u64,
    rng: Rng,
    /// The best solution met, and the terms read since it last took what is good from the walk.
    best: Option<Solution>,
    work_since_graft: u64,
}

impl Walk {
    /// Without a solution to start from, every variable starts false.
    pub fn new(program: &Program, start: Option<&Solution>, seed: u64) -> Self {
        let values = start.map_or_else(|| vec![false; program.variables()], |start| start.values.clone());
        let mut gainful = Subset::new(program.variables());
        program
            .gains
            .iter()
            .enumerate()
            .for_each(|(var, &gain)| gainful.set(var, if values[var] { gain < 0 } else { gain > 0 }));
        let least = program.gains.iter().map(|gain| gain.abs()).filter(|&gain| gain > 0).min().unwrap_or(1);
        Self {
            value: program.value(&values),
            islands: IslandPenalty::new(program, &values),
            penalty: Penalty::new(program, values),
            gainful,
            rates: program.gains.iter().map(|gain| 1.0 / gain.abs().max(least) as f64).collect(),
            flipped_at: vec![0; program.variables()],
            flips: 0,
            rng: Rng::with_seed(seed),
            best: start.cloned(),
            work_since_graft: 0,
        }
    }

    /// Walks on for about `work`, or until the bounds are settled.
    pub fn advance(&mut self, program: &Program, bounds: &mut Bounds, work: u64, meter: &mut Meter) -> Run<()> {
        if bounds.value() > self.best.as_ref().map(|best| best.value) {
            self.best.clone_from(&bounds.incumbent);
            self.move_to_best(program);
        }
        let (end, mut target) = (meter.work() + work, bounds.floor);
        // With islands, flips that share no row may still spoil each other.
        let is_local = program.islands.is_empty();
        while meter.work() < end && target <= bounds.bound {
            if self.value < target {
                let Some(lit) = self.best_gainful(program) else { break };
                self.make_true(program, lit);
            } else if self.penalty.broken.members().is_empty() && self.islands.broken().next().is_some() {
                self.mend_islands(program);
            } else if self.penalty.broken.members().is_empty() {
                if is_local {
                    self.take_free_gains(program, meter)?;
                }
                self.penalty.work += program.variables() as u64 / 64;
                target = self.value + 1;
                self.best = Some(Solution { value: self.value, values: self.penalty.values.clone() });
            } else if is_local && self.work_since_graft >= GRAFT_PERIOD * program.rows.size() as u64 {
                self.graft(program);
                target = self.best.as_ref().map_or(target, |best| target.max(best.value + 1));
            } else {
                self.mend(program);
            }
            self.charge(meter)?;
        }
        bounds.offer(self.best.clone());
        Ok(())
    }

    fn charge(&mut self, meter: &mut Meter) -> Run<()> {
        let terms = FLIP_WORK + std::mem::take(&mut self.penalty.work);
        self.work_since_graft += terms;
        meter.add(TERM_WORK * terms as usize)
    }

    /// Goes on from the best solution if the walk had something to add to it.
    fn graft(&mut self, program: &Program) {
        self.penalty.work += program.rows.size() as u64;
        self.work_since_graft = 0;
        let Some(best) = &mut self.best else { return };
        let before = best.value;
        graft(program, best, &self.penalty.values);
        if best.value > before {
            self.move_to_best(program);
        }
    }

    fn move_to_best(&mut self, program: &Program) {
        let Some(best) = &self.best else { return };
        let differs = |lit: &Lit| lit.holds(&best.values) && !lit.holds(&self.penalty.values);
        let flips: Vec<Lit> = program.literals().filter(differs).collect();
        self.make_all_true(program, &flips);
    }

    /// Makes gainful flips while it is easy to find one that breaks nothing.
    fn take_free_gains(&mut self, program: &Program, meter: &mut Meter) -> Run<()> {
        while let Some(lit) = self.best_gainful(program).filter(|&lit| self.penalty.fits(program, lit)) {
            self.make_true(program, lit);
            self.charge(meter)?;
        }
        Ok(())
    }

    fn best_gainful(&mut self, program: &Program) -> Option<Lit> {
        let gainful = self.gainful.members();
        let flip = |var: usize| Lit::new(var, !self.penalty.values[var]);
        if gainful.len() <= MOST_SCANNED {
            let best = self.best_of(gainful.iter().map(|&var| flip(var)), 1);
            self.penalty.work += gainful.len() as u64;
            return best;
        }
        let start = self.rng.usize(..=gainful.len() - SAMPLE);
        let opened = || self.penalty.opened.iter().map(|&row| program.rows.get(row).terms);
        let near = opened().flatten().map(|term| term.lit);
        let near = near.filter(|&lit| !lit.holds(&self.penalty.values) && program.gain(lit) > 0);
        let best = self.best_of(gainful[start..][..SAMPLE].iter().map(|&var| flip(var)).chain(near), 1);
        self.penalty.work += (SAMPLE + opened().map(<[_]>::len).sum::<usize>()) as u64;
        best
    }

    fn mend(&mut self, program: &Program) {
        let broken = self.penalty.broken.members();
        let row = broken[self.rng.usize(..broken.len())];
        match self.penalty.broken.members().len() {
            count @ ..=MOST_REPRICED => {
                (0..count).for_each(|place| self.penalty.raise_price(program, self.penalty.broken.members()[place]));
            }
            _ => self.penalty.raise_price(program, row),
        }
        self.islands.raise_prices(program);
        let terms = program.rows.get(row).terms;
        let tenure = 1 + self.rng.u64(..LONGEST_TENURE);
        let flips = terms.iter().map(|term| !term.lit).filter(|lit| !lit.holds(&self.penalty.values));
        if let Some(lit) = self.best_of(flips, tenure) {
            self.make_true(program, lit);
        }
        self.penalty.work += terms.len() as u64;
    }

    /// Satisfies one cut of a demand that is broken.
    fn mend_islands(&mut self, program: &Program) {
        let Some(islands) = self.islands.broken().next().map(|index| &program.islands[index]) else { return };
        self.islands.raise_prices(program);
        let cuts = islands.cuts(|member| Some(member.holds(&self.penalty.values)), |_| 0);
        self.penalty.work += CUT_WORK * islands.graph.size() as u64;
        let (cut, tenure) = (self.rng.choice(cuts).unwrap_or_default(), 1 + self.rng.u64(..LONGEST_TENURE));
        if let Some(lit) = self.best_of(cut.into_iter(), tenure) {
            self.make_true(program, lit);
        }
    }

    /// The flip of most benefit, and of those the longest unchanged. One that undoes any of the last
    /// `tenure` flips is the last resort.
    fn best_of(&self, lits: impl Iterator<Item = Lit>, tenure: u64) -> Option<Lit> {
        let (mut best, mut most, mut oldest) = (None, f64::NEG_INFINITY, u64::MAX);
        lits.for_each(|lit| {
            let flipped_at = self.flipped_at[lit.var()];
            let is_tabu = flipped_at + tenure > self.flips;
            let benefit = self.penalty.benefit(lit) - self.islands.harm[lit.var()];
            let benefit = if is_tabu { f64::MIN } else { benefit * self.rates[lit.var()] };
            if benefit >= most && (benefit > most || flipped_at < oldest) {
                (best, most, oldest) = (Some(lit), benefit, flipped_at);
            }
        });
        best
    }

    fn make_true(&mut self, program: &Program, lit: Lit) {
        self.make_all_true(program, &[lit]);
    }

    #[inline]
    fn make_all_true(&mut self, program: &Program, lits: &[Lit]) {
        for &lit in lits {
            let gain = program.gain(lit);
            self.penalty.make_true(program, lit);
            self.value += gain;
            self.gainful.set(lit.var(), gain < 0);
            self.flips += 1;
            self.flipped_at[lit.var()] = self.flips;
        }
        self.penalty.work += self.islands.update(program, &self.penalty.values, lits);
    }
}
