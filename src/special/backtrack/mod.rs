//! A bitboard search for any pieces on any board, under rules that forbid pairs or bound sums.
//!
//! [`rules`] reads the facts as conflicts and quotas, [`bounds`] adds what they imply, and [`items`]
//! packs them into bitsets. [`walker`] goes through the tree, most constrained quota first, and
//! [`split`] cuts it into parts, one for each class under the puzzle's symmetries. [`count`] hands
//! what it can to two faster loops, [`lanes`] and [`alike`]. To count or list, [`shields`] first places
//! the pieces that only block. Where fixed bounds are loose, [`search`] leaves the most pieces to [`colouring`].

mod alike;
mod bounds;
mod colouring;
mod count;
mod estimate;
mod items;
mod lanes;
mod quota;
mod rules;
mod search;
mod shields;
mod split;
#[cfg(test)]
mod tests;
mod walker;

use self::{
    count::SubtreeCounter,
    items::Items,
    shields::Shields,
    walker::{Children, NodeState, Walker},
};
use crate::{
    analysis::Facts,
    bits::with_width,
    engine::{Counter, Description, Engine, Job, Method, Scoreboard},
    error::{Run, decline},
    puzzle::Placement,
    run::Control,
};

pub struct Backtrack;

/// Evaluates `$body` with the facts as a [`Items`] of the narrowest width that holds them.
macro_rules! with_problem {
    ($facts:expr, $control:expr, |$problem:ident| $body:expr) => {{
        let rules = bounds::tightened_rules($facts, $control)?;
        let orbits = rules.orbits();
        with_width!(orbits.len(), W in [2, 4, 8, 16, 64] => {
            let $problem = Items::<W>::new(&rules, &orbits, $control)?;
            $body
        })
    }};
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

    fn search(&self, facts: &Facts, scoreboard: &dyn Scoreboard<Placement>, control: &Control) -> Run<()> {
        leave_covers(facts)?;
        with_problem!(facts, control, |problem| search::search(&problem, scoreboard, control))
    }

    fn counter<'a>(&self, facts: &'a Facts, control: &Control) -> Run<Box<dyn Counter + 'a>> {
        if let Some(shields) = Shields::of(facts, control)? {
            return Ok(Box::new(shields));
        }
        with_problem!(facts, control, |problem| Ok(Box::new(SubtreeCounter::new(problem, control)?)))
    }

    fn enumerate(&self, facts: &Facts, visit: &mut dyn FnMut(&Placement) -> Run<()>, control: &Control) -> Run<()> {
        leave_covers(facts)?;
        if let Some(shields) = Shields::of(facts, control)? {
            return shields.enumerate(visit, control);
        }
        with_problem!(facts, control, |problem| enumerate(&problem, visit, control))
    }
}

/// The engine `cover` searches and lists them better.
fn leave_covers(facts: &Facts) -> Run<()> {
    if facts.has_cover() { decline("where every cell must be attacked, it only counts") } else { Ok(()) }
}

fn enumerate<const W: usize>(
    problem: &Items<W>,
    visit: &mut dyn FnMut(&Placement) -> Run<()>,
    control: &Control,
) -> Run<()> {
    let mut walker = Walker::new(problem);
    walker.start(&[], problem.free);
    while let Some(free) = walker.advance(control)? {
        match walker.examine(&free) {
            NodeState::Dead => {}
            NodeState::Open(branch) => walker.descend(free, branch),
            NodeState::Solved => {
                visit(&walker.placement())?;
                walker.descend(free, Children::one_of(free));
            }
        }
    }
    Ok(())
}
