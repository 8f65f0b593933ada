//! Expressions as linear combinations, and conditions as comparisons of those with 0.

use num_integer::Integer;

use crate::{
    analysis::weights::Weights,
    puzzle::{Comparison, Cond, Coordinate, Domain, Expr, KindSet, Operator, Selector},
};

#[derive(Clone)]
pub struct Combination {
    /// The constant, and the weights of the pieces on the current board, group or position.
    pub pieces: Weights,
    /// With factors that are not 0.
    pub atoms: Vec<(i64, Atom)>,
}

#[derive(Clone)]
pub enum Atom {
    /// `members` is the size of the domain, if that is a weighted total of pieces.
    Count {
        domain: Domain,
        predicate: Predicate,
        members: Option<Weights>,
    },
    Sum(Domain, Combination),
    Other(Expr),
}

#[derive(Clone)]
pub enum Predicate {
    /// With 0, and never strictly.
    Compare(Combination, Comparison),
    /// A comparison whose evaluation may fail, and must still do so.
    AsWritten(Cond),
    All(Vec<Predicate>),
    Any(Vec<Predicate>),
}

/// Kinds, and how many pieces of them every solution has.
pub type FixedTotal = (KindSet, i64);

impl Combination {
    pub fn zero(kinds: usize) -> Self {
        Self { pieces: Weights::constant(kinds, 0), atoms: Vec::new() }
    }

    pub fn add(&mut self, factor: i64, other: Self) {
        self.pieces.add(factor, &other.pieces);
        self.atoms.extend(other.atoms.into_iter().filter(|_| factor != 0).map(|(own, atom)| (factor * own, atom)));
    }

    pub fn times(self, factor: i64) -> Self {
        let mut product = Self::zero(self.pieces.per_kind.len());
        product.add(factor, self);
        product
    }

    fn factors(&self) -> impl Iterator<Item = i64> {
        let weights = self.pieces.per_kind.iter().copied().filter(|&weight| weight != 0);
        weights.chain(self.atoms.iter().map(|&(factor, _)| factor))
    }

    pub fn as_number(&self) -> Option<i64> {
        self.factors().next().is_none().then_some(self.pieces.offset)
    }

    /// Whether no term but the constant can be negative.
    pub fn has_natural_terms(&self) -> bool {
        self.factors().all(|factor| factor > 0) && self.atoms.iter().all(|(_, atom)| atom.is_natural())
    }

    /// The same number at a position that is known to be a member of `selector`.
    pub fn assuming(mut self, selector: Selector) -> Self {
        let present = match selector {
            Selector::Pieces(kinds) => kinds,
            Selector::Empty => KindSet::default(),
            Selector::Cells | Selector::Clues => return self,
        };
        let weights = self.pieces.per_kind.iter_mut().enumerate();
        weights.filter(|&(kind, _)| !present.contains(kind)).for_each(|(_, weight)| *weight = 0);
        self.pieces.substitute(present, 1);
        self
    }

    /// Of `count(S: c)` and `S - count(S: not c)`, takes the one that leaves fewer totals of pieces.
    pub fn with_simplest_counts(mut self, fixed: &[FixedTotal]) -> Self {
        let substituted = |mut pieces: Weights| {
            fixed.iter().for_each(|&(kinds, number)| pieces.substitute(kinds, number));
            pieces
        };
        for (factor, atom) in &mut self.atoms {
            self.pieces = substituted(self.pieces);
            let Atom::Count { predicate, members: Some(members), .. } = atom else { continue };
            let mut complement = self.pieces.clone();
            complement.add(*factor, members);
            let complement = substituted(complement);
            let (own, other) = (self.pieces.kinds().len(), complement.kinds().len());
            if other < own || other == own && !predicate.is_preferred_to_negation() {
                (self.pieces, *factor, *predicate) = (complement, -*factor, predicate.clone().negated());
            }
        }
        self
    }

    /// Divides a number that is compared with 0 by its terms' common factor.
    fn reduce(&mut self, comparison: Comparison) {
        let (divisor, offset) = (self.factors().fold(0, num_integer::gcd), self.pieces.offset);
        self.pieces.offset = match comparison {
            Comparison::AtMost => Integer::div_ceil(&offset, &divisor),
            Comparison::AtLeast => offset.div_euclid(divisor),
            _ if offset % divisor == 0 => offset / divisor,
            _ => return,
        };
        let factors = self.atoms.iter_mut().map(|(factor, _)| factor);
        factors.chain(&mut self.pieces.per_kind).for_each(|factor| *factor /= divisor);
    }
}

