//! Looks for the refutation that trusts least.
//!
//! The first attempt has the statements as written, and nothing else. The second has what the compiler infers
//! from them as lemmas, and derives those that it can. Only if that is not enough does it trust the rest, and
//! last of all symmetry breaking, which does not follow from the statements.

use std::fs::File;

use super::lemmas::{Lemma, add_lemmas};
use crate::{
    backend::sat::{Prover, Satisfiability},
    compile::{Level, Reason, Section, Traced, trace},
    encode::{self, Encodings},
    error::{Error, Run},
    model::{Constraint, Lit, Model},
    puzzle::Puzzle,
    run::Control,
};

/// The conflicts for a refutation before more is trusted: some tenths of a second.
const PATIENCE: u32 = 30_000;
/// The same, where the next step is to trust a count that settles the puzzle by itself.
const LONG_PATIENCE: u32 = 150_000;
/// With more placement variables, that much patience takes minutes and does not replace such a count.
const MOST_VARIABLES_TO_RECOUNT: usize = 400;
/// Most lemmas take a few conflicts. Those that are left get many more.
const LEMMA_CONFLICTS: [u32; 2] = [30, 10_000];
/// A round of lemmas ends once so many conflicts have gone to those that failed.
const WASTED_CONFLICTS: u64 = 60_000;

pub struct Refuted {
    pub prover: Prover,
    pub model: Model,
    /// Whether the model has gates for lemmas, which are tied both ways.
    pub has_lemmas: bool,
    /// In the order in which the prover was given them.
    pub trusted: Vec<(Lit, Section)>,
    /// Where the model's empty clause comes from, if it is not a statement's own.
    pub inferred_contradiction: Option<Section>,
}

pub struct Attempts<'a> {
    /// It has no objective.
    pub puzzle: &'a Puzzle,
    pub encodings: Encodings,
    pub spool: &'a dyn Fn() -> Result<File, Error>,
    pub control: &'a Control,
}

impl Attempts<'_> {
    /// `None` if the puzzle has a solution after all.
    pub fn refute(&self, plain: bool) -> Run<Option<Refuted>> {
        let (puzzle, control) = (self.puzzle, self.control);
        let literal = || trace(puzzle, Level::Literal, control).map(|traced| traced.model);
        if plain {
            return self.refute_alone(literal()?, None);
        }
        let default = trace(puzzle, Level::Default, control)?;
        if let Some(index) = default.contradiction() {
            let is_small = default.model.primaries <= MOST_VARIABLES_TO_RECOUNT;
            let refuted = if is_small { self.refute_alone(literal()?, Some(LONG_PATIENCE))? } else { None };
            return if refuted.is_some() { Ok(refuted) } else { self.trust_contradiction(&default, index) };
        }
        let model = literal()?;
        match self.refute_alone(model.clone(), Some(PATIENCE))? {
            None => self.refute_with_lemmas(model),
            refuted => Ok(refuted),
        }
    }

    fn refute_alone(&self, model: Model, conflicts: Option<u32>) -> Run<Option<Refuted>> {
        let mut prover = Prover::new(&model, &[], self.encodings, (self.spool)()?, self.control)?;
        Ok((prover.refute(conflicts, self.control)? == Satisfiability::Unsatisfiable).then(|| Refuted {
            prover,
            model,
            has_lemmas: false,
            trusted: Vec::new(),
            inferred_contradiction: None,
        }))
    }

    fn refute_with_lemmas(&self, mut model: Model) -> Run<Option<Refuted>> {
        let (control, aided) = (self.control, trace(self.puzzle, Level::AsSolved, self.control)?);
        if let Some(index) = aided.contradiction() {
            return self.trust_contradiction(&aided, index);
        }
        let is_symmetry = |lemma: &Lemma| aided.sections[lemma.section].reason == Reason::Symmetry;
        let (symmetry, mut open): (Vec<_>, _) =
            add_lemmas(&mut model, &aided, control)?.into_iter().partition(is_symmetry);
        let helpers = encode::every_helper(&model);
        let mut prover = Prover::new(&model, &helpers.each_ref(), self.encodings, (self.spool)()?, control)?;
        let implied = open.len();
        for conflicts in LEMMA_CONFLICTS {
            open = self.derive(&mut prover, open, conflicts)?;
        }
        control.explain(|| format!("proof: {} of {implied} implied constraints are derived", implied - open.len()));
        let mut trusted = Vec::new();
        for (lemmas, conflicts) in [(Vec::new(), Some(PATIENCE)), (open, Some(PATIENCE)), (symmetry, None)] {
            control.explain(|| format!("proof: {} constraints are on trust", trusted.len() + lemmas.len()));
            for Lemma { lit, section } in lemmas {
                prover.trust(lit)?;
                trusted.push((lit, aided.sections[section].clone()));
            }
            if prover.refute(conflicts, control)? == Satisfiability::Unsatisfiable {
                return Ok(Some(Refuted { prover, model, has_lemmas: true, trusted, inferred_contradiction: None }));
            }
        }
        Ok(None)
    }

    /// Gives the lemmas that are left.
    fn derive(&self, prover: &mut Prover, lemmas: Vec<Lemma>, conflicts: u32) -> Run<Vec<Lemma>> {
        let mut left = Vec::new();
        for lemma in lemmas {
            let is_spent = left.len() as u64 * u64::from(conflicts) >= WASTED_CONFLICTS;
            if is_spent || !prover.derive(lemma.lit, conflicts, self.control)? {
                left.push(lemma);
            }
        }
        Ok(left)
    }

    /// A formula that is only the empty clause, which is constraint `index` of `traced`.
    fn trust_contradiction(&self, traced: &Traced, index: usize) -> Run<Option<Refuted>> {
        let inferred_contradiction = Some(traced.sections[traced.section_of(index)].clone());
        let model = Model { constraints: vec![Constraint::IMPOSSIBLE], ..Model::free(traced.model.primaries) };
        Ok(self.refute_alone(model, None)?.map(|refuted| Refuted { inferred_contradiction, ..refuted }))
    }
}
