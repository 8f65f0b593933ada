//! Two keys as one, so that every engine can split a count by both.

use crate::{
    compile::{Aids, compile},
    error::Run,
    limits,
    puzzle::{Area, Comparison, Cond, Domain, Expr, Operator, Pos, Puzzle, Selector, Set, overflow},
    run::Control,
    source::{Source, Span},
};

/// The one key is the first times `radix`, plus the second. So it orders pairs as a dictionary does.
#[derive(Clone, Copy)]
pub struct KeyPair {
    /// No placement has a second key below this, nor `radix` or more above it.
    least: i64,
    radix: i64,
}

impl KeyPair {
    /// Adds a second key to the puzzle's own. Either is `first-row` if it is `None`.
    pub fn join(puzzle: &mut Puzzle, second: Option<(Expr, Span)>, control: &Control) -> Run<Self> {
        if puzzle.key.is_none() || second.is_none() {
            // Each column of the first row looks at all before it.
            limits::POSITIONS.check(u64::from(puzzle.board.cols).pow(2) / 2)?;
        }
        let [(first, span), second] = [puzzle.key.take(), second].map(|key| key.unwrap_or_else(|| first_row(puzzle)));
        let unruled = Puzzle { rules: Vec::new(), objective: None, key: Some(second.clone()), ..puzzle.clone() };
        let values = compile(&unruled, Aids::NONE, control)?.key.unwrap_or_default();
        let radix = i64::try_from(i128::from(values.max()) - i128::from(values.min()) + 1);
        let pair = Self { least: values.min(), radix: radix.map_err(|_| overflow().at(&second.1))? };
        let scaled = Expr::apply(Operator::Times, Expr::Const(pair.radix), first);
        puzzle.key = Some((Expr::Add(vec![scaled, second.0]), span));
        Ok(pair)
    }

    pub fn split(self, key: i64) -> (i64, i64) {
        let (above_least, radix) = (i128::from(key) - i128::from(self.least), i128::from(self.radix));
        (above_least.div_euclid(radix) as i64, self.least + above_least.rem_euclid(radix) as i64)
    }
}

/// The column of the leftmost piece in the first row, or 0.
fn first_row(puzzle: &Puzzle) -> (Expr, Span) {
    let pieces = |cols: std::ops::Range<u32>| {
        let area = Area::Listed(cols.map(|col| Pos::new(0, col)).collect());
        Set::within(Selector::Pieces(puzzle.all_kinds()), area)
    };
    let column_if_leftmost = |col: u32| {
        let is_leftmost = Cond::size(pieces(0..col), Comparison::Equal, 0);
        let leftmost = Expr::Count(Box::new((Domain::Set(pieces(col..col + 1)), is_leftmost)));
        Expr::apply(Operator::Times, Expr::Const(i64::from(col) + 1), leftmost)
    };
    (Expr::Add((0..puzzle.board.cols).map(column_if_leftmost).collect()), Source::new("by", "first-row").whole())
}
