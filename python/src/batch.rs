//! The runs of ranges, and a guess at the sequence that they give.

use peaceable::Sequence;
use pyo3::prelude::*;

use crate::{
    errors::Raising,
    job::Job,
    keywords::Keywords,
    values::{Report, json},
};

/// The parameters of each of several runs.
#[pyclass(frozen, module = "peaceable._native")]
pub struct Batch(peaceable::Batch);

#[pymethods]
impl Batch {
    /// Each setting is a name, and values as the command line takes them.
    #[new]
    fn new(settings: Vec<(String, String)>) -> Raising<Self> {
        Ok(Self(peaceable::Batch::new(None, settings.iter().map(|(name, values)| (name.as_str(), values.as_str())))?))
    }

    fn __len__(&self) -> usize {
        self.0.runs().len()
    }

    fn runs(&self) -> Vec<Vec<(String, i64)>> {
        self.0.runs().collect()
    }

    /// Gives the guess as JSON and in words.
    fn guess(&self, reports: Vec<Report>, keywords: Keywords<'_>) -> Raising<Job> {
        let mut sequence = Sequence::new(&self.0);
        reports.iter().try_for_each(|report| sequence.push(&report.rest).map(drop))?;
        Job::of(keywords, move |options| sequence.guess(options).map(|guess| (json(&guess), guess.to_string())))
    }
}
