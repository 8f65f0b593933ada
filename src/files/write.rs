//! Writing to a path. A file is replaced whole or not at all; a stream is added to.

use std::{
    fs::{self, File},
    io::{self, BufWriter, ErrorKind, Write},
    path::{self, Path, PathBuf},
};

use same_file::Handle;
use tempfile::NamedTempFile;

use crate::{error::Error, run::platform};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Durability {
    /// Whole or absent, as long as the machine stays up.
    Atomic,
    /// Whole or absent after a power cut too.
    Synced,
}

/// What a path leads to.
enum Target {
    StandardOutput,
    StandardError,
    /// A device, a pipe, or a file that the shell has opened, as in `/dev/fd/3 3>> log`.
    Stream,
    /// An ordinary file or none yet, at the end of any links.
    File(PathBuf),
}

pub fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::io(format!("write {}", path.display()), error)
}

/// Fails if [`replace`] would, so that no work is done for a result that cannot be saved.
pub fn check_writable(path: &Path) -> Result<(), Error> {
    platform::require("files")?;
    let tried = Target::of(path).and_then(|target| match target {
        Target::File(target) => draft_for(&target).map(drop),
        _ => Ok(()),
    });
    tried.map_err(|error| unwritable(path, &error))
}

/// Has `write` fill a new file beside `path`, which takes its place only if all went well.
pub fn replace<T>(
    path: &Path,
    durability: Durability,
    write: impl FnOnce(&mut dyn Write) -> Result<T, Error>,
) -> Result<T, Error> {
    platform::require("files")?;
    let failed = |error: io::Error| unwritable(path, &error);
    let fill = |out: &mut dyn Write| {
        let mut buffered = BufWriter::with_capacity(1 << 16, out);
        write(&mut buffered).and_then(|written| buffered.flush().map(|()| written).map_err(failed))
    };
    match Target::of(path).map_err(failed)? {
        Target::StandardOutput => fill(&mut io::stdout()),
        Target::StandardError => fill(&mut io::stderr()),
        Target::Stream => fill(&mut File::options().append(true).open(path).map_err(failed)?),
        Target::File(target) => {
            let mut draft = draft_for(&target).map_err(failed)?;
            let written = fill(draft.as_file_mut())?;
            if durability == Durability::Synced {
                draft.as_file().sync_all().map_err(failed)?;
            }
            draft.persist(target).map(|_| written).map_err(|error| failed(error.error))
        }
    }
}

impl Target {
    fn of(path: &Path) -> io::Result<Self> {
        let is = |stream: io::Result<Handle>| Handle::from_path(path).is_ok_and(|file| Some(file) == stream.ok());
        match fs::metadata(path) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            Err(_) if path.to_string_lossy().ends_with(path::is_separator) => Err(ErrorKind::IsADirectory.into()),
            Ok(old) if old.is_dir() => Err(ErrorKind::IsADirectory.into()),
            Ok(old) if !old.is_file() => Ok(Self::Stream),
            Ok(_) if is(Handle::stdout()) => Ok(Self::StandardOutput),
            Ok(_) if is(Handle::stderr()) => Ok(Self::StandardError),
            _ => Self::behind_links(path),
        }
    }

    /// The links have no cycle, or else reading their metadata would have failed.
    fn behind_links(path: &Path) -> io::Result<Self> {
        let path = path::absolute(path)?;
        let folder = fs::canonicalize(path.parent().unwrap_or(&path))?;
        if folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd") {
            return Ok(Self::Stream);
        }
        match fs::read_link(&path) {
            Ok(target) => Self::behind_links(&folder.join(target)),
            Err(_) => Ok(Self::File(path)),
        }
    }
}

/// An empty file beside `target`, with its permissions.
fn draft_for(target: &Path) -> io::Result<NamedTempFile> {
    let draft = tempfile::Builder::new()
        .prefix(".peaceable-")
        .make_in(target.parent().unwrap_or(target), |path| File::create_new(path))
        // The error of `tempfile` names the draft, which means nothing to the user.
        .map_err(|error| error.kind())?;
    if let Ok(old) = fs::metadata(target) {
        // A rename would replace even a file that is protected from writing.
        File::options().write(true).open(target)?;
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok(draft)
}
