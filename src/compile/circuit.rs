//! Builds a model's gates and constraints in their simplest form, each only once.

use std::{hash::BuildHasher, ops::RangeInclusive};

use num_integer::{Integer, gcd};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{
    Section,
    bit::{Bit, Linear},
};
use crate::{
    error::Run,
    limits,
    model::{Constraint, Gate, Lit, Lits, Model, Term},
    run::{Control, Pace},
};

pub struct Circuit<'a> {
    pub model: Model,
    pub sections: Vec<Section>,
    pub pace: Pace<'a>,
    size: usize,
    /// Indices by hash. A collision costs only a repeated gate or constraint.
    known_gates: FxHashMap<u64, u32>,
    known_constraints: FxHashMap<u64, u32>,
}

/// A demand that the weights of the true terms add up to something from `min` to `max`.
#[derive(Clone)]
pub struct Bounded {
    pub terms: Vec<Term>,
    pub min: i64,
    pub max: i64,
}

impl Bounded {
    /// `None` if no value of `value` is in `range`. The weights have no common factor, and not all
    /// literals are negative.
    pub fn new(value: Linear, range: RangeInclusive<i128>) -> Run<Option<Self>> {
        let (offset, mut terms) = value.into_terms()?;
        let factor = terms.iter().fold(0, |factor, term| gcd(factor, term.weight)).max(1);
        terms.iter_mut().for_each(|term| term.weight /= factor);
        let total = Term::total(&terms);
        let min = Integer::div_ceil(&(range.start() - offset), &factor.into()).max(0);
        let max = Integer::div_floor(&(range.end() - offset), &factor.into()).min(total.into());
        if min > max {
            return Ok(None);
        }
        let (min, max) = (min as i64, max as i64);
        Ok(Some(if terms.iter().any(|term| term.lit.is_positive()) {
            Self { terms, min, max }
        } else {
            Self { terms: Term::negated(&terms), min: total - max, max: total - min }
        }))
    }

    pub fn lits(&self) -> impl Iterator<Item = Lit> {
        self.terms.iter().map(|term| term.lit)
    }
}

impl<'a> Circuit<'a> {
    /// Adds to `model`, whose gates are used again where they fit.
    pub fn new(model: Model, control: &'a Control) -> Run<Self> {
        let pace = Pace::new(control);
        let hashed = |(gate, index)| pace.tick(8).map(|()| (FxBuildHasher.hash_one(gate), index));
        let known_gates = model.gates.iter().zip(0..).map(hashed).collect::<Run<_>>()?;
        Ok(Self {
            size: model.variables(),
            model,
            sections: Vec::new(),
            pace,
            known_gates,
            known_constraints: FxHashMap::default(),
        })
    }

    /// Accounts for `literals` more, against the limits on size and time.
    pub fn grow(&mut self, literals: usize) -> Run<()> {
        self.size += literals;
        limits::MODEL_SIZE.check(self.size)?;
        self.pace.tick(literals + 8)
    }

    pub fn is_placement(&self, lit: Lit) -> bool {
        lit.is_positive() && lit.var() < self.model.primaries
    }

    pub fn and(&mut self, bits: impl IntoIterator<Item = Bit>) -> Run<Bit> {
        Ok(match Bit::conjuncts(bits) {
            None => Bit::FALSE,
            Some(lits) if lits.len() < 2 => lits.first().map_or(Bit::TRUE, |&lit| Bit::Lit(lit)),
            Some(lits) => self.gate(lits.len(), Gate::And(lits))?,
        })
    }

    pub fn or(&mut self, bits: impl IntoIterator<Item = Bit>) -> Run<Bit> {
        self.and(bits.into_iter().map(|bit| !bit)).map(|none| !none)
    }

    /// Whether `value` is `least` or more.
    pub fn at_least(&mut self, value: Linear, least: i128) -> Run<Bit> {
        let (offset, mut terms) = value.into_terms()?;
        let (needed, total) = (least - offset, i128::from(Term::total(&terms)));
        let bits = |terms: &[Term]| terms.iter().map(|term| Bit::Lit(term.lit)).collect::<Vec<_>>();
        match terms.iter().map(|term| i128::from(term.weight)).min() {
            Some(lightest) if (1..=lightest).contains(&needed) => self.or(bits(&terms)),
            Some(lightest) if (total - lightest + 1..=total).contains(&needed) => self.and(bits(&terms)),
            _ if !(1..=total).contains(&needed) => Ok(Bit::Known(needed < 1)),
            _ => {
                terms.iter_mut().for_each(|term| term.weight = term.weight.min(needed as i64));
                self.gate(terms.len(), Gate::AtLeast(terms, needed as i64))
            }
        }
    }

