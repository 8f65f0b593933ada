//! Large neighbourhood search (Shaw): free a connected patch of variables, solve what is left, repeat.
//!
//! The work on a patch does not depend on the size of the program, and threads take different patches.

use itertools::Itertools;

use super::{Bounds, Meter, Solution, patch};
use crate::{
    error::Run,
    model::{Islands, Lists, Lit, Term, program::Program},
    run::queue::share,
};

/// The patches of a batch fill one part in so many of the program. More would overlap, and spoil each other.
const ROOM_PER_PATCH: usize = 6;
/// The work of cutting out a patch, for each of its terms.
const TERM_WORK: usize = 80;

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
    /// For each variable, its neighbours in the graphs of the islands.
    links: Lists<usize>,
    patches: u64,
}

impl Neighbourhoods {
    pub fn new(program: &Program, solution: &Solution, seed: u64) -> Self {
        let room = program.rows.iter().map(|row| row.capacity - Term::weight_of_true(row.terms, &solution.values));
        let links = program.islands.iter().flat_map(Islands::linked_lits);
        let links = links.flat_map(|[a, b]| [(a.var(), b.var()), (b.var(), a.var())]).collect_vec();
        let links = Lists::grouped(program.variables(), links.into_iter());
        Self { room: room.collect(), solution: solution.clone(), links, patches: seed }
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
        let variables = patch::grow(program, &self.links, number, plan.size);
        let patch = patch::cut_out(program, &variables, &self.solution.values, &self.room);
        meter.add(
            TERM_WORK * (patch.size() + program.islands.iter().map(|islands| islands.graph.size()).sum::<usize>()),
        )?;
        let (mut bounds, values) =
            (Bounds::new(&patch), variables.iter().map(|&var| self.solution.values[var]).collect_vec());
        bounds.offer(Some(Solution { value: patch.value(&values), values }));
        (plan.repair)(&patch, &mut bounds, plan.effort * (patch.size() - patch.variables()) as u64, meter)?;
        let repaired = bounds.incumbent.into_iter().flat_map(|incumbent| incumbent.values);
        let lits = variables.iter().zip(repaired).map(|(&var, value)| Lit::new(var, value));
        Ok(lits.filter(|lit| !lit.holds(&self.solution.values)).collect())
    }

    /// Makes the literals true, unless an earlier change has made that harmful.
    fn apply(&mut self, program: &Program, lits: &[Lit]) {
        let flips = lits.iter().copied().filter(|lit| !lit.holds(&self.solution.values)).collect_vec();
        let before = self.solution.value;
        flips.iter().for_each(|&lit| self.make_true(program, lit));
        let overflows = |&lit: &Lit| program.uses(lit).iter().any(|used| self.room[used.row] < 0);
        let spoils_islands = || !flips.is_empty() && !program.has_right_islands(&self.solution.values);
        if self.solution.value < before || flips.iter().any(overflows) || spoils_islands() {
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
