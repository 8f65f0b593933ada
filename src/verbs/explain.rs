//! A set of statements that cannot hold together, none of them spare.
//!
//! It asks the engines about subsets of the rules, halving as in Junker's QuickXplain (2004): first
//! whole statements, then the rows and squares of those that are left.

use serde::Serialize;

use crate::{
    error::{Halt, Run},
    limits,
    puzzle::{Comparison, Cond, Demand, Domain, Focus, Puzzle, Rule, Set},
    run::Control,
    solve::{Options, search},
    verify::Verified,
};

pub enum Explanation {
    Solvable(Verified),
    Conflict(Vec<Culprit>),
}

/// A statement that is needed for a conflict.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Culprit {
    /// Where it starts in its text, from 1.
    pub line: usize,
    /// The rows, squares or the like that it is needed for; none if it has no such parts.
    pub parts: Vec<String>,
    /// The name of its text.
    pub source: String,
    /// As it was written. It is empty for the pieces of a drawn board.
    pub statement: String,
}

/// A rule, or one member's share of it.
#[derive(Clone)]
struct Suspect {
    statement: usize,
    part: Option<String>,
    rule: Rule,
}

pub fn explain(puzzle: &Puzzle, options: &Options, control: &Control) -> Run<(Explanation, &'static str)> {
    let blank = Puzzle { rules: Vec::new(), objective: None, key: None, ..puzzle.clone() };
    let subsets = Subsets { blank, options, control };
    let statements: Vec<Suspect> = puzzle
        .rules
        .iter()
        .cloned()
        .enumerate()
        .map(|(statement, rule)| Suspect { statement, part: None, rule })
        .collect();
    let (solution, engine) = subsets.solve(&statements)?;
    if let Some(solution) = solution {
        return Ok((Explanation::Solvable(solution), engine));
    }
    let mut parts = Vec::new();
    for suspect in subsets.needed(&[], &statements)? {
        parts.extend(parts_of(puzzle, suspect)?);
    }
    let parts = subsets.needed(&[], &parts)?;
    let culprit = |parts: &[Suspect]| Culprit {
        statement: parts[0].rule.span.text().into(),
        source: parts[0].rule.span.source_name().into(),
        line: parts[0].rule.span.line(),
        parts: parts.iter().filter_map(|suspect| suspect.part.clone()).collect(),
    };
    Ok((Explanation::Conflict(parts.chunk_by(|a, b| a.statement == b.statement).map(culprit).collect()), engine))
}

/// Solves the puzzle with only some of its rules.
struct Subsets<'a> {
    blank: Puzzle,
    options: &'a Options,
    control: &'a Control,
}

impl Subsets<'_> {
    fn solve(&self, suspects: &[Suspect]) -> Run<(Option<Verified>, &'static str)> {
        let puzzle =
            Puzzle { rules: suspects.iter().map(|suspect| suspect.rule.clone()).collect(), ..self.blank.clone() };
        let found = search(&puzzle, self.options, self.control)?;
        found.stop.map_or(Ok((found.best, found.engine)), |stop| Err(Halt::Stopped(stop)))
    }

    /// The suspects that are needed for a conflict with `kept`, in order. All of them conflict with
    /// it, and it does not by itself.
    fn needed(&self, kept: &[Suspect], suspects: &[Suspect]) -> Run<Vec<Suspect>> {
        if suspects.len() <= 1 {
            return Ok(suspects.to_vec());
        }
        let beside = |others: &[Suspect], suspects: &[Suspect]| {
            let kept = [kept, others].concat();
            if others.is_empty() || self.solve(&kept)?.0.is_some() {
                self.needed(&kept, suspects)
            } else {
                Ok(Vec::new())
            }
        };
        let (first, second) = suspects.split_at(suspects.len() / 2);
        let of_second = beside(first, second)?;
        Ok([beside(&of_second, first)?, of_second].concat())
    }
}

fn parts_of(puzzle: &Puzzle, whole: Suspect) -> Run<Vec<Suspect>> {
    let board = &puzzle.board;
    let part = |name: String, demand| Suspect {
        statement: whole.statement,
        part: Some(name),
        rule: Rule { demand, span: whole.rule.span.clone() },
    };
    Ok(match &whole.rule.demand {
        Demand::Place { kind, cells } => {
            let name = |pos| format!("{} on {}", puzzle.kinds[*kind].full_name(), board.name(pos));
            cells.iter().map(|&pos| part(name(pos), Demand::Place { kind: *kind, cells: vec![pos] })).collect()
        }
        Demand::Each(Domain::Groups(grouping), cond) => grouping
            .groups(board)?
            .map(|group| part(group.describe_as_drawn(board), Demand::InGroup(group, cond.clone())))
            .collect(),
        Demand::Each(Domain::Copies(copies), cond) => {
            limits::MODEL_SIZE.check(copies.size())?;
            let share = |copy: Vec<_>| part(board.list(&copy), Demand::InCopy(copy, cond.clone()));
            copies.under(Focus::Board, board).map(share).collect()
        }
        Demand::Each(Domain::Set(set), cond) => {
            let if_member = Cond::size(Set::of(set.selector), Comparison::AtLeast, 1).implies(cond.clone());
            set.positions(board, Focus::Board)?
                .into_iter()
                .map(|pos| part(board.name(pos), Demand::AtPosition(pos, if_member.clone())))
                .collect()
        }
        _ => vec![whole.clone()],
    })
}
