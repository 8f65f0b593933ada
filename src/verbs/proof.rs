//! Evidence that a puzzle has no solution, or none better than a score: a CNF and its DRAT refutation.
//!
//! The formula is the plain export if that can be refuted with modest effort. Otherwise it gets implied
//! constraints, and then symmetry breaking, which the note names as taken on trust.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Write},
    path::{self, Path, PathBuf},
};

use super::export::{is_contradictory, numbering};
use crate::{
    backend::sat::{self, Satisfiability},
    compile::{Aids, compile},
    error::{Error, ErrorKind, Run},
    export::{Export, ExportFormat, Projection},
    files,
    model::Model,
    puzzle::{Puzzle, overflow},
    run::{Control, platform},
    solve::Options,
    symmetry,
};

const FORMULA: &str = "formula.cnf";
const PROOF: &str = "proof.drat";
const NOTE: &str = "README.txt";

/// Words by which our own formula and note are told from other files of those names.
const FORMULA_MARK: &str = "Unsatisfiable, since";
const NOTE_MARK: &str = "The proof covers the clauses and nothing else.";
/// The marks come this early: they follow only the command and the puzzle's text.
const MARKED_LINES: usize = 100_000;

/// The aids to try, each with its budget of conflicts.
const ATTEMPTS: &[(Aids, Option<u32>)] = &[
    (Aids::NONE, Some(30_000)),
    (Aids { implied: true, break_symmetry: false }, Some(30_000)),
    (Aids { implied: true, break_symmetry: true }, None),
];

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

/// A folder for a proof. It is made when the proof is written.
#[derive(Clone, Debug)]
pub struct ProofFolder(PathBuf);

impl ProofFolder {
    /// Fails if a proof could not be written there, or would replace anything but an older proof.
    pub fn new(path: &Path) -> Result<Self, Error> {
        platform::require("files")?;
        let is_marked = |name, mark| {
            let file = Some(path.join(name)).filter(|path| path.is_file()).and_then(|path| File::open(path).ok());
            let lines = file.into_iter().flat_map(|file| BufReader::new(file).lines().map_while(Result::ok));
            lines.take(MARKED_LINES).any(|line| line.contains(mark))
        };
        // A DRAT proof cannot hold a mark, so the note vouches for it.
        for (name, marked, mark) in
            [(NOTE, NOTE, NOTE_MARK), (FORMULA, FORMULA, FORMULA_MARK), (PROOF, NOTE, NOTE_MARK)]
        {
            if fs::symlink_metadata(path.join(name)).is_ok() && !is_marked(marked, mark) {
                let message = format!("{} is not part of a proof, and would be replaced", path.join(name).display());
                return Err(Error::input(message).help("name another folder"));
            }
        }
        // The first thing to be written is a file of the proof, or else the outermost folder that is missing.
        let first = path::absolute(path.join(NOTE)).map_err(|cause| files::unwritable(path, &cause))?;
        let first = first.ancestors().take_while(|path| !path.exists()).last().unwrap_or(&first);
        files::check_writable(first).map(|()| Self(path.into()))
    }

    /// The formula, the proof, and the note that says how to check it.
    pub fn files(&self) -> [PathBuf; 3] {
        [FORMULA, PROOF, NOTE].map(|name| self.0.join(name))
    }
}

/// What is to be proved, and how.
pub struct Refutation<'a> {
    pub puzzle: &'a Puzzle,
    /// The score that no solution exceeds, or `None` if there is no solution.
    pub best: Option<i64>,
    pub options: &'a Options,
}

