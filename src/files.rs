//! Reading a file within the size limit, and replacing one without ever leaving it half written.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Read, Write},
    path::Path,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use crate::{error::Error, limits};

/// `-` is standard input.
pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let unreadable = |error: io::Error| Error::io(format!("read {}", path.display()), &error);
    let within_limit = |size: u64| {
        limits::FILE_BYTES.check(size).map_err(|error| error.help(format!("the file is {}", path.display())))
    };
    let input: Box<dyn Read> = if path == "-" {
        static IS_READ: AtomicBool = AtomicBool::new(false);
        if IS_READ.swap(true, Relaxed) {
            return Err(Error::input("`-` is given twice, but standard input can be read only once"));
        }
        Box::new(io::stdin())
    } else {
        let file = File::open(path).map_err(unreadable)?;
        within_limit(file.metadata().map_err(unreadable)?.len())?;
        Box::new(file)
    };
    let mut bytes = Vec::new();
    input.take(limits::FILE_BYTES.most + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    within_limit(bytes.len() as u64).map(|()| bytes)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Durability {
    /// Whole or absent, as long as the machine stays up.
    Atomic,
    /// Whole or absent after a power cut too.
    Synced,
}

pub fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::io(format!("write {}", path.display()), error)
}

/// Has `write` fill a new file beside `path`, which takes its place only if all went well.
pub fn replace<T>(
    path: &Path,
    durability: Durability,
    write: impl FnOnce(&mut dyn Write) -> Result<T, Error>,
) -> Result<T, Error> {
    let failed = |error: io::Error| unwritable(path, &error);
    let fill = |file: &File| {
        let mut buffered = BufWriter::with_capacity(1 << 16, file);
        write(&mut buffered).and_then(|written| buffered.flush().map(|()| written).map_err(failed))
    };
    let old = fs::metadata(path).ok();
    // A device or a pipe is written to, never replaced.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fill(&File::options().write(true).open(path).map_err(failed)?);
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let draft = tempfile::Builder::new()
        .prefix(".peaceable-")
        .make_in(folder, |path| File::create_new(path))
        // The error of `tempfile` names the draft, which means nothing to the user.
        .map_err(|error| failed(fs::metadata(folder).err().unwrap_or_else(|| error.kind().into())))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions()).map_err(failed)?;
    }
    let written = fill(draft.as_file())?;
    if durability == Durability::Synced {
        draft.as_file().sync_all().map_err(failed)?;
    }
    draft.persist(target).map(|_| written).map_err(|error| failed(error.error))
}
