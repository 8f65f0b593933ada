//! Exact domination by one kind of rider: the fewest pieces that attack or occupy every cell.
//!
//! With one kind, blocking never matters: a piece in the way attacks the same cell from nearer.
//! [`domination`] reads the facts, [`tree`] is the search for a given number of pieces, and [`search`]
//! raises that number until a cover appears.
//!
//! It suits pieces that each cover much of the board. Leapers need many pieces, and a linear
//! relaxation bounds their number far better, so they are declined.

mod domination;
mod search;
#[cfg(test)]
mod tests;
mod tree;

use self::{
    domination::Domination,
    tree::{CoverSearch, Coverage},
};
use crate::{
    analysis::Facts,
    bits::with_width,
    engine::{Description, Engine, Job, Method, Scoreboard},
    error::{Run, decline},
    puzzle::Placement,
    run::Control,
};

pub struct Cover;

impl Engine<Facts, Placement> for Cover {
    fn describe(&self) -> Description {
        Description { name: "cover", method: Method::Tailored, jobs: &[Job::Search, Job::List], is_parallel: true }
    }

    fn search(&self, facts: &Facts, scoreboard: &dyn Scoreboard<Placement>, control: &Control) -> Run<()> {
        let domination = Domination::of(facts)?;
        if domination.rules.weight() > 0 {
            return decline("it looks for the fewest pieces, not the most");
        }
        with_width!(facts.puzzle.board.area() as usize, W in [2, 3, 4, 8, 16] => {
            search::search(&Coverage::<W>::new(&domination), scoreboard, control)
        })
    }

    fn enumerate(&self, facts: &Facts, visit: &mut dyn FnMut(&Placement) -> Run<()>, control: &Control) -> Run<()> {
        let domination = Domination::of(facts)?;
        if domination.most > tree::MOST_PIECES {
            return decline(format!("it lists covers of at most {} pieces", tree::MOST_PIECES));
        }
        with_width!(facts.puzzle.board.area() as usize, W in [2, 3, 4, 8, 16] => {
            let problem = Coverage::<W>::new(&domination);
            let Some(root) = problem.root(domination.most) else { return Ok(()) };
            let visit = &mut |cells: &[usize]| visit(&problem.placement(cells));
            CoverSearch::new(&problem, control).walk(&mut domination.givens.clone(), root, visit)
        })
    }
}
