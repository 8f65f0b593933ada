//! Gates and constraints as linear inequalities on the model's own variables.

use super::{
    constraint::{Constraint, Gate},
    linear::Term,
    literal::Lit,
    polarity::Polarity,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    AtLeast,
    AtMost,
    Equal,
}

/// Long enough for most inequalities to need no allocation.
type ShortList = smallvec::SmallVec<[Term; 8]>;

fn units(lits: impl IntoIterator<Item = Lit>) -> ShortList {
    lits.into_iter().map(Term::unit).collect()
}

impl Constraint {
    /// Visits each inequality as terms, a relation and a constant. The model must have been lowered.
    pub fn linearise(&self, mut visit: impl FnMut(&[Term], Relation, i64)) {
        match self {
            Self::Clause(_) => visit(&units(self.lits()), Relation::AtLeast, 1),
            Self::AtMostOne(_) => visit(&units(self.lits()), Relation::AtMost, 1),
            Self::Linear { terms, min, max } if min == max => visit(terms, Relation::Equal, *min),
            Self::Linear { terms, min, max } => {
                if *min > 0 {
                    visit(terms, Relation::AtLeast, *min);
                }
                if *max < Term::total(terms) {
                    visit(terms, Relation::AtMost, *max);
                }
            }
            Self::Parity(_) | Self::Islands(_) => unreachable!("the model is lowered first"),
        }
    }
}

impl Gate {
    /// Visits the inequalities that tie `output` to the inputs, in the directions of `polarity`.
    pub fn linearise(&self, output: Lit, polarity: Polarity, mut visit: impl FnMut(&[Term], Relation, i64)) {
        let mut reach_unless = |mut terms: ShortList, least: i64, excuse: Lit| {
            terms.push(Term { lit: excuse, weight: least });
            visit(&terms, Relation::AtLeast, least);
        };
        if polarity.positive {
            match self {
                Self::And(inputs) => inputs.iter().for_each(|&input| reach_unless(units([input]), 1, !output)),
                Self::AtLeast(terms, least) => reach_unless(terms[..].into(), *least, !output),
            }
        }
        if polarity.negative {
            match self {
                Self::And(inputs) => reach_unless(units(inputs.iter().map(|&input| !input)), 1, output),
                Self::AtLeast(terms, least) => {
                    reach_unless(Term::negated(terms).into(), Term::total(terms) - least + 1, output);
                }
            }
        }
    }
}
