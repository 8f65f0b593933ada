//! A puzzle's rules as a short list of plain facts, for solvers that recognise structure.
//!
//! A solver matches on every fact and declines at the first that it does not know, so a new rule
//! cannot slip past it.

use std::ops::RangeInclusive;

use crate::error::{Run, decline};
use crate::puzzle::{
    Comparison, Cond, Demand, Domain, Expr, Focus, Grouping, KindId, KindSet, Operator, Pos, Puzzle, Rule, Selector,
    Symmetry,
};

/// A constant plus a weight for each piece of each kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    pub offset: i64,
    pub per_kind: Vec<i64>,
}

impl Weights {
    /// The kinds, if the value is simply how many pieces of them there are.
    pub fn counted_kinds(&self) -> Option<KindSet> {
        let plain = self.offset == 0 && self.per_kind.iter().all(|weight| matches!(weight, 0 | 1));
        plain.then(|| (0..self.per_kind.len()).filter(|&kind| self.per_kind[kind] == 1).collect())
    }

    fn constant(puzzle: &Puzzle, offset: i64) -> Self {
        Self { offset, per_kind: vec![0; puzzle.kinds.len()] }
    }

    fn plus_times(mut self, factor: i64, other: &Self) -> Option<Self> {
        for (mine, theirs) in
            self.per_kind.iter_mut().chain([&mut self.offset]).zip(other.per_kind.iter().chain([&other.offset]))
        {
            *mine = mine.checked_add(theirs.checked_mul(factor)?)?;
        }
        Some(self)
    }
}

/// A side of a range that demands nothing is `i64::MIN` or `i64::MAX`. A range may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    /// These cells hold this kind.
    Given {
        kind: KindId,
        cells: Vec<Pos>,
    },
    /// These positions, which may include holes and walls, hold none of these kinds.
    Banned {
        kinds: KindSet,
        positions: Vec<Pos>,
    },
    /// One way: a mutual rule between different sets gives two facts.
    NoAttacks {
        from: KindSet,
        to: KindSet,
    },
    /// The number of pieces of these kinds on the board.
    Total {
        kinds: KindSet,
        range: RangeInclusive<i64>,
    },
    /// Any other weighted total of the pieces on the board, such as `white - black`.
    Balance {
        per_kind: Vec<i64>,
        range: RangeInclusive<i64>,
    },
    /// The number of pieces of these kinds in every group.
    EachGroup {
        grouping: Grouping,
        kinds: KindSet,
        range: RangeInclusive<i64>,
    },
    /// The number of pieces of these kinds on these positions.
    InArea {
        positions: Vec<Pos>,
        kinds: KindSet,
        range: RangeInclusive<i64>,
    },
    /// No two pieces of these kinds are this move apart, whatever lies between them but walls.
    Apart {
        kinds: KindSet,
        moves: crate::puzzle::Move,
    },
    /// Every empty cell, and every other too if `total`, is attacked by one of these kinds.
    Covered {
        by: KindSet,
        total: bool,
    },
    NoRectangles {
        rows: u32,
        cols: u32,
        kinds: KindSet,
    },
    Symmetric(Symmetry),
}

/// Everything that a puzzle demands, beyond its board, its kinds and `xray`.
///
/// No weighted total of it overflows on any placement.
#[derive(Clone, Debug)]
pub struct Facts {
    pub puzzle: Puzzle,
    pub facts: Vec<Fact>,
    /// To be maximised.
    pub score: Option<Weights>,
    /// What a count is split by.
    pub key: Option<Weights>,
}

