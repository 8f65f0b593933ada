//! The count that the results of all shards add up to.

use std::time::Duration;

use serde_json::Value;

use super::{Report, Status, Text};
use crate::{
    error::Error,
    plan::AUTO,
    store::{self, CHECKPOINT_FORMAT, ShardResult},
};

/// Adds up one result of every shard. Each text holds the JSON of one or more of their reports.
///
/// ```
/// use peaceable::{BuiltIn, Options, Selection, Text};
///
/// let (queens, mut results) = (BuiltIn::named("queens")?.builder().build()?, Vec::new());
/// for shard in ["1/2", "2/2"] {
///     let report = queens.count(&Selection::new().shard(shard.parse()?), &Options::new())?;
///     results.push(Text::new(shard, &serde_json::to_string(&report)?));
/// }
/// assert_eq!(peaceable::merge(&results)?.count.and_then(|count| count.to_u128()), Some(92));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn merge(texts: &[Text]) -> Result<Report, Error> {
    let (mut results, mut seconds, mut last) = (Vec::new(), 0.0, Value::Null);
    for text in texts {
        let refuse = |why: String| Error::input(format!("{} is {why}", text.name()));
        let objects: Vec<Value> = serde_json::Deserializer::from_str(text.as_str())
            .into_iter()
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
            results.push((text.name(), ShardResult::unsealed(&object["shard"]).map_err(refuse)?));
            seconds += object["seconds"].as_f64().unwrap_or(0.0);
            last = object;
        }
    }
    let census = store::merge(&results)?;
    let params = last["params"].as_object().into_iter().flatten();
    let side = |name| last["board"][name].as_u64().map(|side| side as usize);
    let report = Report {
        status: Status::Counted,
        params: params.filter_map(|(name, value)| Some((name.clone(), value.as_i64()?))).collect(),
        board: side("rows").zip(side("cols")),
        counts_classes: results[0].1.counts_classes(),
        time: Duration::try_from_secs_f64(seconds).unwrap_or_default(),
        ..Report::default()
    };
    Ok(report.counting(census, None).by_engine(last["engine"].as_str().unwrap_or(AUTO)))
}
