//! `merge`: the count that the results of all shards add up to.

use std::{path::PathBuf, time::Duration};

use serde_json::Value;

use super::{
    console::{Console, Exit},
    input::read_source,
    report::{BoardSize, Report, Status, Unit},
};
use crate::{
    error::Error,
    solve::count::{
        CHECKPOINT_FORMAT,
        shard::{self, ShardResult},
    },
};

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  for i in 1 2 3; do peaceable count queens n=14 --shard $i/3 > $i.json; done
  peaceable merge 1.json 2.json 3.json")]
pub struct Arguments {
    /// What `count --shard` printed; a file may hold several results
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let (mut results, mut seconds, mut last) = (Vec::new(), 0.0, Value::Null);
        for path in &self.files {
            let source = read_source(path)?;
            let refuse = |why: String| Error::input(format!("{} is {why}", path.display()));
            let objects = serde_json::Deserializer::from_str(source.text()).into_iter::<Value>();
            let objects: Vec<Value> = objects
                .collect::<Result<_, _>>()
                .map_err(|error| refuse(format!("damaged, or not a shard's result: {error}")))?;
            if objects.is_empty() {
                return Err(refuse("empty, so its shard has not finished".into()));
            }
            for object in objects {
                if object["format"] == CHECKPOINT_FORMAT {
                    return Err(refuse("a checkpoint".into()).help("`merge` reads what `count --shard` prints"));
                }
                if object["status"] != "partial" {
                    return Err(refuse(format!("not a finished shard's result: its status is {}", object["status"])));
                }
                results.push((path.display().to_string(), ShardResult::unsealed(&object["shard"]).map_err(refuse)?));
                seconds += object["seconds"].as_f64().unwrap_or(0.0);
                last = object;
            }
        }
        let census = shard::merge(&results)?;
        let params: Vec<(String, i64)> = last["params"]
            .as_object()
            .into_iter()
            .flatten()
            .filter_map(|(name, value)| Some((name.clone(), value.as_i64()?)))
            .collect();
        let report = Report::bare(Status::Counted, &params, Duration::try_from_secs_f64(seconds).unwrap_or_default());
        let report = Report { board: serde_json::from_value::<BoardSize>(last["board"].take()).ok(), ..report }
            .counting(&census)
            .by_engine(last["engine"].as_str().unwrap_or("auto"));
        if self.json {
            return console.json(&report).map(|()| Exit::Done);
        }
        super::count::show(
            console,
            &report,
            "value",
            if results[0].1.counts_classes() { Unit::Classes } else { Unit::Solutions },
        )
    }
}