impl Facts {
    /// Declines unless every rule, the objective and the key can be put as facts and weights.
    pub fn of(puzzle: &Puzzle) -> Run<Self> {
        let Puzzle { board: _, kinds: _, xray: _, rules, objective, key } = puzzle;
        let unknown = |text: &str| {
            format!("no hand-written solver knows `{}`", text.lines().next().unwrap_or("one of its rules"))
        };
        let mut facts = Vec::new();
        for rule in rules {
            match Fact::of(puzzle, rule) {
                Some(more) => facts.extend(more),
                None => return decline(unknown(rule.span.text())),
            }
        }
        let weigh = |expr: &Expr, sign: i64, text: &str| {
            let signed =
                weights(puzzle, expr, true).and_then(|weights| Weights::constant(puzzle, 0).plus_times(sign, &weights));
            signed.map_or_else(|| decline(unknown(text)), Ok)
        };
        let score =
            objective.as_ref().map(|goal| weigh(&goal.expr, goal.sense.orient(1), goal.span.text())).transpose()?;
        let key = key.as_ref().map(|(expr, span)| weigh(expr, 1, span.text())).transpose()?;
        Ok(Self { puzzle: puzzle.clone(), facts, score, key })
    }
}

impl Fact {
    /// Facts that together say exactly what `rule` says, if there are such.
    pub fn of(puzzle: &Puzzle, rule: &Rule) -> Option<Vec<Self>> {
        match &rule.demand {
            Demand::Holds(cond) => {
                each_part(cond, &|left, comparison, right| whole_board(puzzle, left, comparison, right))
            }
            Demand::Each(Domain::Groups(grouping), cond) => each_part(cond, &|left, comparison, right| {
                let (kinds, range) = counted(difference(puzzle, left, right, false)?, comparison)?.ok()?;
                Some(Self::EachGroup { grouping: *grouping, kinds, range })
            }),
            Demand::Each(Domain::Set(set), cond) => {
                each_part(cond, &|left, comparison, right| at_each(set.bare()?, left, range_of(comparison, right)?))
            }
            Demand::Place { kind, cells } => Some(vec![Self::Given { kind: *kind, cells: cells.clone() }]),
            &Demand::NoAttacks { from, to, mutual } => {
                let back = (mutual && from != to).then_some(Self::NoAttacks { from: to, to: from });
                Some([Self::NoAttacks { from, to }].into_iter().chain(back).collect())
            }
            &Demand::NoRectangles { rows, cols, of: Selector::Pieces(kinds) } => {
                Some(vec![Self::NoRectangles { rows, cols, kinds }])
            }
            Demand::Symmetric(symmetry) => Some(vec![Self::Symmetric(symmetry.clone())]),
            Demand::InGroup(..) | Demand::AtPosition(..) | Demand::NoRectangles { .. } | Demand::NoSquares { .. } => {
                None
            }
        }
    }
}

/// One fact for each comparison of a conjunction, which gets any lone number on its right.
fn each_part(cond: &Cond, fact: &impl Fn(&Expr, Comparison, &Expr) -> Option<Fact>) -> Option<Vec<Fact>> {
    match cond {
        Cond::Compare(left @ Expr::Const(_), comparison, right) => Some(vec![fact(right, comparison.swapped(), left)?]),
        Cond::Compare(left, comparison, right) => Some(vec![fact(left, *comparison, right)?]),
        Cond::And(parts) => {
            parts.iter().map(|part| each_part(part, fact)).collect::<Option<Vec<_>>>().map(|facts| facts.concat())
        }
        Cond::Not(_) | Cond::Or(_) => None,
    }
}

fn whole_board(puzzle: &Puzzle, left: &Expr, comparison: Comparison, right: &Expr) -> Option<Fact> {
    if let Expr::Size(set) = left
        && let (Selector::Pieces(kinds), Some(_)) = (set.selector, &set.area)
    {
        let (positions, range) = (set.scope(&puzzle.board, Focus::Board).ok()??, range_of(comparison, right)?);
        return Some(if is_just_zero(&range) {
            Fact::Banned { kinds, positions }
        } else {
            Fact::InArea { positions, kinds, range }
        });
    }
    Some(match counted(difference(puzzle, left, right, true)?, comparison)? {
        Ok((kinds, range)) => Fact::Total { kinds, range },
        Err((per_kind, range)) => Fact::Balance { per_kind, range },
    })
}

