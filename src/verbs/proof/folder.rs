//! The folder of a proof, in which nothing but an older proof is ever replaced.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    path::{self, Path, PathBuf},
};

use crate::{error::Error, files, run::platform};

pub const FORMULA: &str = "formula.cnf";
pub const DRAT: &str = "proof.drat";
pub const LRAT: &str = "proof.lrat";
pub const NOTE: &str = "README.txt";

/// Words by which our own formula and note are told from other files of those names.
pub const FORMULA_MARK: &str = "Unsatisfiable, since";
pub const NOTE_MARK: &str = "The proof covers the clauses and nothing else.";
/// The marks come this early: they follow only the command and the puzzle's text.
const MARKED_LINES: usize = 100_000;

/// A folder for a proof. It is made when the proof is written.
#[derive(Clone, Debug)]
pub struct ProofFolder(pub(super) PathBuf);

impl ProofFolder {
    /// Fails if a proof could not be written there, or would replace anything but an older proof.
    pub fn new(path: &Path) -> Result<Self, Error> {
        platform::require("files")?;
        let is_marked = |name, mark| {
            let file = Some(path.join(name)).filter(|path| path.is_file()).and_then(|path| File::open(path).ok());
            let lines = file.into_iter().flat_map(|file| BufReader::new(file).lines().map_while(Result::ok));
            lines.take(MARKED_LINES).any(|line| line.contains(mark))
        };
        // A proof cannot hold a mark, so the note vouches for it.
        for (name, marked, mark) in [
            (NOTE, NOTE, NOTE_MARK),
            (FORMULA, FORMULA, FORMULA_MARK),
            (DRAT, NOTE, NOTE_MARK),
            (LRAT, NOTE, NOTE_MARK),
        ] {
            if fs::symlink_metadata(path.join(name)).is_ok() && !is_marked(marked, mark) {
                let message = format!("{} is not part of a proof, and would be replaced", path.join(name).display());
                return Err(Error::input(message).help("name another folder"));
            }
        }
        // The first thing to be written is a file of the proof, or else the outermost folder that is missing.
        let first = path::absolute(path.join(NOTE)).map_err(|cause| files::unwritable(path, &cause))?;
        let first = first.ancestors().take_while(|path| !path.exists()).last().unwrap_or(&first);
        files::check_writable(first).map(|()| Self(path.into()))
    }

    /// The formula, the proof in both forms, and the note that says how to check it.
    pub fn files(&self) -> [PathBuf; 4] {
        [FORMULA, DRAT, LRAT, NOTE].map(|name| self.0.join(name))
    }
}
