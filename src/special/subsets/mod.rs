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

/// Two engines, since the same search is the best there is under `distinct`, but one of several for shapes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subsets {
    Distinct,
    Shapes,
}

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

impl Subsets {
    fn read<'a>(self, facts: &'a Facts, control: &Control) -> Run<Rules<'a>> {
        let is_distinct = |fact: &Fact| matches!(fact, Fact::DistinctPairs { .. } | Fact::DistinctLines(_));
        let caps_copies = |fact: &Fact| matches!(fact, Fact::EachCopy { copies, range, .. } if *range.end() < copies.positions_of_each() as i64);
        match (self, facts.facts.iter().any(is_distinct)) {
            (Self::Distinct, false) => decline("it needs distinct differences, distances, rows or columns"),
            (Self::Shapes, true) => decline("it leaves `distinct` to the engine of that name"),
            (Self::Shapes, _) if !facts.facts.iter().any(caps_copies) => {
                decline("it needs a shape that may not be full")
            }
            _ => Rules::of(facts, control),
        }
    }
}

impl Engine<Facts, Placement> for Subsets {
    fn describe(&self) -> Description {
        let (name, method) = match self {
            Self::Distinct => ("distinct", Method::Tailored),
            Self::Shapes => ("shapes", Method::Enumeration),
        };
        Description { name, method, jobs: &[Job::Search, Job::Count, Job::List], is_parallel: true }
    }

    fn search(&self, facts: &Facts, scoreboard: &dyn Scoreboard<Placement>, control: &Control) -> Run<()> {
        with_tables!(self.read(facts, control)?, control, |tables| search::search(&tables, scoreboard, control))
    }

    fn counter<'a>(&self, facts: &'a Facts, control: &Control) -> Run<Box<dyn Counter + 'a>> {
        let rules = self.read(facts, control)?;
        if !rules.distinct_lines.is_empty() {
            return Ok(Box::new(RowCounter::new(rules, control)?));
        }
        with_tables!(rules, control, |tables| Ok(Box::new(SubtreeCounter::new(tables, control)?)))
    }

    fn enumerate(&self, facts: &Facts, visit: &mut dyn FnMut(&Placement) -> Run<()>, control: &Control) -> Run<()> {
        with_tables!(self.read(facts, control)?, control, |tables| enumerate(&tables, visit, control))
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
