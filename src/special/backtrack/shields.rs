//! A few pieces that do nothing but stand in the way, such as the pawns of n + k queens.
//!
//! Once they are placed they act as walls, and the rest is a puzzle in which blocking cannot matter.

use itertools::Itertools;

use super::Backtrack;
use crate::{
    analysis::{Fact, Facts, ForbiddenAttacks},
    engine::{Counter, Engine, PartWorker, UnitPart, Worker, on_whole_units},
    error::Run,
    puzzle::{KindId, KindSet, Placement, Pos, Symmetry, Terrain},
    run::Control,
    symmetry,
    tally::Tally,
};

/// Past these, going through the arrangements takes longer than a general engine does.
const MOST_SHIELDS: usize = 4;
const MOST_POSITIONS: u64 = 1 << 12;
const MOST_ARRANGEMENTS: u64 = 500_000;
/// How many arrangements the forecast looks at.
const SAMPLES: usize = 12;
/// About how long it takes to set up the search behind one arrangement, in seconds.
const SETUP: f64 = 3e-4;

pub struct Shields {
    kind: KindId,
    /// The puzzle without the shields.
    rest: Facts,
    /// The puzzle's symmetries, and one arrangement of each class under them.
    group: Vec<Symmetry>,
    arrangements: Vec<Vec<Pos>>,
    seconds: f64,
}

impl Shields {
    /// `None` unless blocking matters, and just one kind has a fixed number and is in no other rule.
    pub fn of(facts: &Facts, control: &Control) -> Run<Option<Self>> {
        let forbidden = ForbiddenAttacks::of(&facts.puzzle, &facts.facts);
        let idle =
            (0..facts.puzzle.kinds.len()).filter_map(|kind| Some((kind, number_of_idle(facts, kind)?))).exactly_one();
        let Some((kind, number)) = idle.ok().filter(|_| forbidden.blocking_matters(&facts.puzzle)) else {
            return Ok(None);
        };
        let group = symmetry::of_wording(&facts.written).into_iter().filter(Symmetry::keeps_kinds).collect_vec();
        let Some(arrangements) = arrangements(facts, kind, number, &group, control)? else { return Ok(None) };
        let (only, mut rest) = (KindSet::only(kind), facts.clone());
        rest.facts.retain(|fact| !matches!(fact, Fact::Total { per_kind, .. } if counts_only(per_kind, kind)));
        rest.facts.push(Fact::Banned { kinds: only, positions: facts.puzzle.board.cells().collect() });
        // It is on no cell now, and as a forbidden target it no longer counts as a blocker.
        rest.facts.push(Fact::NoAttacks { from: forbidden.iter().map(|(kind, _)| kind).collect(), to: only });
        for weights in rest.score.iter_mut().chain(&mut rest.key) {
            weights.offset += weights.per_kind[kind] * number as i64;
        }
        let mut shields = Self { kind, rest, group, arrangements, seconds: 0.0 };
        let (all, mut random) = (shields.arrangements.len(), fastrand::Rng::with_seed(0));
        for _ in 0..SAMPLES.min(all) {
            let cost = Backtrack.counter(&shields.behind(&shields.arrangements[random.usize(..all)]), control)?.cost();
            shields.seconds += (cost + SETUP) * all as f64 / SAMPLES.min(all) as f64;
        }
        Ok(Some(shields))
    }

    fn behind(&self, arrangement: &[Pos]) -> Facts {
        let mut facts = self.rest.clone();
        arrangement.iter().for_each(|&pos| facts.puzzle.board.block(pos, Terrain::Wall));
        facts.written.board = facts.puzzle.board.clone();
        facts
    }

    /// One symmetry for each arrangement of the class.
    fn copies(&self, arrangement: &[Pos]) -> Vec<&Symmetry> {
        self.group.iter().unique_by(|symmetry| image(&self.rest, symmetry, arrangement)).collect()
    }

    pub fn enumerate(&self, visit: &mut dyn FnMut(&Placement) -> Run<()>, control: &Control) -> Run<()> {
        self.arrangements.iter().try_for_each(|arrangement| {
            let (shields, copies) = (arrangement.iter().map(|&pos| (pos, self.kind)), self.copies(arrangement));
            let mut complete = |rest: &Placement| {
                let whole = Placement::new(shields.clone().chain(rest.pieces().to_vec()).collect());
                copies.iter().try_for_each(|symmetry| visit(&symmetry.image(&self.rest.puzzle.board, &whole)))
            };
            Backtrack.enumerate(&self.behind(arrangement), &mut complete, control)
        })
    }
}

fn image(facts: &Facts, symmetry: &Symmetry, cells: &[Pos]) -> Vec<Pos> {
    cells.iter().map(|&pos| symmetry.pos(&facts.puzzle.board, pos)).sorted().collect()
}

