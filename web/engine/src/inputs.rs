//! What most requests have in common: a puzzle, and how to run it.

use std::time::Duration;

use peaceable::{Error, Options, Progress, Puzzle, PuzzleBuilder, Selection};
use serde::Deserialize;
use serde_json::json;

use crate::host::send;

#[derive(Deserialize)]
pub struct Source {
    text: String,
    #[serde(default)]
    params: Vec<(String, String)>,
}

impl Source {
    pub fn puzzle(&self) -> Result<Puzzle, Error> {
        self.builder()?.build()
    }

    pub fn builder(&self) -> Result<PuzzleBuilder, Error> {
        let mut builder = Puzzle::builder(&self.text);
        for (name, value) in &self.params {
            let value = value.parse().map_err(|_| Error::input(format!("`{name}={value}` is not an integer")))?;
            builder = builder.param(name, value);
        }
        Ok(builder)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Run {
    #[serde(flatten)]
    pub source: Source,
    seconds: Option<f64>,
    memory: Option<u64>,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    up_to_symmetry: bool,
    #[serde(default)]
    swap_colours: bool,
}

impl Run {
    pub fn options(&self) -> Options {
        let mut options = Options::new().seed(self.seed).on_progress(pass_on);
        if let Some(limit) = self.seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()) {
            options = options.time_limit(limit);
        }
        if let Some(bytes) = self.memory {
            options = options.memory_limit(bytes);
        }
        options
    }

    pub fn selection(&self) -> Selection {
        let selection = if self.up_to_symmetry { Selection::new().up_to_symmetry() } else { Selection::new() };
        if self.swap_colours { selection.swap_colours() } else { selection }
    }
}

fn pass_on(progress: Progress) {
    match progress {
        Progress::Share(share) => send("share", share),
        Progress::Found(found) => send("found", found),
        Progress::Bounds { best, bound, .. } => send("bounds", json!({ "best": exact(best), "bound": exact(bound) })),
        _ => {}
    }
}

/// JavaScript would round a large number.
pub fn exact(number: Option<i64>) -> Option<String> {
    number.map(|number| number.to_string())
}

pub fn exact_params(params: &[(String, i64)]) -> Vec<(String, String)> {
    params.iter().map(|(name, value)| (name.clone(), value.to_string())).collect()
}
