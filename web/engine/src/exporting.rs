//! A puzzle in another solver's format: the whole file, or its start to read.

use std::io::{BufWriter, Write};

use peaceable::{Error, ExportOptions};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{host::Download, inputs::Run};

/// As much as a page lays out at once.
const PREVIEW_BYTES: usize = 1 << 16;
/// Few enough parts for the browser to join, and little memory.
const PART_BYTES: usize = 1 << 20;

#[derive(Deserialize)]
pub struct Exporting {
    #[serde(flatten)]
    run: Run,
    format: String,
    annotate: bool,
    bound: Option<String>,
    preview: bool,
}

impl Exporting {
    pub fn answer(&self) -> Result<Value, Error> {
        if self.preview {
            return self.start_of_file();
        }
        let mut file = BufWriter::with_capacity(PART_BYTES, Download);
        self.write(&mut file)?;
        file.flush().map_err(|cause| Error::io("write the export", &cause))?;
        Ok(json!({ "text": "", "isWhole": true }))
    }

    fn start_of_file(&self) -> Result<Value, Error> {
        let mut start = vec![0; PREVIEW_BYTES];
        let mut room = &mut start[..];
        let written = self.write(&mut room);
        let length = PREVIEW_BYTES - room.len();
        // A full buffer ends the export with an error, and that saves making the rest.
        let is_whole = if length == PREVIEW_BYTES { written.is_ok() } else { written.map(|()| true)? };
        Ok(json!({ "text": String::from_utf8_lossy(&start[..length]), "isWhole": is_whole }))
    }

    fn write(&self, target: impl Write) -> Result<(), Error> {
        let mut what = ExportOptions::new(self.format.parse()?).annotate(self.annotate);
        if let Some(bound) = &self.bound {
            what = what.bound(bound.parse().map_err(|_| Error::input(format!("`{bound}` is not an integer")))?);
        }
        peaceable::export(&self.run.source.puzzle()?, &what, &self.run.options(), target)
    }
}
