//! Compression, chosen by a file's extension. The same text always gives the same bytes.

use std::{io::Write, path::Path};

use flate2::write::GzEncoder;
use lzma_rust2::{XzOptions, XzWriter};

use crate::error::Error;

/// The fastest level of xz whose dictionary spans thousands of clauses. Its default is ten times slower.
const XZ_LEVEL: u32 = 2;

#[derive(Clone, Copy)]
pub enum Compression {
    Gzip,
    Xz,
}

impl Compression {
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "gz" => Some(Self::Gzip),
            "xz" => Some(Self::Xz),
            _ => None,
        }
    }

    /// Compresses what `write` writes.
    pub fn write<T>(
        self,
        target: &mut dyn Write,
        write: impl FnOnce(&mut dyn Write) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let failed = |cause| Error::io("write the compressed file", &cause);
        match self {
            Self::Gzip => {
                let mut encoder = GzEncoder::new(target, flate2::Compression::default());
                write(&mut encoder).and_then(|written| encoder.finish().map(|_| written).map_err(failed))
            }
            Self::Xz => {
                let mut encoder = XzWriter::new(target, XzOptions::with_preset(XZ_LEVEL)).map_err(failed)?;
                write(&mut encoder).and_then(|written| encoder.finish().map(|_| written).map_err(failed))
            }
        }
    }
}