fn counts_only(per_kind: &[i64], kind: KindId) -> bool {
    per_kind.iter().enumerate().all(|(other, &weight)| weight == i64::from(other == kind))
}

/// How many pieces of `kind` there are, if that is all that the rules ask of them.
fn number_of_idle(facts: &Facts, kind: KindId) -> Option<usize> {
    let (mut least, mut most) = (0, i64::MAX);
    for fact in &facts.facts {
        let involved = match fact {
            Fact::Total { per_kind, range } if counts_only(per_kind, kind) => {
                (least, most) = (least.max(*range.start()), most.min(*range.end()));
                false
            }
            Fact::Banned { .. } => false,
            Fact::Given { kind: given, .. } => *given == kind,
            Fact::NoAttacks { from, to } => from.contains(kind) || to.contains(kind),
            Fact::InArea { kinds, .. } => kinds.contains(kind),
            Fact::Total { per_kind, .. } => per_kind[kind] != 0,
            Fact::Symmetric(symmetry) => !symmetry.keeps_kinds(),
            // A wall and a piece may differ to these.
            Fact::EachGroup { .. }
            | Fact::Apart { .. }
            | Fact::Covered { .. }
            | Fact::OnePartner { .. }
            | Fact::EachCopy { .. }
            | Fact::DistinctPairs { .. }
            | Fact::DistinctLines(_)
            | Fact::Margins { .. }
            | Fact::NoRectangles { .. } => true,
        };
        if involved {
            return None;
        }
    }
    (least == most).then_some(least as usize)
}

/// The first of each class of allowed sets of cells, unless the sets are too many.
fn arrangements(
    facts: &Facts,
    kind: KindId,
    number: usize,
    group: &[Symmetry],
    control: &Control,
) -> Run<Option<Vec<Vec<Pos>>>> {
    let board = &facts.puzzle.board;
    let ways = |ways: u64, taken: u64| ways.saturating_mul(board.cell_count().saturating_sub(taken)) / (taken + 1);
    if number > MOST_SHIELDS || board.area() > MOST_POSITIONS || (0..number as u64).fold(1, ways) > MOST_ARRANGEMENTS {
        return Ok(None);
    }
    let bans = |fact: &Fact, pos: &Pos| matches!(fact, Fact::Banned { kinds, positions } if kinds.contains(kind) && positions.contains(pos));
    let breaks = |fact: &Fact, cells: &[Pos]| matches!(fact, Fact::Symmetric(symmetry) if image(facts, symmetry, cells) != cells);
    let mut firsts = Vec::new();
    for cells in board.cells().filter(|pos| !facts.facts.iter().any(|fact| bans(fact, pos))).combinations(number) {
        control.check()?;
        if !facts.facts.iter().any(|fact| breaks(fact, &cells))
            && group.iter().all(|symmetry| image(facts, symmetry, &cells) >= cells)
        {
            firsts.push(cells);
        }
    }
    Ok(Some(firsts))
}

/// A part of a whole count: some of its units, or a part of one if they are too few.
fn count_part(counter: &dyn Counter, part: UnitPart, control: &Control) -> Run<Tally> {
    let stride = part.of.min(counter.units().next_power_of_two());
    let of_each = UnitPart { index: part.index / stride, of: part.of / stride };
    let (mut count, mut tally) = (counter.part_worker(), Tally::default());
    for unit in (part.index % stride..counter.units()).step_by(stride as usize) {
        tally.merge(count(unit, of_each, control)?);
    }
    Ok(tally)
}

impl Counter for Shields {
    fn units(&self) -> u64 {
        self.arrangements.len().max(1) as u64
    }

    /// Far from the versions of the plain search, which start at 1.
    fn split_version(&self) -> u32 {
        101
    }

    fn signature(&self) -> Vec<u64> {
        let cells = self.arrangements.iter().flatten().map(|&pos| self.rest.puzzle.board.index(pos) as u64);
        cells.chain([self.group.len() as u64]).collect()
    }

    fn cost(&self) -> f64 {
        self.seconds
    }

    fn is_divisible(&self) -> bool {
        true
    }

    fn worker(&self) -> Worker<'_> {
        on_whole_units(self.part_worker())
    }

    fn part_worker(&self) -> PartWorker<'_> {
        Box::new(|unit, part, control| {
            let mut tally = Tally::default();
            if let Some(arrangement) = self.arrangements.get(unit as usize) {
                tally = count_part(&*Backtrack.counter(&self.behind(arrangement), control)?, part, control)?;
                let copies = self.copies(arrangement).len();
                tally.by_key.values_mut().for_each(|count| *count *= copies);
            }
            Ok(tally)
        })
    }
}
