//! Draws solutions uniformly and independently, however many there are.
//!
//! A *spot* is a kind of piece on a cell. Solutions are ranked as binary numbers with a digit for each spot, the
//! first spot highest. A draw picks a rank, and finds its solution piece by piece from exact counts of narrowed
//! puzzles, until few enough are left to list. So a seed gives the same solutions whatever the engines and threads.

use std::cmp::Reverse;

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use rustc_hash::FxHashMap;

use super::{
    classes::{Classifier, Question},
    count::{Counted, count},
    engines::Engines,
    list::Listing,
    options::Options,
    task::Task,
};
use crate::{
    engine::{Job, Method},
    error::{Error, ErrorKind, Halt, Run},
    plan::AUTO,
    puzzle::{Area, Comparison, Cond, Demand, KindId, KindSet, Placement, Pos, Puzzle, Selector, Set},
    run::Control,
    store::{ExactCount, Storage},
    symmetry::Equivalence,
    verify::{self, Verified},
};

/// So many solutions are listed in about the time of the counts that would narrow them down.
const FEW: usize = 500;
/// The search for the next piece first looks this many spots ahead, which suits a crowded board, and then doubles.
const FIRST_STRIDE: usize = 4;

/// Visits `draws` of the best solutions, or the leaders of so many classes, with their score and the engine that
/// counted them. Gives the engine's name.
pub fn solutions(
    puzzle: &Puzzle,
    question: &Question,
    draws: u64,
    options: &Options,
    visit: &mut (dyn FnMut(Verified, i64, &'static str) -> Run<()> + Send),
    control: &Control,
) -> Run<&'static str> {
    let equivalence = Equivalence::new(puzzle, question.up_to_symmetry, question.swap_colours)?;
    let (puzzle, engines) = (Puzzle { key: None, ..puzzle.clone() }, Engines::new(options)?);
    puzzle.board.check_walkable()?;
    let (whole, name) = exact_count(&puzzle, options, control)?;
    let counter = engines.choice.candidates.iter().find(|engine| engine.about.name == name);
    let engine = counter.map_or(AUTO, |engine| engine.about.name);
    if whole.count.is_zero() {
        return Ok(engine);
    }
    let score = puzzle.objective.as_ref().zip(whole.objective).map_or(0, |(goal, value)| goal.sense.orient(value));
    let pinned = puzzle.scoring_at_least(score);
    // A sweep finds the optimum as it counts, and would pay for a rule on the score with many more states.
    let counted = if counter.is_some_and(|engine| engine.about.method == Method::Sweep) { &puzzle } else { &pinned };
    let mut ranking = Ranking {
        counted,
        pinned: &pinned,
        spots: puzzle.board.cells().cartesian_product(0..puzzle.kinds.len()).collect(),
        whole: &whole,
        draws: draws.saturating_mul(equivalence.order() as u64),
        engine,
        engines: &engines,
        options,
        control: &control.silent(),
        counts: FxHashMap::default(),
        lists: FxHashMap::default(),
    };
    let classifier = Classifier { puzzle: &pinned, equivalence: Some(&equivalence) };
    let (mut random, mut drawn) = (fastrand::Rng::with_seed(control.seed), 0);
    while drawn < draws {
        control.check()?;
        let placement = ranking.solution(below(&whole.count, &mut random))?;
        // Each class has one leader, so keeping only those is fair to all classes.
        if let Some(mut class) = classifier.class_led_by(placement, engine, control)? {
            visit(class.swap_remove(0), score, engine)?;
            drawn += 1;
        }
    }
    Ok(engine)
}

fn exact_count(puzzle: &Puzzle, options: &Options, control: &Control) -> Run<(ExactCount, String)> {
    let storage = Storage { fingerprint: String::new(), checkpoint: None, shard: None };
    match count(puzzle, &Question::default(), &storage, options, control)? {
        (Counted::Exact(exact), engine) => Ok((exact, engine)),
        (Counted::Unknown(stop), _) => Err(Halt::Stopped(stop)),
        (Counted::AtLeast { .. } | Counted::Partial(_), _) => unreachable!("there is no limit and no shard"),
    }
}

/// Uniformly, by drawing bits until they fit.
fn below(end: &BigUint, random: &mut fastrand::Rng) -> BigUint {
    let words = end.bits().div_ceil(32);
    loop {
        let drawn = BigUint::new((0..words).map(|_| random.u32(..)).collect()) >> (32 * words - end.bits());
        if drawn < *end {
            return drawn;
        }
    }
}

/// The solutions that have pieces on the spots `taken`, and on no other spot before `end`.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Prefix {
    taken: Vec<usize>,
    end: usize,
}

