//! Several sums as the digits of one key. Each digit has room for its whole sum, so adding keys never carries.

use std::ops::RangeInclusive;

use crate::{
    error::{Run, decline},
    model::{Constraint, Model, Sum, Term},
    passes::{self, Component},
    run::Control,
    tally::Tally,
};

/// A sweep keeps the key in its state, which has few bits to spare.
const MOST_KEYS: i64 = 1 << 32;

enum Meaning {
    Key,
    Score,
    Total(RangeInclusive<i64>),
}

struct Digit {
    meaning: Meaning,
    /// The digit is the sum without its offset.
    sum: Sum,
    place: i64,
    base: i64,
}

impl Digit {
    fn of(&self, key: i64) -> i64 {
        key / self.place % self.base
    }
}

pub struct Digits(Vec<Digit>);

impl Digits {
    /// Takes the key out of `model`. With `totals` it takes the score too, since a component may then have to do
    /// worse than it could.
    pub fn take(model: &mut Model, totals: Vec<Constraint>) -> Run<Self> {
        let mut sums = Vec::from_iter(model.key.take().map(|key| (Meaning::Key, key)));
        sums.extend(model.score.take_if(|_| !totals.is_empty()).map(|score| (Meaning::Score, score)));
        for total in totals {
            let Constraint::Linear { terms, min, max } = total else { unreachable!("totals are linear") };
            sums.push((Meaning::Total(min..=max), Sum { offset: 0, terms }));
        }
        let (mut digits, mut keys) = (Vec::new(), 1_i64);
        for (meaning, sum) in sums {
            let (place, base) = (keys, Term::total(&sum.terms).saturating_add(1));
            keys = keys.saturating_mul(base);
            digits.push(Digit { meaning, sum, place, base });
        }
        if keys > MOST_KEYS { decline("the totals take too many values") } else { Ok(Self(digits)) }
    }

    /// The `components` of `untied`, each with its share of the digits as its key, and within what the totals allow.
    pub fn keyed(&self, mut untied: Model, components: Vec<Component>, control: &Control) -> Run<Vec<Model>> {
        let mut factors: Vec<_> = components.into_iter().map(|component| (component.model, Vec::new())).collect();
        for digit in &self.0 {
            untied.key = Some(digit.sum.clone());
            for ((model, key), share) in factors.iter_mut().zip(passes::components(&untied, control)?) {
                let terms = share.model.key.unwrap_or_default().terms;
                key.extend(terms.iter().map(|term| Term { weight: term.weight * digit.place, ..*term }));
                if let Meaning::Total(range) = &digit.meaning {
                    let own = Term::total(&terms);
                    let (min, max) = ((range.start() - (digit.base - 1 - own)).max(0), own.min(*range.end()));
                    model.constraints.extend((min > 0 || max < own).then_some(Constraint::Linear { terms, min, max }));
                }
            }
        }
        let with_key = |(model, mut terms): (Model, Vec<Term>)| {
            let offset = Term::merge_repeats(&mut terms);
            Model { key: Some(Sum { offset, terms }), ..model }
        };
        Ok(factors.into_iter().map(with_key).collect())
    }

    pub fn exceeds_a_total(&self, key: i64) -> bool {
        self.0.iter().any(|digit| matches!(&digit.meaning, Meaning::Total(range) if digit.of(key) > *range.end()))
    }

    /// The tally of the whole model, from that by digits.
    pub fn read(&self, by_digits: Tally) -> Tally {
        let mut tally = Tally::default();
        for (digits, count) in by_digits.by_key {
            let (mut score, mut key, mut is_allowed) = (by_digits.best.unwrap_or(0), 0, true);
            for digit in &self.0 {
                let value = digit.sum.offset + digit.of(digits);
                match &digit.meaning {
                    Meaning::Key => key = value,
                    Meaning::Score => score = value,
                    Meaning::Total(range) => is_allowed &= range.contains(&value),
                }
            }
            if is_allowed {
                tally.add(score, key, count);
            }
        }
        tally
    }
}
