//! The proved values of a batch's runs, numbered with no gap as the OEIS wants them.

use std::collections::HashMap;

use itertools::Itertools;
use num_bigint::BigInt;

use super::{Batch, Guess, Part, Report, Status};
use crate::{
    error::{Error, ErrorKind},
    limits,
    solve::Options,
    verbs::guess::Conjecture,
};

/// The values of a batch's runs. With one range, that is their index; for one count that is split, the key is.
/// Otherwise they are numbered from 1.
///
/// ```
/// use peaceable::{Batch, Options, Puzzle, Selection, Sequence};
///
/// let (batch, options) = (Batch::new(None, [("n", "1..7")])?, Options::new());
/// let mut sequence = Sequence::new(&batch);
/// for params in batch.runs() {
///     let strip = Puzzle::builder("param n = 1; board 1 x n; use kings; no attacks").param("n", params[0].1);
///     sequence.push(&strip.build()?.count(&Selection::new(), &options)?)?;
/// }
/// assert!(sequence.guess(&options)?.to_string().contains("a(n) = a(n-1) + a(n-2)"));
/// # Ok::<(), peaceable::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sequence {
    ranges: Vec<String>,
    first_setting: Option<String>,
    offset: Option<i64>,
    /// The index of the first term, once there is one.
    start: Option<i64>,
    terms: Vec<BigInt>,
    gap: Option<Error>,
}

impl Sequence {
    /// With no terms yet.
    pub fn new(batch: &Batch) -> Self {
        let (ranges, first_setting) = (batch.ranges().map(String::from).collect(), batch.names().next());
        let first_setting = first_setting.map(String::from);
        Self { ranges, first_setting, offset: None, start: None, terms: Vec::new(), gap: None }
    }

    /// Numbers the terms from `first`, whatever the ranges are.
    #[must_use]
    pub fn offset(self, first: i64) -> Self {
        Self { offset: Some(first), ..self }
    }

    /// Adds the [`values`](Report::values) of the next run, and gives them with their indices.
    ///
    /// At a gap it ends for good, with an error of the kind [`Stopped`](ErrorKind::Stopped). It is no gap if a range
    /// that is the index begins with runs that have no solution.
    pub fn push(&mut self, report: &Report) -> Result<Vec<(i64, String)>, Error> {
        self.gap.clone().map_or(Ok(()), Err)?;
        let own_index = self.own_index(report)?;
        let Some(values) = report.terms()? else {
            let is_empty = matches!(report.status, Status::Infeasible | Status::Failed);
            if is_empty && own_index.is_some() && self.start.is_none() {
                return Ok(Vec::new());
            }
            return Err(self.end(report, &format!("its status is {}", report.status)));
        };
        let start = *self.start.get_or_insert(own_index.or(self.offset).unwrap_or(1));
        let index = |at: usize| start.checked_add(at as i64).ok_or_else(|| Error::input("the index overflows"));
        let known = self.terms.len();
        if own_index.is_some() && own_index != Some(index(known)?) {
            let why = format!("the index would skip or repeat after {}; `--offset` numbers it anew", index(known)? - 1);
            return Err(self.end(report, &why));
        }
        self.terms.extend(values);
        (known..self.terms.len()).map(|at| Ok((index(at)?, self.terms[at].to_string()))).collect()
    }

    /// The index that the run's first value brings with it.
    fn own_index(&self, report: &Report) -> Result<Option<i64>, Error> {
        Ok(match (&self.ranges[..], &report.by) {
            _ if self.offset.is_some() => None,
            ([range], None) => report.param(range),
            ([], Some(parts)) => parts.first().filter(|part| part.second.is_none()).map(|part| part.value),
            ([], None) => match (&self.first_setting, &report.params[..]) {
                (Some(name), _) | (None, [(name, _)]) => report.param(name),
                _ if report.terms()?.is_none() => None,
                _ => {
                    return Err(Error::input("a b-file needs a parameter to run over")
                        .help("as in `count queens n=1..12 --format bfile`"));
                }
            },
            _ => None,
        })
    }

    fn end(&mut self, report: &Report, why: &str) -> Error {
        let params = self.ranges.iter().filter_map(|name| Some(format!("{name}={}", report.param(name)?))).join(" ");
        let run = if params.is_empty() { "this run".into() } else { params };
        self.gap.insert(Error::new(ErrorKind::Stopped, format!("the sequence ends before {run}, since {why}"))).clone()
    }

    /// Looks for a rule that the terms obey, within the limits of `options`.
    pub fn guess(&self, options: &Options) -> Result<Guess, Error> {
        let conjecture = Conjecture::about(&self.terms, self.start.unwrap_or(0), &options.start()?)?;
        let index = match (&self.ranges[..], self.offset) {
            ([range], None) => range,
            _ => "i",
        };
        Ok(Guess { conjecture, index: index.into(), terms: self.terms.len() })
    }
}

impl Report {
    /// The count or else the objective, in decimal, if it is proved. A count that is split has a value for each key
    /// from the least to the greatest, which is 0 where there is no solution.
    pub fn values(&self) -> Result<Option<Vec<String>>, Error> {
        Ok(self.terms()?.map(|terms| terms.iter().map(BigInt::to_string).collect()))
    }

    fn terms(&self) -> Result<Option<Vec<BigInt>>, Error> {
        Ok(match (self.status, &self.by) {
            (Status::Counted, Some(parts)) => Some(with_zeros(parts)?),
            (Status::Counted, None) => self.count.as_ref().map(|count| vec![count.0.clone().into()]),
            (Status::Optimal, _) => self.objective.map(|objective| vec![objective.into()]),
            _ => None,
        })
    }
}

/// Two keys make a rectangle, which is read row by row.
fn with_zeros(parts: &[Part]) -> Result<Vec<BigInt>, Error> {
    let counts: HashMap<(i64, i64), _> =
        parts.iter().map(|part| ((part.value, part.second.unwrap_or(0)), &part.count.0)).collect();
    let span = |key: fn(&(i64, i64)) -> i64| {
        counts.keys().map(key).minmax().into_option().map(|(least, greatest)| least..=greatest)
    };
    let Some((rows, cols)) = span(|keys| keys.0).zip(span(|keys| keys.1)) else { return Ok(Vec::new()) };
    limits::TERMS.check(rows.size_hint().0.saturating_mul(cols.size_hint().0))?;
    let count = |keys| counts.get(&keys).map_or(BigInt::ZERO, |&count| count.clone().into());
    Ok(rows.cartesian_product(cols).map(count).collect())
}