fn at_each(members: Selector, expr: &Expr, range: RangeInclusive<i64>) -> Option<Fact> {
    match (members, expr) {
        (Selector::Empty | Selector::Cells, &Expr::Attackers(by)) if range == (1..=i64::MAX) => {
            Some(Fact::Covered { by, total: members == Selector::Cells })
        }
        (Selector::Pieces(to), &Expr::Attackers(from)) if is_just_zero(&range) => Some(Fact::NoAttacks { from, to }),
        (Selector::Pieces(from), &Expr::Targets(Selector::Pieces(to))) if is_just_zero(&range) => {
            Some(Fact::NoAttacks { from, to })
        }
        (Selector::Pieces(kinds), Expr::Size(set))
            if set.selector == members && set.area.is_none() && is_just_zero(&range) =>
        {
            Some(Fact::Apart { kinds, moves: set.near.clone()? })
        }
        _ => None,
    }
}

/// Whether 0 is the only count in the range.
fn is_just_zero(range: &RangeInclusive<i64>) -> bool {
    *range.start() <= 0 && *range.end() == 0
}

fn range_of(comparison: Comparison, number: &Expr) -> Option<RangeInclusive<i64>> {
    let &Expr::Const(number) = number else {
        return None;
    };
    Some(match comparison {
        Comparison::Equal => number..=number,
        Comparison::Less => i64::MIN..=number.checked_sub(1)?,
        Comparison::AtMost => i64::MIN..=number,
        Comparison::Greater => number.checked_add(1)?..=i64::MAX,
        Comparison::AtLeast => number..=i64::MAX,
        Comparison::Unequal => return None,
    })
}

type Ranged<T> = (T, RangeInclusive<i64>);

/// `difference` compared with 0: as a range on a number of pieces, or else on a weighted total.
fn counted(difference: Weights, comparison: Comparison) -> Option<Result<Ranged<KindSet>, Ranged<Vec<i64>>>> {
    let range = range_of(comparison, &Expr::Const(difference.offset.checked_neg()?))?;
    let pieces = Weights { offset: 0, ..difference };
    Some(match pieces.counted_kinds() {
        Some(kinds) => Ok((kinds, range)),
        None => Err((pieces.per_kind, range)),
    })
}

fn difference(puzzle: &Puzzle, left: &Expr, right: &Expr, whole_board: bool) -> Option<Weights> {
    weights(puzzle, left, whole_board)?.plus_times(-1, &weights(puzzle, right, whole_board)?)
}

/// `expr` as weights on the pieces of the whole board, or else of the current group.
fn weights(puzzle: &Puzzle, expr: &Expr, whole_board: bool) -> Option<Weights> {
    let zero = Weights::constant(puzzle, 0);
    let pieces = |kinds: KindSet| Weights {
        offset: 0,
        per_kind: (0..puzzle.kinds.len()).map(|kind| kinds.contains(kind).into()).collect(),
    };
    let found = match expr {
        Expr::Const(value) => Weights::constant(puzzle, *value),
        Expr::Add(terms) => {
            terms.iter().try_fold(zero, |sum, term| sum.plus_times(1, &weights(puzzle, term, whole_board)?))?
        }
        Expr::Apply(Operator::Times, sides) => match &**sides {
            (Expr::Const(factor), other) | (other, Expr::Const(factor)) => {
                zero.plus_times(*factor, &weights(puzzle, other, whole_board)?)?
            }
            _ => return None,
        },
        Expr::Size(set) if set.area.is_none() && set.near.is_none() && (whole_board || !set.all) => {
            let cells = Weights::constant(puzzle, puzzle.board.cell_count() as i64);
            match set.selector {
                Selector::Pieces(kinds) => pieces(kinds),
                Selector::Cells if whole_board => cells,
                Selector::Empty if whole_board => cells.plus_times(-1, &pieces(puzzle.all_kinds()))?,
                _ => return None,
            }
        }
        _ => return None,
    };
    // A quarter of the range leaves room for the difference of two totals.
    let heaviest = found.per_kind.iter().map(|weight| weight.unsigned_abs()).max().unwrap_or(0);
    let extreme = heaviest.checked_mul(puzzle.board.area())?.checked_add(found.offset.unsigned_abs())?;
    (extreme < 1 << 61).then_some(found)
}
