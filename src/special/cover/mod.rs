//! Exact domination by one kind of rider: the fewest pieces that attack or occupy every cell.
//!
//! With one kind, blocking never matters: a piece in the way attacks the same cell from nearer.
//! [`rules`] reads the facts, [`tree`] is the search for a given number of pieces, and [`search`]
//! raises that number until a cover appears.
//!
//! It suits pieces that each cover much of the board. Leapers need many pieces, and a linear
//! relaxation bounds their number far better, so they are declined.

mod rules;
mod search;
#[cfg(test)]
mod tests;
mod tree;

use self::{
    rules::Rules,
    tree::{Problem, Walker},
};
use crate::{
    analysis::Facts,
    engine::{Description, Engine, Job, Method, Scoreboard},
    error::{Run, decline},
    puzzle::Placement,
    run::Control,
};

pub struct Cover;

/// Evaluates `$body` with the rules as a [`Problem`] of the narrowest width that holds the board.
macro_rules! with_problem {
    ($rules:ident, |$problem:ident| $body:expr) => {
        with_problem!($rules, $problem, $body, 2 3 4 8 16)
    };
    ($rules:ident, $problem:ident, $body:expr, $($words:literal)+) => {
        match $rules.shape.puzzle.board.area().div_ceil(64) {
            $(words if words <= $words => {
                let $problem = Problem::<$words>::new(&$rules);
                $body
            })+
            _ => unreachable!("the rules have no more positions than the widest set holds"),
        }
    };
}

impl Engine<Facts, Placement> for Cover {
    fn describe(&self) -> Description {
        Description { name: "cover", method: Method::Tailored, jobs: &[Job::Search, Job::List], is_parallel: true }
    }

    fn search(&self, shape: &Facts, scoreboard: &dyn Scoreboard<Placement>, control: &Control) -> Run<()> {
        let rules = Rules::of(shape)?;
        if rules.weight() > 0 {
            return decline("it looks for the fewest pieces, not the most");
        }
        with_problem!(rules, |problem| search::search(&problem, scoreboard, control))
    }

    fn enumerate(&self, shape: &Facts, visit: &mut dyn FnMut(&Placement) -> Run<()>, control: &Control) -> Run<()> {
        let rules = Rules::of(shape)?;
        if rules.most > tree::MOST_PIECES {
            return decline(format!("it lists covers of at most {} pieces", tree::MOST_PIECES));
        }
        with_problem!(rules, |problem| {
            let Some(root) = problem.root(rules.most) else { return Ok(()) };
            let visit = &mut |cells: &[usize]| visit(&problem.placement(cells));
            Walker::new(&problem, control).walk(&mut rules.givens.clone(), root, visit)
        })
    }
}
