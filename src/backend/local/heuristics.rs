//! Shares work among the ways of improving a solution, by what each has gained of late.

use super::{
    Bounds, Meter,
    neighbourhood::{Neighbourhoods, PatchPlan, Repair},
    walk::Walk,
};
use crate::{error::Run, model::program::Program};

/// A program is cut into patches only if it has room for this many.
const LEAST_PATCHES: usize = 4;
/// The variables of a patch that is walked, and the work for each of its terms in the first sweep over the program.
const WALKED_SIZE: usize = 500;
const WALKED_EFFORT: f64 = 120.0;
/// The same for a patch that is solved. With later sweeps its size grows too.
const SOLVED_SIZE: usize = 150;
const SOLVED_EFFORT: f64 = 2000.0;
/// No heuristic falls below this share of the work.
const LEAST_SHARE: f64 = 0.05;
/// The weight of a heuristic's earlier slices against its latest.
const MEMORY: f64 = 0.7;
/// A gain counts until it has faded to this.
const LEAST_GAIN: f64 = 0.1;

#[derive(Clone, Copy)]
enum Heuristic {
    WalkPatches,
    SolvePatches(Repair),
    WalkAll,
}

struct TrackRecord {
    heuristic: Heuristic,
    work: u64,
    /// How many times its patches would cover the program.
    sweeps: f64,
    /// Both fade with each slice.
    recent_gain: f64,
    recent_work: f64,
}

pub struct Heuristics {
    /// The last is the walk over the whole program, the only one that needs no solution to start from.
    records: Vec<TrackRecord>,
    walk: Option<Walk>,
    neighbourhoods: Option<Neighbourhoods>,
}

impl Heuristics {
    /// `solver` solves a patch exactly, if the work allows.
    pub fn new(program: &Program, solver: Option<Repair>) -> Self {
        let has_room = |size: usize| program.variables() >= LEAST_PATCHES * size;
        let walk_patches = has_room(WALKED_SIZE).then_some(Heuristic::WalkPatches);
        let solve_patches = solver.filter(|_| has_room(SOLVED_SIZE)).map(Heuristic::SolvePatches);
        let all = [walk_patches, solve_patches, Some(Heuristic::WalkAll)].into_iter().flatten();
        let records =
            all.map(|heuristic| TrackRecord { heuristic, work: 0, sweeps: 0.0, recent_gain: 0.0, recent_work: 1.0 });
        Self { records: records.collect(), walk: None, neighbourhoods: None }
    }

    pub fn work(&self) -> u64 {
        self.records.iter().map(|record| record.work).sum()
    }

    pub fn is_gaining(&self) -> bool {
        self.records.iter().any(TrackRecord::is_gaining)
    }

    /// Does about `work` on each thread that it can use.
    pub fn advance(&mut self, program: &Program, bounds: &mut Bounds, work: u64, meter: &mut Meter) -> Run<()> {
        let chosen = if bounds.incumbent.is_some() { self.choose() } else { self.records.len() - 1 };
        let (record, before, started) = (&mut self.records[chosen], bounds.value(), meter.work());
        let (incumbent, seed) = (bounds.incumbent.as_ref(), meter.control.seed);
        if let Some((plan, incumbent)) = record.plan(program).zip(incumbent) {
            let neighbourhoods =
                self.neighbourhoods.get_or_insert_with(|| Neighbourhoods::new(program, incumbent, seed));
            neighbourhoods.move_to(program, incumbent);
            let patches = neighbourhoods.advance(program, plan, work, meter)?;
            record.sweeps += (patches * plan.size) as f64 / program.variables() as f64;
            bounds.offer(Some(neighbourhoods.solution.clone()));
        } else {
            let walk = self.walk.get_or_insert_with(|| Walk::new(program, incumbent, seed));
            walk.advance(program, bounds, work, meter)?;
        }
        let gain = bounds.value().zip(before).map_or(0, |(after, before)| after - before);
        record.note(gain, meter.work() - started);
        Ok(())
    }

    fn choose(&self) -> usize {
        let records = || self.records.iter().enumerate();
        let (least_used, least_work) =
            records().map(|(index, record)| (index, record.work)).min_by_key(|pair| pair.1).unwrap_or_default();
        let gaining = records().filter(|(_, record)| record.is_gaining());
        match gaining.max_by(|a, b| a.1.rate().total_cmp(&b.1.rate())) {
            Some((fastest, _)) if least_work as f64 >= LEAST_SHARE * self.work() as f64 => fastest,
            _ => least_used,
        }
    }
}

impl TrackRecord {
    /// Each sweep has taken the easy gains, so the next must try harder.
    fn plan(&self, program: &Program) -> Option<PatchPlan> {
        let growth = 1.0 + self.sweeps;
        match self.heuristic {
            Heuristic::WalkPatches => {
                Some(PatchPlan { size: WALKED_SIZE, effort: (WALKED_EFFORT * growth) as u64, repair: walk_patch })
            }
            Heuristic::SolvePatches(repair) => {
                let size = ((SOLVED_SIZE as f64 * growth.sqrt()) as usize).min(program.variables() / LEAST_PATCHES);
                Some(PatchPlan { size, effort: (SOLVED_EFFORT * growth.sqrt()) as u64, repair })
            }
            Heuristic::WalkAll => None,
        }
    }

    fn note(&mut self, gain: i64, work: u64) {
        self.recent_gain = MEMORY * self.recent_gain + gain as f64;
        self.recent_work = MEMORY * self.recent_work + work as f64;
        self.work += work;
    }

    fn is_gaining(&self) -> bool {
        self.recent_gain > LEAST_GAIN
    }

    fn rate(&self) -> f64 {
        self.recent_gain / self.recent_work
    }
}

fn walk_patch(patch: &Program, bounds: &mut Bounds, work: u64, meter: &mut Meter) -> Run<()> {
    Walk::new(patch, bounds.incumbent.as_ref(), meter.control.seed).advance(patch, bounds, work, meter)
}
