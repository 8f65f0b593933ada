//! Conditions: comparisons and connectives.

use super::parser::{Context, Parser};
use crate::{
    error::Error,
    limits,
    puzzle::{Area, Comparison, Cond, Expr, Set},
};

/// What stands in parentheses is not known to be a number or a condition until it has been read.
pub enum Value {
    Number(Expr),
    Truth(Cond),
}

const COMPARISONS: [(&str, Comparison); 6] = [
    ("=", Comparison::Equal),
    ("!=", Comparison::Unequal),
    ("<", Comparison::Less),
    ("<=", Comparison::AtMost),
    (">", Comparison::Greater),
    (">=", Comparison::AtLeast),
];

impl Parser<'_> {
    pub fn condition(&mut self) -> Result<Cond, Error> {
        self.truth_from(Self::value)
    }

    pub fn value(&mut self) -> Result<Value, Error> {
        self.joined("or", Cond::Or, |parser| parser.joined("and", Cond::And, Self::negation))
    }

    pub fn as_number(&self, value: Value, start: usize) -> Result<Expr, Error> {
        match value {
            Value::Number(expr) => Ok(expr),
            Value::Truth(_) => Err(self
                .since(start)
                .error("a condition stands where a number is needed")
                .help("`count(DOMAIN: CONDITION)` counts where a condition holds")),
        }
    }

    fn as_truth(&self, value: Value, start: usize) -> Result<Cond, Error> {
        match value {
            Value::Truth(cond) => Ok(cond),
            Value::Number(Expr::Size(set)) if self.is_one_square(&set) => Ok(Cond::size(*set, Comparison::AtLeast, 1)),
            // What follows is the likelier mistake, as in `queens atleast 3`.
            Value::Number(_)
                if self.token(self.at).is_some() && !matches!(self.peek(), "and" | "or" | "then" | ")" | "]") =>
            {
                Err(self
                    .expected("a comparison such as `=` or `<=`")
                    .help("a product needs its `*`, and an area needs `in` or `on`"))
            }
            Value::Number(_) => {
                let span = self.since(start);
                let example = super::parser::abridged(span.text());
                Err(span
                    .error("a number stands where a condition is needed")
                    .help(format!("compare it, as in `{example} >= 1`")))
            }
        }
    }

    pub fn is_one_square(&self, set: &Set) -> bool {
        match &set.area {
            Some(Area::Block(corners, _)) => format!("{:?}", corners.0) == format!("{:?}", corners.1),
            Some(_) => false,
            None => self.context == Context::Position && set.bare().is_some(),
        }
    }

    fn truth_from(&mut self, parse: impl FnOnce(&mut Self) -> Result<Value, Error>) -> Result<Cond, Error> {
        let start = self.at;
        parse(self).and_then(|value| self.as_truth(value, start))
    }

    fn joined(
        &mut self,
        word: &str,
        join: fn(Vec<Cond>) -> Cond,
        part: fn(&mut Self) -> Result<Value, Error>,
    ) -> Result<Value, Error> {
        let start = self.at;
        let first = part(self)?;
        if self.peek() != word {
            return Ok(first);
        }
        let mut parts = vec![self.as_truth(first, start)?];
        while self.eat(word) {
            parts.push(self.truth_from(part)?);
        }
        Ok(Value::Truth(join(parts)))
    }

    fn negation(&mut self) -> Result<Value, Error> {
        let start = self.at;
        let cond = if self.eat("not") {
            Cond::Not(Box::new(self.nested(self.context, |parser| parser.truth_from(Self::negation))?))
        } else if self.eat("if") {
            let premise = self.nested(self.context, Self::condition)?;
            self.expect("then")?;
            premise.implies(self.nested(self.context, Self::condition)?)
        } else if self.eat("no") {
            let nothing = self.expression()?;
            self.refuse_shared_area(&nothing, start)?;
            Cond::Compare(nothing, Comparison::Equal, Expr::Const(0))
        } else if self.at_connected() {
            self.connected()?
        } else if self.at_distinct() {
            self.distinct()?
        } else {
            return self.comparison();
        };
        Ok(Value::Truth(cond))
    }

    /// In `no queens and rooks on a1`, the `no` and the area might each belong to both sets.
    fn refuse_shared_area(&mut self, nothing: &Expr, start: usize) -> Result<(), Error> {
        let end = self.at;
        if matches!(nothing, Expr::Size(set) if set.area.is_none() && set.near.is_none())
            && (self.eat("and") || self.eat("or"))
            && self.at_set()
        {
            // It is read again below, which doubles with each level of nesting.
            let before = end + self.copied;
            self.set()?;
            self.count_copy(before)?;
            if matches!(self.peek(), "" | "and" | "or" | "then" | ")" | "]") {
                let error = self.since(start).error("it is not clear what `no` and the area apply to");
                return Err(error.help("give each set its own, as in `no queens on a1 and no rooks on a1`"));
            }
        }
        self.at = end;
        Ok(())
    }

    fn comparison(&mut self) -> Result<Value, Error> {
        let start = self.at;
        let first = self.sum()?;
        let Some(mut comparison) = self.choose(&COMPARISONS) else { return Ok(first) };
        let (mut left, mut links) = (self.as_number(first, start)?, Vec::new());
        loop {
            let before = self.at + self.copied;
            let right = self.expression()?;
            let Some(next) = self.choose(&COMPARISONS) else {
                links.push(Cond::Compare(left, comparison, right));
                return Ok(Value::Truth(if links.len() == 1 { links.remove(0) } else { Cond::And(links) }));
            };
            self.count_copy(before)?;
            links.push(Cond::Compare(left, comparison, right.clone()));
            (left, comparison) = (right, next);
        }
    }

    /// Charges a copied part of the statement against the limit on words, since copies of
    /// copies double with each level of nesting.
    pub fn count_copy(&mut self, before: usize) -> Result<(), Error> {
        self.copied += self.at + self.copied - before;
        limits::WORDS.check(self.copied).map_err(|error| error.at(&self.here()))
    }
}
