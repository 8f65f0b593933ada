//! Counting by going through the solutions one by one.

use super::ledger::{Entry, Ledger};
use crate::{
    error::Run,
    run::{Control, Progress},
    solve::{list, task::Task},
    symmetry::Equivalence,
    verify::Verified,
};

/// How solutions are put into classes, and the classes under keys.
pub struct Sorting {
    pub equivalence: Equivalence,
    pub by_first_row: bool,
}

pub struct Listed {
    pub ledger: Ledger,
    pub engine: &'static str,
    pub is_cut_short: bool,
}

impl Sorting {
    pub fn enter(&self, class: &[Verified], score: i64, ledger: &mut Ledger) {
        let key = |solution: &Verified| match solution.placement().pieces().first() {
            _ if !self.by_first_row => solution.key(),
            Some((pos, _)) if pos.row == 0 => i64::from(pos.col) + 1,
            _ => 0,
        };
        let entry = Entry { weighted_classes: self.equivalence.order().into(), solutions: class.len().into() };
        ledger.add(score, class.iter().map(key).min().unwrap_or(0), entry);
    }
}

/// Counts up to `most` classes of a puzzle with no objective, whose solutions stand for `score`.
pub fn list_classes(task: &Task, sorting: &Sorting, score: i64, most: u64, control: &Control) -> Run<Listed> {
    let (mut ledger, mut classes) = (Ledger::default(), 0u64);
    let mut receive = |class: Vec<Verified>, _| {
        sorting.enter(&class, score, &mut ledger);
        classes += 1;
        if classes.is_multiple_of(64) {
            control.report(|| Progress::Found(classes));
        }
        Ok(())
    };
    let engine = list::first_classes(task, &sorting.equivalence, most, &mut receive, control)?;
    Ok(Listed { ledger, engine, is_cut_short: classes >= most })
}
