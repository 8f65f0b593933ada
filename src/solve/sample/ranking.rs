//! Finds the solution that has a given rank among all of them, with any engine that counts.
//!
//! A *spot* is a kind of piece on a cell. Solutions are ranked as binary numbers with a digit for each spot, the
//! first spot highest, so no engine has a say in the order. A rank's solution is found piece by piece from exact
//! counts of narrowed puzzles, until few enough are left to list.

use std::cmp::Reverse;

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::Ranked;
use crate::{
    engine::{Job, Method},
    error::{Error, ErrorKind, Halt, Run},
    plan::AUTO,
    puzzle::{Area, Comparison, Cond, Demand, KindId, KindSet, Placement, Pos, Puzzle, Selector, Set},
    run::Control,
    solve::{
        classes::{Classifier, Question},
        count::{Counted, count},
        engines::Engines,
        list::Listing,
        options::Options,
        task::Task,
    },
    store::{ExactCount, Storage},
    verify::Verified,
};

/// So many solutions are listed in about the time of the counts that would narrow them down.
const FEW: usize = 500;
/// The search for the next piece first looks this many spots ahead, which suits a crowded board, and then doubles.
const FIRST_STRIDE: usize = 4;

/// The solutions that have pieces on the spots `taken`, and on no other spot before `end`.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Stem {
    taken: Vec<usize>,
    end: usize,
}

/// `puzzle` has no key, and about `draws` ranks will be asked for.
pub fn ranked<'a>(puzzle: &Puzzle, draws: u64, options: &'a Options, control: &Control) -> Run<Ranked<'a>> {
    let mut ranking = Ranking::new(puzzle, draws, options, control)?;
    let Ranking { ref pinned, score, ref whole, engine, .. } = ranking;
    let (pinned, count) = (pinned.clone(), whole.count.clone());
    Ok(Ranked { pinned, score, count, engine, solution: Box::new(move |rank| ranking.solution(rank)) })
}

struct Ranking<'a> {
    /// The puzzle with its objective, or else `pinned`.
    counted: Puzzle,
    /// It has no objective, and its solutions are the ones to rank.
    pinned: Puzzle,
    /// The score of them all.
    score: i64,
    spots: Vec<(Pos, KindId)>,
    whole: ExactCount,
    /// About how many ranks will be asked for.
    draws: u64,
    /// The engine that counted the whole.
    engine: &'static str,
    engines: Engines,
    options: &'a Options,
    control: Control,
    counts: FxHashMap<Stem, BigUint>,
    lists: FxHashMap<Stem, Vec<Placement>>,
}

impl<'a> Ranking<'a> {
    /// Counts the best solutions.
    fn new(puzzle: &Puzzle, draws: u64, options: &'a Options, control: &Control) -> Run<Self> {
        let engines = Engines::new(options)?;
        let (whole, name) = exact_count(puzzle, options, control)?;
        let counter = engines.choice.candidates.iter().map(|engine| engine.about).find(|about| about.name == name);
        let score = puzzle.objective.as_ref().zip(whole.objective).map_or(0, |(goal, value)| goal.sense.orient(value));
        let pinned = puzzle.scoring_at_least(score);
        // A sweep finds the optimum as it counts, and would pay for a rule on the score with many more states.
        let keeps_objective = counter.is_some_and(|about| about.method == Method::Sweep);
        Ok(Self {
            spots: puzzle.board.cells().cartesian_product(0..puzzle.kinds.len()).collect(),
            counted: if keeps_objective { puzzle.clone() } else { pinned.clone() },
            pinned,
            score,
            whole,
            draws,
            engine: counter.map_or(AUTO, |about| about.name),
            engines,
            options,
            control: control.silent(),
            counts: FxHashMap::default(),
            lists: FxHashMap::default(),
        })
    }

