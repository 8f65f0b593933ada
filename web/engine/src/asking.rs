//! The requests that run engines.

use peaceable::{Batch, Error, Lineup, Report, Text};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    host::send,
    inputs::{Run, exact, exact_params},
};

/// The command line's JSON, but for the numbers that have to be strings.
pub fn outcome(report: &Report) -> Value {
    let mut outcome = json!(report);
    outcome["objective"] = json!(exact(report.objective));
    outcome["bound"] = json!(exact(report.bound));
    outcome["countsClasses"] = json!(report.counts_classes);
    outcome
}

pub fn solve(run: &Run) -> Result<Value, Error> {
    let tell = |better: Report| send("board", outcome(&better));
    Ok(outcome(&run.source.puzzle()?.solve_watched(&run.options(), tell)?))
}

pub fn explain(run: &Run) -> Result<Value, Error> {
    Ok(outcome(&run.source.puzzle()?.explain(&run.options())?))
}

#[derive(Deserialize)]
pub struct Counting {
    #[serde(flatten)]
    run: Run,
    shard: Option<String>,
}

impl Counting {
    pub fn answer(&self) -> Result<Value, Error> {
        let selection = match &self.shard {
            Some(shard) => self.run.selection().shard(shard.parse()?),
            None => self.run.selection(),
        };
        let report = self.run.source.puzzle()?.count(&selection, &self.run.options())?;
        let mut outcome = outcome(&report);
        // As text, since its checksum would not outlive JavaScript's numbers.
        outcome["shard"] = json!(self.shard.is_some().then(|| json!(report).to_string()));
        Ok(outcome)
    }
}

pub fn merge(shards: &[String]) -> Result<Value, Error> {
    let texts: Vec<Text> = shards.iter().map(|shard| Text::new("a shard", shard)).collect();
    Ok(outcome(&peaceable::merge(&texts)?))
}

#[derive(Deserialize)]
pub struct Listing {
    #[serde(flatten)]
    run: Run,
    limit: u64,
}

impl Listing {
    pub fn answer(&self) -> Result<Value, Error> {
        let (puzzle, selection) = (self.run.source.puzzle()?, self.run.selection().limit(self.limit));
        let whole = puzzle.list(&selection, &self.run.options(), |solution| {
            send("board", outcome(&solution));
            Ok(())
        })?;
        Ok(outcome(&whole))
    }
}

/// One engine's part in a comparison. Each has an instance of its own, so none can spoil another's memory.
#[derive(Deserialize)]
pub struct Comparing {
    #[serde(flatten)]
    run: Run,
    engine: String,
    count: bool,
}

impl Comparing {
    pub fn answer(&self) -> Result<Value, Error> {
        let (lineup, counted) = (Lineup::new().engines([&self.engine]), self.count.then(|| self.run.selection()));
        let compared = self.run.source.puzzle()?.compare(&lineup, counted.as_ref(), &self.run.options())?;
        Ok(compared.reports.iter().map(outcome).collect())
    }
}

/// The parameters of each run of a range.
pub fn runs(ranges: &[(String, String)]) -> Result<Value, Error> {
    let batch = Batch::new(None, ranges.iter().map(|(name, values)| (name.as_str(), values.as_str())))?;
    Ok(batch.runs().map(|params| json!(exact_params(&params))).collect())
}
