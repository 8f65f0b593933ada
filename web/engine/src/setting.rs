//! The requests of a puzzle setter.

use peaceable::{DeduceOptions, Error, GenerateOptions, Placement, Vary};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{asking::outcome, inputs::Run};

#[derive(Deserialize)]
pub struct Deducing {
    #[serde(flatten)]
    run: Run,
    counts: bool,
    spare: bool,
}

impl Deducing {
    pub fn answer(&self) -> Result<Value, Error> {
        let wanted = DeduceOptions::new().counts(self.counts).spare(self.spare);
        let report = self.run.source.puzzle()?.deduce(&wanted, &self.run.options())?;
        let mut outcome = outcome(&report);
        // Only the report has the marks of this picture.
        outcome["svg"] = json!(report.placement.as_ref().map(Placement::to_svg).transpose()?);
        Ok(outcome)
    }
}

#[derive(Deserialize)]
pub struct Generating {
    #[serde(flatten)]
    run: Run,
    vary: Vec<String>,
    size: Option<(usize, usize)>,
}

impl Generating {
    pub fn answer(&self) -> Result<Value, Error> {
        let varied: Vec<Vary> = self.vary.iter().map(|name| name.parse()).collect::<Result<_, _>>()?;
        let mut wanted = GenerateOptions::new(varied);
        if let Some((rows, cols)) = self.size {
            wanted = wanted.size(rows, cols);
        }
        let report = self.run.source.builder()?.generate(&wanted, &self.run.options())?;
        let mut outcome = outcome(&report);
        outcome["puzzle"] = json!(report.puzzle);
        Ok(outcome)
    }
}
