//! The formats of an export, and their names.

use std::{fmt, path::Path, str::FromStr};

use itertools::Itertools;

use crate::{error::Error, files::Compression};

/// A file format that other solvers read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ExportFormat {
    /// DIMACS CNF, for SAT solvers and model counters. It has no objective.
    Cnf,
    /// Weighted CNF for MaxSAT solvers, in the form used from 2022: no header, and `h` for hard clauses.
    Wcnf,
    /// Weighted CNF with a `p wcnf` header.
    WcnfOld,
    /// Linear pseudo-Boolean constraints.
    Opb,
    /// The CPLEX LP format, for ILP solvers.
    Lp,
    /// MPS, for ILP solvers. It always minimises.
    Mps,
    /// FlatZinc, for constraint solvers.
    Fzn,
}

impl ExportFormat {
    /// Every format.
    pub const ALL: &'static [Self] = &[Self::Cnf, Self::Wcnf, Self::WcnfOld, Self::Opb, Self::Lp, Self::Mps, Self::Fzn];

    /// The format that a file's extension names, before any `.gz` or `.xz`.
    pub fn of_path(path: &Path) -> Option<Self> {
        let path = if Compression::of_path(path).is_some() { Path::new(path.file_stem()?) } else { path };
        path.extension()?.to_str()?.parse().ok()
    }

    /// Whether the format holds clauses, and so depends on the encodings.
    pub fn has_clauses(self) -> bool {
        matches!(self, Self::Cnf | Self::Wcnf | Self::WcnfOld)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Cnf => "cnf",
            Self::Wcnf => "wcnf",
            Self::WcnfOld => "wcnf-old",
            Self::Opb => "opb",
            Self::Lp => "lp",
            Self::Mps => "mps",
            Self::Fzn => "fzn",
        }
    }
}

impl FromStr for ExportFormat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = match text.to_lowercase().as_str() {
            "dimacs" => "cnf",
            "flatzinc" => "fzn",
            _ => text,
        };
        Self::ALL.iter().copied().find(|format| format.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let message = format!("`{text}` is not an export format; there are {}", Self::ALL.iter().join(", "));
            Error::input(message).suggest(text, Self::ALL.iter().map(|format| format.name()))
        })
    }
}

impl fmt::Display for ExportFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
