//! The library as the web page calls it: one request in JSON, any news, and then one result.
//!
//! `src/engine/protocol.ts` has the same types. Numbers that may pass 2⁵³ travel as strings.

mod asking;
mod exporting;
mod host;
mod inputs;
mod setting;
mod showing;

use peaceable::Error;
use serde::Deserialize;
use serde_json::Value;

use self::inputs::{Run, Source};

#[derive(Deserialize)]
#[serde(tag = "verb", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    About,
    Read(Source),
    Draw(showing::Drawing),
    Solve(Run),
    Count(asking::Counting),
    Merge { shards: Vec<String> },
    List(asking::Listing),
    Deduce(setting::Deducing),
    Explain(Run),
    Generate(setting::Generating),
    Compare(asking::Comparing),
    Runs { ranges: Vec<(String, String)> },
    Export(exporting::Exporting),
}

fn answer(request: &[u8]) -> Result<Value, Error> {
    match serde_json::from_slice(request).map_err(|error| Error::input(format!("a faulty request: {error}")))? {
        Request::About => Ok(showing::about()),
        Request::Read(source) => showing::read(&source),
        Request::Draw(drawing) => drawing.answer(),
        Request::Solve(run) => asking::solve(&run),
        Request::Count(counting) => counting.answer(),
        Request::Merge { shards } => asking::merge(&shards),
        Request::List(listing) => listing.answer(),
        Request::Deduce(deducing) => deducing.answer(),
        Request::Explain(run) => asking::explain(&run),
        Request::Generate(generating) => generating.answer(),
        Request::Compare(comparing) => comparing.answer(),
        Request::Runs { ranges } => asking::runs(&ranges),
        Request::Export(exporting) => exporting.answer(),
    }
}
