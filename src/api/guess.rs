//! A guessed rule for a sequence, as JSON and in words.

use std::fmt;

use itertools::Itertools;
use serde::{Serialize, Serializer, ser::SerializeMap};

use crate::verbs::guess::{Conjecture, Rationals, SPARE_TERMS};

/// What [`Sequence::guess`](crate::Sequence::guess) found, which is never proved: the linear recurrence of least
/// order that the terms obey from some point on, with three terms more than it has unknowns.
///
/// It serialises as the command line's JSON. It displays the recurrence, and its polynomial or quasi-polynomial.
#[derive(Clone, Debug)]
pub struct Guess {
    pub(super) conjecture: Option<Conjecture>,
    /// What the index is called.
    pub(super) index: String,
    pub(super) terms: usize,
}

impl Guess {
    /// The coefficients of a(n-1), a(n-2) and so on, as in `-2` or `3/2`. `None` if there is no guess.
    pub fn recurrence(&self) -> Option<Vec<String>> {
        Some(self.conjecture.as_ref()?.recurrence.each().collect())
    }
}

impl Serialize for Guess {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("status", if self.conjecture.is_some() { "conjectured" } else { "no_guess" })?;
        if let Some(conjecture) = &self.conjecture {
            object.serialize_entry("recurrence", &self.recurrence())?;
            object.serialize_entry("from", &conjecture.from)?;
            object.serialize_entry("spare", &conjecture.spare)?;
        }
        object.end()
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { index: n, terms, .. } = self;
        let Some(Conjecture { recurrence, from, spare, polynomials }) = &self.conjecture else {
            return match terms.checked_sub(SPARE_TERMS) {
                Some(rest) => write!(f, "no guess: no recurrence of order {} or less fits the {terms} terms", rest / 2),
                None => write!(f, "no guess: it takes at least {SPARE_TERMS} terms"),
            };
        };
        let order = recurrence.numerators.len();
        let earlier = sum(recurrence.each().zip((1..).map(|back| format!("a({n}-{back})"))));
        write!(f, "conjectured, with {spare} spare terms:\n  a({n}) = {earlier} for {n} >= {from}")?;
        for (remainder, polynomial) in polynomials.iter().enumerate() {
            write!(f, "\n  a({n}) = {} for {n} >= {}", in_powers(polynomial, n), from - order as i64)?;
            if polynomials.len() > 1 {
                write!(f, " and {n} % {} = {remainder}", polynomials.len())?;
            }
        }
        Ok(())
    }
}

/// As in `(n^2 + 1)/2`.
fn in_powers(Rationals { numerators, denominator }: &Rationals, n: &str) -> String {
    let power = |exponent| match exponent {
        0 => String::new(),
        1 => n.into(),
        _ => format!("{n}^{exponent}"),
    };
    let above =
        sum(numerators.iter().enumerate().rev().map(|(exponent, factor)| (factor.to_string(), power(exponent))));
    match (*denominator == 1.into(), above.contains(' ')) {
        (true, _) => above,
        (false, false) => format!("{above}/{denominator}"),
        (false, true) => format!("({above})/{denominator}"),
    }
}

/// Each term is a factor, and what it multiplies.
fn sum(terms: impl Iterator<Item = (String, String)>) -> String {
    let product = |(factor, what): (String, String)| match factor.as_str() {
        _ if what.is_empty() => factor,
        "1" => what,
        "-1" => format!("-{what}"),
        _ => format!("{factor}*{what}"),
    };
    let text = terms.filter(|(factor, _)| factor != "0").map(product).join(" + ").replace("+ -", "- ");
    if text.is_empty() { "0".into() } else { text }
}
