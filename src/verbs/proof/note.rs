//! The note beside a proof: what it shows, how to check it, and exactly what it trusts.

use itertools::Itertools;

use super::folder::{DRAT, FORMULA, LRAT, NOTE_MARK};
use crate::{
    backend::sat::Prover,
    compile::{Reason, Section},
    verbs::export::title,
};

pub struct Note<'a> {
    pub origin: String,
    pub claim: String,
    pub has_objective: bool,
    pub has_lemmas: bool,
    pub has_empty_clause: bool,
    /// The number of clauses in the formula.
    pub clauses: u64,
    /// Where each of its last clauses comes from.
    pub trusted: Vec<&'a Section>,
}

impl Note<'_> {
    pub fn text(&self) -> String {
        let Self { origin, claim, .. } = self;
        let (better, attained) = if self.has_objective {
            (" with a better objective", "It does not show that the optimum is reached: the board from `solve` does.\n")
        } else {
            ("", "")
        };
        let lrat = if Prover::WRITES_LRAT {
            format!("{LRAT} is the same proof as LRAT, for a checker such as cake_lpr.\n")
        } else {
            String::new()
        };
        format!(
            "{origin}\n\n\
             Claim: {claim}.\n\n\
             {FORMULA} is satisfiable if the puzzle has a solution{better}.\n\
             {DRAT} is a DRAT proof, as text, that {FORMULA} is unsatisfiable.\n{attained}{lrat}\n\
             Check it with either of\n\n    rate {FORMULA} {DRAT}\n    drat-trim {FORMULA} {DRAT}\n\n\
             One line of the output should be `s VERIFIED`.\n\n\
             {NOTE_MARK} Taken on trust:\n- {}\n\n{}\n",
            self.trust().join("\n- "),
            self.absent().join("\n"),
        )
    }

    fn trust(&self) -> Vec<String> {
        let mut items = Vec::new();
        let mut last = self.clauses - self.trusted.len() as u64;
        if last > 0 && self.has_lemmas {
            items.push(format!(
                "Clauses 1 to {last}: the translation of each statement as it is written, and definitions of\n  \
                 further variables, which rule no placement out."
            ));
        } else if last > 0 {
            items.push("The translation of each statement as it is written, which `export --plain` gives too.".into());
        }
        for (count, title) in self.trusted.iter().map(|section| title(section)).dedup_with_count() {
            let first = last + 1;
            last += count as u64;
            items.push(match count {
                1 => format!("Clause {first}. {title}."),
                _ => format!("Clauses {first} to {last}. {title}."),
            });
        }
        if self.has_empty_clause {
            items.push("The formula has an empty clause, so the proof adds no evidence.".into());
        }
        items
    }

    fn absent(&self) -> Vec<&'static str> {
        let has_symmetry = self.trusted.iter().any(|section| section.reason == Reason::Symmetry);
        let lines = [
            Some(if self.has_lemmas {
                "Any other implied constraint that the proof uses is derived in it."
            } else {
                "Nothing else is inferred outside the proof."
            }),
            (!has_symmetry).then_some("No symmetry breaking is used."),
        ];
        lines.into_iter().flatten().collect()
    }
}
