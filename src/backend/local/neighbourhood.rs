//! Large neighbourhood search (Shaw): free a connected patch of variables, solve what is left, repeat.
//!
//! The work on a patch does not depend on the size of the program, and threads take different patches.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Bounds, Meter, Solution};
use crate::{
    error::Run,
    model::{
        Lit, Term,
        program::{Program, Rows},
    },
    run::queue::share,
};

/// A patch grows through the short rows first. One that is longer than this says little about what is near.
const LONGEST_LOCAL_ROW: usize = 24;
/// The patches of a batch fill one part in so many of the program. More would overlap, and spoil each other.
const ROOM_PER_PATCH: usize = 6;
/// The work of cutting out a patch, for each of its terms.
const TERM_WORK: usize = 80;
/// Where short rows do not fill a patch, it takes a stretch from each of at least this many long rows.
const LONG_ROWS_PER_PATCH: usize = 8;
/// The multiples of this share of 2^64 are spread evenly.
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// Tries to improve on the incumbent of a patch, with about so much work.
pub type Repair = fn(&Program, &mut Bounds, u64, &mut Meter) -> Run<()>;

#[derive(Clone, Copy)]
pub struct PatchPlan {
    /// The variables of a patch.
    pub size: usize,
    /// The work allowed for each of its terms.
    pub effort: u64,
    pub repair: Repair,
}

pub struct Neighbourhoods {
    pub solution: Solution,
    /// Each row's capacity less its load.
    room: Vec<i64>,
    patches: u64,
}

impl Neighbourhoods {
    pub fn new(program: &Program, solution: &Solution, seed: u64) -> Self {
        let room = program.rows.iter().map(|row| row.capacity - Term::weight_of_true(row.terms, &solution.values));
        Self { room: room.collect(), solution: solution.clone(), patches: seed }
    }

    pub fn move_to(&mut self, program: &Program, solution: &Solution) {
        for (var, &value) in solution.values.iter().enumerate() {
            if self.solution.values[var] != value {
                self.make_true(program, Lit::new(var, value));
            }
        }
    }

    /// Does about `work` on each thread, and returns the number of patches.
    pub fn advance(&mut self, program: &Program, plan: PatchPlan, work: u64, meter: &mut Meter) -> Run<usize> {
        let (first, end) = (self.patches, meter.work() + work * meter.control.threads as u64);
        let batch = (program.variables() / plan.size / ROOM_PER_PATCH).max(meter.control.threads);
        while meter.work() < end {
            self.repair_batch(program, plan, batch, (end - meter.work()) / meter.control.threads as u64, meter)?;
        }
        Ok(self.patches.wrapping_sub(first) as usize)
    }

    /// The patches of a batch all start from the same solution.
    fn repair_batch(
        &mut self,
        program: &Program,
        plan: PatchPlan,
        batch: usize,
        work: u64,
        meter: &mut Meter,
    ) -> Run<()> {
        let (control, this) = (meter.control, &*self);
        let numbers = (0..batch as u64).map(|count| self.patches.wrapping_add(count));
        let ends = share(numbers, 0..control.threads, |_, queue| {
            let (mut control, mut done, mut changes) = (control.with_threads(1), 0, Vec::new());
            for number in queue {
                control.seed = number;
                let mut meter = Meter::new(&control);
                changes.push(this.repair(program, number, plan, &mut meter)?);
                control.check()?;
                done += meter.work();
                if done >= work {
                    break;
                }
            }
            Ok((changes, done))
        })?;
        for (changes, work) in ends {
            self.patches = self.patches.wrapping_add(changes.len() as u64);
            changes.iter().for_each(|lits| self.apply(program, lits));
            meter.absorb(work);
        }
        Ok(())
    }

