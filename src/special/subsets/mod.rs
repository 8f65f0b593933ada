//! Searches on bitsets for one kind of piece, under rules that forbid more than pairs: distinct differences or
//! distances, and shapes that may not be full.
//!
//! [`rules`] reads the facts as quotas, and [`tables`] packs them into bitsets. [`walker`] adds one piece at a time,
//! and strikes out every cell that this rules out; [`bounds`] tells it how many more can fit. [`split`] cuts its tree
//! into parts, one for each class under the puzzle's symmetries, for [`search`] and [`count`]. Distinct rows and
//! columns are counted apart from all that, in [`rows`].

mod bounds;
mod count;
mod rows;
mod rules;
mod search;
mod split;
mod tables;
#[cfg(test)]
mod tests;
mod walker;

use self::{
    bounds::Bounds,
    count::SubtreeCounter,
    rows::RowCounter,
    rules::Rules,
    tables::Tables,
    walker::{Ending, Sizes, Walker},
};
use crate::{
    analysis::{Fact, Facts},
    bits::with_width,
    engine::{Counter, Description, Engine, Job, Method, Scoreboard},
    error::{Run, decline},
    puzzle::Placement,
    run::Control,
};

/// On a larger board its dolls are out of reach, and the time is better spent on heuristics.
const MOST_POSITIONS_FOR_SHAPES: u64 = 200;

pub struct Subsets;

/// Evaluates `$body` with the rules as [`Tables`] of the narrowest width that holds them.
macro_rules! with_tables {
    ($rules:expr, $control:expr, |$tables:ident| $body:expr) => {{
        let rules = $rules;
        with_width!(tables::width(&rules)?, W in [1, 2, 4, 8] => {
            let $tables = Tables::<W>::new(rules, $control)?;
            $body
        })
    }};
}

fn read<'a>(facts: &'a Facts, control: &Control) -> Run<Rules<'a>> {
    let is_its_own = |fact: &Fact| match fact {
        Fact::EachCopy { copies, range, .. } => *range.end() < copies.positions_of_each() as i64,
        _ => matches!(fact, Fact::DistinctPairs { .. } | Fact::DistinctLines(_)),
    };
    if !facts.facts.iter().any(is_its_own) {
        return decline("it needs `distinct`, or a shape that may not be full");
    }
    Rules::of(facts, control)
}

impl Engine<Facts, Placement> for Subsets {
    fn describe(&self) -> Description {
        let jobs = &[Job::Search, Job::Count, Job::List];
        Description { name: "subsets", method: Method::Tailored, jobs, is_parallel: true }
    }

    fn search(&self, facts: &Facts, scoreboard: &dyn Scoreboard<Placement>, control: &Control) -> Run<()> {
        let rules = read(facts, control)?;
        if rules.measure.is_none() && facts.puzzle.board.area() > MOST_POSITIONS_FOR_SHAPES {
            return decline(format!("it solves shapes on up to {MOST_POSITIONS_FOR_SHAPES} positions"));
        }
        if rules.measure.is_none() && !rules.symmetries.is_empty() {
            return decline("it solves shapes by Russian dolls, which cannot be symmetric");
        }
        with_tables!(rules, control, |tables| search::search(&tables, scoreboard, control))
    }

    fn counter<'a>(&self, facts: &'a Facts, control: &Control) -> Run<Box<dyn Counter + 'a>> {
        let rules = read(facts, control)?;
        if !rules.distinct_lines.is_empty() {
            return Ok(Box::new(RowCounter::new(rules, control)?));
        }
        with_tables!(rules, control, |tables| Ok(Box::new(SubtreeCounter::new(tables, control)?)))
    }

    fn enumerate(&self, facts: &Facts, visit: &mut dyn FnMut(&Placement) -> Run<()>, control: &Control) -> Run<()> {
        with_tables!(read(facts, control)?, control, |tables| enumerate(&tables, visit, control))
    }
}

fn enumerate<const W: usize>(
    tables: &Tables<W>,
    visit: &mut dyn FnMut(&Placement) -> Run<()>,
    control: &Control,
) -> Run<()> {
    let mut visit_all = |cells: &[usize], ending: Ending<W>, _: &mut Sizes| {
        ending.solutions(cells).try_for_each(|cells| visit(&tables.placement(&cells)))
    };
    Walker::new(tables, &Bounds::quick(tables, control)?).walk(&tables.root, tables.sizes(), &mut visit_all, control)
}