struct Ranking<'a> {
    /// Either of the puzzle with its objective, and `pinned`.
    counted: &'a Puzzle,
    /// It has no objective, and its solutions are the ones to rank.
    pinned: &'a Puzzle,
    spots: Vec<(Pos, KindId)>,
    whole: &'a ExactCount,
    /// About how many ranks will be asked for.
    draws: u64,
    engine: &'static str,
    engines: &'a Engines,
    options: &'a Options,
    control: &'a Control,
    counts: FxHashMap<Prefix, BigUint>,
    lists: FxHashMap<Prefix, Vec<Placement>>,
}

impl Ranking<'_> {
    fn solution(&mut self, mut rank: BigUint) -> Run<Placement> {
        let can_list = self.engines.choice.able_to(Job::List).next().is_some();
        let (mut prefix, mut size) = (Prefix::default(), self.whole.count.clone());
        while prefix.end < self.spots.len() {
            if let Some((size, rank)) = size.to_usize().zip(rank.to_usize()).filter(|few| can_list && few.0 <= FEW) {
                return self.listed(prefix, size, rank);
            }
            // The next piece stands before `limit`, where `lower` solutions rank below all that have it so.
            let (mut limit, mut lower, mut stride) = (self.spots.len() + 1, BigUint::ZERO, FIRST_STRIDE);
            while prefix.end + 1 < limit {
                let longer = Prefix { end: prefix.end + stride.min((limit - prefix.end) / 2), ..prefix.clone() };
                let count = self.count(&longer, &size)?;
                if rank < count {
                    (prefix, size, stride) = (longer, count, stride.saturating_mul(2));
                } else {
                    (limit, lower) = (longer.end, count);
                }
            }
            prefix.taken.extend((prefix.end < self.spots.len()).then_some(prefix.end));
            (prefix.end, size, rank) = (limit, size - &lower, rank - &lower);
        }
        let placement = Placement::new(prefix.taken.iter().map(|&spot| self.spots[spot]).collect());
        Ok(verify::accept(self.pinned, placement, self.engine, self.control)?.into_placement())
    }

    /// Whether another draw may well land among so many solutions.
    fn is_worth_keeping(&self, size: &BigUint) -> bool {
        size * self.draws >= self.whole.count
    }

    /// `among` is the size of the prefix that this one narrows.
    fn count(&mut self, prefix: &Prefix, among: &BigUint) -> Run<BigUint> {
        if let Some(count) = self.counts.get(prefix) {
            return Ok(count.clone());
        }
        let (exact, _) = exact_count(&self.narrowed(self.counted, prefix), self.options, self.control)?;
        let is_best = self.counted.objective.is_none() || exact.objective == self.whole.objective;
        let count = if is_best { exact.count } else { BigUint::ZERO };
        if self.is_worth_keeping(among) {
            self.counts.insert(prefix.clone(), count.clone());
        }
        Ok(count)
    }

    fn listed(&mut self, prefix: Prefix, size: usize, rank: usize) -> Run<Placement> {
        if let Some(list) = self.lists.get(&prefix) {
            return Ok(list[rank].clone());
        }
        let (puzzle, mut list) = (self.narrowed(self.pinned, &prefix), Vec::new());
        let classifier = Classifier { puzzle: &puzzle, equivalence: None };
        let task = Task::new(&puzzle, self.options);
        let mut receive = |class: Vec<Verified>, _| {
            list.extend(class.into_iter().map(Verified::into_placement));
            Ok(())
        };
        Listing { task: &task, engines: self.engines, classifier, limit: size as u64 + 1 }
            .run(&mut receive, self.control)?;
        if list.len() != size {
            return Err(Error::new(ErrorKind::Rejected, "a list of solutions and their count disagree").into());
        }
        list.sort_by(|one, other| one.pieces().iter().map(Reverse).cmp(other.pieces().iter().map(Reverse)));
        let placement = list[rank].clone();
        if self.is_worth_keeping(&size.into()) {
            self.lists.insert(prefix, list);
        }
        Ok(placement)
    }

    fn narrowed(&self, puzzle: &Puzzle, prefix: &Prefix) -> Puzzle {
        let mut puzzle = puzzle.clone();
        for kind in 0..puzzle.kinds.len() {
            let spots = (kind..prefix.end).step_by(puzzle.kinds.len());
            let (cells, banned): (Vec<_>, Vec<_>) = spots.partition(|spot| prefix.taken.binary_search(spot).is_ok());
            let [cells, banned] = [cells, banned].map(|spots| spots.iter().map(|&at| self.spots[at].0).collect_vec());
            if !cells.is_empty() {
                puzzle = puzzle.with(Demand::Place { kind, cells });
            }
            if !banned.is_empty() {
                let pieces = Set::within(Selector::Pieces(KindSet::only(kind)), Area::Listed(banned));
                puzzle = puzzle.with(Demand::Holds(Cond::size(pieces, Comparison::Equal, 0)));
            }
        }
        puzzle
    }
}