impl Atom {
    fn is_natural(&self) -> bool {
        match self {
            Self::Count { .. } => true,
            Self::Sum(_, term) => term.pieces.offset >= 0 && term.has_natural_terms(),
            Self::Other(Expr::Apply(operator, _)) => *operator == Operator::Remainder,
            Self::Other(Expr::Coordinate(coordinate)) => *coordinate != Coordinate::Number,
            Self::Other(expr) => matches!(
                expr,
                Expr::Size(_) | Expr::Attackers(_) | Expr::Targets(_) | Expr::Islands(_) | Expr::Repeat(_)
            ),
        }
    }
}

impl Predicate {
    /// `value` compared with 0.
    pub fn compare(mut value: Combination, comparison: Comparison) -> Self {
        let (shift, mut comparison) = match comparison {
            Comparison::Less => (1, Comparison::AtMost),
            Comparison::Greater => (-1, Comparison::AtLeast),
            other => (0, other),
        };
        value.pieces.offset += shift;
        if value.as_number().is_some() {
            return Self::Compare(value, comparison);
        }
        if value.factors().all(|factor| factor < 0) {
            (value, comparison) = (value.times(-1), comparison.swapped());
        }
        // A plain total keeps its scale and the order of its sides: stored units of counts depend on both.
        if !value.atoms.is_empty() {
            value.reduce(comparison);
        }
        if value.pieces.offset == 0 && value.has_natural_terms() {
            match comparison {
                Comparison::Equal => comparison = Comparison::AtMost,
                Comparison::Unequal => (value.pieces.offset, comparison) = (-1, Comparison::AtLeast),
                _ => {}
            }
        }
        Self::Compare(value, comparison)
    }

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        let flatten = |part| if let Self::All(inner) = part { inner } else { vec![part] };
        Self::joined(parts.into_iter().flat_map(flatten).collect(), Self::All)
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        let flatten = |part| if let Self::Any(inner) = part { inner } else { vec![part] };
        let mut parts: Vec<Self> = parts.into_iter().flat_map(flatten).collect();
        parts.retain(|part| part.truth() != Some(false));
        let any = Self::joined(parts, Self::Any);
        if any.truth() == Some(true) { Self::All(Vec::new()) } else { any }
    }

    fn joined(mut parts: Vec<Self>, join: fn(Vec<Self>) -> Self) -> Self {
        if parts.len() == 1 { parts.remove(0) } else { join(parts) }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Compare(value, comparison) => Self::compare(value, comparison.negated()),
            Self::AsWritten(Cond::Not(inner)) => Self::AsWritten(*inner),
            Self::AsWritten(cond) => Self::AsWritten(Cond::Not(Box::new(cond))),
            Self::All(parts) => Self::any(parts.into_iter().map(Self::negated)),
            Self::Any(parts) => Self::all(parts.into_iter().map(Self::negated)),
        }
    }

    /// An arbitrary choice, which holds for just one of a predicate and its negation.
    fn is_preferred_to_negation(&self) -> bool {
        matches!(self, Self::All(_) | Self::Compare(_, Comparison::AtMost | Comparison::Equal))
    }

    /// The same condition at a position that is known to be a member of `selector`.
    pub fn assuming(self, selector: Selector) -> Self {
        let assume = |part: Self| part.assuming(selector);
        match self {
            Self::Compare(value, comparison) => Self::compare(value.assuming(selector), comparison),
            Self::AsWritten(_) => self,
            Self::All(parts) => Self::all(parts.into_iter().map(assume).filter(|part| part.truth() != Some(true))),
            Self::Any(parts) => Self::any(parts.into_iter().map(assume)),
        }
    }

    /// Its truth, if that is plain to see and its evaluation cannot fail.
    pub fn truth(&self) -> Option<bool> {
        match self {
            Self::Compare(value, comparison) => {
                let least = value.pieces.offset;
                let is_past_zero = least > 0 || least == 0 && *comparison == Comparison::AtLeast;
                let is_decided = value.as_number().is_some() || is_past_zero && value.has_natural_terms();
                is_decided.then(|| comparison.holds(least, 0))
            }
            _ if self.may_fail() => None,
            Self::AsWritten(_) => None,
            Self::All(parts) | Self::Any(parts) => {
                let (decisive, truths) = (matches!(self, Self::Any(_)), parts.iter().map(Self::truth));
                let truths: Vec<_> = truths.collect();
                if truths.contains(&Some(decisive)) {
                    Some(decisive)
                } else {
                    (!truths.contains(&None)).then_some(!decisive)
                }
            }
        }
    }

    pub fn may_fail(&self) -> bool {
        match self {
            Self::Compare(..) => false,
            Self::AsWritten(_) => true,
            Self::All(parts) | Self::Any(parts) => parts.iter().any(Self::may_fail),
        }
    }
}
