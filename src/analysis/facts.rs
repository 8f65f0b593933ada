//! A puzzle's rules as a short list of plain facts, for solvers that recognise structure.
//!
//! A solver matches on every fact and declines at the first that it does not know, so a new rule
//! cannot slip past it.

use std::{ops::RangeInclusive, sync::Arc};

use super::{
    normal::{Extent, Reader, normal_form},
    weights::Weights,
};
use crate::{
    error::{Run, decline},
    puzzle::{
        Compared, Comparison, Cond, Copies, Demand, Domain, Expr, Focus, Grouping, KindId, KindSet, Line, Measure,
        Move, Pos, Puzzle, Selector, Symmetry,
    },
    source::Span,
};

/// A side of a range that demands nothing is `i64::MIN` or `i64::MAX`. A range may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    /// These cells hold this kind.
    Given { kind: KindId, cells: Vec<Pos> },
    /// These positions, which may include holes and walls, hold none of these kinds.
    Banned { kinds: KindSet, positions: Vec<Pos> },
    /// One way: a mutual rule between different sets gives two facts.
    NoAttacks { from: KindSet, to: KindSet },
    /// A weighted total of the pieces on the board, such as `queens` or `white - black`.
    Total { per_kind: Vec<i64>, range: RangeInclusive<i64> },
    /// The number of pieces of these kinds in every group.
    EachGroup { grouping: Grouping, kinds: KindSet, range: RangeInclusive<i64> },
    /// The number of pieces of these kinds in every copy of a shape.
    EachCopy { copies: Arc<Copies>, kinds: KindSet, range: RangeInclusive<i64> },
    /// The number of pieces of these kinds in each group, with a range for each in their order.
    Margins { grouping: Grouping, kinds: KindSet, ranges: Vec<RangeInclusive<i64>> },
    /// The number of pieces of these kinds on these positions.
    InArea { positions: Vec<Pos>, kinds: KindSet, range: RangeInclusive<i64> },
    /// No two pieces of these kinds are this move apart, whatever lies between them but walls.
    Apart { kinds: KindSet, moves: Move },
    /// Every empty cell, and every other too if `total`, is attacked by one of these kinds.
    Covered { by: KindSet, total: bool },
    /// There is one kind, whose attacks are mutual. Each piece attacks just one other, or none if that `is_optional`.
    OnePartner { is_optional: bool },
    /// No `rows` rows and `cols` columns have one of these kinds on every crossing.
    NoRectangles { rows: u32, cols: u32, kinds: KindSet },
    /// No two pairs of pieces of these kinds measure the same.
    DistinctPairs { measure: Measure, kinds: KindSet },
    /// No two rows, or no two columns, hold the same pieces.
    DistinctLines(Line),
    /// The placement is its own image.
    Symmetric(Symmetry),
}

/// Everything that a puzzle demands, beyond its board, its kinds and `xray`.
///
/// No weighted total of it overflows on any placement. If a piece hops, no fact speaks of attacks.
#[derive(Clone, Debug)]
pub struct Facts {
    /// In normal form.
    pub puzzle: Puzzle,
    /// As it was written, for the symmetries on which stored units of a count depend.
    pub written: Puzzle,
    pub facts: Vec<Fact>,
    /// To be maximised.
    pub score: Option<Weights>,
    /// What a count is split by.
    pub key: Option<Weights>,
}

impl Facts {
    /// Declines unless every rule, the objective and the key can be put as facts and weights.
    pub fn of(written: &Puzzle) -> Run<Self> {
        let puzzle = normal_form(written);
        let Puzzle { board: _, kinds: _, xray: _, rules, objective, key } = &puzzle;
        let facts = Fact::of_rules(&puzzle).zip(rules).map(|(fact, rule)| known(fact, &rule.span));
        let facts: Vec<Fact> = facts.collect::<Run<_>>()?;
        if facts.iter().any(Fact::reads_attacks) && puzzle.kinds.iter().any(|kind| kind.moves.plain().is_none()) {
            return decline("no hand-written solver knows these attacks of hoppers or lame leapers");
        }
        let reader = Reader::new(&puzzle);
        let weigh = |expr: &Expr, span: &Span| {
            let value = reader.combination(expr, Extent::Board).filter(|value| value.atoms.is_empty());
            known(value.map(|value| value.pieces), span)
        };
        // Any objective that can be weighed has become one to maximise.
        let score = objective.as_ref().map(|goal| weigh(&goal.expr, &goal.span)).transpose()?;
        let key = key.as_ref().map(|(expr, span)| weigh(expr, span)).transpose()?;
        Ok(Self { written: written.clone(), facts, score, key, puzzle })
    }

