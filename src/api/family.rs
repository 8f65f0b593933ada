//! Exports to files: one for each puzzle, bound and encoding, under names made from a pattern.

use std::{
    collections::{HashMap, HashSet},
    fs,
    io::{self, Write},
    path::{self, PathBuf},
};

use itertools::{Itertools, iproduct};
use serde::{Serialize, Serializer};
use sha2::{Digest, Sha256};

use super::{Puzzle, bounds::Bounds};
use crate::{
    encode::{AmoEncoding, CardinalityEncoding},
    error::Error,
    files::{self, Compression, Durability},
    run::Progress,
    solve::Options,
    verbs::export::{self, ExportOptions},
};

/// Files of benchmarks. A name that ends in `.gz` or `.xz` is compressed.
///
/// ```
/// use peaceable::{BuiltIn, ExportFormat, ExportOptions, Family, Options};
///
/// # let folder = tempfile::tempdir()?;
/// let pattern = folder.path().join("knights{rows}-{bound}.cnf");
/// let mut family = Family::new(pattern, ExportOptions::new(ExportFormat::Cnf)).bounds(["optimum", "optimum + 1"]);
/// let (knights, options) = (BuiltIn::named("knights")?.builder().param("rows", 4).build()?, Options::new());
/// for member in family.members(&knights, &options)? {
///     family.claim(&member)?;
///     let exported = family.write(&member, &options)?;
///     assert_eq!(exported.satisfiable, Some(exported.file.ends_with("knights4-8.cnf")));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Family {
    pattern: PathBuf,
    what: ExportOptions,
    bounds: Vec<String>,
    amo: Vec<AmoEncoding>,
    cardinality: Vec<CardinalityEncoding>,
    claimed: HashSet<PathBuf>,
    by_fingerprint: HashMap<u64, PathBuf>,
}

/// A file of a [`Family`] that is still to be written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Member {
    /// The pattern, filled in.
    pub file: PathBuf,
    /// Its puzzle.
    pub puzzle: Puzzle,
    /// The value of its bound.
    pub bound: Option<i64>,
    /// Its encoding of "at most one".
    pub amo: AmoEncoding,
    /// Its encoding of other counts.
    pub cardinality: CardinalityEncoding,
    satisfiable: Option<bool>,
}

/// A file that is written. It serialises as a line of the manifest.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "status", rename = "exported")]
#[non_exhaustive]
pub struct Exported {
    /// Its name.
    pub file: PathBuf,
    /// The puzzle's parameters.
    #[serde(serialize_with = "as_map")]
    pub params: Vec<(String, i64)>,
    /// The name of its format.
    pub format: String,
    /// The value of its bound.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bound: Option<i64>,
    /// Whether it has a solution, if the optimum that its bound was made from tells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub satisfiable: Option<bool>,
    /// The name of the encoding, if the format has clauses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amo: Option<String>,
    /// The name of the encoding, if the format has clauses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cardinality: Option<String>,
    /// With the helpers.
    pub variables: u64,
    /// Its clauses, or its rows.
    pub clauses: u64,
    /// Of the file as it is stored.
    pub bytes: u64,
    /// Of those bytes, in hexadecimal.
    pub sha256: String,
    /// An earlier file of the family that differs only in its comments.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub same_as: Option<PathBuf>,
}