impl Refutation<'_> {
    /// Writes the three files. Until all are complete, older ones stay as they are.
    pub fn write(&self, ProofFolder(folder): &ProofFolder, control: &Control) -> Run<Evidence> {
        let failed = |cause| files::unwritable(folder, &cause);
        fs::create_dir_all(folder).map_err(failed)?;
        let draft = tempfile::Builder::new().prefix(".peaceable-").tempdir_in(folder).map_err(failed)?;
        let create = |name: &str| File::create(draft.path().join(name)).map_err(failed);

        let (model, aids) = self.refute(&|| create(PROOF), control)?;
        let claim = vec![format!("{FORMULA_MARK} {}.", self.claim())];
        let comments = [self.options.origin_lines(), claim, numbering(self.puzzle)].concat();
        let formula = Export {
            model: &model,
            minimises: false,
            encodings: self.options.encodings,
            projection: Projection::None,
            comments: &comments,
        };
        formula.write(ExportFormat::Cnf, &mut create(FORMULA)?, control)?;
        create(NOTE)?.write_all(self.note(&model, aids).as_bytes()).map_err(failed)?;
        // Other files may have come to the folder during the search.
        ProofFolder::new(folder)?;
        for name in [NOTE, FORMULA, PROOF] {
            fs::rename(draft.path().join(name), folder.join(name)).map_err(failed)?;
        }
        Ok(if is_contradictory(&model) { Evidence::EmptyClause } else { Evidence::Proof })
    }

    /// The model that was refuted, with the aids that it has.
    fn refute(&self, new_proof: &dyn Fn() -> Result<File, Error>, control: &Control) -> Run<(Model, Aids)> {
        for &(aids, conflicts) in if self.options.plain { &[(Aids::NONE, None)] } else { ATTEMPTS } {
            let model = self.counterexamples(aids, control)?;
            match sat::refute(&model, self.options.encodings, conflicts, new_proof()?, control)? {
                Satisfiability::Unsatisfiable => return Ok((model, aids)),
                Satisfiability::Satisfiable(_) => break,
                Satisfiability::Unknown => {
                    control.explain(|| "proof: the formula is too hard as it is, so it gets more help".to_owned())
                }
            }
        }
        Err(Error::new(ErrorKind::Rejected, format!("the SAT solver disagrees that {}", self.claim())).into())
    }

    /// A model whose solutions would disprove the claim.
    fn counterexamples(&self, aids: Aids, control: &Control) -> Run<Model> {
        let puzzle = match self.best {
            Some(best) => self.puzzle.scoring_at_least(best.checked_add(1).ok_or_else(overflow)?),
            None => Puzzle { objective: None, ..self.puzzle.clone() },
        };
        compile(&puzzle, aids, control)
    }

    fn claim(&self) -> String {
        match self.best.and_then(|best| self.puzzle.objective_of(best)) {
            Some(objective) => format!("no solution has an objective better than {objective}"),
            None => "the puzzle has no solution".to_owned(),
        }
    }

    fn note(&self, model: &Model, aids: Aids) -> String {
        let origin = self.options.origin_lines().join("\n");
        let (claim, trusted) = (self.claim(), self.trusted(model, aids).join("\n- "));
        let (better, attained) = match self.best {
            Some(_) => (
                " with a better objective",
                "\nIt does not show that the optimum is reached: the board from `solve` does.",
            ),
            None => ("", ""),
        };
        format!(
            "{origin}\n\n\
             Claim: {claim}.\n\n\
             {FORMULA} is satisfiable if the puzzle has a solution{better}.\n\
             {PROOF} is a DRAT proof, as text, that {FORMULA} is unsatisfiable.{attained}\n\n\
             Check it with either of\n\n    rate {FORMULA} {PROOF}\n    drat-trim {FORMULA} {PROOF}\n\n\
             One line of the output should be `s VERIFIED`.\n\n\
             {NOTE_MARK} Taken on trust:\n- {trusted}\n"
        )
    }

    fn trusted(&self, model: &Model, aids: Aids) -> Vec<&'static str> {
        let symmetry = match (aids.break_symmetry, symmetry::lines_permute_freely(self.puzzle)) {
            (false, _) => "No symmetry breaking is used.",
            (true, true) => {
                "Symmetry breaking: rows, and columns, are sorted by their number of pieces and then\n  lexicographically."
            }
            (true, false) => {
                "Symmetry breaking: lexicographic leaders under the rotations, reflections, shifts and\n  \
                 exchanges of kinds that keep the puzzle."
            }
        };
        let items = [
            Some("The translation of the rules into clauses."),
            Some(
                "Counting by capacity, which is part of that translation: a total is compared with the room in\n  \
                 lines, regions or cliques that split the board, and parts that must be full are required to be.",
            ),
            is_contradictory(model).then_some("Here the translation itself finds the contradiction. The formula has an empty clause, so\n  the proof adds no evidence."),
            Some(match aids.implied {
                false => "No other implied constraint is used.",
                true => {
                    "Implied constraints, where they apply: a total counted again by lines or cliques; no more\n  \
                     lines taken than pieces; riders with few targets each take many lines; for `no rectangles`,\n  \
                     the pairs in the lines are at most all pairs."
                }
            }),
            Some(symmetry),
        ];
        items.into_iter().flatten().collect()
    }
}
