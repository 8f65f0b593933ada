//! Evidence that a puzzle has no solution, or none better than a score: a CNF and its refutation.

mod attempts;
mod folder;
mod lemmas;
mod note;
#[cfg(test)]
mod tests;

use std::{
    fs::{self, File},
    io::Write,
};

pub use self::folder::ProofFolder;
use self::{
    attempts::{Attempts, Refuted},
    folder::{DRAT, FORMULA, FORMULA_MARK, LRAT, NOTE},
    note::Note,
};
use super::export::{is_contradictory, numbering};
use crate::{
    backend::sat::Prover,
    error::{Error, ErrorKind, Run},
    export::{Export, ExportFormat},
    files,
    model::Constraint,
    puzzle::{Puzzle, overflow},
    run::Control,
    solve::Options,
};

/// What stands behind the result of a search, once a proof was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evidence {
    /// The proof is written.
    Proof,
    /// It is written, but it shows nothing: the translation into clauses has found the contradiction already.
    EmptyClause,
    /// Nothing is written, since the solution is its own evidence.
    Solution,
    /// Nothing is written, since the search did not finish.
    None,
}

/// What is to be proved, and how.
pub struct Refutation<'a> {
    pub puzzle: &'a Puzzle,
    /// The score that no solution exceeds, or `None` if there is no solution.
    pub best: Option<i64>,
    pub options: &'a Options,
}

impl Refutation<'_> {
    /// Writes the files. Until all are complete, older ones stay as they are.
    pub fn write(&self, ProofFolder(folder): &ProofFolder, control: &Control) -> Run<Evidence> {
        let failed = |cause| files::unwritable(folder, &cause);
        fs::create_dir_all(folder).map_err(failed)?;
        let draft = tempfile::Builder::new().prefix(".peaceable-").tempdir_in(folder).map_err(failed)?;
        let create = |name: &str| File::create(draft.path().join(name)).map_err(failed);

        let spool = || tempfile::tempfile_in(draft.path()).map_err(failed);
        let (puzzle, encodings) = (&self.counterexamples()?, self.options.encodings);
        let disagreement =
            || Error::new(ErrorKind::Rejected, format!("the SAT solver disagrees that {}", self.claim()));
        let refuted = Attempts { puzzle, encodings, spool: &spool, control }.refute(self.options.plain)?;
        let Refuted { prover, mut model, has_lemmas, trusted, inferred_contradiction } =
            refuted.ok_or_else(disagreement)?;

        let needed = prover.write(|extension| create(&format!("proof.{extension}")), control)?;
        model.constraints.extend(needed.iter().map(|&index| Constraint::clause([trusted[index].0])));
        let claim = vec![format!("{FORMULA_MARK} {}.", self.claim())];
        let comments = &[self.options.origin_lines(), claim, numbering(self.puzzle)].concat();
        let formula = Export { encodings, comments, defines_helpers: has_lemmas, ..Export::of(&model) };
        let note = Note {
            origin: self.options.origin_lines().join("\n"),
            claim: self.claim(),
            has_objective: self.best.is_some(),
            has_lemmas,
            has_empty_clause: is_contradictory(&model),
            clauses: formula.write(ExportFormat::Cnf, &mut create(FORMULA)?, control)?.size.clauses,
            trusted: needed.iter().map(|&index| &trusted[index].1).chain(&inferred_contradiction).collect(),
        };
        create(NOTE)?.write_all(note.text().as_bytes()).map_err(failed)?;
        // Other files may have come to the folder during the search.
        ProofFolder::new(folder)?;
        if folder.join(LRAT).exists() {
            fs::remove_file(folder.join(LRAT)).map_err(failed)?;
        }
        for name in [NOTE, FORMULA, DRAT].into_iter().chain(Prover::WRITES_LRAT.then_some(LRAT)) {
            fs::rename(draft.path().join(name), folder.join(name)).map_err(failed)?;
        }
        Ok(if note.has_empty_clause { Evidence::EmptyClause } else { Evidence::Proof })
    }

    /// The puzzle whose solutions would disprove the claim.
    fn counterexamples(&self) -> Result<Puzzle, Error> {
        Ok(match self.best {
            Some(best) => self.puzzle.scoring_at_least(best.checked_add(1).ok_or_else(overflow)?),
            None => Puzzle { objective: None, ..self.puzzle.clone() },
        })
    }

    fn claim(&self) -> String {
        match self.best.and_then(|best| self.puzzle.objective_of(best)) {
            Some(objective) => format!("no solution has an objective better than {objective}"),
            None => "the puzzle has no solution".to_owned(),
        }
    }
}
