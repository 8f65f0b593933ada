//! In how many solutions each piece stands on each cell.

use std::collections::BTreeMap;

use itertools::iproduct;
use num_bigint::BigUint;

use super::{Deduction, oracle::Context};
use crate::{
    backend::frontier::{Frontier, Trellis},
    compile::{Aids, compile},
    engine::Engine,
    error::{Halt, Run, Stop},
    puzzle::{Demand, KindId, Pos, Puzzle},
    solve::{
        count::{Counted, Question, count},
        engines::Engines,
        list,
    },
    store::Storage,
    symmetry,
    verify::Verified,
};

/// Listing this many takes about a second, which one count for each cell would rarely beat.
const MOST_LISTED: u32 = 200_000;
/// Some seconds of a sweep. A puzzle that needs more is seldom one that sweeps best.
const MOST_STATES: usize = 30_000_000;

pub struct Counts {
    pub total: BigUint,
    /// With no zero.
    pub cells: BTreeMap<(Pos, KindId), BigUint>,
}

impl Counts {
    pub fn on(&self, pos: Pos) -> impl Iterator<Item = (KindId, &BigUint)> {
        self.cells.range((pos, 0)..=(pos, KindId::MAX)).map(|(&(_, kind), count)| (kind, count))
    }

    /// What `pos` holds, if that is the same in every solution.
    pub fn forced(&self, pos: Pos) -> Option<Option<KindId>> {
        match self.on(pos).next() {
            None => Some(None),
            Some((kind, count)) => (*count == self.total).then_some(Some(kind)),
        }
    }
}

/// All cells from one sweep forwards and one back, unless the puzzle is too wide or another engine is named.
/// With islands even planning a sweep takes seconds, so that waits until the solutions are known to be many.
pub fn by_sweep(puzzle: &Puzzle, are_many: bool, found: &mut Deduction, context: &Context) -> Run<Option<Counts>> {
    let (name, control) = (Frontier.describe().name, context.control);
    if !Engines::new(context.options)?.choice.candidates.iter().any(|engine| engine.about.name == name) {
        return Ok(None);
    }
    let model = compile(puzzle, Aids::NONE, control)?;
    if !are_many && model.islands().next().is_some() {
        return Ok(None);
    }
    let trellis = match Trellis::within(&model, MOST_STATES, control) {
        Err(Halt::Declined(_) | Halt::Stopped(Stop::MemoryLimit)) => return Ok(None),
        trellis => trellis?,
    };
    let marginals = trellis.marginals(control)?;
    let pieces = iproduct!(puzzle.board.cells(), 0..puzzle.kinds.len());
    let cells = pieces.map(|(pos, kind)| ((pos, kind), marginals[puzzle.variable(kind, pos)].clone()));
    found.engine = name.into();
    Ok(Some(Counts { total: trellis.count(), cells: cells.filter(|(_, count)| *count != BigUint::ZERO).collect() }))
}

/// Counts the solutions, and then lists them, sweeps, or counts again for each cell that is not known to be forced.
/// The puzzle has no objective.
pub fn by_engines(puzzle: &Puzzle, found: &mut Deduction, context: &Context) -> Run<Counts> {
    let (total, engine) = solutions(puzzle, context)?;
    found.engine = engine;
    let mut cells = BTreeMap::<_, BigUint>::new();
    if total <= MOST_LISTED.into() {
        let mut tally = |solution: Verified, _, _| {
            solution.placement().pieces().iter().for_each(|&piece| *cells.entry(piece).or_default() += 1u32);
            Ok(())
        };
        match list::solutions(puzzle, &Question::default(), context.options, &mut tally, context.control) {
            Err(Halt::Declined(_)) => {}
            listed => return listed.map(|_| Counts { total, cells }),
        }
    }
    if let Some(counts) = by_sweep(puzzle, true, found, context)? {
        return Ok(counts);
    }
    let group = symmetry::of_puzzle(puzzle);
    for (pos, kind) in iproduct!(puzzle.board.cells(), 0..puzzle.kinds.len()) {
        let image = group.iter().find_map(|symmetry| cells.get(&symmetry.piece(&puzzle.board, (pos, kind))));
        let count = match (found.forced.get(&pos), image) {
            (Some(&content), _) => &total * u32::from(content == Some(kind)),
            (None, Some(count)) => count.clone(),
            (None, None) => solutions(&puzzle.with(Demand::Place { kind, cells: vec![pos] }), context)?.0,
        };
        cells.insert((pos, kind), count);
    }
    cells.retain(|_, count| *count != BigUint::ZERO);
    Ok(Counts { total, cells })
}

/// How many best solutions there are, and the engine that says so.
pub fn solutions(puzzle: &Puzzle, context: &Context) -> Run<(BigUint, String)> {
    match count(puzzle, &Question::default(), &Storage::default(), context.options, &context.control.silent())? {
        (Counted::Exact(census), engine) => Ok((census.count, engine)),
        (Counted::Unknown(stop), _) => Err(Halt::Stopped(stop)),
        (Counted::AtLeast { .. } | Counted::Partial(_), _) => unreachable!("there is no limit and no shard"),
    }
}
