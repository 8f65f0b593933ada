//! A depth-first search that can pause, on one stack that all threads share.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
};

use super::{
    explorer::{Explorer, Outcome, Quest, Task},
    node::Node,
};
use crate::{
    backend::local::Solution,
    error::Run,
    model::program::Domain,
    run::{Control, threads::on_threads},
};

/// Past this many bytes on the stack, or a quarter of the memory limit, the oldest tasks give up their tableaus.
const MOST_BYTES: u64 = 128 << 20;

#[derive(Default)]
pub struct Tree {
    stack: Vec<Waiting>,
    /// The threads that hold a task, and so may add to the stack.
    busy: usize,
    paused: bool,
    found: Option<Solution>,
}

enum Waiting {
    Ready(Box<Task>),
    Shelved(Domain),
}

impl Tree {
    pub fn new(root: Box<Task>) -> Self {
        Self { stack: vec![Waiting::Ready(root)], ..Self::default() }
    }

    /// Whether no solution that reaches the last target is left.
    pub fn is_exhausted(&self) -> bool {
        self.stack.is_empty()
    }

    /// Searches until a solution turns up or an explorer has done `work`. The target may only rise
    /// from one call to the next. After an error the tree is spoilt.
    pub fn advance(&mut self, quest: Quest, explorers: &mut [Explorer], work: u64) -> Run<Option<Solution>> {
        self.paused = false;
        let shared = &Mutex::new(&mut *self);
        on_threads(explorers, |explorer| serve(shared, quest, explorer, work)).into_iter().collect::<Run<()>>()?;
        Ok(self.found.take())
    }

    fn push(&mut self, task: Box<Task>, control: &Control) {
        let affordable = (MOST_BYTES.min(control.memory_limit() / 4) / task.node.tableau.bytes()) as usize + 1;
        self.stack.push(Waiting::Ready(task));
        if let Some(old) = self.stack.len().checked_sub(affordable + 1)
            && let Waiting::Ready(task) = &self.stack[old]
        {
            self.stack[old] = Waiting::Shelved(task.node.domain.clone());
        }
    }
}

fn serve(shared: &Mutex<&mut Tree>, quest: Quest, explorer: &mut Explorer, work: u64) -> Run<()> {
    let end = explorer.bounder.work + work;
    let mut tree = lock(shared);
    while !tree.paused {
        let Some(waiting) = tree.stack.pop() else {
            if tree.busy == 0 {
                break;
            }
            drop(tree);
            quest.control.check()?;
            thread::yield_now();
            tree = lock(shared);
            continue;
        };
        tree.busy += 1;
        drop(tree);
        let task = match waiting {
            Waiting::Ready(task) => task,
            Waiting::Shelved(domain) => Task::root(Node::new(quest.program, domain), 0),
        };
        let outcome = explorer.explore(quest, task);
        tree = lock(shared);
        tree.busy -= 1;
        tree.paused |= outcome.is_err() || explorer.bounder.work >= end;
        match outcome? {
            Outcome::Closed => {}
            Outcome::Split(sides) => sides.into_iter().flatten().for_each(|side| tree.push(side, quest.control)),
            Outcome::Found(solution, task) => {
                tree.push(task, quest.control);
                tree.found = tree.found.take().into_iter().chain([solution]).max_by_key(|solution| solution.value);
                tree.paused = true;
            }
        }
    }
    Ok(())
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
