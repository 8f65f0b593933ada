//! `models`: the built-in puzzles.

use peaceable::{BuiltIn, Error};

use super::console::{Console, Exit};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  peaceable models peaceable-queens > mine.puzzle")]
pub struct Arguments {
    /// The model to print
    name: Option<String>,
    /// Print one JSON object for each model
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let chosen = self.name.as_deref().map(BuiltIn::named).transpose()?;
        let width = BuiltIn::ALL.iter().map(|model| model.name.len()).max().unwrap_or(0);
        for model in chosen.as_ref().map_or(BuiltIn::ALL, std::slice::from_ref) {
            match chosen {
                _ if self.json => console.json(model)?,
                Some(_) => console.print(model.text)?,
                None => console.line(format!("{:width$}  {}", model.name, model.summary()))?,
            }
        }
        Ok(Exit::Done)
    }
}
