//! Reading a file within the size limit, and replacing one without ever leaving it half written.

mod compress;
mod write;

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

pub use self::{
    compress::Compression,
    write::{Durability, check_writable, replace, unwritable},
};
use crate::{error::Error, limits, run::platform};

/// `-` is standard input.
pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    platform::require("files")?;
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