    /// `rank` is below the count of the whole.
    fn solution(&mut self, mut rank: BigUint) -> Run<Placement> {
        let can_list = self.engines.choice.able_to(Job::List).next().is_some();
        let (mut stem, mut size) = (Stem::default(), self.whole.count.clone());
        while stem.end < self.spots.len() {
            if let Some((size, rank)) = size.to_usize().zip(rank.to_usize()).filter(|few| can_list && few.0 <= FEW) {
                return self.listed(stem, size, rank);
            }
            // The next piece stands before `limit`, where `lower` solutions rank below all that have it so.
            let (mut limit, mut lower, mut stride) = (self.spots.len() + 1, BigUint::ZERO, FIRST_STRIDE);
            while stem.end + 1 < limit {
                let longer = Stem { end: stem.end + stride.min((limit - stem.end) / 2), ..stem.clone() };
                let count = self.count(&longer, &size)?;
                if rank < count {
                    (stem, size, stride) = (longer, count, stride.saturating_mul(2));
                } else {
                    (limit, lower) = (longer.end, count);
                }
            }
            stem.taken.extend((stem.end < self.spots.len()).then_some(stem.end));
            (stem.end, size, rank) = (limit, size - &lower, rank - &lower);
        }
        Ok(Placement::new(stem.taken.iter().map(|&spot| self.spots[spot]).collect()))
    }

    /// Whether another draw may well land among so many solutions.
    fn is_worth_keeping(&self, size: &BigUint) -> bool {
        size * self.draws >= self.whole.count
    }

    /// `among` is the size of the stem that this one narrows.
    fn count(&mut self, stem: &Stem, among: &BigUint) -> Run<BigUint> {
        if let Some(count) = self.counts.get(stem) {
            return Ok(count.clone());
        }
        let (exact, _) = exact_count(&self.narrowed(&self.counted, stem), self.options, &self.control)?;
        let is_best = self.counted.objective.is_none() || exact.objective == self.whole.objective;
        let count = if is_best { exact.count } else { BigUint::ZERO };
        if self.is_worth_keeping(among) {
            self.counts.insert(stem.clone(), count.clone());
        }
        Ok(count)
    }

    fn listed(&mut self, stem: Stem, size: usize, rank: usize) -> Run<Placement> {
        if let Some(list) = self.lists.get(&stem) {
            return Ok(list[rank].clone());
        }
        let (puzzle, mut list) = (self.narrowed(&self.pinned, &stem), Vec::new());
        let classifier = Classifier { puzzle: &puzzle, equivalence: None };
        let task = Task::new(&puzzle, self.options);
        let mut receive = |class: Vec<Verified>, _| {
            list.extend(class.into_iter().map(Verified::into_placement));
            Ok(())
        };
        Listing { task: &task, engines: &self.engines, classifier, limit: size as u64 + 1 }
            .run(&mut receive, &self.control)?;
        if list.len() != size {
            return Err(Error::new(ErrorKind::Rejected, "a list of solutions and their count disagree").into());
        }
        list.sort_by(|one, other| one.pieces().iter().map(Reverse).cmp(other.pieces().iter().map(Reverse)));
        let placement = list[rank].clone();
        if self.is_worth_keeping(&size.into()) {
            self.lists.insert(stem, list);
        }
        Ok(placement)
    }

    fn narrowed(&self, puzzle: &Puzzle, stem: &Stem) -> Puzzle {
        let mut puzzle = puzzle.clone();
        for kind in 0..puzzle.kinds.len() {
            let spots = (kind..stem.end).step_by(puzzle.kinds.len());
            let (cells, banned): (Vec<_>, Vec<_>) = spots.partition(|spot| stem.taken.binary_search(spot).is_ok());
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

fn exact_count(puzzle: &Puzzle, options: &Options, control: &Control) -> Run<(ExactCount, String)> {
    let storage = Storage { fingerprint: String::new(), checkpoint: None, shard: None };
    match count(puzzle, &Question::default(), &storage, options, control)? {
        (Counted::Exact(exact), engine) => Ok((exact, engine)),
        (Counted::Unknown(stop), _) => Err(Halt::Stopped(stop)),
        (Counted::AtLeast { .. } | Counted::Partial(_), _) => unreachable!("there is no limit and no shard"),
    }
}
