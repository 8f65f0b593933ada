//! `merge`: the count that the results of all shards add up to.

use std::path::PathBuf;

use itertools::Itertools;
use peaceable::{Error, Text};

use super::console::{Console, Exit};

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
        let texts: Vec<Text> = self.files.iter().map(|path| Text::read(path)).try_collect()?;
        let report = peaceable::merge(&texts)?;
        if self.json {
            console.json(&report).map(|()| Exit::Done)
        } else {
            super::count::show(console, &report, &["value".into()])
        }
    }
}