fn as_map<S: Serializer>(params: &[(String, i64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(params.iter().map(|(name, value)| (name, value)))
}

impl Family {
    /// In `pattern`, a parameter's name in braces stands for its value, as do `{bound}`, `{amo}`, `{cardinality}`
    /// and `{seed}`.
    pub fn new(pattern: impl Into<PathBuf>, what: ExportOptions) -> Self {
        let (bounds, amo, cardinality, claimed, by_fingerprint) = Default::default();
        Self { pattern: pattern.into(), what, bounds, amo, cardinality, claimed, by_fingerprint }
    }

    /// A file for each of these expressions, which [`Puzzle::bound`] reads.
    pub fn bounds(self, expressions: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { bounds: expressions.into_iter().map(Into::into).collect(), ..self }
    }

    /// A file for each of these encodings.
    pub fn amo(self, encodings: &[AmoEncoding]) -> Self {
        Self { amo: encodings.into(), ..self }
    }

    /// A file for each of these encodings.
    pub fn cardinality(self, encodings: &[CardinalityEncoding]) -> Self {
        Self { cardinality: encodings.into(), ..self }
    }

    /// The files for one puzzle. It is solved first if a bound needs its optimum.
    pub fn members(&self, puzzle: &Puzzle, options: &Options) -> Result<Vec<Member>, Error> {
        let Bounds { values, optimum } = puzzle.bounds(&self.bounds, options)?;
        let bounds = values.into_iter().map(Some).pad_using(1, |_| self.what.bound);
        let amos = self.amo.iter().copied().pad_using(1, |_| options.encodings.amo);
        let cardinalities = self.cardinality.iter().copied().pad_using(1, |_| options.encodings.cardinality);
        let score = |value: Option<i64>| Some(puzzle.0.inner.objective.as_ref()?.sense.orient(value?));
        let member = |(bound, amo, cardinality): (Option<i64>, AmoEncoding, CardinalityEncoding)| {
            let mut words = vec![("amo", amo.to_string()), ("cardinality", cardinality.to_string())];
            words.extend(bound.map(|bound| ("bound", bound.to_string())));
            words.push(("seed", options.seed.to_string()));
            let satisfiable = score(bound).zip(score(optimum)).map(|(asked, best)| asked <= best);
            let file = puzzle.filled(&self.pattern, words)?;
            Ok(Member { file, puzzle: puzzle.clone(), bound, amo, cardinality, satisfiable })
        };
        iproduct!(bounds, amos, cardinalities).map(member).collect()
    }

    /// Fails if another member has claimed that name. Claim them all before any is written.
    pub fn claim(&mut self, Member { file, .. }: &Member) -> Result<(), Error> {
        if self.claimed.insert(path::absolute(file).map_err(|cause| files::unwritable(file, &cause))?) {
            return Ok(());
        }
        let help = "name each range and list in it, as in `q{n}-{amo}-{cardinality}-{bound}.cnf`, and no value twice";
        Err(Error::input(format!("{} would be written twice", file.display())).help(help))
    }

    /// Writes the member to `target`, and not to its file.
    pub fn write_to(&self, member: &Member, options: &Options, target: impl Write) -> Result<(), Error> {
        let (what, options) = self.settings(member, options);
        super::export(&member.puzzle, &what, &options, target)
    }

    /// Writes the member's file, and warns if it repeats an earlier one. A pattern's missing folders are made.
    pub fn write(&mut self, member: &Member, options: &Options) -> Result<Exported, Error> {
        let (Member { file, puzzle, .. }, (what, options)) = (member, self.settings(member, options));
        let control = options.start()?;
        if let Some(folder) = file.parent().filter(|_| *file != self.pattern) {
            fs::create_dir_all(folder).map_err(|cause| files::unwritable(file, &cause))?;
        }
        let (contents, bytes, digest) = files::replace(file, Durability::Atomic, |target| {
            let mut stored = Checksum { target, bytes: 0, digest: Sha256::new() };
            let write = |out: &mut dyn Write| Ok(export::write(&puzzle.0.inner, what, &options, out, &control)?);
            let contents = match Compression::of_path(file) {
                Some(compression) => compression.write(&mut stored, write)?,
                None => write(&mut stored)?,
            };
            Ok((contents, stored.bytes, stored.digest.finalize()))
        })?;
        let first = self.by_fingerprint.entry(contents.fingerprint).or_insert_with(|| file.clone());
        let same_as = Some(first.clone()).filter(|first| first != file);
        if let Some(first) = &same_as {
            let (file, first) = (file.display(), first.display());
            control.report(|| Progress::Warning(format!("{file} is the same as {first}, but for its comments")));
        }
        let has_clauses = what.format.has_clauses();
        Ok(Exported {
            file: file.clone(),
            params: puzzle.params().into(),
            format: what.format.to_string(),
            bound: member.bound,
            satisfiable: member.satisfiable,
            amo: has_clauses.then(|| member.amo.to_string()),
            cardinality: has_clauses.then(|| member.cardinality.to_string()),
            variables: contents.size.variables,
            clauses: contents.size.clauses,
            bytes,
            sha256: digest.iter().map(|byte| format!("{byte:02x}")).collect(),
            same_as,
        })
    }

    fn settings(&self, member: &Member, options: &Options) -> (ExportOptions, Options) {
        let what = member.bound.into_iter().fold(self.what, ExportOptions::bound);
        (what, options.clone().amo(member.amo).cardinality(member.cardinality))
    }
}

struct Checksum<'a> {
    target: &'a mut dyn Write,
    bytes: u64,
    digest: Sha256,
}

impl Write for Checksum<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.target.write_all(bytes)?;
        self.digest.update(bytes);
        self.bytes += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.target.flush()
    }
}