    /// How a kind attacks, as far as any fact asks.
    pub fn moves(&self, kind: KindId) -> &Move {
        self.puzzle.kinds[kind].moves.parts().0
    }

    /// Whether some rule wants every cell attacked.
    pub fn has_cover(&self) -> bool {
        self.facts.iter().any(|fact| matches!(fact, Fact::Covered { .. }))
    }

    /// The score's weights, which are all 0 if there is no objective.
    pub fn score_weights(&self) -> Weights {
        self.score.clone().unwrap_or_else(|| Weights::constant(self.puzzle.kinds.len(), 0))
    }
}

fn known<T>(reading: Option<T>, statement: &Span) -> Run<T> {
    let text = || statement.text().lines().next().unwrap_or("one of its rules");
    reading.map_or_else(|| decline(format!("no hand-written solver knows `{}`", text())), Ok)
}

impl Fact {
    /// For each rule of a puzzle in normal form, the fact that says just the same, if there is one.
    pub fn of_rules(normal: &Puzzle) -> impl Iterator<Item = Option<Self>> {
        let reader = Reader::new(normal);
        normal.rules.iter().map(move |rule| Self::of(&reader, &rule.demand))
    }

    fn reads_attacks(&self) -> bool {
        match self {
            Self::NoAttacks { .. } | Self::Covered { .. } | Self::OnePartner { .. } => true,
            Self::Given { .. }
            | Self::Banned { .. }
            | Self::Total { .. }
            | Self::EachGroup { .. }
            | Self::EachCopy { .. }
            | Self::Margins { .. }
            | Self::InArea { .. }
            | Self::Apart { .. }
            | Self::NoRectangles { .. }
            | Self::DistinctPairs { .. }
            | Self::DistinctLines(_)
            | Self::Symmetric(_) => false,
        }
    }

    fn of(reader: &Reader, demand: &Demand) -> Option<Self> {
        match demand {
            Demand::Holds(cond) if cond.as_distinct().is_some() => match cond.as_distinct()? {
                Compared::Contents(line) => Some(Self::DistinctLines(*line)),
                Compared::Pairs(measure, set) => {
                    let Selector::Pieces(kinds) = set.bare()? else { return None };
                    Some(Self::DistinctPairs { measure: *measure, kinds })
                }
                Compared::Numbers(_) => None,
            },
            Demand::Holds(Cond::Compare(Expr::Size(set), comparison, Expr::Const(number))) if set.area.is_some() => {
                let Selector::Pieces(kinds) = set.selector else { return None };
                let positions = set.scope(&reader.puzzle.board, Focus::Board).ok()??;
                Some(match range_of(*comparison, *number)? {
                    range if range == (i64::MIN..=0) => Self::Banned { kinds, positions },
                    range => Self::InArea { positions, kinds, range },
                })
            }
            Demand::Holds(cond) => total(reader, cond, Extent::Board)
                .map(|(weights, range)| Self::Total { per_kind: weights.per_kind, range }),
            Demand::Each(domain @ Domain::Groups(grouping), cond) => in_each(reader, domain, cond)
                .map(|(kinds, range)| Self::EachGroup { grouping: *grouping, kinds, range })
                .or_else(|| margins(reader, *grouping, cond)),
            Demand::Each(domain @ Domain::Copies(copies), cond) => in_each(reader, domain, cond)
                .map(|(kinds, range)| Self::EachCopy { copies: Arc::clone(copies), kinds, range }),
            Demand::Each(Domain::Set(set), Cond::Compare(expr, comparison, Expr::Const(number))) => {
                let members = set.bare()?;
                at_each(members, expr, *comparison, *number)
                    .or_else(|| one_partner(reader.puzzle, members, expr, *comparison, *number))
            }
            Demand::Place { kind, cells } => Some(Self::Given { kind: *kind, cells: cells.clone() }),
            &Demand::NoAttacks { from, to, mutual } => (!mutual).then_some(Self::NoAttacks { from, to }),
            &Demand::NoRectangles { rows, cols, of: Selector::Pieces(kinds) } => {
                Some(Self::NoRectangles { rows, cols, kinds })
            }
            Demand::Symmetric(symmetry) => Some(Self::Symmetric(symmetry.clone())),
            Demand::Each(..)
            | Demand::EachIsland(..)
            | Demand::InGroup(..)
            | Demand::InCopy(..)
            | Demand::AtPosition(..)
            | Demand::NoRectangles { .. }
            | Demand::NoSquares { .. } => None,
        }
    }
}

