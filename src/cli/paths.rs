//! The files that a command writes. They are checked before any work, and none may be one that it reads.

use std::{
    fs,
    path::{Path, PathBuf},
};

use peaceable::{Error, OutputFile, Text};
use same_file::Handle;

use super::console::Console;

/// The files that a command has read.
#[derive(Default)]
pub struct Paths(Vec<PathBuf>);

impl Paths {
    pub fn read(&mut self, path: &Path) -> Result<Text, Error> {
        self.0.push(path.into());
        Text::read(path)
    }

    /// Fails if `path` leads to a file that was read, by whatever link.
    pub fn refuse_input(&self, option: &str, path: &Path) -> Result<(), Error> {
        let is_same =
            |input: &PathBuf| if input == "-" { is_stream(path, Handle::stdin()) } else { is_file(input, path) };
        if self.0.iter().any(is_same) {
            let message = format!("`{option}` would replace {}, which this command reads", path.display());
            return Err(Error::input(message).help("name another file"));
        }
        Ok(())
    }

    /// `-` is standard output.
    pub fn destination(&self, option: &str, path: &Path) -> Result<Destination, Error> {
        if path == "-" {
            return Ok(Destination::StandardOutput);
        }
        self.refuse_input(option, path)?;
        Ok(Destination::File(path.into(), OutputFile::new(path)?))
    }

    /// A checkpoint is read back and replaced, so no stream will do.
    pub fn check_checkpoint(&self, path: &Path) -> Result<(), Error> {
        let is_special = fs::metadata(path).is_ok_and(|old| !old.is_file());
        if path == "-" || is_special || is_stream(path, Handle::stdout()) || is_stream(path, Handle::stderr()) {
            let message = format!("`--checkpoint` needs a file of its own, and `{}` is not one", path.display());
            return Err(Error::input(message).help("it is read back, and replaced as the count goes on"));
        }
        self.destination("--checkpoint", path).map(drop)
    }
}

/// Only ordinary files are opened to be compared: opening a pipe may wait for ever.
fn is_file(path: &Path, other: &Path) -> bool {
    path.is_file() && other.is_file() && same_file::is_same_file(path, other).unwrap_or(false)
}

fn is_stream(path: &Path, stream: std::io::Result<Handle>) -> bool {
    path.is_file() && Handle::from_path(path).is_ok_and(|file| Some(file) == stream.ok())
}

pub enum Destination {
    StandardOutput,
    File(PathBuf, OutputFile),
}

impl Destination {
    pub fn save_svg(&self, console: &mut Console, svg: &str) -> Result<(), Error> {
        let Self::File(path, file) = self else { return console.write(|out| out.write_all(svg.as_bytes())) };
        if path.extension().is_some_and(|end| ["png", "pdf", "jpg", "jpeg", "gif"].iter().any(|other| end == *other)) {
            console.warn(format!("{} holds SVG, whatever its name says", path.display()));
        }
        // The path may lead to standard output. If its reader has gone, the file is still wanted.
        let flushed = console.flush();
        let failed = |error| Error::io(format!("write {}", path.display()), &error);
        file.write(|out| out.write_all(svg.as_bytes()).map_err(failed)).and(flushed)
    }
}
