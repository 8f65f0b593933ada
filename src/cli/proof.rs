//! `solve --proof`: a folder for each run, and what became of its proof.

use std::{
    collections::HashSet,
    fs,
    path::{self, Path, PathBuf},
};

use itertools::Itertools;
use peaceable::{Error, Evidence, ProofFolder, Puzzle};

use super::input::PuzzleInput;

pub struct ProofFolders<'a> {
    pattern: &'a Path,
    input: &'a PuzzleInput,
    svg: Option<&'a Path>,
    used: HashSet<PathBuf>,
}

impl<'a> ProofFolders<'a> {
    /// Checks what it can before any puzzle is read.
    pub fn new(pattern: &'a Path, input: &'a PuzzleInput, svg: Option<&'a Path>) -> Result<Self, Error> {
        if pattern == "-" {
            return Err(Error::input("a proof is several files, so `--proof` needs a folder, not `-`"));
        }
        let folders = Self { pattern, input, svg, used: HashSet::new() };
        folders.checked(pattern).map(|_| folders)
    }

    /// Of several runs, each gets a folder within the one named, unless that name has parameters in braces.
    pub fn claim(&mut self, puzzle: &Puzzle) -> Result<(PathBuf, ProofFolder), Error> {
        let mut path = puzzle.file_name(self.pattern)?;
        if path == self.pattern && self.input.batch.runs().len() > 1 {
            path.push(self.input.ranges_of(puzzle).map(|(name, value)| format!("{name}={value}")).join(","));
        }
        if !self.used.insert(path.clone()) {
            let help = "name each range in it, as in `proof-{rows}x{cols}`, and no value twice";
            return Err(Error::input(format!("{} would be written twice", path.display())).help(help));
        }
        self.checked(&path).map(|folder| (path, folder))
    }

    fn checked(&self, path: &Path) -> Result<ProofFolder, Error> {
        let folder = ProofFolder::new(path)?;
        folder.files().iter().try_for_each(|file| self.input.paths.refuse_input("--proof", file))?;
        let Some(svg) = self.svg else { return Ok(folder) };
        let is_same = |one: &Path, other: &Path| real(one).is_some_and(|one| Some(one) == real(other));
        if is_same(svg, path) || folder.files().iter().any(|file| is_same(svg, file)) {
            return Err(Error::input(format!("`--svg` and `--proof` would both write {}", svg.display())));
        }
        if svg.parent().is_some_and(|parent| is_same(parent, path)) {
            fs::create_dir_all(path).map_err(|error| Error::io(format!("write {}", path.display()), &error))?;
        }
        Ok(folder)
    }
}

/// The path with no links, as far as it exists.
fn real(path: &Path) -> Option<PathBuf> {
    let path = path::absolute(path).ok()?;
    fs::canonicalize(&path).ok().or_else(|| Some(real(path.parent()?)?.join(path.file_name()?)))
}

pub fn news_of(evidence: Evidence, folder: &Path) -> String {
    let written =
        |caveat| format!("the proof is in {}{caveat}; README.txt there says how to check it", folder.display());
    let unwritten = |obstacle| {
        let has_files = folder.read_dir().is_ok_and(|mut files| files.next().is_some());
        let older = if has_files { "; the files in that folder are older" } else { "" };
        format!("no proof is written, since {obstacle}{older}")
    };
    match evidence {
        Evidence::Proof => written(""),
        Evidence::EmptyClause => written(", but it shows nothing, since counting alone settles the puzzle"),
        Evidence::Solution => unwritten("the solution is its own evidence"),
        _ => unwritten("the search did not finish"),
    }
}
