//! Which solutions a count or a list is of, and where a long count is kept.

use std::{
    borrow::Cow,
    path::{Path, PathBuf},
    str::FromStr,
};

use itertools::Itertools;

use super::{Attachment, Puzzle, Text};
use crate::{
    error::{Error, Run},
    puzzle,
    run::{Control, Progress},
    solve::count::{KeyPair, Question},
    store,
};

/// Which solutions a count or a list takes. The default is every solution, or every best one if the puzzle
/// has an objective.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Selection {
    question: Question,
    all: bool,
    key: Option<String>,
    pub(super) second_key: Option<String>,
    pub(super) draws: Option<u64>,
    pub(super) checkpoint: Option<PathBuf>,
    pub(super) shard: Option<Shard>,
}

/// One share of a count. It is parsed from `I/K`, as in `3/8`, with I from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard(pub(super) store::Shard);

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(Self).map_err(Error::input)
    }
}

/// A puzzle with a selection applied.
pub(super) struct Selected {
    pub puzzle: Puzzle,
    pub question: Question,
    all: bool,
}

impl Selection {
    /// The default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes solutions that a rotation or reflection of the board exchanges as one.
    pub fn up_to_symmetry(mut self) -> Self {
        self.question.up_to_symmetry = true;
        self
    }

    /// Takes solutions that differ by an exchange of colours as one.
    pub fn swap_colours(mut self) -> Self {
        self.question.swap_colours = true;
        self
    }

    /// Ignores the objective.
    pub fn all(self) -> Self {
        Self { all: true, ..self }
    }

    /// Stops at this many solutions, which is at least 1.
    pub fn limit(mut self, most: u64) -> Self {
        self.question.limit = Some(most);
        self
    }

    /// Splits a count by the value of an expression, or by `first-row`.
    pub fn by(self, key: &str) -> Self {
        Self { key: Some(key.into()), ..self }
    }

    /// Splits each part of a count again, by a second key. A class goes under the least pair among its solutions.
    pub fn then_by(self, key: &str) -> Self {
        Self { second_key: Some(key.into()), ..self }
    }

    /// Makes a list of this many solutions or classes, each drawn uniformly and independently, so that one may come
    /// twice. The seed alone decides which.
    pub fn sample(self, draws: u64) -> Self {
        Self { draws: Some(draws), ..self }
    }

    /// Saves a count's finished work to this file, and resumes from it.
    pub fn checkpoint(self, path: impl AsRef<Path>) -> Self {
        Self { checkpoint: Some(path.as_ref().into()), ..self }
    }

    /// Does one share of a count. [`Puzzle::count`] then gives a report whose JSON [`merge`](crate::merge) reads.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard: Some(shard), ..self }
    }

    pub(super) fn is_stored(&self) -> bool {
        self.checkpoint.is_some() || self.shard.is_some()
    }

    pub(super) fn apply(&self, puzzle: &Puzzle) -> Result<Selected, Error> {
        if self.question.limit == Some(0) {
            return Err(Error::input("a limit is at least 1"));
        }
        if self.question.limit.is_some() && self.shard.is_some() {
            return Err(Error::input("a shard cannot stop at a limit"));
        }
        if self.draws == Some(0) || self.draws.is_some() && self.question.limit.is_some() {
            return Err(Error::input("a sample has at least 1 solution, and no limit"));
        }
        if self.second_key.is_some() && self.shard.is_some() {
            return Err(Error::input("a shard can be split by one key only")
                .help("one key can hold two, as in `100 * kings + rooks`"));
        }
        let puzzle = match &self.key {
            Some(key) => puzzle.to_builder().attach(Attachment::Key, Text::new("by", key)).build()?,
            None => puzzle.clone(),
        };
        let question = Question { by_first_row: puzzle.0.by_first_row, ..self.question.clone() };
        Ok(Selected { puzzle, question, all: self.all })
    }
}

impl Selected {
    /// Without the objective, if that is ignored.
    pub fn inner(&self) -> Cow<'_, puzzle::Puzzle> {
        let mut inner = Cow::Borrowed(&self.puzzle.0.inner);
        if self.all {
            inner.to_mut().objective = None;
        }
        inner
    }

    /// Splits the count of `inner` by `key` as well.
    pub fn add_key(&mut self, inner: &mut puzzle::Puzzle, key: &str, control: &Control) -> Run<KeyPair> {
        if inner.key.is_none() && !self.question.by_first_row {
            return Err(Error::input("a second key needs a first").into());
        }
        self.question.by_first_row = false;
        let second = self.puzzle.to_builder().attach(Attachment::Key, Text::new("by", key)).build()?;
        KeyPair::join(inner, second.0.inner.key.clone(), control)
    }

    pub fn counts_classes(&self) -> bool {
        self.question.up_to_symmetry || self.question.swap_colours
    }

    pub fn warn_of_no_effect(&self, control: &Control) {
        let warn = |text: &str| control.report(|| Progress::Warning(text.into()));
        if self.all && !self.puzzle.has_objective() {
            warn("the puzzle has no objective, so `--all` has no effect");
        }
        if self.question.swap_colours && self.puzzle.0.inner.kinds.iter().filter_map(|kind| kind.colour).all_equal() {
            warn("the puzzle has no two colours, so `--swap-colours` has no effect");
        }
    }
}
