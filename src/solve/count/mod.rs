//! Exact counts: a question becomes terms, each term a portion of numbered units, and the units'
//! ledgers add up to the answer, in one process or across checkpoints and shards.

mod checkpoint;
mod cubes;
mod driver;
mod ledger;
mod listing;
mod portion;
mod rivalry;
pub mod shard;
pub mod stored;
mod terms;

use std::path::Path;

pub use self::{
    checkpoint::{Checkpoint, FORMAT as CHECKPOINT_FORMAT},
    ledger::{Census, Part},
    stored::fingerprint,
};
use self::{
    driver::Driver,
    ledger::{Ledger, Reading},
    listing::Sorting,
    portion::{Planner, Portion},
    shard::{Shard, ShardResult},
    stored::Split,
    terms::Term,
};
use super::{Options, engines, list, task::Task};
use crate::{
    error::{Error, Halt, Run, Stop},
    puzzle::{Puzzle, Sense},
    run::Control,
    symmetry::Equivalence,
};

/// So many solutions are listed in about the time that it takes to plan a count.
const FEW: u64 = 2_000;

/// What is counted, beyond what the puzzle and its key say.
#[derive(Clone, Debug, Default)]
pub struct Question {
    pub up_to_symmetry: bool,
    pub swap_colours: bool,
    pub by_first_row: bool,
    pub limit: Option<u64>,
}

impl Question {
    /// Whether `key` is the one key that is not an expression.
    pub fn names_first_row(key: &str) -> bool {
        key.trim().eq_ignore_ascii_case("first-row")
    }
}

/// Where a count is kept, and which share of it is done here.
#[derive(Default)]
pub struct Keeping<'a> {
    /// Names the puzzle and the question in what is stored.
    pub fingerprint: String,
    pub checkpoint: Option<&'a Path>,
    pub shard: Option<Shard>,
}

impl Keeping<'_> {
    /// Whether the units' numbers outlive this run, so that no clock or memory may decide them.
    fn is_kept(&self) -> bool {
        self.checkpoint.is_some() || self.shard.is_some()
    }
}

pub enum Counted {
    Exact(Census),
    AtLeast { count: u64, objective: Option<i64> },
    Partial(Box<ShardResult>),
    Unknown(Stop),
}

/// Gives the result and the name of the engine that did most for it.
pub fn count(
    puzzle: &Puzzle,
    question: &Question,
    keeping: &Keeping,
    options: &Options,
    control: &Control,
) -> Result<(Counted, String), Error> {
    let equivalence = Equivalence::new(puzzle, question.up_to_symmetry, question.swap_colours)?;
    let reading = Reading {
        group_order: equivalence.order() as u64,
        maximizes: puzzle.objective.as_ref().map(|objective| objective.sense == Sense::Maximize),
        is_split: question.by_first_row || puzzle.key.is_some(),
        counts_classes: question.up_to_symmetry || question.swap_colours,
    };
    let resumed = keeping.checkpoint.map(|path| Checkpoint::load(path, keeping)).transpose()?.flatten();
    let engine = options.engine.clone().unwrap_or_else(|| "auto".into());
    let mut job = Job {
        puzzle,
        question,
        keeping,
        options,
        control,
        equivalence,
        reading,
        resumed,
        engine,
        given_up: Vec::new(),
    };
    loop {
        return match job.run() {
            Ok(counted) => Ok((counted, job.engine)),
            Err(Halt::Stopped(Stop::MemoryLimit)) if job.give_way()? => continue,
            Err(Halt::Stopped(stop)) => Ok((Counted::Unknown(stop), job.engine)),
            Err(halt) => Err(halt.into()),
        };
    }
}

#[derive(Clone)]
struct Job<'a> {
    puzzle: &'a Puzzle,
    question: &'a Question,
    keeping: &'a Keeping<'a>,
    options: &'a Options,
    control: &'a Control,
    equivalence: Equivalence,
    reading: Reading,
    resumed: Option<Checkpoint>,
    /// The engine at work.
    engine: String,
    /// Engines that ran out of memory.
    given_up: Vec<&'static str>,
}

