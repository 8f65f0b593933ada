//! Texts to read, and files to write.

use std::{
    fmt,
    io::Write,
    path::{Path, PathBuf},
};

use crate::{
    error::Error,
    files::{self, Durability},
    source::Source,
};

/// A puzzle, a grid, a placement or an answer, with the name that errors call it by. Clones are cheap.
#[derive(Clone)]
pub struct Text(pub(super) Source);

impl Text {
    /// A text that is at hand.
    pub fn new(name: &str, text: &str) -> Self {
        Self(Source::new(name, text))
    }

    /// The contents of a file, in whichever encoding it was saved.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self(Source::decode(name, bytes)?))
    }

    /// Reads a file, or standard input for `-`.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let name = if path == "-" { "standard input".into() } else { path.to_string_lossy() };
        Self::from_bytes(&name, &files::read(path)?)
    }

    /// What errors call it.
    pub fn name(&self) -> String {
        self.0.whole().source_name().into()
    }

    /// The text, with `\n` for every line end.
    pub fn as_str(&self) -> &str {
        self.0.text()
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Text").field("name", &self.name()).finish_non_exhaustive()
    }
}

/// A path to write a result to. An older file stays as it is until the new one is complete, and a stream
/// such as `/dev/stdout` is added to.
#[derive(Clone, Debug)]
pub struct OutputFile(PathBuf);

impl OutputFile {
    /// Fails if the path cannot be written, so call it before the work whose result goes there.
    pub fn new(path: &Path) -> Result<Self, Error> {
        files::check_writable(path).map(|()| Self(path.into()))
    }

    /// Has `write` fill the file.
    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> Result<(), Error>) -> Result<(), Error> {
        files::replace(&self.0, Durability::Atomic, write)
    }
}
