//! A bitboard search for any pieces on any board, under rules that forbid pairs or bound sums.
//!
//! [`rules`] reads the facts as conflicts and quotas, [`bounds`] adds what they imply, and [`problem`]
//! packs them into bitsets. [`walker`] goes through the tree, most constrained quota first, and
//! [`split`] cuts it into parts, one for each class under the puzzle's symmetries. [`count`] hands
//! what it can to two faster loops, [`lanes`] and [`alike`]. To count or list, [`shields`] first places
//! the pieces that only block.

mod alike;
mod attacks;
mod bounds;
mod count;
mod estimate;
mod lanes;
mod problem;
mod rules;
mod search;
mod shields;
mod split;
#[cfg(test)]
mod tests;
mod walker;

use self::{
    count::Count,
    problem::Problem,
    rules::Rules,
    shields::Shields,
    walker::{Branch, Verdict, Walker},
};
use crate::{
    analysis::Facts,
    engine::{Counter, Description, Engine, Job, Method, Scoreboard},
    error::Run,
    puzzle::Placement,
    run::Control,
};

pub struct Backtrack;

/// Evaluates `$body` with the shape as a [`Problem`] of the narrowest width that holds it.
macro_rules! with_problem {
    ($shape:expr, $control:expr, |$problem:ident| $body:expr) => {{
        let rules = Rules::of($shape, $control)?;
        let orbits = rules.orbits();
        with_problem!(rules, orbits, $control, $problem, $body, 2 4 8 16 64)
    }};
    ($rules:ident, $orbits:ident, $control:expr, $problem:ident, $body:expr, $($words:literal)+) => {
        match $orbits.len().div_ceil(64) {
            $(words if words <= $words => {
                let $problem = Problem::<$words>::new(&$rules, &$orbits, $control)?;
                $body
            })+
            _ => unreachable!("the rules have no more pieces than the widest set holds"),
        }
    };
}

impl Engine<Facts, Placement> for Backtrack {
    fn describe(&self) -> Description {
        Description {
            name: "backtrack",
            method: Method::Backtracking,
            jobs: &[Job::Search, Job::Count, Job::List],
            is_parallel: true,
        }
    }

    fn search(&self, shape: &Facts, scoreboard: &dyn Scoreboard<Placement>, control: &Control) -> Run<()> {
        with_problem!(shape, control, |problem| search::search(&problem, scoreboard, control))
    }

    fn counter<'a>(&self, shape: &'a Facts, control: &Control) -> Run<Box<dyn Counter + 'a>> {
        if let Some(shields) = Shields::of(shape, control)? {
            return Ok(Box::new(shields));
        }
        with_problem!(shape, control, |problem| Ok(Box::new(Count::new(problem, control)?)))
    }

    fn enumerate(&self, shape: &Facts, visit: &mut dyn FnMut(&Placement) -> Run<()>, control: &Control) -> Run<()> {
        if let Some(shields) = Shields::of(shape, control)? {
            return shields.enumerate(visit, control);
        }
        with_problem!(shape, control, |problem| enumerate(&problem, visit, control))
    }
}

fn enumerate<const W: usize>(
    problem: &Problem<W>,
    visit: &mut dyn FnMut(&Placement) -> Run<()>,
    control: &Control,
) -> Run<()> {
    let mut walker = Walker::new(problem);
    walker.start(&[], problem.free);
    while let Some(free) = walker.advance(control)? {
        match walker.examine(&free) {
            Verdict::Dead => {}
            Verdict::Open(branch) => walker.descend(free, branch),
            Verdict::Solved => {
                visit(&walker.placement())?;
                walker.descend(free, Branch::one_of(free));
            }
        }
    }
    Ok(())
}