impl Job<'_> {
    fn run(&mut self) -> Run<Counted> {
        if self.question.limit.is_some_and(|limit| limit <= FEW) && !self.keeping.is_kept() {
            match self.list(u64::MAX, self.control) {
                Err(Halt::Declined(_)) => {}
                ended => return ended,
            }
        }
        // An engine that finds the optimum as it counts needs no search beforehand.
        let stored = self.resumed.as_ref().map(|checkpoint| checkpoint.split.clone());
        if self.puzzle.objective.is_some()
            && stored.as_ref().is_none_or(|split| !split.pinned)
            && let Some(counted) = self.by_terms(None, stored.as_ref())?
        {
            return Ok(counted);
        }
        let pinned = list::pin_optimum(self.puzzle, self.options, self.control)?;
        if stored.as_ref().is_none_or(|split| !split.listed)
            && let Some(counted) = self.by_terms(Some(&pinned), stored.as_ref())?
        {
            return Ok(counted);
        }
        if !self.keeping.is_kept() {
            return self.list_pinned(&pinned, u64::MAX, self.control);
        }
        if let Some(choice) = engines::chosen(self.options)?.filter(|choice| choice.solvers[0].is_special()) {
            let name = choice.name;
            return crate::error::decline(format!(
                "the engine `{name}` cannot split this count for a checkpoint or a shard"
            ));
        }
        let task = Task::new(&pinned.puzzle, self.options);
        let portion = self.planner(pinned.score.or(Some(0))).listing(
            &task,
            self.sorting(),
            stored.as_ref().and_then(|split| split.portions.first()),
        );
        self.drive(&[portion], true, true)
    }

    /// Counts the terms of Burnside's lemma. `None` if listing is the way to go instead.
    fn by_terms(&mut self, pinned: Option<&list::Pinned>, stored: Option<&Split>) -> Run<Option<Counted>> {
        let (puzzle, score) = pinned.map_or((self.puzzle, None), |pinned| (&pinned.puzzle, pinned.score.or(Some(0))));
        let Some(terms) = terms::of(puzzle, &self.equivalence, self.question.by_first_row, self.control)? else {
            return Ok(None);
        };
        let among_special = self.options.clone().engine("special");
        let is_special = engines::chosen(self.options)?.is_some_and(|choice| choice.solvers[0].is_special());
        // A hand-written solver leaves the few symmetric solutions to its fellows.
        let options = |term: &Term| if is_special && term.is_correction { &among_special } else { self.options };
        let tasks: Vec<Task> = terms.iter().map(|term| Task::new(&term.puzzle, options(term))).collect();
        let Some(portions) = self.planner(score).portions(&terms, &tasks, stored)? else { return Ok(None) };
        if !self.keeping.is_kept() && self.is_auto()? {
            return self.drive_beside_listing(&portions, pinned).map(Some);
        }
        self.drive(&portions, pinned.is_some(), false).map(Some)
    }

    fn drive(&mut self, portions: &[Portion], pinned: bool, listed: bool) -> Run<Counted> {
        let split = Split { pinned, listed, portions: portions.iter().map(|portion| portion.stored.clone()).collect() };
        let mut state = self
            .resumed
            .take()
            .map_or_else(|| Ok(Checkpoint::new(self.keeping, &split)), |resumed| resumed.continued(&split))?;
        self.engine = portions.first().map_or("auto", |portion| portion.engine).into();
        Driver::new(portions, self.keeping, self.control).run(&mut state)?;
        match self.keeping.shard {
            Some(shard) => Ok(Counted::Partial(Box::new(ShardResult::new(shard, state, self.reading.clone())))),
            None => self.answer(&state.ledger),
        }
    }

    fn list(&mut self, most: u64, control: &Control) -> Run<Counted> {
        self.list_pinned(&list::pin_optimum(self.puzzle, self.options, control)?, most, control)
    }

    /// Counts class by class, up to the question's limit. Declines past `most` classes.
    fn list_pinned(&mut self, pinned: &list::Pinned, most: u64, control: &Control) -> Run<Counted> {
        let Some(score) = pinned.score else {
            self.engine = pinned.engine.unwrap_or("auto").into();
            return self.answer(&Ledger::default());
        };
        let (task, limit) = (Task::new(&pinned.puzzle, self.options), self.question.limit.unwrap_or(u64::MAX));
        let listed = listing::list_classes(&task, &self.sorting(), score, limit.min(most), control)?;
        self.engine = listed.engine.into();
        if listed.is_cut_short && limit > most {
            return crate::error::decline("the solutions are too many to list");
        }
        self.answer(&listed.ledger)
    }

    fn answer(&self, ledger: &Ledger) -> Run<Counted> {
        let census = ledger.read(&self.reading)?;
        Ok(match self.question.limit.filter(|&limit| census.count >= limit.into()) {
            Some(count) => Counted::AtLeast { count, objective: census.objective },
            None => Counted::Exact(census),
        })
    }

    fn planner(&self, pinned: Option<i64>) -> Planner<'_> {
        Planner { keeping: self.keeping, given_up: &self.given_up, pinned, control: self.control }
    }

    fn sorting(&self) -> Sorting {
        Sorting { equivalence: self.equivalence.clone(), by_first_row: self.question.by_first_row }
    }

    fn is_auto(&self) -> Result<bool, Error> {
        Ok(engines::chosen(self.options)?.is_none())
    }

    /// Whether another engine may take over after the memory ran out.
    fn give_way(&mut self) -> Result<bool, Error> {
        let may_be_sweep = matches!(self.engine.as_str(), "frontier" | "auto");
        let can_retry = may_be_sweep && self.given_up.is_empty() && self.is_auto()? && !self.keeping.is_kept();
        if can_retry {
            self.control.explain(|| "frontier: out of memory, so another engine takes over".into());
            self.given_up.push("frontier");
        }
        Ok(can_retry)
    }
}
