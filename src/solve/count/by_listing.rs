//! Counts classes by going through the solutions one by one.

use crate::{
    error::Run,
    puzzle::Puzzle,
    run::{Control, Progress},
    solve::{
        classes::{Classifier, Question},
        engines::Engines,
        list::Listing,
        task::Task,
    },
    store::{Balance, Ledger},
    symmetry::Equivalence,
    verify::Verified,
};

/// Reporting every class would cost more than finding it.
const CLASSES_BETWEEN_REPORTS: u64 = 64;

pub struct ByListing<'a> {
    /// It has no objective, and its solutions stand for `score`.
    pub puzzle: &'a Puzzle,
    pub score: i64,
    pub question: &'a Question,
    pub equivalence: &'a Equivalence,
    pub engines: &'a Engines,
}

pub struct Listed {
    pub ledger: Ledger,
    pub classes: u64,
    pub engine: &'static str,
}

impl ByListing<'_> {
    /// Counts up to `limit` of the classes whose first solution is one of `task`: the puzzle, or a cube of it.
    pub fn count(&self, task: &Task, limit: u64, control: &Control) -> Run<Listed> {
        let (mut ledger, mut classes) = (Ledger::default(), 0_u64);
        let mut receive = |class: Vec<Verified>, _| {
            let entry = Balance { weighted_classes: self.equivalence.order().into(), solutions: class.len().into() };
            ledger.add(self.score, self.question.key_of(&class), entry);
            classes += 1;
            if classes.is_multiple_of(CLASSES_BETWEEN_REPORTS) {
                control.report(|| Progress::Found(classes));
            }
            Ok(())
        };
        let classifier = Classifier { puzzle: self.puzzle, equivalence: Some(self.equivalence) };
        let engine = Listing { task, engines: self.engines, classifier, limit }.run(&mut receive, control)?;
        Ok(Listed { ledger, classes, engine })
    }
}