    /// Entry `j` says whether more than `j` of `bits` are true, for `j` below `most`.
    pub fn unary(&mut self, bits: &[Bit], most: usize) -> Run<Vec<Bit>> {
        if most == 1 {
            return Ok(vec![self.or(bits.iter().copied())?]);
        }
        let mut more_than = vec![Bit::FALSE; most];
        for &bit in bits {
            for j in (0..most).rev() {
                let just_reached = self.and([bit, if j == 0 { Bit::TRUE } else { more_than[j - 1] }])?;
                more_than[j] = self.or([more_than[j], just_reached])?;
            }
        }
        Ok(more_than)
    }

    /// Demands that the list of first bits is lexicographically at least that of the second.
    pub fn at_least_as_great(&mut self, pairs: impl IntoIterator<Item = (Bit, Bit)>) -> Run<()> {
        let mut tied = Bit::TRUE;
        for (left, right) in pairs.into_iter().filter(|(left, right)| left != right) {
            self.clause([!tied, left, !right])?;
            let ahead = self.and([left, !right])?;
            tied = self.and([tied, !ahead])?;
        }
        Ok(())
    }

    fn gate(&mut self, inputs: usize, gate: Gate) -> Run<Bit> {
        let (index, is_new) = intern(&mut self.model.gates, &mut self.known_gates, gate, self.pace.control)?;
        self.grow(if is_new { inputs + 1 } else { 0 })?;
        Ok(Bit::Lit(Lit::positive(self.model.primaries + index)))
    }

    pub fn clause(&mut self, bits: impl IntoIterator<Item = Bit>) -> Run<()> {
        match Bit::disjuncts(bits) {
            Some(lits) => self.constrain(lits.len(), Constraint::Clause(lits)),
            None => self.pace.tick(1),
        }
    }

    /// For two or more literals in order, of which this was never demanded. That spares the search for a copy.
    pub fn new_at_most_one(&mut self, lits: Lits) -> Run<()> {
        self.grow(lits.len())?;
        let as_clause = || Constraint::Clause(lits.iter().map(|&lit| !lit).collect());
        self.model.constraints.push(if lits.len() == 2 { as_clause() } else { Constraint::AtMostOne(lits) });
        Ok(())
    }

    pub fn range(&mut self, value: Linear, range: RangeInclusive<i128>) -> Run<()> {
        match Bounded::new(value, range)? {
            Some(bounded) => self.bound(bounded),
            None => self.clause([]),
        }
    }

    /// States each side as clauses or as "at most one" where it can.
    pub fn bound(&mut self, Bounded { terms, mut min, mut max }: Bounded) -> Run<()> {
        let total = Term::total(&terms);
        if min > max || min > total {
            return self.clause([]);
        }
        if self.simple_side(&terms, min)? {
            min = 0;
        }
        if self.simple_side(&Term::negated(&terms), total - max)? {
            max = total;
        }
        if (min, max) == (0, total) {
            Ok(())
        } else {
            self.constrain(terms.len(), Constraint::Linear { terms, min, max })
        }
    }

    /// States that the terms reach `least`, if that needs no linear constraint.
    fn simple_side(&mut self, terms: &[Term], least: i64) -> Run<bool> {
        let (total, lightest) = (Term::total(terms), terms.iter().map(|term| term.weight).min().unwrap_or(0));
        let mut bits = terms.iter().map(|term| Bit::Lit(term.lit));
        if least <= 0 {
        } else if least > total - lightest {
            bits.try_for_each(|bit| self.clause([bit]))?;
        } else if least <= lightest {
            self.clause(bits)?;
        } else if least == total - 1 && total == terms.len() as i64 {
            self.constrain(terms.len(), Constraint::AtMostOne(terms.iter().map(|term| !term.lit).collect()))?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn constrain(&mut self, literals: usize, constraint: Constraint) -> Run<()> {
        let (_, is_new) =
            intern(&mut self.model.constraints, &mut self.known_constraints, constraint, self.pace.control)?;
        self.grow(if is_new { literals } else { 0 })
    }
}

/// The index of `item` in `items`, and whether it had to be added.
fn intern<T: std::hash::Hash + Eq>(
    items: &mut Vec<T>,
    known: &mut FxHashMap<u64, u32>,
    item: T,
    control: &Control,
) -> Run<(usize, bool)> {
    if known.len() == known.capacity() {
        // A full table is copied to one of twice the size, all at once.
        control.reserve_if_large(3 * (known.len() * size_of::<(u64, u32)>()) as u64)?;
    }
    let index = *known.entry(FxBuildHasher.hash_one(&item)).or_insert(items.len() as u32) as usize;
    if items.get(index) == Some(&item) {
        return Ok((index, false));
    }
    items.push(item);
    Ok((items.len() - 1, true))
}