/// The condition as a range for the weighted pieces in the extent. The weights' offset is no part of it.
fn total(reader: &Reader, cond: &Cond, extent: Extent) -> Option<(Weights, RangeInclusive<i64>)> {
    let Cond::Compare(left, comparison, right) = cond else { return None };
    let difference = reader.difference(left, right, extent).filter(|difference| difference.atoms.is_empty())?;
    let range = range_of(*comparison, -difference.pieces.offset)?;
    Some((difference.pieces, range))
}

/// The condition as a range for the number of pieces of some kinds in each of the domain's groups.
fn in_each(reader: &Reader, domain: &Domain, cond: &Cond) -> Option<(KindSet, RangeInclusive<i64>)> {
    let (weights, range) = total(reader, cond, Extent::under(domain))?;
    weights.per_kind.iter().all(|weight| matches!(weight, 0 | 1)).then(|| (weights.kinds(), range))
}

/// A condition on the pieces of a line or region whose other terms depend on which one it is.
fn margins(reader: &Reader, grouping: Grouping, cond: &Cond) -> Option<Fact> {
    let Cond::Compare(left, comparison, right) = cond else { return None };
    let difference = reader.difference(left, right, Extent::under(&Domain::Groups(grouping)))?;
    let (difference, comparison) = match difference.pieces.per_kind.contains(&-1) {
        true => (difference.times(-1), comparison.swapped()),
        false => (difference, *comparison),
    };
    let is_plain = difference.pieces.per_kind.iter().all(|weight| matches!(weight, 0 | 1));
    let (kinds, rest) = (difference.pieces.kinds(), difference.without_pieces());
    if !is_plain
        || !rest.is_constant()
        || !matches!(grouping, Grouping::Lines(_) | Grouping::Numbered(_) | Grouping::Regions)
    {
        return None;
    }
    let board = &reader.puzzle.board;
    let range = |group| range_of(comparison, rest.constant(board, Focus::Group(group)).ok()?.checked_neg()?);
    Some(Fact::Margins { grouping, kinds, ranges: grouping.groups(board).ok()?.map(range).collect::<Option<_>>()? })
}

fn at_each(members: Selector, expr: &Expr, comparison: Comparison, number: i64) -> Option<Fact> {
    match (members, expr, comparison, number) {
        (Selector::Empty | Selector::Cells, &Expr::Attackers(by), Comparison::AtLeast, 1) => {
            Some(Fact::Covered { by, total: members == Selector::Cells })
        }
        (Selector::Pieces(kinds), Expr::Size(set), Comparison::AtMost, 0)
            if set.selector == members && set.area.is_none() =>
        {
            Some(Fact::Apart { kinds, moves: set.near.clone()? })
        }
        _ => None,
    }
}

fn one_partner(puzzle: &Puzzle, members: Selector, expr: &Expr, comparison: Comparison, number: i64) -> Option<Fact> {
    let ([kind], all) = (&puzzle.kinds[..], puzzle.all_kinds()) else { return None };
    let counts_partners =
        matches!(*expr, Expr::Attackers(kinds) | Expr::Targets(Selector::Pieces(kinds)) if kinds == all);
    let moves = kind.moves.plain()?;
    let is_mutual = members == Selector::Pieces(all) && *moves == moves.reversed() && puzzle.board.retraces_move(moves);
    let is_one = number == 1 && matches!(comparison, Comparison::Equal | Comparison::AtMost);
    (counts_partners && is_mutual && is_one)
        .then_some(Fact::OnePartner { is_optional: comparison == Comparison::AtMost })
}

fn range_of(comparison: Comparison, number: i64) -> Option<RangeInclusive<i64>> {
    match comparison {
        Comparison::Equal => Some(number..=number),
        Comparison::AtMost => Some(i64::MIN..=number),
        Comparison::AtLeast => Some(number..=i64::MAX),
        Comparison::Unequal | Comparison::Less | Comparison::Greater => None,
    }
}