    /// Returns the literals that should turn true.
    fn repair(&self, program: &Program, number: u64, plan: PatchPlan, meter: &mut Meter) -> Run<Vec<Lit>> {
        let variables = self.grow(program, number, plan.size);
        let patch = self.cut_out(program, &variables);
        meter.add(TERM_WORK * (patch.rows.size() + variables.len()))?;
        let (mut bounds, values) =
            (Bounds::new(&patch), variables.iter().map(|&var| self.solution.values[var]).collect_vec());
        bounds.offer(Some(Solution { value: patch.value(&values), values }));
        (plan.repair)(&patch, &mut bounds, plan.effort * patch.rows.size() as u64, meter)?;
        let repaired = bounds.incumbent.into_iter().flat_map(|incumbent| incumbent.values);
        let lits = variables.iter().zip(repaired).map(|(&var, value)| Lit::new(var, value));
        Ok(lits.filter(|lit| !lit.holds(&self.solution.values)).collect())
    }

    /// Grows a patch breadth first. Successive numbers give centres that are spread evenly.
    fn grow(&self, program: &Program, number: u64, size: usize) -> Vec<usize> {
        let centre = ((u128::from(number.wrapping_mul(GOLDEN_RATIO)) * program.variables() as u128) >> 64) as usize;
        let (mut variables, mut members) = (vec![centre], FxHashSet::from_iter([centre]));
        let (mut rng, mut seen_rows, mut next) = (fastrand::Rng::with_seed(number), FxHashSet::default(), 0);
        let mut long_rows = Vec::new();
        while variables.len() < size {
            if let Some(&var) = variables.get(next) {
                next += 1;
                let uses = [true, false].into_iter().flat_map(|value| program.uses(Lit::new(var, value)));
                for row in uses.map(|used| used.row).filter(|&row| seen_rows.insert(row)) {
                    match program.rows.get(row).terms {
                        terms if terms.len() > LONGEST_LOCAL_ROW => long_rows.push(terms),
                        terms => {
                            variables.extend(terms.iter().map(|term| term.lit.var()).filter(|&var| members.insert(var)))
                        }
                    }
                }
            } else if long_rows.is_empty() {
                break;
            } else {
                let terms = long_rows.swap_remove(rng.usize(..long_rows.len()));
                let start = rng.usize(..terms.len());
                let others = terms
                    .iter()
                    .cycle()
                    .skip(start)
                    .take(terms.len().min(size / LONG_ROWS_PER_PATCH))
                    .map(|term| term.lit.var());
                variables.extend(others.filter(|&var| members.insert(var)));
            }
        }
        variables.sort_unstable();
        variables
    }

    /// The program on `variables`, with all others as they are in the solution.
    fn cut_out(&self, program: &Program, variables: &[usize]) -> Program {
        let (mut places, mut cut_rows) = (FxHashMap::default(), Vec::new());
        for (number, &var) in variables.iter().enumerate() {
            for value in [true, false] {
                for used in program.uses(Lit::new(var, value)) {
                    let place = *places.entry(used.row).or_insert_with(|| {
                        cut_rows.push((Vec::new(), self.room[used.row]));
                        cut_rows.len() - 1
                    });
                    let (terms, capacity) = &mut cut_rows[place];
                    terms.push(Term { lit: Lit::new(number, value), weight: used.weight });
                    *capacity += used.weight * i64::from(self.solution.values[var] == value);
                }
            }
        }
        let mut rows = Rows::default();
        cut_rows.into_iter().for_each(|(mut terms, capacity)| rows.add(&mut terms, capacity));
        Program::new(variables.iter().map(|&var| program.gains[var]).collect(), rows)
    }

    /// Makes the literals true, unless an earlier change has made that harmful.
    fn apply(&mut self, program: &Program, lits: &[Lit]) {
        let flips = lits.iter().copied().filter(|lit| !lit.holds(&self.solution.values)).collect_vec();
        let before = self.solution.value;
        flips.iter().for_each(|&lit| self.make_true(program, lit));
        let overflows = |&lit: &Lit| program.uses(lit).iter().any(|used| self.room[used.row] < 0);
        if self.solution.value < before || flips.iter().any(overflows) {
            flips.iter().for_each(|&lit| self.make_true(program, !lit));
        }
    }

    fn make_true(&mut self, program: &Program, lit: Lit) {
        self.solution.values[lit.var()] = lit.is_positive();
        self.solution.value += program.gain(lit);
        program.uses(lit).iter().for_each(|used| self.room[used.row] -= used.weight);
        program.uses(!lit).iter().for_each(|used| self.room[used.row] += used.weight);
    }
}
