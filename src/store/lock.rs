//! Keeps a second process off a checkpoint.
//!
//! The checkpoint itself is replaced at every save, so the lock is on a file beside it. The system frees the
//! lock however its holder ends; a file that is left behind then holds nobody up.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use crate::{error::Error, files, run::platform};

pub struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    pub fn take(checkpoint: &Path) -> Result<Self, Error> {
        platform::require("files")?;
        let failed = |cause: io::Error| files::unwritable(checkpoint, &cause);
        let target = fs::canonicalize(checkpoint).unwrap_or_else(|_| checkpoint.into());
        let name = target.file_name().unwrap_or_default().to_string_lossy();
        let path = target.with_file_name(format!(".{name}.peaceable-lock"));
        loop {
            let file = File::options().create(true).append(true).open(&path).map_err(failed)?;
            // Some network file systems have no locks, and a count must still run there.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                let message = format!("the checkpoint {} is in use by another process", checkpoint.display());
                return Err(Error::input(message).help("wait for that one, or give each `--shard` its own checkpoint"));
            }
            // The last holder may have removed the file between our opening it and our locking it.
            let held = same_file::Handle::from_file(file.try_clone().map_err(failed)?).map_err(failed)?;
            if same_file::Handle::from_path(&path).is_ok_and(|named| named == held) {
                return Ok(Self { path, _file: file });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
